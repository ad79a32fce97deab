"""Advice on a decision, the review of a match, and puzzles, all as data."""
