"""All that `hadronize` offers to a program."""

from hadronize.api.arena import run_arena
from hadronize.api.play import new_match, play
from hadronize.api.records import decisions, read_records
from hadronize.api.stock import bot
from hadronize.arena.report import Report
from hadronize.core.cards import Question
from hadronize.core.context import Context
from hadronize.core.errors import BadInput, BotError, HadronizeError, IllegalMove, ModError, TooManyOutcomes
from hadronize.core.game import Setting
from hadronize.core.match import Match, Result, Turn
from hadronize.core.model import Model
from hadronize.games.black_hole.rules import BlackHoleState
from hadronize.games.dreidel.rules import DreidelState
from hadronize.games.hadronize.events import (
    Added,
    Appeared,
    Changed,
    Collapsed,
    Hadronized,
    Removed,
    Scored,
    Shifted,
    Tunneled,
)
from hadronize.games.hadronize.expert import win_chances
from hadronize.games.hadronize.state import Flavor, State
from hadronize.games.plain.base import BaseGame
from hadronize.mods.context import ModContext
from hadronize.mods.declaration import CANCEL, Card, Mod
from hadronize.mods.events import Badged, Ended, Modded, Moved, Played

__all__ = [
    "CANCEL",
    "Added",
    "Appeared",
    "BadInput",
    "Badged",
    "BaseGame",
    "BlackHoleState",
    "BotError",
    "Card",
    "Changed",
    "Collapsed",
    "Context",
    "DreidelState",
    "Ended",
    "Flavor",
    "HadronizeError",
    "Hadronized",
    "IllegalMove",
    "Match",
    "Mod",
    "ModContext",
    "ModError",
    "Modded",
    "Model",
    "Moved",
    "Played",
    "Question",
    "Removed",
    "Report",
    "Result",
    "Scored",
    "Setting",
    "Shifted",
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
