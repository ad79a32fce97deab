"""The players' chambers: their frames, their piles, their score tracks, and what each lit cell would do."""

from hadronize.core.text import Text, bar, first_fitting
from hadronize.draw.box import Box
from hadronize.draw.canvas import HEAVY, ROUND, Canvas
from hadronize.draw.palette import BOLD
from hadronize.games.hadronize.drawing.layout import LABEL, Layout
from hadronize.games.hadronize.drawing.moment import Moment
from hadronize.games.hadronize.drawing.piles import draw_pile, pile
from hadronize.games.hadronize.events import Collapsed, Tunneled
from hadronize.games.hadronize.preview import outcome
from hadronize.games.hadronize.state import FLAVORS, Flavor
from hadronize.games.hadronize.words import labels

TINT, POINTED_TINT, PASSING_TINT = 0.09, 0.18, 0.36


def track_end(layout: Layout, place: int) -> complex:
    chamber = layout.chambers[place]
    return complex(chamber.right - (2 if layout.style == "rows" else 12), 2 * chamber.y + 1)


def draw_header(canvas: Canvas, layout: Layout, moment: Moment) -> None:
    palette, y = canvas.palette, layout.header.y
    for flavor, (x, width) in zip(FLAVORS, layout.columns, strict=True):
        word, hue = flavor.word if width > 6 else flavor.word[0], palette.hues[flavor]
        if flavor in moment.lit:
            word = f" {word} " if len(word) + 2 <= width else word
            canvas.chip(x + (width - len(word)) // 2, y, word, hue)
        else:
            canvas.put(
                x + (width - len(word) + (width <= LABEL)) // 2, y, word, hue if moment.over else palette.dim(hue)
            )


def draw_chambers(canvas: Canvas, layout: Layout, moment: Moment) -> None:
    order = moment.view.order
    if layout.style != "rows":
        _draw_frames(canvas, layout, moment)
    for place, seat in enumerate(order):
        chamber = layout.chambers[place]
        canvas.targets.append((chamber, seat))
        for flavor in FLAVORS:
            _draw_cell(canvas, layout.cell(place, flavor), moment, seat, flavor)
        if layout.style == "rows":
            _draw_row_ends(canvas, chamber, layout.columns[0][0], moment, seat)
        else:
            _draw_title(canvas, chamber.rows(0), moment, seat)


def _draw_frames(canvas: Canvas, layout: Layout, moment: Moment) -> None:
    palette, view = canvas.palette, moment.view
    for place, chamber in enumerate(layout.chambers):
        canvas.frame(chamber, palette.line, "├┤╰╯─│" if place and layout.style == "stacked" else ROUND)
    marked = view.rules.winner(moment.state) if moment.over else moment.observer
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
    palette, key = canvas.palette, moment.view.order.index(seat) + 1
    if seat == moment.observer:
        return canvas.chip(x, y, f"{'›' if not palette.tints else ' '}{key}{pad}", palette.accent)
    return canvas.put(x, y, f" {key}{pad}", palette.text | BOLD, palette.line if palette.tints else None)


def _draw_title(canvas: Canvas, line: Box, moment: Moment, seat: int) -> None:
    view = moment.view
    score = Text.assemble(" ", (f"{moment.score(seat):>2}", "bold"), " ")
    notes = _notes(moment, seat)
    room = line.width - 9 - score.cell_len - view.name_width
    track = _track(
        moment, seat, min(room - 16, line.width // 3) if line.width >= 60 else room - 1 - max(1, notes[-1].cell_len)
    )
    right = canvas.write(line.inset(2), track + score, "right")

    x = _draw_key(canvas, line.x + 2, line.y, moment, seat, " ")
    room = right.x - x - 1
    to_move = seat == moment.before.active and not moment.over
    name = view.name(seat, min(view.name_cells(seat), room - 2 - notes[-1].cell_len), "accent" if to_move else "name")
    hand = moment.state.cards("hand", seat)
    cards = ("".join(f"  ▪ {card}" for card in hand), " ▪" * len(hand), "") if hand else ("",)
    titles = (Text.assemble(" ", name, note, (held, "gold"), " ") for held in cards for note in notes)
    canvas.write(Box(x, line.y, room, 1), first_fitting(room, *titles))


def _draw_row_ends(canvas: Canvas, row: Box, cells_start: int, moment: Moment, seat: int) -> None:
    x = _draw_key(canvas, row.x, row.y, moment, seat, "") + 1
    note, room = _notes(moment, seat)[-1], cells_start - x
    name = moment.view.name(
        seat, max(0, room - note.cell_len - (not note)), "accent" if seat == moment.before.active else "name"
    )
    crowded = note.cell_len > 1 and room - note.cell_len < 3  # Then the key has to stand for the name.
    canvas.write(Box(x, row.y, room, 1), note[1:] if crowded else name + note)
    canvas.write(row.columns(-3, 3), Text.assemble((str(moment.score(seat)), "bold")), "right")


def _notes(moment: Moment, seat: int) -> list[Text]:
    """What follows a player's name, from the longest form to the shortest."""
    if moment.chances:
        chance, best = moment.chance(seat), moment.is_best(seat)
        words, style = [f"  {chance:.1%}", f" {chance:.0%} "], "bold"
        if best:
            words, style = [f"  {chance:.1%} ★ best", f" {chance:.0%}★"], "good"
        return [Text.assemble((each, style)) for each in words]
    threats = ("  can win next", " can win", "!") if seat in moment.threats else ("",)
    if chances := moment.picture.chances:
        leads = (f"  {chances[seat]:.0%} to win", f" {chances[seat]:.0%}")
        return [Text.assemble((lead, "gold"), (threat, "bad")) for lead in leads for threat in threats]
    return [Text.assemble((threat, "bad")) for threat in threats]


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
    label = _label(moment, seat, flavor, inner.width)
    if label and cell.height == 1:
        _draw_one_row(canvas, inner, flavor, count, label)
        return
    color = hue if lit or moment.over else palette.dim(hue)
    draw_pile(canvas, inner, flavor, count, color, coming=_coming(moment, seat, flavor))
    if label:
        canvas.write(inner.rows(-1), label, "center")
    elif count > 2 and cell.height > 2 and not moment.beat and not pile(count, inner, palette).counted:
        canvas.write(inner.rows(-1), Text(str(count), "faint"), "center")
    elif not count and cell.height == 1:
        canvas.put(inner.x + (inner.width - 1) // 2, cell.y, "·", palette.line)


def _draw_one_row(canvas: Canvas, cell: Box, flavor: Flavor, count: int, label: Text) -> None:
    style = f"hue.{flavor:d}"
    piles = [f"{'●' * count} ", f"●×{count} ", f"{count} "] if count else []
    # A label that ends in a number already tells how many are there.
    told = label.plain[-1].isdigit()
    options = [Text.assemble((shown, style), label) for shown in piles[count > 4 : 2 if told else 3]]
    canvas.write(cell, first_fitting(cell.width, *options, label), "center")


def _label(moment: Moment, seat: int, flavor: Flavor, width: int) -> Text | None:
    """While a choice is open, every lit cell has one. Once it is made, only the chosen chamber's."""
    if flavor not in moment.possible or moment.settled or (moment.beat and seat != moment.observer):
        return None
    options = labels(outcome(moment.view.rules, moment.before, seat, flavor), moment.before.active, moment.view.key)
    if moment.chances:
        chance = f" {moment.chances[seat][moment.possible.index(flavor)]:.0%}"
        options = [*(option + chance for option in options), *options]
    return first_fitting(width, *options)


def _coming(moment: Moment, seat: int, flavor: Flavor) -> int:
    match moment.beat.event if moment.beat and moment.kind != "rest" else None:
        case Collapsed(to, moving) if (to, moving) == (seat, flavor):
            return 1
        case Tunneled(_, to, moving, count) if (to, moving) == (seat, flavor):
            return count
    return 0
