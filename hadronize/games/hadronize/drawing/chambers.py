"""The players' chambers: their frames, their piles, their score tracks, and what each lit cell would do."""

import cmath

from hadronize.core.language import tr
from hadronize.core.text import Text, bar, cell_len, first_fitting
from hadronize.draw.box import Box
from hadronize.draw.canvas import HEAVY, ROUND, Canvas
from hadronize.draw.palette import BOLD
from hadronize.games.hadronize.drawing.layout import LABEL, Layout
from hadronize.games.hadronize.drawing.marks import draw_pile_badges, hand_forms, lasting_forms
from hadronize.games.hadronize.drawing.moment import Moment, badges_on
from hadronize.games.hadronize.drawing.piles import draw_pile, pile, usual_count
from hadronize.games.hadronize.events import Collapsed, Tunneled
from hadronize.games.hadronize.state import FLAVORS, Flavor
from hadronize.games.hadronize.words import BIG, flavor_name, is_big, labels

TINT, POINTED_TINT, PASSING_TINT = 0.09, 0.18, 0.36


def track_end(layout: Layout, place: int) -> complex:
    chamber = layout.chambers[place]
    return complex(chamber.right - (2 if layout.style == "rows" else 12), 2 * chamber.y + 1)


def draw_header(canvas: Canvas, layout: Layout, moment: Moment) -> None:
    palette, y = canvas.palette, layout.header.y
    for flavor, (x, width) in zip(FLAVORS, layout.columns, strict=True):
        word, hue = flavor_name(flavor), palette.hues[flavor]
        if width < max(7, cell_len(word)):  # The physicists' letter is the same in every language.
            word = flavor.word[0]
        if flavor in moment.lit:
            word = f" {word} " if cell_len(word) + 2 <= width else word
            canvas.chip(x + (width - cell_len(word)) // 2, y, word, hue)
        else:
            canvas.put(
                x + (width - cell_len(word) + (width <= LABEL)) // 2, y, word, hue if moment.over else palette.dim(hue)
            )


def draw_chambers(canvas: Canvas, layout: Layout, moment: Moment) -> None:
    order = moment.view.order
    if layout.style != "rows":
        _draw_frames(canvas, layout, moment)
    for place, seat in enumerate(order):
        chamber = layout.chambers[place]
        if not moment.state.question:
            canvas.targets.append((chamber, moment.move(seat)))
        for flavor in FLAVORS:
            _draw_cell(canvas, cell := layout.cell(place, flavor), moment, seat, flavor)
            draw_pile_badges(canvas, cell, moment, seat, flavor)
        lasting = lasting_forms(canvas, moment, seat, with_piles=cell.height < 3)
        if layout.style == "rows":
            _draw_row_ends(canvas, chamber, layout.columns[0][0], moment, seat, lasting[-1][1:])
        elif layout.style == "stacked":
            _draw_title(canvas, chamber.rows(0), moment, seat, lasting)
        else:
            _draw_title(canvas, chamber.rows(0), moment, seat, [Text()])
            if foot := first_fitting(chamber.width - 5, *lasting):
                canvas.write(chamber.rows(-1).inset(2), foot[2 * foot.plain.startswith(" ·") :] + " ")


def _draw_frames(canvas: Canvas, layout: Layout, moment: Moment) -> None:
    palette, view = canvas.palette, moment.view
    for place, chamber in enumerate(layout.chambers):
        canvas.frame(chamber, palette.line, "├┤╰╯─│" if place and layout.style == "stacked" else ROUND)
    marked = view.rules.winner(moment.state) if moment.over else moment.pointed_seat
    if marked is None:
        return
    place, ink = view.order.index(marked), palette.gold if moment.over else palette.accent
    chamber, lines = layout.chambers[place], ROUND if palette.tints else HEAVY
    if layout.style == "framed":
        canvas.frame(chamber, ink, lines)
        return
    # A shared edge carries the next player's name, so it stays theirs.
    canvas.frame(chamber, ink, ("├┤" if place else lines[:2]) + lines[2:])
    for later in layout.chambers[place + 1 : place + 2]:
        canvas.put(later.x, later.y, f"├{'─' * (later.width - 2)}┤", palette.line)


def _draw_key(canvas: Canvas, x: int, y: int, moment: Moment, seat: int, pad: str) -> int:
    palette, key = canvas.palette, moment.view.key(seat)
    if seat == moment.pointed_seat:
        return canvas.chip(x, y, f"{'›' if not palette.tints else ' '}{key}{pad}", palette.accent)
    return canvas.put(x, y, f" {key}{pad}", palette.text | BOLD, palette.line if palette.tints else None)


def _draw_title(canvas: Canvas, line: Box, moment: Moment, seat: int, lasting: list[Text]) -> None:
    view = moment.view
    score = Text.assemble(" ", (f"{moment.score(seat):>2}", "bold"), " ")
    notes = _notes(moment, seat)
    room = line.width - 9 - score.cell_len - view.name_width
    most = line.width // (6 if moment.state.extras.zones else 3)
    track = _track(moment, seat, min(room - 16, most) if line.width >= 60 else room - 1 - max(1, notes[-1].cell_len))
    right = canvas.write(line.inset(2), track + score, "right")

    x = _draw_key(canvas, line.x + 2, line.y, moment, seat, " ")
    room = right.x - x - 1
    to_move = seat == moment.before.active and not moment.over
    name = view.name(seat, min(view.name_cells(seat), room - 2 - notes[-1].cell_len), "accent" if to_move else "name")
    hand = hand_forms(canvas, moment, seat)
    cards = [*(held + lasting[0] for held in hand[:-1]), *(hand[-2:][0] + form for form in lasting), lasting[-1]]
    titles = (Text.assemble(" ", name, note, held, " ") for held in cards for note in notes)
    canvas.write(Box(x, line.y, room, 1), first_fitting(room, *titles))


def _draw_row_ends(canvas: Canvas, row: Box, cells_start: int, moment: Moment, seat: int, mark: Text) -> None:
    x = _draw_key(canvas, row.x, row.y, moment, seat, "") + 1
    note, room = _notes(moment, seat)[-1] or mark, cells_start - x
    name = moment.view.name(
        seat, max(0, room - note.cell_len - (not note)), "accent" if seat == moment.before.active else "name"
    )
    crowded = note.cell_len > 1 and room - note.cell_len < 3  # Then the key has to stand for the name.
    canvas.write(Box(x, row.y, room, 1), note[1:] if crowded else name + note)
    canvas.write(row.columns(-3, 3), Text(str(moment.score(seat)), "bold"), "right")


def _notes(moment: Moment, seat: int) -> list[Text]:
    """What follows a player's name, from the longest form to the shortest."""
    if advice := moment.advice:
        figure = advice.figure(move := moment.move(seat))
        short = f"{advice.chance(move):.0%}" if "." in figure else figure
        words, style = [f"  {figure}", f" {short} "], "bold"
        if move == advice.best:
            best = tr("move::best")
            words, style = [f"  {figure} ★ {best}", f" {short}★"], "good"
        return [Text(each, style) for each in words]
    # Translators: after the name of a player who could win on their next turn. The second is for less room.
    threats = ("  " + tr("can win next"), " " + tr("can win"), "!") if seat in moment.threats else ("",)
    if chances := moment.picture.chances:
        rough = "" if moment.view.table.has_evaluator or chances[seat] in (0, 1) else "~"
        chance = f"{rough}{chances[seat]:.0%}"
        leads = ("  " + tr("{chance} to win", chance=chance), f" {chance}")
        return [Text.assemble((lead, "gold"), (threat, "bad")) for lead in leads for threat in threats]
    return [Text(threat, "bad") for threat in threats]


def _track(moment: Moment, seat: int, room: int) -> Text:
    """A pip for each point of the target, in the flavor that scored it. A hadron's pips are joined."""
    target, score = moment.state.target, moment.score(seat)
    if target > room:
        return Text(" ") + bar(score / target, min(room, 20)) if room >= 5 else Text()
    pips = [("good" if flavor is None else f"hue.{flavor:d}", joined) for flavor, joined in moment.pips(seat)]
    track = []
    for index in range(target):
        style, joined = pips[index] if index < score else ("faint", False)
        gap = "━" if joined else " "
        track.append(((gap if 2 * target <= room or not index else "") + ("●" if index < score else "·"), style))
    return Text.assemble(*track)


def _draw_cell(canvas: Canvas, cell: Box, moment: Moment, seat: int, flavor: Flavor) -> None:
    palette, count = canvas.palette, moment.state.chambers[seat][flavor]
    hue, lit, pointed = palette.hues[flavor], flavor in moment.lit, seat == moment.observer
    passing = pointed and moment.kind == "spin" and flavor == moment.flavor
    if spots := [each.spot for each in moment.options if each.spot and each.spot.column is not None]:
        lit, passing = (
            bool({(seat, flavor), (None, flavor)} & {*spots}),
            moment.spot in ((seat, flavor), (None, flavor)),
        )
    if lit and palette.tints:
        strength = PASSING_TINT if passing else POINTED_TINT if pointed else TINT
        canvas.fill(cell, palette.tint(hue, strength))
    elif lit and cell.width >= 10:
        for y in range(cell.y, cell.bottom):
            for x in (cell.x, cell.right - 1):
                canvas.put(x, y, "┃" if passing else "┊", hue)

    inner = cell.inset(not palette.tints and cell.width >= 10)
    if cell.width <= LABEL:  # Its first column keeps it apart from its neighbor.
        inner = cell.columns(1, cell.width - 1)
    worth = (
        _worth(moment, seat, flavor) if flavor != moment.flavor or not moment.settled or moment.kind == "ask" else []
    )
    label = _label(moment, seat, flavor, inner.width)
    if cell.height == 1:
        worth = [form for form in worth[1:] if form.cell_len + len(str(count)) <= inner.width]
    if cell.height == 1 and (label or worth):
        fitting = (form for form in worth if form.cell_len + min(count, 4) < inner.width)
        _draw_one_row(canvas, inner, flavor, count, label or next(fitting, None) or worth[-1])
        return
    color = hue if lit or moment.over or is_big(moment.state, count + 1) else palette.dim(hue)
    usual = usual_count(moment.state)
    has_badge = cell.height > 2 and bool(badges_on(moment.state, seat, flavor))
    # The mover's own label gives the worth. A rival's worth stays apart from "steal", or it would read as the gain.
    has_corner = bool(label and worth) and seat != moment.before.active and cell.height > 2 and not has_badge
    covered = has_badge or (has_corner and count > 2)
    draw_pile(canvas, inner, flavor, count, color, coming=_coming(moment, seat, flavor), usual=usual, covered=covered)
    if count and is_big(moment.state, count + 1) and cell.height > 2:
        _draw_glow(canvas, inner.rows(0, inner.height - 1), count)
    if has_corner:
        corner = inner.rows(0).columns(0, min(inner.width, worth[1].cell_len))
        canvas.fill(corner, palette.background)
        canvas.write(corner, worth[1])
    if label or worth:
        canvas.write(inner.rows(-1), label or first_fitting(inner.width, *worth), "center")
    elif count > 2 and cell.height > 2 and not moment.beat and not pile(count, inner, palette, usual).counted:
        canvas.write(inner.rows(-1), Text(str(count), "faint"), "center")
    elif not count and cell.height == 1:
        canvas.put(inner.x + (inner.width - 1) // 2, cell.y, "·", palette.line)


def _worth(moment: Moment, seat: int, flavor: Flavor) -> list[Text]:
    """What a pile would score, from the longest form to the shortest."""
    worth = moment.pile_worth(seat, flavor)
    role = "gold" if worth >= BIG else "faint"
    if not worth:
        return []
    # Translators: the points that a pile would score, in about 10 cells, and in about 5.
    forms = tr("cell::worth {n}", n=worth), tr("cell::{n}pt", n=worth), f"={worth}"
    return [Text(form, role) for form in forms]


def _draw_glow(canvas: Canvas, box: Box, count: int) -> None:
    """Draw sparks around a big pile. A bigger pile has more."""
    for spark in range(4 * min(count, 10)):
        around = cmath.rect(1, 2.4 * spark)
        canvas.dot(
            box.center + complex(around.real * box.width * 0.48, around.imag * box.height * 0.95), canvas.palette.gold
        )


def _draw_one_row(canvas: Canvas, cell: Box, flavor: Flavor, count: int, label: Text) -> None:
    """Draw a pile and its label in one row. A pile that does not fit fills the room, and ends in its count."""
    room = min(6, cell.width - label.cell_len - (cell.width - label.cell_len > 2))  # A column parts it from the next.
    dots = "●" * count + " " * (0 < count < room) if count <= min(room, 5) else f"{count} ".rjust(room, "●")
    shown = next(form for form in (dots, str(count), "") if len(form) <= max(0, room))
    canvas.write(cell, Text.assemble((shown, f"hue.{flavor:d}"), label), "center")


def _label(moment: Moment, seat: int, flavor: Flavor, width: int) -> Text | None:
    """What a lit cell would do. Every lit cell says so until the choice is made, and then only the chosen chamber's."""
    if flavor not in moment.possible or moment.settled or (moment.beat and seat != moment.observer):
        return None
    options = labels(moment.outcome(seat, flavor), moment.before.active, moment.view.key)
    if (chance := moment.flavor_chance(seat, flavor)) is not None:
        options = [*(option + f" {chance:.0%}" for option in options), *options]
    return first_fitting(width - (width > LABEL + 2), *options)  # A column is left between two neighbors' labels.


def _coming(moment: Moment, seat: int, flavor: Flavor) -> int:
    match moment.beat.event if moment.beat and moment.kind != "rest" else None:
        case Collapsed(to, moving) if (to, moving) == (seat, flavor):
            return 1
        case Tunneled(_, to, moving, count) if (to, moving) == (seat, flavor):
            return count
    return 0
