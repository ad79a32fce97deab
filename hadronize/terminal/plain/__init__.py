"""A game as lines of text, for a pipe or a screen reader."""
