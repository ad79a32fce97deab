"""A game with secrets as one viewer has it: a match that follows their lines, and holds nothing else."""

from collections.abc import Callable
from typing import Any

from hadronize.core import record
from hadronize.core.cards import BACK, HIDDEN, OFFER, SPECTATOR
from hadronize.core.chance import Chance
from hadronize.core.decoding import field
from hadronize.core.errors import BadInput
from hadronize.core.language import tr
from hadronize.core.match import Match, ReadOnlyMatch, Turn
from hadronize.core.rules import Event, Json, Rules, S
from hadronize.mods.events import Answered
from hadronize.mods.extras import DEAL, OPEN, Origin, TurnProgress
from hadronize.mods.mod_set import extras_of
from hadronize.mods.rules import ModdedRules
from hadronize.mods.secrets import LineFilter, Secrets
from hadronize.mods.unloaded import UnloadedRules
from hadronize.mods.worlds import SecretRules


class SeenRules(UnloadedRules[S], SecretRules[S]):
    """Rules that follow one viewer's lines.

    A state with an open question keeps the lines since the last state without one, so that a world can be dealt.
    """

    def __init__(self, whole: Rules[S], start: Json) -> None:
        if not isinstance(whole, ModdedRules) or not whole.has_secrets:
            raise BadInput(tr("it has a viewer, and its rules have no secrets"))
        self.is_loaded, self.viewer = whole.is_loaded, field(start, "viewer", int)
        if self.viewer not in range(SPECTATOR, len(start["players"])):
            raise BadInput(tr("there is no seat {seat} to be its viewer", seat=self.viewer))
        super().__init__(whole.mod_set, start, whole.mod_infos)
        self._backs = {BACK + face.back for info in self.mod_infos for face in info.cards}

    def start(self, seats: int, chance: Chance) -> S:
        state = super().start(seats, chance)
        if not self.question(state):
            return state
        return self._with_lines(state, Origin(None, None, (), DEAL), (record.encode({"state": self.describe(state)}),))

    def play(self, state: S, move: int, chance: Chance) -> tuple[S, tuple[Event, ...]]:
        if self._line is None:
            return SecretRules.play(self, state, move, chance) if self.is_loaded else super().play(state, move, chance)
        after, events = super().play(state, move, chance)
        progress = extras_of(state).progress
        origin = (progress and progress.origin) or Origin(state, None)
        origin = origin._replace(events=origin.events + events)
        lines = progress.script if progress else ()
        if not self.question(state):
            origin, lines = origin._replace(state=state), ()
        if after.turn != state.turn:
            origin = origin._replace(due=OPEN)
        if self.question(after):
            line = record.turn_line(self, Turn(state.turn, self.seat(state), move, (), events, after))
            return self._with_lines(after, origin, (*lines, record.encode(line))), events
        return self._with_lines(after, None if origin.due else origin._replace(state=None), ()), events

    def check_move(self, state: S, move: Any) -> int:
        """Another seat may play any card, since the viewer cannot see its hand."""
        is_unseen = self._line and state.active != self.viewer and not (self.question(state) or self.over(state))
        return int(move) if is_unseen and move in self._card_moves.values() else super().check_move(state, move)

    def _with_lines(self, state: S, origin: Origin | None, lines: tuple[str, ...]) -> S:
        extras = extras_of(state)
        reported = extras.progress.events if extras.progress else 0
        return self.effects.attach(state, extras._replace(progress=origin and TurnProgress(origin, lines, reported)))

    def _is_made_by(self, event: Event, state: S, move: int) -> bool:
        if (question := self.question(state)) and question.seat != self.viewer:
            is_answer = isinstance(event, Answered) and event[:2] == question[:2]
            return is_answer and (question.text == OFFER or event.answer == HIDDEN)
        return super()._is_made_by(event, state, move)

    def _card(self, name: str) -> str:
        return name if name in self._backs else super()._card(name)


def secrets_of(rules: Rules[Any]) -> Secrets:
    return Secrets.of(rules.secret_zones, rules.mod_infos)


class ViewerMatch:
    """Call it with the whole match after each change, to get one viewer's match, brought up to date."""

    def __init__(self, viewer: int) -> None:
        self._viewer = viewer
        self._seen: Match | None = None
        self._followed: list[Turn] = []

    def __call__(self, whole: ReadOnlyMatch) -> Match:
        if not (seen := self._seen):
            self._filter = LineFilter(secrets_of(whole.rules), self._viewer)
            start = self._filter.add(record.start_line(whole))
            seen = self._seen = Match(whole.table._replace(seed=None), SeenRules(whole.rules, start), ())
        steps, followed = whole.steps, self._followed
        kept = min(len(steps), len(followed))
        while kept and steps[kept - 1] is not followed[kept - 1]:
            kept -= 1
        if kept < len(followed):
            turn = followed[kept].turn
            seen.rewind(turn, sum(step.turn == turn for step in followed[:kept]))
            del followed[kept:], self._filter.standing[kept + 1 :]
        for step in steps[kept:]:
            with seen.rules.following(line := self._filter.add(record.turn_line(whole.rules, step))):
                seen.resubmit(line["move"], ())
            if step.hinted:
                seen.mark_hinted()
            followed.append(step)
        seen.undos = whole.undos
        return seen


def follower_for(rules: Rules[Any], viewer: int) -> Callable[[Any], Any]:
    """A function from a match to that viewer's. If the rules are the viewer's already, it changes nothing."""
    return (lambda match: match) if rules.viewer == viewer else ViewerMatch(viewer)


class ViewerRecord:
    """One viewer's record, line by line. In place of the end line, they get the whole record."""

    def __init__(self, rules: Rules[Any], viewer: int) -> None:
        self._filter, self._whole = LineFilter(secrets_of(rules), viewer), list[Json]()

    def add(self, line: Json) -> list[Json]:
        self._whole.append(line)
        return list(self._whole) if line["type"] == "end" else [self._filter.add(line)]
