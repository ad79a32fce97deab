"""Hadronize, a quark game for two to six players. What `__all__` lists is public; nothing else is."""

from hadronize.api.arena import run_arena
from hadronize.api.play import new_match, play
from hadronize.api.records import decisions, read_records
from hadronize.api.stock import bot
from hadronize.arena.report import Report
from hadronize.core.context import Context
from hadronize.core.errors import BadInput, BotError, HadronizeError, IllegalMove, ModError, TooManyOutcomes
from hadronize.core.match import Match, Result, Turn
from hadronize.core.model import Model
from hadronize.games.black_hole.rules import State as BlackHoleState
from hadronize.games.dreidel.rules import State as DreidelState
from hadronize.games.hadronize.events import Appeared, Collapsed, Hadronized, Tunneled
from hadronize.games.hadronize.expert import win_chances
from hadronize.games.hadronize.state import Flavor, State
from hadronize.mods.hooks import CANCEL, ModContext, Modded

__version__ = "1.0.0"

__all__ = [
    "CANCEL",
    "Appeared",
    "BadInput",
    "BlackHoleState",
    "BotError",
    "Collapsed",
    "Context",
    "DreidelState",
    "Flavor",
    "HadronizeError",
    "Hadronized",
    "IllegalMove",
    "Match",
    "ModContext",
    "ModError",
    "Modded",
    "Model",
    "Report",
    "Result",
    "State",
    "TooManyOutcomes",
    "Tunneled",
    "Turn",
    "bot",
    "decisions",
    "new_match",
    "play",
    "read_records",
    "run_arena",
    "win_chances",
]
