"""The mods that come with Hadronize. Like a user's, each is loaded by name and uses the public API.

They also mark their words with `N_`, since those are in the game's own catalogs.
"""
