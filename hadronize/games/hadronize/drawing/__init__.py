"""Hadronize on the full screen."""
