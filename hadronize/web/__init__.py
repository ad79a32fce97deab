"""The browser front end and its servers. `static/` is the page, and `site/` is what the static site adds to it."""
