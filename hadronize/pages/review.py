"""A game's review as the page is sent it: the chart and the summary once, and then any turn that is asked for."""

from typing import Any

from hadronize.coach.review import Review, review
from hadronize.core.match import Match
from hadronize.core.rules import Json
from hadronize.games.page import make_page_board
from hadronize.games.view import Picture, View
from hadronize.pages import findings
from hadronize.pages.scene import seats
from hadronize.present.standings import verdict


class PageReview:
    def __init__(self, match: Match, view: View[Any]) -> None:
        self._match, self._view = match, view
        self._found = None if match.table.why_no_coach else review(match)

    def summary(self) -> Json:
        found, view = self._found, self._view
        return {
            "type": "review",
            "verdict": verdict(self._match, view),
            "turns": len(self._match.timeline),
            "seats": seats(view),
            "players": [self._player(found, seat) for seat in view.order] if found else [],
            "note": self._match.table.why_no_coach or "All figures are estimates.",
        }

    def position(self, played: int) -> Json:
        """The board after that many turns, and what was then played."""
        match, view = self._match, self._view
        played = max(0, min(played, len(match.timeline)))
        state, last = match.before(played + 1), played == len(match.timeline)
        lines = [verdict(match, view)] if last else view.narrate(state, match.timeline[played])
        if self._found and not last:
            lines = findings.judgement(self._found.moves[played], view) + lines
        scene = Picture(state, match.timeline[:played], hinted=bool(self._found) and not last)
        return {"type": "position", "played": played, "board": make_page_board(view).picture(scene), "lines": lines}

    def _player(self, found: Review, seat: int) -> Json:
        view = self._view
        _, luck, own, others, _ = findings.rounded_parts(found.accounts[seat])
        return {
            "chances": [round(row[seat], 3) for row in found.chances],
            "lines": [
                findings.accuracy_line(found, view, seat),
                findings.luck_sentence(found, self._match, view, seat),
            ],
            "parts": {"Luck": luck, "Own moves": own, "Others' moves": others},
            "mistakes": [
                {"played": move.turn.turn - 1, "line": findings.mistake_line(move)} for move in found.mistakes(seat)
            ],
        }
