"""Playing with other machines. `room` and `guest` are the two ends, and have no sockets."""
