"""What a person types: keys, lines, and the answers to questions."""
