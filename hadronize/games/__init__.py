"""The bundled games. `plugins/games.py` finds these and any others by name."""

from hadronize.games.black_hole import BLACK_HOLE
from hadronize.games.dreidel import DREIDEL
from hadronize.games.hadronize import HADRONIZE

DEFAULT = HADRONIZE
GAMES = {game.name: game for game in (HADRONIZE, BLACK_HOLE, DREIDEL)}
