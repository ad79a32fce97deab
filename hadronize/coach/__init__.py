"""What a game's coach makes of a match, as data."""
