"""Passing a finished game on: its links, and a challenge's two results side by side."""

import os
from collections.abc import Sequence
from typing import Any

from hadronize.core.errors import BadInput
from hadronize.core.language import tr
from hadronize.core.match import ReadOnlyMatch
from hadronize.core.text import Text, heading
from hadronize.core.wording import commas
from hadronize.games.view import View, make_view
from hadronize.present.scenes import Block, Grid

SHARE_KEY = "k"


def site_address() -> str:
    """Where the static site is published, if that is known. The site sets it for itself."""
    return os.environ.get("HADRONIZE_SITE", "").strip().partition("#")[0]


def with_site(lines: Sequence[str]) -> tuple[str, ...]:
    """Lines to pass on, and where their reader can play."""
    return (*lines, *filter(None, [site_address()]))


def links_text(match: ReadOnlyMatch, view: View[Any]) -> list[Text]:
    """The links to a finished game, from the first seat that was played here."""
    from hadronize.store.links import CHALLENGE, REVIEW, make_link

    lines, seat = [], (view.people or view.order)[0]
    for purpose, title, about in (
        (REVIEW, tr("Show this game"), tr("This link opens its review, turn by turn.")),
        (CHALLENGE, tr("Challenge a friend"), tr("They get the same deal and opponents, and then see both results.")),
    ):
        try:
            link = site_address() + make_link(purpose, match, seat, view.table.seed)
            lines += [heading(title), Text(about), Text(link, "copy"), Text()]
        except BadInput as error:
            lines += [heading(title), Text(str(error), "faint"), Text()]
    if not site_address() and any(role == "copy" for line in lines for _, role in line.spans):
        how = tr("Your friend pastes it into Open a link, in the home menu, or after the address of a Hadronize site.")
        return [*lines, Text(how, "faint")]
    return lines[:-1]


def side_by_side(yours: ReadOnlyMatch, challenge: str) -> tuple[Block, ...]:
    """Your finished game beside the one in the link that challenged you."""
    from hadronize.store.links import read_link

    try:
        link = read_link(challenge)
    except BadInput:  # The save's notes have been edited.
        return ()
    if _kind_of_table(link.match) != _kind_of_table(yours):
        return ()
    matches, seat = (yours, link.match), link.seat
    sender = link.shown_table.players[seat].name
    merits = [_merit(match, seat) for match in matches]
    told = (
        Text(tr("You did better!"), "good")
        if merits[0] > merits[1]
        else Text(tr("{player} did better.", player=sender), "accent")
    )
    columns = [_column(match, seat) for match in matches]
    rows = [(Text(label, "faint"), *(Text(column[label]) for column in columns)) for label in columns[0]]
    grid = Grid(((Text(), Text(tr("You"), "name"), Text(sender, "name")), *rows))
    return Text(tr("You did just as well."), "accent") if merits[0] == merits[1] else told, grid


def _kind_of_table(match: ReadOnlyMatch) -> object:
    return match.table.game.name, len(match.players), match.table.house_rules


def _merit(match: ReadOnlyMatch, seat: int) -> tuple[int, int, int]:
    """A win beats a draw, and a draw a loss. Then the lead counts, and then a quick win or a long defense."""
    assert match.result
    ranks = list(make_view(match.table, match.rules).ranks(match.state))
    own = ranks.pop(seat)
    outcome = _outcome(match, seat)
    return outcome, min(ranks) - own, -outcome * len(match.timeline)


def _outcome(match: ReadOnlyMatch, seat: int) -> int:
    """1 for a win, 0 for a draw and -1 for a loss."""
    assert match.result
    if match.result.winner is None:
        return -(match.result.forfeited == seat)
    return 1 if match.result.winner == seat else -1


def _column(match: ReadOnlyMatch, seat: int) -> dict[str, str]:
    from hadronize.coach.review import review

    assert match.result
    scores = list(match.result.scores)
    column = {
        tr("Result"): (tr("result::lost"), tr("result::drew"), tr("result::won"))[1 + _outcome(match, seat)],
        # Translators: a row's label: each player's points.
        tr("noun::Score"): "-".join(map(str, [scores.pop(seat), *scores])),
        # Translators: the turns of a game, as a label.
        tr("Turns"): str(len(match.timeline)),
    }
    if match.table.has_evaluator:
        accuracy = review(match).accuracy(seat)
        column[tr("Accuracy")] = "" if accuracy is None else f"{accuracy:.0%}"
    used = {tr("aids used::hints"): any(turn.hinted for turn in match.timeline), tr("aids used::undo"): match.undos}
    return column | {tr("aids used::Help"): commas(name for name, was in used.items() if was) or tr("aids used::none")}
