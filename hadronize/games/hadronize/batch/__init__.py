"""Stock bots' games as arrays, all moved a turn at a time. Each game is just the one that `Match` plays."""
