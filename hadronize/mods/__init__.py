"""What a mod may do, and how a turn resolves under mods."""
