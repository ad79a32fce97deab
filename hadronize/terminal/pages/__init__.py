"""What is shown around a game, on either frontend end."""
