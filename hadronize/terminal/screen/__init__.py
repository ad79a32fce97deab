"""A game on the whole screen."""
