"""Going over a game: decision by decision, with a try at each mistake, and a way to play on."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from hadronize.coach.advising import why_no_coach
from hadronize.coach.review import JudgedMove, Review
from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.core.match import ReadOnlyMatch
from hadronize.core.punctuation import in_a_row
from hadronize.core.text import Text, say
from hadronize.core.wording import brief, commas
from hadronize.games.view import Picture, View
from hadronize.present import findings
from hadronize.present.frontend import Frontend
from hadronize.present.judging import Judging
from hadronize.present.questions import as_lines, ask, select
from hadronize.present.scenes import Action, Back, Bars, Choice, Flow, Quit, Reply, ReviewScene
from hadronize.present.sharing import links_text
from hadronize.present.standings import verdict
from hadronize.session.prompts import Command

GRADED = {
    "doubtful": N_("A [gold]doubtful[/] move."),
    "bad": N_("A [bad]bad[/] move."),
    "very bad": N_("A [bad]very bad[/] move."),
}


def decisions_before(match: ReadOnlyMatch, turn: int) -> int:
    return sum(step.turn < turn for step in match.steps)


class Reviewer:
    def __init__(
        self,
        match: ReadOnlyMatch,
        view: View[Any],
        turn: int | None = None,
        why_no_play: str = "",
        *,
        is_kept: bool = True,
    ) -> None:
        """The review opens on its summary, or with a `turn`, on the position before that turn."""
        self.match, self.view, self.why_no_play = match.read_only(), view, why_no_play
        self.judging = Judging(self.match, is_kept=is_kept)
        self.seat = (view.people or view.order)[0]  # The seat whose play is being reviewed.
        self.played = decisions_before(match, turn or 1)
        self._at_summary = turn is None and bool(self.found and match.steps)
        self._revealed: set[int] = set()  # The mistakes whose better move is no longer hidden.
        self._watching, self._tried = False, Text()

    @property
    def found(self) -> Review | None:
        return self.judging.found

    def scene(self) -> ReviewScene:
        match, view, found, move = self.match, self.view, self.found, self._move
        picture, progress = Picture(*match.after_steps(self.played)), self.judging.progress
        advice = move.advice if move and not self._asking else None
        lines = [verdict(match, view)] if self.played == len(match.steps) else []
        if found and self.played < len(found.chances):
            picture = picture._replace(
                chances=found.chances[self.played], advice=advice if move and move.grade else None
            )
        if move and self._asking:
            wrong = N_("{player} went wrong here: [bad]{grade}.[/] Can you find the best move?")
            question = say(wrong, player=view.name(self.seat), grade=findings.grade_label(str(move.grade)).plain)
            lines = [in_a_row(self._tried, question)]
        elif move:
            lines = findings.judgement(move, view, self._tried)
        elif progress:
            lines.append(Text(progress, "faint"))
        elif not match.rules.is_loaded and not found and not self.played:
            lines.append(Text(why_no_coach(match), "faint"))
        none = (
            tr("No mistake so far." if progress else "This player made no mistake.") if found else why_no_coach(match)
        )
        commands: dict[Command | Action, str] = {
            Action.REVEAL: "" if self._asking else tr("There is nothing hidden here."),
            Action.NEXT_MISTAKE: "" if self._mistakes else none,
            Action.PLAY_ON: tr("The game is over here.") if match.rules.over(picture.state) else self.why_no_play,
        }
        note = findings.about_figures(match) if found else why_no_coach(match)
        scale = findings.scale_note(len(view.names)) if found else ""
        summary = findings.seat_review(match, found, view, self.seat) if found else None
        if summary and progress:
            summary = summary._replace(lines=(Text(progress, "accent"),), parts=Bars(()), accuracy=None)
        whole = verdict(match, view), note, scale, summary, self._at_summary
        scene = ReviewScene(match, view, *whole, self.played, picture, tuple(lines), self._asking, commands)
        return scene._replace(advice=advice, progress=progress)

    def follow(self, reply: Reply) -> None:
        """Carry out the reply, if it can be carried out."""
        command, value = reply
        move, self._tried = self._move, Text()
        if command is Action.REVEAL:
            self._revealed.add(self.played)
        elif type(value) is not int:
            return
        elif command is Action.FOLLOW and value in self.view.order:
            self.seat = value
        elif command in (Action.LOOK, Action.WATCH):
            self.played, self._watching = max(0, min(value, len(self.match.steps))), command is Action.WATCH
        elif command is Action.NEXT_MISTAKE and self._mistakes:
            self.played = next((each for each in self._mistakes if each > value), self._mistakes[0])
            self._watching = False
        elif command is Action.CHOOSE and move and self._asking and value in move.advice.chances:
            # A second try need only be about as good as the best.
            if right := move.advice.loss(value) < min(0.005, move.loss):
                self._revealed.add(self.played)
            self._tried = Text(tr("Yes!"), "good") if right else Text(tr("Not that one."), "bad")

    @property
    def _mistakes(self) -> list[int]:
        """The seat's mistakes, each as the number of decisions before it."""
        return [move.played for move in self.found.mistakes(self.seat)] if self.found else []

    @property
    def _move(self) -> JudgedMove | None:
        """The move that is about to be played."""
        return self.found.moves[self.played] if self.found and self.played < len(self.found.moves) else None

    @property
    def _asking(self) -> bool:
        return self.played in self._mistakes and self.played not in self._revealed and not self._watching


def look_over(reviewer: Reviewer, frontend: Frontend, is_called_away: Callable[[], bool] = bool) -> Flow[int | None]:
    """Show the review. Returns the turn to play on from, if the viewer chooses one."""
    if not frontend.has_board:
        return (yield from _in_words(reviewer, frontend))
    scene, judging = reviewer.scene(), reviewer.judging
    try:
        with suppress(Quit):
            while True:
                frontend.has_work = bool(judging.progress)
                if not (reply := (yield scene)):
                    if is_called_away():
                        break
                    scene = reviewer.scene() if judging.work() else scene
                elif why_not := scene.commands.get(reply.command):
                    scene = scene._replace(lines=(Text(why_not, "accent"),))
                elif reply.command is Action.PLAY_ON:
                    return int(scene.picture.state.turn)
                else:
                    reviewer.follow(reply)
                    scene = reviewer.scene()
    finally:
        frontend.has_work = False
        judging.keep()
    return None


def _in_words(reviewer: Reviewer, frontend: Frontend) -> Flow[int | None]:
    """The same review as menus, for a front end with no board."""
    match, view, found = reviewer.match, reviewer.view, reviewer.judging.finish(frontend.note)
    summaries = [findings.seat_review(match, found, view, seat) for seat in view.people or view.order] if found else []
    note = as_lines(findings.scale_note(len(view.names)) if found else why_no_coach(match))
    frontend.print([Text(), verdict(match, view), *(line for summary in summaries for line in summary.lines), *note])
    mistakes = sorted((played, summary.seat) for summary in summaries for played, _ in summary.mistakes)
    choices = [
        (Choice(tr("Done")), "done", True),
        (Choice(tr("Mistakes"), tr("find the better moves")), "mistakes", mistakes),
        (Choice(tr("Turns"), tr("every move, with the chances")), "turns", match.timeline),
        (Choice(tr("Whole review")), "whole", found),
        (Choice(tr("Play on from a turn")), "play", not reviewer.why_no_play and match.timeline),
        (Choice(tr("verb::Share"), tr("a link to this game, or a challenge")), "share", match.result),
    ]

    def parse_turn(text: str) -> int:
        if text not in (str(turn.turn) for turn in match.timeline):
            raise BadInput(tr("This game has no turn {turn}.", turn=brief(text)))
        return int(text)

    with suppress(Back):
        while (chosen := (yield from select(tr("What next?"), [each[:2] for each in choices if each[2]]))) != "done":
            with suppress(Back):
                if chosen == "play":
                    return (yield from ask(tr("Which turn (1 to {last})", last=len(match.timeline)), parse_turn))
                if chosen == "mistakes":
                    for played, seat in mistakes:
                        yield from _try_again(reviewer, played, seat, frontend)
                elif chosen == "share":
                    frontend.print([Text(), *links_text(match, view)])
                elif found and chosen == "whole":
                    frontend.print(findings.whole_review(match, found, view))
                else:
                    frontend.print(_turns(reviewer))
    return None


def _try_again(reviewer: Reviewer, played: int, seat: int, frontend: Frontend) -> Flow[None]:
    reviewer.follow(Reply(Action.FOLLOW, seat))
    reviewer.follow(Reply(Action.LOOK, played))
    view, (state, _), asking = reviewer.view, reviewer.match.after_steps(played), True
    options = [] if view.rules.question(state) else map(Text, view.options(state))
    frontend.print([Text(), say("Turn {turn}", turn=state.turn), *findings.position_lines(view, state), *options])
    picks = [] if view.rules.question(state) else view.in_order(state)
    named = {move: view.move_name(state, move) for move in picks}
    named |= {move: view.picked(state, move).plain for move in view.rules.moves(state) if move not in named}
    moves = [(name, Reply(Action.CHOOSE, move)) for move, name in named.items()]
    while asking:
        reviewer.follow(
            (yield from select(tr("Which is best?"), [*moves, (tr("Show me"), Reply(Action.REVEAL))], len(moves)))
        )
        frontend.print((scene := reviewer.scene()).lines)
        asking = scene.asking


def _turns(reviewer: Reviewer) -> list[Text]:
    match, view, found, lines = reviewer.match, reviewer.view, reviewer.found, []
    for played, step in enumerate(match.steps):
        lines.append(say("Turn {turn}: {told}", turn=step.turn, told=in_a_row(*view.news(match, played + 1))))
        if found:
            chances = commas(f"{view.names[seat]} {found.chances[played + 1][seat]:.0%}" for seat in view.order)
            grade = found.moves[played].grade
            graded = say(GRADED[grade]) if grade else Text()
            lines.append(Text("  ") + in_a_row(graded, say("Chances to win: {chances}.", chances=chances)))
    return lines
