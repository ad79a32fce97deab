"""The mods that come with Hadronize. Like a user's, each is loaded by name and uses only the public API."""
