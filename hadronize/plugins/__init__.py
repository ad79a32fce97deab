"""From the kinds and mods that a user names to their code, which may be in a file of the user's own."""
