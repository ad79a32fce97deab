"""One puzzle on the table: a choice with one best move, or a forced line."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from hadronize.coach.advising import evaluated
from hadronize.coach.problems import StoredProblem
from hadronize.coach.puzzles import Puzzle
from hadronize.core import record
from hadronize.core.advice import Advice
from hadronize.core.cards import FIRST_CARD, OFFER
from hadronize.core.game import Game, Problem
from hadronize.core.language import N_, tr
from hadronize.core.match import Match
from hadronize.core.table import HUMAN, Player, Table
from hadronize.core.text import Text, say
from hadronize.core.wording import comma, sentences, space_after
from hadronize.games.view import make_view
from hadronize.mods.rules import ModdedRules
from hadronize.plugins.mods import load_rules
from hadronize.search.proof import Proof
from hadronize.session.updates import Decided, Explained, Update


class Exercise(ABC):
    """A puzzle in play. Once `is_right` is known, it has a `verdict`, and perhaps `reasons` and `advice`."""

    match: Match
    task: Text
    rating: int
    position: str = ""  # A name for the position, so that it counts only once.
    mistake: str = ""  # The save and the turn, if it is a mistake of your own.

    is_right: bool | None = None
    verdict = Text()
    reasons: Sequence[Text] = ()
    advice: Advice | None = None

    @abstractmethod
    def answer(self, move: int) -> list[Update]:
        """Take a legal move. Returns what is to be shown of it."""


class ChoiceExercise(Exercise):
    def __init__(self, table: Table, puzzle: Puzzle, mistake: str = "", source: str = "") -> None:
        self.match = Match(table._replace(seed=None), table.unmodded_rules(), opening=puzzle.state)
        self.task = Text(source + space_after(source), "gold") + tr("One choice is clearly best. Which?")
        self._puzzle, self.rating, self.mistake = puzzle, puzzle.rating, mistake
        self.position = "" if mistake else record.digest(self.match.rules, puzzle.state)

    def answer(self, move: int) -> list[Update]:
        state, chances, best, *_ = self._puzzle
        self.is_right, self.advice = move == best, evaluated(self.match.table, state)
        other = self.advice.ranked[1] if self.is_right else move
        told = N_(
            # Translators: both places are chances to win, after this move and after another.
            "[good]Right: [/]{yours:.0%} to win, against {other:.0%}."
            if self.is_right
            else "[bad]Not the best: [/]{yours:.0%} to win, against {other:.0%}."
        )
        self.verdict = say(told, yours=chances[move], other=chances[other if self.is_right else best])
        view = make_view(self.match.table, self.match.rules, [state.active])
        self.reasons = [view.why(state, self.advice, best, other)]
        return []


def problem_match(game: Game, problem: Problem) -> Match:
    players = (Player("You", HUMAN), Player("Bohr", "search"))[:: -1 if problem.state.active else 1]
    rules = load_rules(table := Table(game, players, None, problem.settings, problem.mods))
    state = rules.holding(problem.state, problem.hands) if isinstance(rules, ModdedRules) else problem.state
    return Match(table, rules, opening=state)


class LineExercise(Exercise):
    """Each decision is proven as it is made, so any line that wins is right."""

    def __init__(self, game: Game, stocked: StoredProblem, problem: Problem) -> None:
        self.match, self._goal = problem_match(game, problem), game.worded(problem.goal)
        self.task = Text(sentences(self._goal, game.worded(problem.clue)))
        self.rating, self.position = stocked.rating, stocked.name
        self.proof = Proof(self.match.rules, self.match.state, this_turn=problem.this_turn)
        self.view = make_view(self.match.table, self.match.rules, [self.proof.seat])

    def answer(self, move: int) -> list[Update]:
        match, proof, shown = self.match, self.proof, list[Update]()
        if not proof.wins_after(match.state, move):
            self.is_right, self.verdict = False, self._refutation(match.state, move)
            self.reasons = [say("This wins: {line}.", line=self.in_words(proof.line(match.state)))]
            return shown
        shown.append(Decided(match.submit(move), len(match.steps)))
        while not match.result and match.seat != proof.seat:
            shown.append(Decided(match.submit(proof.defense(match.state)), len(match.steps)))
        if match.result:
            self.is_right, self.verdict = True, Text(tr("Solved: no defense could stop that."), "good")
            return shown
        right = tr("Right so far.")
        return [*shown, Explained([Text(right + space_after(right), "good") + self._goal])]

    def in_words(self, line: Sequence[tuple[Any, int]]) -> Text:
        """A line of play as text. Answers go with their card, and a rival's replies, but for passes, in brackets."""
        rules, view, parts, joint = self.match.rules, self.view, list[Text](), ""
        for state, move in line:
            seat, question, picked = rules.seat(state), rules.question(state), view.picked(state, move)
            if seat != self.proof.seat:
                if not question or move != question.default:
                    parts.append(say("({player}: {move})", player=view.name(seat), move=picked))
                    joint = ""
            elif question and question.text != OFFER and joint:
                # Translators: a further answer to a card's questions. {card} is such as "gluon with Bohr".
                parts[-1], joint = say(joint, card=parts[-1], answer=picked), N_("{card} and {answer}")
            else:
                is_pick = not question and move < FIRST_CARD and rules.asks
                # Translators: one step in a list of moves. {move} is a player.
                parts.append(say("pick {move}", move=picked) if is_pick else picked)
                # Translators: a card that is played, and the answer to its question.
                joint = N_("{card} with {answer}")
        return Text(comma()).join(parts)

    def _refutation(self, state: Any, move: int) -> Text:
        rules, proof, view = self.match.rules, self.proof, self.view
        afters = list(proof.outcomes(state, move))
        after, picked = next(each for each in afters if not proof.wins(each)), view.picked(state, move)
        if not rules.over(after) and rules.seat(after) != proof.seat and proof.is_in_time(after):
            reply = proof.defense(after)
            if not (question := rules.question(after)) or reply != question.default:
                # Translators: the rival's {reply} would stop the win.
                told = N_("[bad]Not {move}:[/] {player} holds with {reply}.")
                return say(told, move=picked, player=view.name(rules.seat(after)), reply=view.picked(after, reply))
        if any(map(proof.wins, afters)):
            return say("[bad]Not {move}:[/] that wins only if chance is kind.", move=picked)
        return say("[bad]Not {move}:[/] after that, no line is sure to win.", move=picked)
