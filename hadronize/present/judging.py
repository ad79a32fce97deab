"""A review that fills in a decision at a time, and is kept."""

from collections.abc import Callable

from hadronize.coach.advising import Study, why_no_coach
from hadronize.coach.review import Review, positions, review
from hadronize.core.language import tr
from hadronize.core.match import ReadOnlyMatch
from hadronize.store.reviews import keep_review, read_review

NOTES = 4  # The reports of progress, where a review is printed only once it is whole.


class Judging:
    def __init__(self, match: ReadOnlyMatch, *, is_kept: bool = True) -> None:
        """`found` is None if the game has no coach. A review that was kept whole needs no coach, so no mod is run."""
        self._match, self._is_kept = match, is_kept
        self._positions = [match.state] if match.is_veiled else positions(match)
        self._advice = read_review(match) if match.table.game.has_choices and not match.table.has_evaluator else []
        self._kept = len(self._advice)
        self._study: Study | None = None
        self.found: Review | None = None
        if match.table.has_evaluator:  # That takes no time.
            self._positions, self.found = [], review(match)
        elif self._kept >= len(self._positions) or not why_no_coach(match):
            self.found = review(match, self._advice)

    @property
    def progress(self) -> str:
        """A line about the coach's progress. It is empty once every decision is judged."""
        done, total = len(self._advice), len(self._positions)
        told = tr("The coach is judging decision {number} of {total}…", number=done + 1, total=total)
        return told if self.found and done < total else ""

    def work(self) -> bool:
        """Run one slice of the search. Returns whether another decision has been judged."""
        if not self.progress:
            return False
        match = self._match
        study = self._study = self._study or Study(match.table, match.rules, self._positions[len(self._advice)])
        study.work()
        if not study.advice:
            return False
        self._advice.append(study.advice)
        self._study, self.found = None, review(match, self._advice)
        if not self.progress:
            self.keep()
        return True

    def keep(self) -> None:
        if self._is_kept and len(self._advice) > self._kept:
            keep_review(self._match, self._advice)
            self._kept = len(self._advice)

    def finish(self, note: Callable[[str], None]) -> Review | None:
        every, is_new = -(-len(self._positions) // NOTES), True
        try:
            while self.progress:
                if is_new and not (len(self._advice) - self._kept) % every:
                    note(self.progress)
                is_new = self.work()
        finally:
            self.keep()
        return self.found
