"""From the kinds and mods that a user names to the code that plays them."""
