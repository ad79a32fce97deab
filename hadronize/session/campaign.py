"""One table of a run. It is an ordinary game, but for having no undo."""

from contextlib import ExitStack
from typing import Any

from hadronize.campaign.offers import lay_table, result_of
from hadronize.campaign.run import STAGES, Run
from hadronize.core.language import N_, tr
from hadronize.core.rules import Rules
from hadronize.core.table import Table
from hadronize.session.local import LocalSession
from hadronize.session.prompts import Command, GameOver
from hadronize.session.updates import Closed, Earned
from hadronize.store.runs import all_runs, keep_run, read_run

SAVED = N_("The run is saved. To go on: hadronize campaign")


class RunSession(LocalSession):
    goes_on = False  # Whether its player has asked for what comes next.

    def __init__(self, table: Table, rules: Rules[Any], cleanup: ExitStack, name: str, run: Run | None = None) -> None:
        """Without `run`, the table was resumed outside the campaign, and nothing follows it."""
        super().__init__(table, rules, cleanup)
        self._name, self._has_next, run = name, run is not None, run or read_run(name)
        self._run = run if run and run.is_at_a_table and lay_table(run)[:5] == table[:5] else None
        if self._run:
            self.caption = (
                tr("Table {number} of {total}", number=self._run.wins + 1, total=STAGES) + f" {self._run.hearts}"
            )

    def how_to_go_on(self) -> str:
        return "" if self.goes_on else tr(SAVED)

    def _reason(self, command: Command) -> str:
        reasons = {
            Command.UNDO: tr("The campaign has no undo."),
            Command.REMATCH: tr("A table of the campaign is played once."),
        }
        return reasons.get(command) or super()._reason(command)

    def _commands(self) -> tuple[Command, ...]:
        return tuple(command for command in super()._commands() if command is not Command.UNDO)

    def _game_over(self) -> GameOver:
        return GameOver(commands=(Command.NEXT,) * self._has_next)

    def _next(self) -> None:
        self.goes_on = True
        self._report(Closed())

    def _end(self) -> None:
        if self._run and (before := all_runs()).get(self._name) == self._run:
            keep_run(self._name, after := self._run.after(result_of(self.match)))
            self._report(Earned(list(before.values()), list((before | {self._name: after}).values())))
        super()._end()
