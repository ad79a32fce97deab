"""What a review found about one player, in words and in pictures. The board and the text both use them."""

from typing import Any

from hadronize.coach.review import Account, Judged, Review, scaled
from hadronize.core.match import Match
from hadronize.core.text import Text
from hadronize.core.wording import by_count
from hadronize.draw.chart import AXIS, Line, column_of, line_chart
from hadronize.games.view import View

MARKS = {"doubtful": ("?", "gold"), "bad": ("x", "bad"), "very bad": ("X", "bad")}
PLAY = (
    (0.005, "played flawlessly"),
    (0.05, "played well"),
    (0.2, "slipped a few times"),
    (float("inf"), "made costly mistakes"),
)


def rounded_parts(account: Account) -> tuple[int, int, int, int, int]:
    """Start, luck, own play, others' play and result, in whole percents that still add up."""
    start, _, own, others, result = (round(100 * part) for part in account)
    return start, result - start - own - others, own, others, result


def accuracy_line(found: Review, view: View[Any], seat: int) -> Text:
    accuracy, mistakes = found.accuracy(seat), len(found.mistakes(seat))
    if accuracy is None:
        return Text.assemble(view.name(seat), " made no move.")
    lost = -found.accounts[seat].own_play
    play = next(words for most, words in PLAY if lost < scaled(most, len(view.names)))
    moves = by_count(len(found.own_moves(seat)), "1 move", "{count} moves")
    slips = f"{by_count(mistakes, '1 mistake', '{count} mistakes')} in {moves}"
    return Text.assemble(view.name(seat), f" {play}: accuracy ", (f"{accuracy:.0%}", "gold"), f", {slips}.")


def luck_sentence(found: Review, match: Match, view: View[Any], seat: int) -> Text:
    _, luck, own, _, _ = rounded_parts(found.accounts[seat])
    whose = view.about(seat, "your", "{player}'s")
    much = "very " if abs(luck) >= 35 else ""
    draws = f"{much}{'kind' if luck > 0 else 'unkind'}" if abs(luck) >= 10 else "even"
    line = Text.assemble(f"The draws {'were' if match.result else 'have been'} {draws}: they ")
    line += Text.assemble(f"added {luck}% to " if luck >= 0 else f"took {-luck}% off ", whose, " chance to win")
    if not own:
        return line + ", and no move gave any away."
    weight = "only " if abs(luck) > 2 * -own else ""
    return Text.assemble(line, f", and {'your' if seat == view.you else 'their'} own moves cost {weight}{-own}%.")


def luck_bars(found: Review, view: View[Any], seat: int, width: int) -> list[Text]:
    """What lowered the chance to win goes left, and what raised it goes right."""
    _, *parts, _ = rounded_parts(found.accounts[seat])
    labels = ("Luck", "Your moves" if seat == view.you else "Own moves", "Others' moves")
    half = max(2, (width - 21) // 2)
    lines = []
    for label, part in zip(labels, parts, strict=True):
        bar = "■" * round(half * abs(part) / max(50, *map(abs, parts)) + 0.49 * bool(part))
        left, right = (bar[:half], "") if part < 0 else ("", bar[:half])
        lines.append(
            Text.assemble(
                (f"{label:<14}", "faint"),
                (f"{part:+4}% ", "bold"),
                (left.rjust(half), "bad"),
                ("│", "line"),
                (right.ljust(half), "good"),
            )
        )
    return lines


def chance_chart(found: Review, seat: int, width: int, height: int, cursor: int | None = None) -> list[Text]:
    """A player's chance to win, with their mistakes marked. One rival's is only its mirror, so is left out."""
    seats, count = len(found.accounts), len(found.chances)
    rivals = [other for other in range(seats) if other != seat and seats > 2]
    lines = [
        Line([row[each] for row in found.chances], "accent" if each == seat else "line") for each in (*rivals, seat)
    ]
    marks = {move.turn.turn - 1: MARKS[str(move.grade)] for move in found.mistakes(seat)}
    scale = "turn".ljust(AXIS)
    for turn in range(1, count):
        if (turn == 1 or turn % 5 == 0) and len(scale) <= (x := column_of(turn - 1, count, width)) <= width - len(
            str(turn)
        ):
            scale = f"{scale:<{x}}{turn}  "
    return [
        *line_chart(lines, width, height - 1, guide=1 / seats, marks=marks, cursor=cursor),
        Text(scale.rstrip(), "faint"),
    ]


def mistake_line(move: Judged) -> Text:
    """It does not give the better move away."""
    mark, style = MARKS[str(move.grade)]
    return Text.assemble((f"{mark} ", style), f"turn {move.turn.turn}, {move.grade}: ", (f"-{move.loss:.1%}", style))


def judgement(move: Judged, view: View[Any], lead: Text | None = None) -> list[Text]:
    """The move that was played here, and why there was a better one if there was."""
    played = move.turn.move
    who = Text.assemble(lead, "In the game ", view.whom(move.turn.seat)) if lead else view.name(move.turn.seat)
    picked = Text.assemble(who, " picked ")
    picked += (
        view.whom(played) if played != move.turn.seat else Text("yourself" if played == view.you else "themselves")
    )
    if not move.grade:
        return [Text.assemble(picked, ": ", ("the best move." if played == move.best else "nearly the best.", "good"))]
    figures = f" {move.choices[played]:.0%} to win, where the best had {move.choices[move.best]:.0%}."
    return [
        Text.assemble(picked, ": ", (f"{move.grade}.", MARKS[move.grade][1]), figures),
        view.why(move.state, move.best, played),
    ]


def is_good_enough(move: Judged, tried: int) -> bool:
    """A second try need only be about as good as the best."""
    return move.choices[move.best] - move.choices[tried] < min(0.005, move.loss)
