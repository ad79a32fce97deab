"""The description of a game: its settings, bots and presets, and where to find its other parts."""

import re
from collections.abc import Callable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, NamedTuple, Protocol

from hadronize.core.effects import Effects
from hadronize.core.errors import BadInput
from hadronize.core.estimator import Estimator
from hadronize.core.evaluator import Evaluator
from hadronize.core.language import N_, tr
from hadronize.core.needs import Need
from hadronize.core.retelling import retold
from hadronize.core.rules import Rules
from hadronize.core.wording import brief, listed, nearest, sentences

Settings = Mapping[str, int | str]

SEARCH, EXPERT, RIVAL = "search", "Expert", "rival:"
# Translators: how good a bot is, as a choice in a menu, or in brackets after its name.
LEVELS = N_("Easy"), N_("Normal"), N_("Expert")  # As `Game.levels` has them.
SEARCH_KIND = re.compile(rf"{SEARCH}(?::([1-9][0-9]{{0,4}}))?")  # Perhaps with its budget, as in search:200.


def _span(numbers: range) -> str:
    # Translators: the numbers that are allowed, as in "2 to 6".
    return tr("{least} to {most}", least=numbers[0], most=numbers[-1])


class Setting(NamedTuple):
    default: int | str
    allowed: range | tuple[str, ...]
    about: str
    # Labelled values that the set-up offers as lengths of game. They are unrelated to `Preset`.
    presets: tuple[tuple[str, int | str], ...] = ()

    @property
    def limits(self) -> str:
        allowed = self.allowed
        return _span(allowed) if isinstance(allowed, range) else listed(allowed)

    def parse(self, key: str, value: object) -> int | str:
        text = str(value).strip().lower()
        parsed = int(text) if text.isascii() and text.isdigit() and len(text) < 10 else text
        # `in` would compare a word with each number of a range, which may have a billion.
        if (isinstance(parsed, str) and isinstance(self.allowed, range)) or parsed not in self.allowed:
            message = tr(
                "{value} does not work for {setting}. Use {limits}.",
                value=brief(value),
                setting=key,
                limits=self.limits,
            )
            raise BadInput(message)
        return parsed


class StockBot(NamedTuple):
    choose: Callable[..., int]  # Takes the state, and the context if it wants it.
    about: str
    aliases: tuple[str, ...] = ()
    level: str = ""  # What the set-up flow calls this opponent: easy, normal or expert.


class Preset(NamedTuple):
    """A table that is ready to play."""

    title: str
    about: str
    seats: int = 2
    settings: Settings = {}
    mods: tuple[str, ...] = ()


class Game(NamedTuple):
    name: str
    title: str
    about: str
    seats: range
    rules: Callable[[Mapping[str, Any]], Rules[Any]]  # Takes every setting's value.
    bots: Mapping[str, StockBot]
    view: str  # "module:Class", so that it loads only when there is something to show.
    settings: Mapping[str, Setting] = {}
    # The settings, of the game or of a bundled mod, that an earlier release lacks. A user's mod may have a setting of
    # the same name, which then wins. The set-up does not ask piped input about them.
    later_settings: tuple[str, ...] = ()
    labels: Mapping[str, str] = {}  # For the settings whose keys do not say enough.
    presets: Mapping[str, Preset] = {}
    board: str = "hadronize.games.plain.board:PlainBoard"  # How it is drawn on the full screen.
    page_board: str = "hadronize.games.page:PageBoard"  # How it is drawn on the page.
    effects: Effects[Any] | None = None  # Without them, the game takes no mods.
    tactics: str = ""  # "module:function", by which its stock bots play cards and answer questions.
    rivals: str = ""  # "module:NAME" of the campaign's rivals, by key. Each has a `choose`, and is the kind rival:KEY.
    has_choices: bool = True  # If not, it has no coach.
    evaluator: Evaluator[Any] | None = None
    estimator: str = ""  # "module:Class", for `search` and the coach. See `estimator.py`.
    play_many: str = ""  # "module:function", for an arena of stock bots. See `batch.py`.
    lesson: str = ""  # "module:NAME" of its chapters: by the name of a preset, the steps that teach it.
    problems: str = ""  # A module with `read`, beside a stock of forced wins. See `coach/problems.py`.
    problem_words: tuple[str, str] = ("", "")  # The menu's label for the problems, and its description.
    state: type = object  # The class of its states.
    encoding: str = ""  # "module:Class", for `hadronize.rl`. See `encoding.py`.
    need: Need | None = None  # The package or file that it is from, unless it is bundled.
    # What `bots new` writes.
    starter: str = 'def choose(state, context):\n    """Return a legal move."""\n    return 0\n'

    @property
    def file(self) -> str:
        return self.need.file if self.need else ""

    @property
    def seat_limits(self) -> str:
        return _span(self.seats) if len(self.seats) > 1 else str(self.seats[0])

    @property
    def why_no_coach(self) -> str:
        if self.has_choices:
            return ""
        return tr("{game} has no choices, so it has no hints, tutor or review.", game=self.worded(self.title))

    @property
    def kinds(self) -> dict[str, str]:
        """The game's stock bots, each with what it does."""
        about = tr("searches deepest, under the rules in force" if self.has_choices else "has nothing to choose either")
        return {kind: self.worded(bot.about) for kind, bot in self.bots.items()} | {SEARCH: about}

    def worded(self, english: str, mods: Sequence[str] = ()) -> str:
        """Some English of this game's or of these mods', such as a title, in translation if there is one."""
        return retold(english, (self.name, *mods))

    def preset_name(self, preset: Preset) -> str:
        """The preset's title, to go inside a sentence or a list. Only English is known to drop the capital."""
        return title.lower() if (title := self.worded(preset.title)) == preset.title else title

    def is_bundled(self, mod: str) -> bool:
        effects = self.effects
        if mod.lower().endswith(".py"):
            return False
        return bool(effects and (mod in effects.bundled or (":" in mod and mod.partition(":")[0] in effects.made)))

    def is_stock(self, kind: object) -> bool:
        return isinstance(kind, str) and (kind in self.bots or bool(SEARCH_KIND.fullmatch(kind) or self.rival(kind)))

    def rival(self, kind: str) -> Callable[..., int] | None:
        """The campaign's bot of that kind, or None if the kind names no rival."""
        found = resolve_name(self.rivals).get(kind[len(RIVAL) :]) if self.rivals and kind.startswith(RIVAL) else None
        return found.choose if found else None

    def make_estimator(self, rules: Rules[Any]) -> Estimator[Any]:
        made: Estimator[Any] = resolve_name(self.estimator)(rules) if self.estimator else Estimator(rules)
        return made

    @property
    def normal_bot(self) -> StockBot:
        return next(bot for bot in self.bots.values() if bot.level == "normal")

    @property
    def levels(self) -> dict[str, str]:
        """By label, such as Normal, the kind of each bot that the set-up offers first."""
        return {bot.level.title(): kind for kind, bot in self.bots.items() if bot.level} or {"Normal": "bot"}

    def opponent(self, kind: str) -> str:
        """What the menus call a kind: its level, if the game has several."""
        levels = {name: label for label, name in self.levels.items()} | ({SEARCH: EXPERT} if self.estimator else {})
        if len(levels) == 1:
            return kind
        if kind in levels:
            return self.worded(levels[kind])
        return self.worded(kind[len(RIVAL) :].title()) if kind.startswith(RIVAL) else kind

    def rule_labels(self, house_rules: Sequence[str]) -> list[str]:
        """The labels of house rules, each KEY=VALUE or a mod's name. A preset's label replaces those of its parts."""
        if made := [rule for rule in house_rules if self.effects and rule in self.effects.made]:
            return list(map(self.worded, made))
        for preset in self.presets.values() if house_rules else ():
            parts = {*(f"{key}={value}" for key, value in preset.settings.items()), *preset.mods}
            if parts and parts <= set(house_rules):
                return [
                    self.preset_name(preset),
                    *self.rule_labels([rule for rule in house_rules if rule not in parts]),
                ]
        rules = (rule.partition("=") for rule in house_rules)
        return [
            self.label_with(key, value, house_rules) if equals else self.worded(key) for key, equals, value in rules
        ]

    def label(self, key: str, mods: Sequence[str] = ()) -> str:
        """What players call a setting. Without a label, that is its key with spaces for underscores."""
        return self.worded(self.labels.get(key, key.replace("_", " ")), mods)

    def label_with(self, key: str, value: object, mods: Sequence[str] = ()) -> str:
        """A setting's label and its value. A value that is a word is not translated, since it must be typed."""
        # Translators: a house rule and its value, as in "target score 25".
        return tr("house rule::{setting} {value}", setting=self.label(key, mods), value=value)

    def find_preset(self, name: str) -> Preset:
        if preset := self.presets.get(name.strip().lower()):
            return preset
        message = tr("{game} has no preset {preset}.", game=self.worded(self.title), preset=brief(name))
        known = tr("Use {choices}.", choices=listed(self.presets)) if self.presets else tr("It has none.")
        raise BadInput(sentences(message, nearest(name, self.presets).strip(), known))

    def check_seats(self, count: int) -> None:
        if count not in self.seats:
            raise BadInput(self.why_not_seats(str(count)))

    def why_not_seats(self, given: str) -> str:
        # Translators: {limits} is "2 to 6", or one number.
        message = N_("{game} takes {limits} players, not {given}.")
        return tr(message, game=self.worded(self.title), limits=self.seat_limits, given=given)

    def parse_settings(self, given: Mapping[str, object]) -> Settings:
        """The settings that differ from their defaults, in the game's own order."""
        for key in given:
            if key not in self.settings:
                known = [f"{name} ({setting.limits})" for name, setting in self.settings.items()]
                message = tr("{game} has no setting {setting}.", game=self.worded(self.title), setting=brief(key))
                has = tr("It has {choices}.", choices=listed(known, "and")) if known else tr("It has none.")
                raise BadInput(sentences(message, nearest(str(key), self.settings).strip(), has))
        parsed = {key: each.parse(key, given[key]) for key, each in self.settings.items() if key in given}
        return {key: value for key, value in parsed.items() if value != self.settings[key].default}


Array = Any  # A NumPy array. NumPy is slow to load, so it is not imported here.


class Outcomes(NamedTuple):
    """The results of many games, as arrays with a row for each game."""

    winners: Array  # The seat, or -1 for a draw.
    turns: Array
    luck: Array | None  # By game and seat.


class PlayMany(Protocol):
    def __call__(
        self, seeds: Array, seating: Array, kinds: Sequence[str], settings: Mapping[str, Any], *, luck: bool
    ) -> Outcomes:
        """Play just the games that `Match` would, without mods. `seating` picks a stock kind by game and seat."""


class LessonStep(NamedTuple):
    """A set position, in which the learner is the active seat."""

    title: str
    state: Any
    task: str
    move: int | str  # The one right answer. A card goes by its name, and a question's option by its label.
    if_wrong: str
    chance: tuple[int, ...]  # The draws of its turn, so that it comes out as `moral` says.
    moral: str
    hand: tuple[str, ...] = ()
    # Earlier decisions of the turn: each one's right answer, its draws, and the task that follows it.
    first: tuple[tuple[int | str, tuple[int, ...], str], ...] = ()


class Problem(NamedTuple):
    """A position of two seats, in which the active one can force a win."""

    state: Any
    goal: str
    clue: str
    this_turn: bool  # Whether the win must come in this turn.
    settings: Settings = {}
    mods: tuple[str, ...] = ()
    hands: Sequence[Sequence[str]] = ()
