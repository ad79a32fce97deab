"""The arena's defaults and limits. They are apart from the plan, so that the command's help need not load that."""

GAMES = 1000
MOVE_TIME = 1.0
STARTUP_TIME = 10.0
FORFEIT_LIMIT = 20
