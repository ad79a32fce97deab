"""What is kept on disk: records, saves and preferences."""
