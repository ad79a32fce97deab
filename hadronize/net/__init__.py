"""Playing with other machines. `room` and `visit` are the two ends, and have no sockets."""
