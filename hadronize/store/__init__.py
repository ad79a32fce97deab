"""What is kept on disk: records, saves, progress, preferences and rooms; and exports and links."""
