"""The home menu: all that a person does starts here, and comes back here."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

from hadronize.app import history, practice, records, setup
from hadronize.app.playing import Start, choose_save, describe, describe_save, resume_game
from hadronize.app.stats import stats_text
from hadronize.core.chance import random_seed
from hadronize.core.errors import HadronizeError
from hadronize.core.game import Preset
from hadronize.core.language import tr
from hadronize.core.table import Table
from hadronize.core.text import Text
from hadronize.core.wording import commas, listed
from hadronize.folder import home
from hadronize.games import GAMES
from hadronize.plugins.kinds import needs_shell
from hadronize.present.frontend import Frontend
from hadronize.present.manual import whole_rules
from hadronize.present.questions import as_lines, read, select, with_back
from hadronize.present.scenes import Choice, Flow, Quit
from hadronize.store import saves
from hadronize.store.daily import daily_save, streak

Entry = tuple[Choice, Callable[[], Flow[None] | None] | None]  # The last entry does nothing, and leaves.
BOOKMARKED = ("learn", "campaign", "daily", "puzzles", "history", "stats")  # The entries that a reload comes back to.


def _error_of(act: Callable[[], Flow[None] | None]) -> Flow[str]:
    """Follow the act to its end. Returns what went wrong, if anything did."""
    try:
        with suppress(Quit):
            yield from act() or ()
    except HadronizeError as error:
        return str(error)
    return ""


class Home:
    def __init__(self, frontend: Frontend, given: Table, start: Start, *, game_open: bool = True) -> None:
        """The flags apply to every game that starts here, but a seed and a record only to the first."""
        self.frontend, self.given, self.start, self.game_open = frontend, given, start, game_open
        self._learned = False

    def run(self, bookmark: str = "", turn: int | None = None) -> Flow[None]:
        """With a bookmark it begins there, and with a turn too, in the review at that turn."""
        how = tr("Hadronize. Type a number or the start of a word. To go back, type {back}.", back="back")
        lead, chosen, problem = [] if self.frontend.has_board else [Text(how)], "", ""
        if bookmark and (error := (yield from _error_of(partial(self._go_to, bookmark, turn)))):
            yield from read(tr("That cannot be opened"), as_lines(error))
        while True:
            is_new = not self._learned and not saves.latest(saves.OWN, saves.JOINED)
            entries, self.frontend.bookmark = self._entries(is_new=is_new), ""
            ids, choices = list(entries), [(choice, name) for name, (choice, _) in entries.items()]
            lead += [Text(tr("New here? Learn takes two minutes."))] * is_new
            chosen = yield from select("", choices, ids.index(chosen) if chosen in ids else 0, lead, problem)
            if not (act := entries[chosen][1]):
                return
            self.frontend.bookmark = chosen if chosen in BOOKMARKED else ""
            lead, problem = [], (yield from _error_of(act))
            chosen = "quick" if chosen == "learn" else chosen  # So that Enter does not start the lesson again.
            if problem and self.frontend.has_shell:  # There it may be a bot's whole traceback.
                yield from read(tr("Error"), as_lines(problem))
                problem = ""

    def _go_to(self, bookmark: str, turn: int | None) -> Flow[None]:
        frontend = self.frontend
        if bookmark.startswith("#"):
            from hadronize.app.links import open_link
            from hadronize.store.links import read_link

            yield from open_link(frontend, read_link(bookmark), turn)
        elif bookmark in BOOKMARKED and (act := self._entries(is_new=False)[bookmark][1]):
            frontend.bookmark = bookmark
            yield from act() or ()
        elif bookmark.startswith("runs/") or (not turn and saves.run_of(Path(bookmark))):
            yield from self._campaign(
                bookmark.removeprefix("runs/") if bookmark.startswith("runs/") else saves.run_of(Path(bookmark))
            )
        elif path := saves.bookmarked(bookmark):
            if not turn and (day := saves.day_of(path)):
                yield from practice.play_daily(frontend, day)
            elif turn or saves.has_ended(path) or not saves.is_own(path):
                yield from records.look_at(frontend, records.read_game(frontend, path), path, turn=turn)
            else:
                yield from resume_game(frontend, path, own=True)

    def _entries(self, *, is_new: bool) -> dict[str, Entry]:
        given, frontend, today = self.given, self.frontend, date.today()
        title = given.game.worded(given.game.title)
        against = tr("you against a bot" if self.game_open else "{game}, you against a bot", game=title)
        # Translators: the home menu's entry for the lesson.
        learn: dict[str, Entry] = {"learn": (Choice(tr("Learn"), tr("a guided first game")), self._learn)}
        entries: dict[str, Entry] = {
            "quick": (Choice(tr("Quick game"), against), self._quick),
            **(learn if is_new else {}),
        }
        if latest := next((describe_save(saved, path) for path, saved in saves.to_go_on() if saved), None):
            # Translators: a menu's entry: continue an unfinished game.
            entries["go on"] = Choice(tr("Go on"), latest), self._go_on
        last = setup.last_table_under(given, game_open=self.game_open)
        if last and (frontend.has_shell or not needs_shell(last)):
            entries["last"] = Choice(tr("Last table again"), describe(last)), partial(self._again, last)
        for choice, preset in setup.preset_choices(given.game) if not given.house_rules else ():
            entries[f"preset {choice.key}"] = choice, partial(self._preset, preset)
        entries["campaign"] = Choice(tr("Campaign"), tr("eight tables, three lives, and upgrades")), self._campaign
        # Translators: about the daily game.
        daily = tr("done for today" if saves.has_ended(daily_save(today)) else "today's, against the expert")
        daily = commas([daily, tr("streak {streak}", streak=days)]) if (days := streak(today)) else daily
        entries["daily"] = Choice(tr("Daily game"), daily), partial(practice.play_daily, frontend, today)
        entries["puzzles"] = Choice(tr("Puzzles"), tr("best moves, forced wins and a rush")), self._puzzles
        entries["custom"] = Choice(tr("Custom game"), tr("choose the players and rules")), self._custom
        if self.game_open:
            others = listed((game.worded(game.title) for game in GAMES.values() if game is not given.game), "and")
            entries["more"] = Choice(tr("More games"), others), self._more_games
        no_host = "" if frontend.has_shell else tr("A table is opened from a terminal, with: hadronize host")
        no_join = "" if frontend.has_shell else tr("To join a table, open the address that its host shows.")
        entries["host"] = Choice(tr("verb::Host"), tr("open a table to friends"), no_host), self._host
        # Translators: a menu's entry: join a table over the network.
        entries["join"] = Choice(tr("Join"), tr("sit at a friend's table"), no_join), self._join
        entries["link"] = Choice(tr("Open a link"), tr("a friend's game or challenge")), self._open_link
        # Translators: the list of the games that were played.
        entries["history"] = Choice(tr("History"), tr("go over your games")), partial(history.browse, frontend)
        entries |= {"stats": (Choice(tr("Stats")), self._stats), **learn, "rules": (Choice(tr("Rules")), self._rules)}
        entries["transfer"] = Choice(tr("Export or import"), tr("move your games")), self._transfer
        entries["settings"] = Choice(tr("Settings")), frontend.settings
        return entries | ({"quit": (Choice(tr("Quit")), None)} if frontend.has_shell else {})

    def _spend_flags(self) -> Start:
        start, self.start, self.given = self.start, self.start._replace(record=None), self.given._replace(seed=None)
        return start

    def _play(self, table: Table, shuffle: bool = False) -> Flow[None]:
        start = self._spend_flags()
        return start._replace(shuffle=shuffle or start.shuffle).play(self.frontend, table, remember=True)

    def _again(self, last: Table) -> Flow[None]:
        same = Choice(tr("The same house rules"), commas(last.rule_labels))
        standard = last._replace(settings=self.given.settings, mods=self.given.mods)
        if last != standard:
            last = yield from select(tr("Which rules?"), [(same, last), (tr("The standard rules"), standard)])
        yield from self._play(last)

    def _quick(self) -> Flow[None]:
        yield from self._play((yield from with_back(partial(setup.ask_quick, self.given))))

    def _preset(self, preset: Preset) -> Flow[None]:
        return self._play(setup.fill_seats(setup.with_preset(self.given, preset), preset.seats))

    def _custom(self) -> Flow[None]:
        questions = partial(setup.ask_custom, self.given, own_code=self.frontend.has_shell)
        yield from self._play(*(yield from with_back(questions)))

    def _more_games(self) -> Flow[None]:
        def questions() -> Flow[tuple[Table, bool]]:
            table = yield from setup.ask_game(self.given, but=self.given.game)
            ways = [(Choice(tr("Quick game"), tr("you against a bot")), False), (Choice(tr("Custom game")), True)]
            if (yield from select(table.game.worded(table.game.title), ways)):
                return (yield from setup.ask_custom(table, own_code=self.frontend.has_shell))
            return (yield from setup.ask_quick(table)), False

        yield from self._play(*(yield from with_back(questions)))

    def _go_on(self) -> Flow[None]:
        path = yield from choose_save(self.frontend)
        if (run := saves.run_of(path)) and (home() / "runs" / f"{run}.json").exists():
            return (yield from self._campaign(run))
        yield from resume_game(self.frontend, path, own=True, tutor=self.start.tutor or None)

    def _campaign(self, run: str = "") -> Flow[None]:
        """With a run's name, straight to that run. The name is only compared, so it can lead nowhere else."""
        from hadronize.app import campaign
        from hadronize.store.runs import all_runs

        return campaign.go_on(self.frontend, run) if run and run in all_runs() else campaign.menu(self.frontend)

    def _learn(self) -> Flow[None]:
        self._learned = True
        return practice.learn(self.frontend)

    def _puzzles(self) -> Flow[None]:
        from hadronize.app.puzzles import ask_and_solve

        return ask_and_solve(self.frontend, random_seed())

    def _host(self) -> Flow[None]:
        from hadronize.app.network import ask_and_host

        return ask_and_host(self.frontend, self.given, self._spend_flags, game_open=self.game_open)

    def _join(self) -> Flow[None]:
        from hadronize.app.network import ask_and_join

        return ask_and_join(self.frontend)

    def _open_link(self) -> Flow[None]:
        from hadronize.app.links import ask_and_open

        return ask_and_open(self.frontend)

    def _transfer(self) -> Flow[None]:
        from hadronize.app.transfer import ask_and_transfer

        return ask_and_transfer(self.frontend)

    def _stats(self) -> Flow[None]:
        warnings: list[str] = []
        blocks = stats_text(history.summaries(warnings.append, self.frontend.note), warnings.append)
        return read(tr("Stats"), [*as_lines("\n".join(warnings), "bad"), *blocks])

    def _rules(self) -> Flow[None]:
        table = (yield from setup.ask_game(self.given)) if self.game_open else self.given
        yield from read(tr("Rules"), whole_rules(table, flags=False))
