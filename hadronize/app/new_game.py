"""The ways to start a game from the home menu, each under the flags that the command was given."""

from functools import partial

from hadronize.app import setup
from hadronize.app.playing import Start
from hadronize.core.errors import BadInput
from hadronize.core.game import Game, Preset
from hadronize.core.language import tr
from hadronize.core.table import Table
from hadronize.core.wording import commas
from hadronize.present.frontend import Frontend
from hadronize.present.questions import select, with_back
from hadronize.present.scenes import Choice, Flow


class NewGame:
    def __init__(self, frontend: Frontend, given: Table, start: Start, *, game_open: bool) -> None:
        """`given` holds the flags' choices. The player may choose another game only if `game_open`."""
        self._frontend, self.given, self._start, self.game_open = frontend, given, start, game_open

    def quick(self) -> Flow[None]:
        yield from self._play((yield from with_back(partial(setup.ask_quick, self.given))))

    def preset(self, preset: Preset) -> Flow[None]:
        return self._play(setup.fill_seats(setup.with_preset(self.given, preset), preset.seats))

    def custom(self) -> Flow[None]:
        questions = partial(setup.ask_custom, self.given, own_code=self._frontend.has_shell)
        yield from self._play(*(yield from with_back(questions)))

    def again(self, last: Table) -> Flow[None]:
        same = Choice(tr("The same house rules"), commas(last.rule_labels))
        standard = last._replace(settings=self.given.settings, mods=self.given.mods)
        if last != standard:
            last = yield from select(tr("Which rules?"), [(same, last), (tr("The standard rules"), standard)])
        yield from self._play(last)

    def other(self, game: Game | BadInput) -> Flow[None]:
        """A game that does not load is given as its error."""
        if isinstance(game, BadInput):
            raise game
        table = self.given._replace(game=game)

        def questions() -> Flow[tuple[Table, bool]]:
            ways = [(Choice(tr("Quick game"), tr("you against a bot")), False), (Choice(tr("Custom game")), True)]
            if (yield from select(game.worded(game.title), ways)):
                return (yield from setup.ask_custom(table, own_code=self._frontend.has_shell))
            return (yield from setup.ask_quick(table)), False

        yield from self._play(*(yield from with_back(questions)))

    def host(self) -> Flow[None]:
        from hadronize.app.network import ask_and_host

        return ask_and_host(self._frontend, self.given, self._spend_flags, game_open=self.game_open)

    def _spend_flags(self) -> Start:
        """A seed and a record's file apply only to the first game."""
        start = self._start
        self._start, self.given = start._replace(record=None), self.given._replace(seed=None)
        return start

    def _play(self, table: Table, shuffle: bool = False) -> Flow[None]:
        start = self._spend_flags()
        return start._replace(shuffle=shuffle or start.shuffle).play(self._frontend, table, remember=True)
