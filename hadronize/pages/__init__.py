"""What is said around a game, for any front end: the rules, the standings, the review, and the page's scenes."""
