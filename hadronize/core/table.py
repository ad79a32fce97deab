"""Everything that is fixed before the first move."""

from typing import Any, NamedTuple

from hadronize.core.chance import derive
from hadronize.core.errors import BadInput
from hadronize.core.evaluator import Evaluator
from hadronize.core.game import EXPERT, RIVAL, SEARCH, Game, Settings
from hadronize.core.language import tr
from hadronize.core.needs import Need
from hadronize.core.rules import Rules

HUMAN = "human"
GUEST = "guest"


class Player(NamedTuple):
    name: str
    kind: str

    @property
    def shown_name(self) -> str:
        """The name in the current language. A record names the campaign's rivals in English."""
        return tr(self.name) if self.kind == RIVAL + self.name.lower() else self.name


class Table(NamedTuple):
    game: Game
    players: tuple[Player, ...] = ()
    seed: int | None = None
    settings: Settings = {}  # Only the settings that differ from the defaults.
    mods: tuple[str, ...] = ()
    folder: str = ""  # Where its programs run, if not in the current one. A record does not hold it.
    entrants: tuple[str, ...] = ()  # In an arena's game, the name under which each seat's bot has entered.
    needs: tuple[Need, ...] = ()  # The packages and files that its record names, if it came from one.

    @property
    def humans(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if player.kind == HUMAN)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that no bot has."""
        return tuple(seat for seat, player in enumerate(self.players) if player.kind in (HUMAN, GUEST))

    @property
    def is_bundled(self) -> bool:
        """Whether the game and the mods all come with Hadronize."""
        return not self.game.need and all(map(self.game.is_bundled, self.mods))

    @property
    def rule_labels(self) -> list[str]:
        return self.game.rule_labels(self.house_rules)

    @property
    def house_rules(self) -> list[str]:
        """The changed settings as KEY=VALUE, and the mods' short names."""
        return [f"{key}={value}" for key, value in self.settings.items()] + list(map(short_name, self.mods))

    def unmodded_rules(self) -> Rules[Any]:
        defaults = {key: setting.default for key, setting in self.game.settings.items()}
        return self.game.rules(defaults | dict(self.settings))

    @property
    def has_evaluator(self) -> bool:
        return self.game.evaluator is not None and not self.house_rules

    def evaluator(self) -> Evaluator[Any]:
        """Raises BadInput if there is none. The message names the luck adjustment, which alone requires one."""
        if self.game.evaluator is None:
            raise BadInput(f"{self.game.title} has no luck adjustment.")
        if self.house_rules:
            rules = ", ".join(self.rule_labels)
            raise BadInput(f"The luck adjustment knows only the standard rules, and this game has {rules}.")
        return self.game.evaluator

    @property
    def levels(self) -> dict[str, str]:
        """`Game.levels`, with `search` as the expert if the game has an estimator and the evaluator does not apply."""
        return self.game.levels | ({EXPERT: SEARCH} if self.game.estimator and not self.has_evaluator else {})

    def shuffled(self) -> "Table":
        # Hashing leaves the generator alone, so the deal stays the same.
        order = sorted(range(len(self.players)), key=lambda seat: derive("shuffle", self.seed, seat))
        return self._replace(players=tuple(self.players[seat] for seat in order))

    def rematch(self, seed: int | None) -> "Table":
        return self._replace(players=self.players[1:] + self.players[:1], seed=seed, entrants=(), needs=())


def short_name(kind_or_mod: str) -> str:
    """A file's name without its folder, whichever system stored it, or the campaign's mod without its argument."""
    if kind_or_mod.startswith("campaign:") and not kind_or_mod.lower().endswith(".py"):
        return "campaign"
    if kind_or_mod.startswith("cmd:"):
        return kind_or_mod
    path, joint, name = kind_or_mod.partition(".py::")  # A bot's arguments may have slashes of their own.
    return path.replace("\\", "/").rpartition("/")[2] + joint + name
