"""What every game shares: chance, the match, the record and mods. No I/O."""
