"""What every game shares: chance, the match, the record's lines and the wording of messages."""
