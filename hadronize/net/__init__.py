"""Playing with other machines. `reception` and `guest` are the protocol's two ends, and have no sockets."""
