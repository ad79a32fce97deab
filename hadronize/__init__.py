"""Hadronize, a quark game for two to six players. What `__all__` lists is public; nothing else is."""

from hadronize.api import new_match, play, run_arena
from hadronize.core.context import Context
from hadronize.core.errors import BadInput, BotError, HadronizeError, IllegalMove, ModError
from hadronize.core.match import Match
from hadronize.games.hadronize.events import Appeared, Collapsed, Hadronized, Tunneled
from hadronize.games.hadronize.expert import win_chances
from hadronize.games.hadronize.state import Flavor, State
from hadronize.mods.hooks import CANCEL, ModContext

__version__ = "1.0.0"

__all__ = [
    "CANCEL",
    "Appeared",
    "BadInput",
    "BotError",
    "Collapsed",
    "Context",
    "Flavor",
    "HadronizeError",
    "Hadronized",
    "IllegalMove",
    "Match",
    "ModContext",
    "ModError",
    "State",
    "Tunneled",
    "new_match",
    "play",
    "run_arena",
    "win_chances",
]
