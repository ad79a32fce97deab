"""The home menu: all that a person does starts here, and comes back here."""

import shutil
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

from hadronize.cli.daily import play_daily
from hadronize.cli.history import browse
from hadronize.cli.host import host_game
from hadronize.cli.join import join_game
from hadronize.cli.learn import teach
from hadronize.cli.puzzles import solve
from hadronize.cli.resume import choose_save, resume_game
from hadronize.cli.start import remember, start_game
from hadronize.core.chance import random_seed
from hadronize.core.errors import HadronizeError
from hadronize.core.names import printable
from hadronize.core.table import HUMAN, Player, Table
from hadronize.core.text import Text
from hadronize.games import GAMES
from hadronize.net.address import EVERYWHERE, PORT, parse_address
from hadronize.pages.tables import describe, describe_save
from hadronize.present.manual import whole_rules
from hadronize.store import saves
from hadronize.store.daily import daily_save, streak
from hadronize.store.history import summaries
from hadronize.terminal.frontend import Frontend
from hadronize.terminal.input.errors import Quit
from hadronize.terminal.input.questions import Questions, with_back
from hadronize.terminal.pages import setup
from hadronize.terminal.pages.stats import stats_page

Entry = tuple[str, Callable[[], None]]


class Home:
    def __init__(
        self, frontend: Frontend, given: Table, *, game_open: bool, tutor: bool, shuffle: bool, record: Path | None
    ) -> None:
        """The flags apply to every game that starts here, but a seed and a record only to the first."""
        self.frontend, self.given, self.game_open = frontend, given, game_open
        self.tutor, self.shuffle, self.record = tutor, shuffle, record
        self._learned = False

    def run(self) -> None:
        frontend, chosen = self.frontend, ""
        if not frontend.appearance.on_screen:
            frontend.questions.say("Hadronize. Type a number or the start of a word. To go back, type back.")
        while True:
            entries = self._entries()
            names = [label.partition(":")[0] for label, _ in entries]
            choices = [(label, index) for index, (label, _) in enumerate(entries)]
            index = frontend.questions.select("", choices, names.index(chosen) if chosen in names else 0)
            chosen, act = names[index], entries[index][1]
            if chosen == "Quit":
                return
            try:
                with suppress(Quit):
                    act()
            except HadronizeError as error:
                frontend.page("Error", [Text(printable(str(error)))])
            frontend.appearance.bell = False

    def _entries(self) -> list[Entry]:
        given, frontend = self.given, self.frontend
        against = "you against a bot" if self.game_open else f"{given.game.title}, you against a bot"
        learn = "Learn: a guided first game", self._learn
        entries: list[Entry] = [(f"Quick game: {against}", partial(self._quick, given))]
        if self._is_new:
            frontend.questions.say("New here? Learn takes two minutes.")
            entries.append(learn)
        if latest := next((describe_save(saved, path) for path, saved in saves.to_go_on() if saved), None):
            entries.append((f"Go on: {', '.join(latest)}", self._go_on))
        if last := setup.last_table_under(given, game_open=self.game_open):
            entries.append((f"Last table again: {describe(last)}", partial(self._play, last, shuffle=False)))
        entries += [self._daily(), ("Puzzles: find the best move", lambda: solve(frontend, None, random_seed()))]
        entries.append(("Custom game: choose the players and rules", partial(self._custom, given)))
        if self.game_open:
            others = " and ".join(game.title for game in GAMES.values() if game is not given.game)
            entries.append((f"More games: {others}", self._more_games))
        return [
            *entries,
            ("Host: open a table to friends", self._host),
            ("Join: sit at a friend's table", self._join),
            ("History: go over your games", partial(browse, frontend)),
            ("Stats", self._stats),
            *([] if self._is_new else [learn]),
            ("Rules", self._rules),
            ("Settings", frontend.settings),
            ("Quit", lambda: None),
        ]

    @property
    def _is_new(self) -> bool:
        return not self._learned and not saves.latest(saves.OWN, saves.JOINED)

    def _learn(self) -> None:
        self._learned = True
        teach(self.frontend)

    def _daily(self) -> Entry:
        today = date.today()
        about = "done for today" if saves.has_ended(daily_save(today)) else "today's, against the expert"
        days = f", streak {count}" if (count := streak(today)) else ""
        return f"Daily game: {about}{days}", partial(play_daily, self.frontend, today)

    def _stats(self) -> None:
        warnings: list[str] = []
        games = summaries(warnings.append, self.frontend.note)
        lines = stats_page(games, shutil.get_terminal_size().columns - 2, warnings.append)
        self.frontend.page("Stats", [*(Text(printable(warning), "bad") for warning in warnings), *lines])

    def _play(self, table: Table, *, shuffle: bool) -> None:
        record, shuffle = self._spend_flags(), shuffle or self.shuffle
        remember(table, self.frontend, shuffle=shuffle)
        start_game(table, self.frontend, tutor=self.tutor, shuffle=shuffle, record=record)

    def _spend_flags(self) -> Path | None:
        record, self.record, self.given = self.record, None, self.given._replace(seed=None)
        return record

    def _quick(self, table: Table) -> None:
        self._play(with_back(self.frontend.questions, lambda ask: setup.ask_quick(ask, table)), shuffle=False)

    def _custom(self, table: Table) -> None:
        table, shuffle = with_back(self.frontend.questions, lambda ask: setup.ask_custom(ask, table))
        self._play(table, shuffle=shuffle)

    def _more_games(self) -> None:
        def flow(ask: Questions) -> tuple[Table, bool]:
            others = [(f"{game.title}: {game.about}", game) for game in GAMES.values() if game is not self.given.game]
            table = self.given._replace(game=ask.select("Which game?", others))
            if ask.select(table.game.title, [("Quick game: you against a bot", False), ("Custom game", True)]):
                return setup.ask_custom(ask, table)
            return setup.ask_quick(ask, table), False

        table, shuffle = with_back(self.frontend.questions, flow)
        self._play(table, shuffle=shuffle)

    def _go_on(self) -> None:
        resume_game(choose_save(self.frontend), self.frontend, own=True, tutor=self.tutor or None)

    def _ask_game(self, ask: Questions) -> Table:
        if not self.game_open:
            return self.given
        return self.given._replace(
            game=ask.select("Which game?", [(f"{game.title}: {game.about}", game) for game in GAMES.values()])
        )

    def _host(self) -> None:
        def flow(ask: Questions) -> tuple[Table, str]:
            table = self._ask_game(ask)._replace(players=(Player(setup.ask_own_name(ask), HUMAN),))
            reach = [
                ("Anyone on this network", EVERYWHERE),
                ("Only this machine: for a tunnel or a proxy", "127.0.0.1"),
            ]
            return table, ask.select("Who can reach the table?", reach)

        table, bind = with_back(self.frontend.questions, flow)
        self.frontend.appearance.bell = True
        host_game(table, self.frontend, bind, PORT, shuffle=self.shuffle, record=self._spend_flags())

    def _join(self) -> None:
        def flow(ask: Questions) -> None:
            address = ask.text("The address that the host shows", lambda text: parse_address(text.split("join ")[-1]))
            watch = ask.select("Play or watch?", [("Play", False), ("Watch", True)])
            self.frontend.appearance.bell = True
            join_game(address, self.frontend, None, watch=watch)

        with_back(self.frontend.questions, flow)

    def _rules(self) -> None:
        table = self._ask_game(self.frontend.questions)
        self.frontend.page("Rules", whole_rules(table))
