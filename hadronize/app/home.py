"""The home menu: all that a person does starts here, and comes back here."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

from hadronize.app import history, practice, records, setup
from hadronize.app.new_game import NewGame
from hadronize.app.playing import Start, choose_save, describe, describe_save, resume_game
from hadronize.app.stats import stats_text
from hadronize.core.chance import random_seed
from hadronize.core.errors import HadronizeError
from hadronize.core.language import tr
from hadronize.core.table import Table
from hadronize.core.text import Text
from hadronize.core.wording import commas
from hadronize.folder import home
from hadronize.plugins.games import all_games
from hadronize.plugins.kinds import needs_shell
from hadronize.present.frontend import Frontend
from hadronize.present.manual import whole_rules
from hadronize.present.questions import as_lines, read, select
from hadronize.present.scenes import SHORTCUTS, Back, Choice, Flow, Quit
from hadronize.store import saves
from hadronize.store.daily import daily_save, streak

Act = Callable[[], Flow[None] | None]
Entries = dict[str, tuple[Choice, Act]]  # By id. In an id such as "preset 2", the first word names the kind.
Layout = Mapping[str, Sequence[str]]  # By group, the kinds of entry in it. An entry stands in the first that has it.

NEWCOMERS_MENU: Layout = {
    "first": ("quick", "learn"),
    SHORTCUTS: ("preset",),
    "games": ("campaign", "more", "friends"),
    "rest": ("yours", "browser", "settings", "quit"),
}
RETURNERS_MENU: Layout = {
    "first": ("quick", "last"),
    SHORTCUTS: ("preset",),
    "games": ("campaign", "daily", "puzzles", "more", "friends"),
    "rest": ("yours", "learn", "browser", "settings", "quit"),
}
SUBMENUS: Mapping[str, Layout] = {
    "learn": {"": ("lesson", "chapter", "rules")},
    "more": {"presets": ("preset",), "practice": ("daily", "puzzles", "custom"), "games": ("game",)},
    "friends": {"": ("host", "join", "link")},
    "yours": {"": ("history", "stats", "transfer")},
}
FOR_READING = ("history", "stats", "transfer", "rules")  # These return to their submenu. All others go home.
BOOKMARKED = ("lesson", "campaign", "daily", "puzzles", "history", "stats")  # A page that is reloaded returns to these.


def _error_of(act: Act) -> Flow[str]:
    """Follow the act to its end. Returns what went wrong, if anything did."""
    try:
        with suppress(Quit):
            yield from act() or ()
    except HadronizeError as error:
        return str(error)
    return ""


def _laid_out(entries: Entries, layout: Layout) -> dict[str, Choice]:
    choices: dict[str, Choice] = {}
    for group, kinds in layout.items():
        for name in (name for kind in kinds for name in entries if name.split()[0] == kind):
            choices.setdefault(name, entries[name][0]._replace(group=group))
    return choices


class Home:
    def __init__(self, frontend: Frontend, given: Table, start: Start, *, game_open: bool = True) -> None:
        self._frontend, self._new = frontend, NewGame(frontend, given, start, game_open=game_open)
        self._tutor, self._has_learned = start.tutor or None, False

    def run(self, bookmark: str = "", turn: int | None = None) -> Flow[None]:
        """With a bookmark it begins there, and with a turn too, in the review at that turn."""
        how = tr("Hadronize. Type a number or the start of a word. To go back, type {back}.", back="back")
        lead, chosen, problem = [] if self._frontend.has_board else [Text(how)], "", ""
        if bookmark and (error := (yield from _error_of(partial(self._go_to, bookmark, turn)))):
            yield from read(tr("That cannot be opened"), as_lines(error))
        while True:
            is_new = not self._has_learned and not saves.latest(saves.OWN, saves.JOINED)
            entries, begun = self._entries(), self._begun()
            is_daily_due = not is_new and not saves.has_ended(daily_save(date.today()))
            layout = {"waiting": [*begun, *["daily"] * is_daily_due], **(NEWCOMERS_MENU if is_new else RETURNERS_MENU)}
            entries |= begun
            # The cursor stays on the last choice. It never starts on the daily game, whose first try counts.
            choices = _laid_out(entries, layout)
            default = chosen if chosen in choices and choices[chosen].group != SHORTCUTS else [*begun, "quick"][0]
            lead += [Text(tr("New here? Learn takes two minutes."))] * is_new
            if (chosen := (yield from self._ask("", choices, default, lead, problem))) == "quit":
                return
            lead, problem = [], (yield from _error_of(entries[chosen][1]))
            chosen = "quick" if is_new and self._has_learned else chosen  # After the lesson comes a game.
            if problem and self._frontend.has_shell:  # There it may be a bot's whole traceback.
                yield from read(tr("Error"), as_lines(problem))
                problem = ""

    def _ask(
        self, question: str, choices: dict[str, Choice], default: str, lead: Sequence[Text] = (), problem: str = ""
    ) -> Flow[str]:
        """Returns the id of the entry that is chosen."""
        self._frontend.bookmark, index = "", list(choices).index(default) if default in choices else 0
        chosen = yield from select(question, [(choice, name) for name, choice in choices.items()], index, lead, problem)
        self._frontend.bookmark = chosen if chosen in BOOKMARKED else ""
        return chosen

    def _submenu(self, name: str) -> Flow[None]:
        chosen = ""
        while True:
            entries = self._entries() | (self._other_games() if name == "more" else {})
            choices = _laid_out(entries, SUBMENUS[name])
            chosen = chosen or next(each for each, choice in choices.items() if not choice.why_not)
            chosen = yield from self._ask(entries[name][0].label, choices, chosen)
            with suppress(Back):
                yield from entries[chosen][1]() or ()
                if chosen not in FOR_READING:
                    return

    def _go_to(self, bookmark: str, turn: int | None) -> Flow[None]:
        frontend = self._frontend
        if bookmark.startswith("#"):
            from hadronize.app.links import open_link
            from hadronize.store.links import read_link

            yield from open_link(frontend, read_link(bookmark), turn)
        elif bookmark in BOOKMARKED:
            frontend.bookmark = bookmark
            yield from self._entries()[bookmark][1]() or ()
        elif bookmark.startswith("runs/"):
            yield from self._campaign(bookmark.removeprefix("runs/"))
        elif not turn and (run := saves.run_of(Path(bookmark))):
            yield from self._campaign(run)
        elif path := saves.bookmarked(bookmark):
            if not turn and (day := saves.day_of(path)):
                yield from practice.play_daily(frontend, day)
            elif turn or saves.has_ended(path) or not saves.is_own(path):
                yield from records.look_at(frontend, records.read_game(frontend, path), path, turn=turn)
            else:
                yield from resume_game(frontend, path, own=True)

    def _begun(self) -> Entries:
        """The entries for an unfinished game and an unfinished run."""
        entries: Entries = {}
        described = (describe_save(saved, path, briefly=True) for path, saved in saves.to_go_on() if saved)
        if latest := next(described, None):
            # Translators: a menu's entry: continue an unfinished game.
            entries["resume"] = Choice(tr("Resume"), latest), self._resume
        if (home() / "runs").is_dir():  # Only then is the campaign worth the time that it takes to load.
            from hadronize.app.campaign import unfinished
            from hadronize.present.campaign import describe_run

            for _, run in unfinished()[:1]:
                entries["campaign"] = Choice(tr("Campaign"), describe_run(run)), self._campaign
        return entries

    def _entries(self) -> Entries:
        """All that the layouts can name, but for what has been begun and the other games."""
        frontend = self._frontend
        friends = tr("host, join, or open a link" if frontend.has_shell else "a friend's game or challenge")
        submenus = {
            # Translators: the home menu's entry for the lesson and the rules.
            "learn": Choice(tr("Learn"), tr("a guided first game, and the rules")),
            "more": Choice(tr("More games"), tr("other rules, puzzles and custom games")),
            "friends": Choice(tr("Play with friends"), friends),
            "yours": Choice(tr("Your games"), tr("history, stats, export and import")),
        }
        no_host = "" if frontend.has_shell else tr("A table is opened from a terminal, with: hadronize host")
        no_join = "" if frontend.has_shell else tr("To join a table, open the address that its host shows.")
        entries: Entries = {
            **{name: (choice, partial(self._submenu, name)) for name, choice in submenus.items()},
            **self._games(),
            "lesson": (Choice(tr("The lesson"), tr("a guided first game")), self._learn),
            **{f"chapter {name}": (choice, partial(self._learn, name)) for choice, name in practice.later_chapters()},
            "rules": (Choice(tr("Rules")), self._rules),
            "host": (Choice(tr("verb::Host"), tr("open a table to friends"), no_host), self._new.host),
            # Translators: a menu's entry: join a table over the network.
            "join": (Choice(tr("Join"), tr("sit at a friend's table"), no_join), self._join),
            "link": (Choice(tr("Open a link"), tr("a friend's game or challenge")), self._open_link),
            # Translators: the list of the games that were played.
            "history": (Choice(tr("History"), tr("go over your games")), partial(history.browse, frontend)),
            "stats": (Choice(tr("Stats"), tr("your wins, accuracy and luck")), self._stats),
            "transfer": (Choice(tr("Export or import"), tr("move your games")), self._transfer),
            "settings": (Choice(tr("Settings")), frontend.settings),
        }
        if frontend.has_shell:
            entries["browser"] = Choice(tr("Play in a browser"), tr("on this machine")), frontend.open_browser
            entries["quit"] = Choice(tr("Quit")), lambda: None
        return entries

    def _games(self) -> Entries:
        new, today = self._new, date.today()
        title = new.given.game.worded(new.given.game.title)
        against = tr("you against a bot" if new.game_open else "{game}, you against a bot", game=title)
        # Translators: about the daily game.
        daily = tr("done for today" if saves.has_ended(daily_save(today)) else "today's, against the expert")
        daily = commas([daily, tr("streak {streak}", streak=days)]) if (days := streak(today)) else daily
        entries: Entries = {
            "quick": (Choice(tr("Quick game"), against), new.quick),
            "campaign": (Choice(tr("Campaign"), tr("eight tables, three lives, and upgrades")), self._campaign),
            "daily": (Choice(tr("Daily game"), daily), partial(practice.play_daily, self._frontend, today)),
            "puzzles": (Choice(tr("Puzzles"), tr("best moves, forced wins and a rush")), self._puzzles),
            "custom": (Choice(tr("Custom game"), tr("choose the players and rules")), new.custom),
        }
        last = setup.last_table_under(new.given, game_open=new.game_open)
        if last and (self._frontend.has_shell or not needs_shell(last)):
            entries["last"] = Choice(tr("Last table again"), describe(last)), partial(new.again, last)
        for choice, preset in setup.preset_choices(new.given.game) if not new.given.house_rules else ():
            entries[f"preset {choice.key}"] = choice, partial(new.preset, preset)
        return entries

    def _other_games(self) -> Entries:
        """Listing the installed games runs their code, so it waits until they are asked for."""
        games = all_games().items() if self._new.game_open else ()
        return {
            f"game {name}": (setup.loaded_game_choice(name, game), partial(self._new.other, game))
            for name, game in games
            if game is not self._new.given.game
        }

    def _resume(self) -> Flow[None]:
        path = yield from choose_save(self._frontend)
        if (run := saves.run_of(path)) and (home() / "runs" / f"{run}.json").exists():
            return (yield from self._campaign(run))
        yield from resume_game(self._frontend, path, own=True, tutor=self._tutor)

    def _campaign(self, run: str = "") -> Flow[None]:
        """With a run's name, straight to that run. The name is only compared, so it can lead nowhere else."""
        from hadronize.app import campaign
        from hadronize.store.runs import all_runs

        return campaign.go_on(self._frontend, run) if run and run in all_runs() else campaign.menu(self._frontend)

    def _learn(self, chapter: str | None = None) -> Flow[None]:
        self._has_learned = True
        return practice.learn(self._frontend, chapter)

    def _puzzles(self) -> Flow[None]:
        from hadronize.app.puzzles import ask_and_solve

        return ask_and_solve(self._frontend, random_seed())

    def _join(self) -> Flow[None]:
        from hadronize.app.network import ask_and_join

        return ask_and_join(self._frontend)

    def _open_link(self) -> Flow[None]:
        from hadronize.app.links import ask_and_open

        return ask_and_open(self._frontend)

    def _transfer(self) -> Flow[None]:
        from hadronize.app.transfer import ask_and_transfer

        return ask_and_transfer(self._frontend)

    def _stats(self) -> Flow[None]:
        warnings: list[str] = []
        blocks = stats_text(history.summaries(warnings.append, self._frontend.note), warnings.append)
        return read(tr("Stats"), [*as_lines("\n".join(warnings), "bad"), *blocks])

    def _rules(self) -> Flow[None]:
        table = (yield from setup.ask_game(self._new.given)) if self._new.game_open else self._new.given
        yield from read(tr("Rules"), whole_rules(table, flags=False))
