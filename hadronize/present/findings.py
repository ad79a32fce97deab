"""What the coach found in a game, in words and charts."""

from typing import Any

from hadronize.coach.review import Account, JudgedMove, Review, least_loss, scaled
from hadronize.core.advice import Basis
from hadronize.core.language import ENGLISH, N_, language, tr
from hadronize.core.match import ReadOnlyMatch
from hadronize.core.punctuation import in_a_row, stopped
from hadronize.core.text import Text, cell_len, fit, heading, say
from hadronize.core.wording import by_count, sentences
from hadronize.games.cards import asked
from hadronize.games.view import View
from hadronize.present.scenes import Bar, Bars, Block, Chart, Curve, SeatReview
from hadronize.present.standings import verdict

ESTIMATES = N_("All figures are estimates.")
SEARCHED = N_(
    "Figures with ~ are a search's estimates, and a move is a mistake only if its loss is beyond their noise."
)
# By each grade's id: its label, and its mark on a chart.
GRADE_WORDS = {
    "doubtful": (N_("a move is::doubtful"), Text("?", "gold")),
    "bad": (N_("a move is::bad"), Text("x", "bad")),
    "very bad": (N_("a move is::very bad"), Text("X", "bad")),
}
# The verdicts on a player's play. Each is for a total loss below its figure, with two players.
PLAY = (
    # Translators: {mistakes} is such as "2 mistakes", and {moves} such as "9 moves".
    (0.005, N_("{player} played flawlessly: accuracy [gold]{accuracy:.0%}[/], {mistakes} in {moves}.")),
    (0.05, N_("{player} played well: accuracy [gold]{accuracy:.0%}[/], {mistakes} in {moves}.")),
    (0.2, N_("{player} slipped a few times: accuracy [gold]{accuracy:.0%}[/], {mistakes} in {moves}.")),
    (float("inf"), N_("{player} made costly mistakes: accuracy [gold]{accuracy:.0%}[/], {mistakes} in {moves}.")),
)
# The verdicts on luck. Each is for a percentage below its figure.
# Luck can take back what rivals' mistakes gave, so it may pass 100.
LUCK = (
    (-99, N_("Luck was very unkind: it took every chance that came.")),
    (-34, N_("Luck was very unkind: it took {size}% off the chance to win.")),
    (-9, N_("Luck was unkind: it took {size}% off the chance to win.")),
    (0, N_("Luck was about even: it took {size}% off the chance to win.")),
    (10, N_("Luck was about even: it added {size}% to the chance to win.")),
    (35, N_("Luck was kind: it added {size}% to the chance to win.")),
    (100, N_("Luck was very kind: it added {size}% to the chance to win.")),
    (float("inf"), N_("Luck was very kind: it gave back every chance that was lost.")),
)
NO_LUCK = N_("This game has no luck, but {size}% of the result came from moves too close for the coach to call.")
LEVELS = "▁▂▃▄▅▆▇█"
STRIP = 50  # Turns that one line of a chart in text has room for.


def grade_label(grade: str) -> Text:
    label, mark = GRADE_WORDS[grade]
    return Text(tr(label), mark.spans[0][1])


def about_figures(match: ReadOnlyMatch) -> str:
    return tr(ESTIMATES if match.table.has_evaluator else SEARCHED)


def scale_note(seats: int) -> str:
    """A note on how grades scale with the seats. It is empty for two players, for whom they are defined."""
    told = N_("Grades scale with the seats: with {seats}, a move is bad from a loss of {loss:.1%}.")
    return tr(told, seats=seats, loss=least_loss("bad", seats)) if seats > 2 else ""


def rounded_parts(account: Account) -> tuple[int, int, int, int, int]:
    """Start, luck, own play, others' play and result, in whole percents that still add up."""
    start, _, own, others, result = (round(100 * part) for part in account)
    return start, result - start - own - others, own, others, result


def seat_review(match: ReadOnlyMatch, found: Review, view: View[Any], seat: int) -> SeatReview:
    _, luck, own, others, _ = rounded_parts(found.accounts[seat])
    parts = (
        # Translators: the label of a bar, for a part of the result.
        (tr("Luck" if _has_luck(match) else "Unexplained"), luck),
        (tr("Your moves" if seat == view.you else "Own moves"), own),
        (tr("Others' moves"), others),
    )
    widest = max(50, *(abs(part) for _, part in parts))
    bars = tuple(Bar(label, part / widest, _percent(part)) for label, part in parts)
    worst = sorted(found.mistakes(seat), key=lambda move: -move.loss)
    return SeatReview(
        seat,
        found.accuracy(seat),
        (_accuracy(found, view, seat), _luck(match, view, seat, luck, own)),
        Bars(bars, signed=True),
        _chart(match, found, view, seat),
        tuple((move.played, _mistake(move)) for move in worst),
    )


def _percent(part: int) -> str:
    return f"{part:+}%" if abs(part) < 100 else ">99%" if part > 0 else "<-99%"


def _accuracy(found: Review, view: View[Any], seat: int) -> Text:
    if (accuracy := found.accuracy(seat)) is None:
        return say("{player} made no move.", player=view.name(seat))
    return say(
        next(told for most, told in PLAY if -found.accounts[seat].own_play < scaled(most, len(view.names))),
        player=view.name(seat),
        accuracy=accuracy,
        mistakes=by_count(len(found.mistakes(seat)), "1 mistake", "{count} mistakes"),
        moves=by_count(len(found.own_moves(seat)), "1 move", "{count} moves"),
    )


def _has_luck(match: ReadOnlyMatch) -> bool:
    return any(step.chance for step in match.steps) or match.table.has_evaluator


def _luck(match: ReadOnlyMatch, view: View[Any], seat: int, luck: int, own: int) -> Text:
    if not own:
        play = N_("No move gave any away."), N_("No move gave any away.")
    elif own <= -100:
        play = N_("Your own moves gave away every chance."), N_("Their own moves gave away every chance.")
    elif abs(luck) > 2 * -own:
        play = N_("Your own moves cost only {size}%."), N_("Their own moves cost only {size}%.")
    else:
        play = N_("Your own moves cost {size}%."), N_("Their own moves cost {size}%.")
    fortune = say(next(told for below, told in LUCK if luck < below), size=abs(luck))
    fortune = fortune if _has_luck(match) else say(NO_LUCK if luck else "This game has no luck.", size=abs(luck))
    return in_a_row(fortune, view.about(seat, *play, size=-own))


def _chart(match: ReadOnlyMatch, found: Review, view: View[Any], seat: int) -> Chart:
    """A single rival's curve would only mirror the player's, so it is left out. Unjudged turns are drawn flat."""
    seats, firsts = len(found.accounts), {step.turn: played for played, step in reversed(list(enumerate(match.steps)))}
    chances = found.chances + found.chances[-1:] * (len(match.steps) + 1 - len(found.chances))
    rivals = [other for other in range(seats) if other != seat and seats > 2]
    title = view.about(seat, "Your chance to win", "{player}'s chance to win")
    return Chart(
        # Translators: {title} is such as "Your chance to win". The others' curves are drawn behind.
        say("{title}[faint], and the others' behind it[/]", title=title) if rivals else title,
        tuple(
            Curve(tuple(row[each] for row in chances), "accent" if each == seat else "line") for each in (*rivals, seat)
        ),
        guide=1 / seats,
        marks=tuple((move.played, GRADE_WORDS[str(move.grade)][1]) for move in found.mistakes(seat)),
        ticks=tuple((played, str(turn)) for turn, played in sorted(firsts.items()) if turn == 1 or turn % 5 == 0),
        axis=tr("axis::turn"),
    )


def _mistake(move: JudgedMove) -> Text:
    """A line for the list of mistakes. It does not give the better move away."""
    label, mark = grade_label(str(move.grade)), GRADE_WORDS[str(move.grade)][1]
    loss = Text(f"-{_loss(move)}", mark.spans[0][1])
    # Translators: {mark} is a sign, {grade} such as "doubtful", and {loss} such as -4%.
    return say("{mark} turn {turn}, {grade}: {loss}", mark=mark, turn=move.turn.turn, grade=label.plain, loss=loss)


def _loss(move: JudgedMove) -> str:
    return f"{move.loss:.1%}" if move.advice.basis is Basis.EVALUATOR else f"{move.loss:.0%}"


def judgement(move: JudgedMove, view: View[Any], tried: Text) -> list[Text]:
    """The move that was played, its grade and the reason. `tried` is the verdict on the viewer's own try, if any."""
    state, advice, seat, played = move.state, move.advice, move.turn.seat, move.turn.move
    # Translators: what a move came to.
    grade = Text(tr("nearly the best" if move.loss else "as good as the best, within the noise"), "good")
    grade = Text(tr("the best move"), "good") if advice.chance(played) == advice.chance(advice.best) else grade
    grade = grade_label(move.grade) if move.grade else grade
    # Translators: {picked} is a player, a card or an answer. {grade} is such as "doubtful" or "the best move".
    told = N_("In the game {player} picked {picked}: {grade}." if tried else "{player} picked {picked}: {grade}.")
    player = view.whom(seat) if tried else view.name(seat)
    line = in_a_row(tried, say(told, player=player, picked=view.picked(state, played), grade=grade))
    if not move.grade:
        return [line, stopped(view.prospect(state, advice, played).capitalized())]
    had, most = (
        f"{advice.chance(each):.0%}" if advice.basis is Basis.EVALUATOR else advice.figure(each)
        for each in (played, advice.best)
    )
    # Translators: both places are chances to win, such as 45%.
    compared = say("{had} to win, where the best had {most}.", had=had, most=most)
    return [in_a_row(line, compared), view.why(state, advice, advice.best, played)]


def position_lines(view: View[Any], state: Any) -> list[Text]:
    """The position in words, with the open question if there is one."""
    question = asked(view, state)
    asking = [in_a_row(question.lead, question.text)] if question else []
    return [*map(Text, view.position(state)), *asking]


def costly_move(move: JudgedMove, view: View[Any]) -> list[Text]:
    state, advice, played = move.state, move.advice, move.turn.move
    title = say(
        "Turn {turn}, {player}: [bad]{grade}[/], {loss} of win chance lost.",
        turn=move.turn.turn,
        player=view.name(move.turn.seat),
        grade=grade_label(move.grade).plain if move.grade else tr("not the best"),
        loss=_loss(move),
    )
    better = say(
        "Picked {played} ({had}). [good]Better to pick {best} ({most}).[/]",
        played=view.picked(state, played),
        had=advice.figure(played),
        best=view.picked(state, advice.best),
        most=advice.figure(advice.best),
    )
    lines = [*position_lines(view, state), better, view.why(state, advice, advice.best, played)]
    return [Text(), title, *(Text("  ") + line for line in lines)]


def whole_review(match: ReadOnlyMatch, found: Review, view: View[Any]) -> list[Block]:
    """The whole review, to be printed. The chart and the luck come last, so that they stay in view."""
    note = "  " + sentences(about_figures(match), scale_note(len(view.names)))
    costly = [line for move in found.moves if move.grade for line in costly_move(move, view)]
    blocks: list[Block] = [Text(), heading(tr("noun::Review")) + Text(note, "faint"), verdict(match, view), Text()]
    blocks += [heading(tr("Costly moves")), *(costly or [Text(tr("None. Well played, everyone."))]), Text()]
    if view.names[2:]:
        blocks += [heading(tr("Chance to win, turn by turn")), *_strips(match, found, view)]
    else:
        title = view.about(view.you or 0, "Your chance to win, turn by turn", "{player}'s chance to win, turn by turn")
        blocks.append(_chart(match, found, view, view.you or 0)._replace(heading=heading(title.plain)))
    blocks += [Text(), heading(tr("Luck and play"))]
    told = N_(
        "Chance to win: {start}% at the start, {luck:+} from luck, {own:+} from own moves, {others:+} from others',"
        " {result}% at the end."
        if _has_luck(match)
        else "Chance to win: {start}% at the start, {luck:+} unexplained, {own:+} from own moves,"
        " {others:+} from others', {result}% at the end."
    )
    for seat in view.order:
        start, luck, own, others, result = rounded_parts(found.accounts[seat])
        account = "  " + tr(told, start=start, luck=luck, own=own, others=others, result=result)
        blocks += [
            _accuracy(found, view, seat),
            Text("  ") + _luck(match, view, seat, luck, own),
            Text(account, "faint"),
        ]
    return [*blocks, Text()]


def _strips(match: ReadOnlyMatch, found: Review, view: View[Any]) -> list[Text]:
    """A row for each player, since three or more lines on one chart hide each other."""
    axis, columns = tr("axis::turn"), min(len(found.chances), STRIP)
    # Programs read the English, whose columns depend on the names alone.
    names = view.name_width if language() == ENGLISH else max(view.name_width, cell_len(axis))
    shown = [round(column * (len(found.chances) - 1) / max(1, columns - 1)) for column in range(columns)]
    lines = []
    for seat, last in enumerate(found.chances[-1]):
        strip = "".join(LEVELS[min(7, int(found.chances[played][seat] * 8))] for played in shown)
        lines.append(Text.assemble(view.name(seat, names), " ", (strip, f"hue.{seat}"), f" {last:4.0%}"))
    ticks = "".join(str(match.after_steps(played)[0].turn - 1).ljust(10) for played in shown[::10])
    return [*lines, Text(f"{fit(axis, names)} {ticks.rstrip()}", "faint")]
