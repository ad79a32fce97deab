"""The registry of games."""

from hadronize.core.errors import BadInput
from hadronize.core.game import Game
from hadronize.core.wording import brief, listed, nearest
from hadronize.games.black_hole import BLACK_HOLE
from hadronize.games.dreidel import DREIDEL
from hadronize.games.hadronize import HADRONIZE

DEFAULT = HADRONIZE
GAMES = {game.name: game for game in (HADRONIZE, BLACK_HOLE, DREIDEL)}


def find_game(name: str) -> Game:
    if game := GAMES.get(str(name).strip().lower()):
        return game
    raise BadInput(f"There is no game {brief(name)}.{nearest(str(name), GAMES)} The games are {listed(GAMES, 'and')}.")
