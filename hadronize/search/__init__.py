"""Looking ahead on the model, in any game: for the bot `search`, and for the coach."""
