"""The game in a browser on this machine. `static/` is the page itself, which a host serves too."""
