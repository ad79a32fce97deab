"""What is shown around a game, on either front end."""
