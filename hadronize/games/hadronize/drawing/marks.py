"""What mods put on the chambers: cards that are held or in play, badges, and the keys of a question's answers."""

from hadronize.core.language import tr
from hadronize.core.text import Text, first_fitting, fit
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.card import symbol_for
from hadronize.games.board import card_face
from hadronize.games.cards import KEYS, badge_text, faces
from hadronize.games.hadronize.drawing.layout import Layout
from hadronize.games.hadronize.drawing.moment import Moment, badges_on
from hadronize.games.hadronize.state import FLAVORS, Flavor
from hadronize.games.hadronize.words import flavor_name


def _card_forms(canvas: Canvas, moment: Moment, names: tuple[str, ...], ends: str) -> list[Text]:
    """The cards in two forms: with their names, and by their symbols alone."""
    known = faces(moment.view)
    cards = [card_face(moment.view, known[name]) for name in names]
    marks = [(symbol_for(canvas, card), card.name, f"hue.{card.hue}") for card in cards]
    return [
        Text.assemble(*((f" {ends[0]}{symbol} {name}{ends[1]}", role) for symbol, name, role in marks)),
        Text.assemble(*((f" {ends[0]}{symbol}{ends[1]}", role) for symbol, _, role in marks)),
    ]


def hand_forms(canvas: Canvas, moment: Moment, seat: int) -> list[Text]:
    """The seat's hand, from the longest form to the shortest."""
    hand = moment.state.cards("hand", seat)
    return [*_card_forms(canvas, moment, hand, "[]"), Text()] if hand else [Text()]


def lasting_forms(canvas: Canvas, moment: Moment, seat: int, *, with_piles: bool) -> list[Text]:
    """The seat's badges and cards in play, from the longest form to the shortest, with its piles' badges if asked."""
    extras = moment.state.extras
    badges = [each for each in extras.badges if each.seat == seat and (with_piles or each.flavor is None)]
    if not badges and not extras.in_play(seat):
        return [Text()]
    piles = ["" if each.flavor is None else f"{flavor_name(each.flavor)} " for each in badges]
    whole = Text(
        "".join(f" ◆ {pile}{badge_text(moment.view, each)}" for pile, each in zip(piles, badges, strict=True)), "gold"
    )
    short = Text("".join(f" ◆{fit(moment.view.term(each.name), 6).rstrip()} {each.count}" for each in badges), "gold")
    named, marked = _card_forms(canvas, moment, extras.in_play(seat), "‹›")
    # Translators: before a player's lasting cards.
    lead = Text(" · " + tr("in play:") if named else "", "faint")
    return [
        whole + lead + named,
        whole + named,
        whole + marked,
        short + marked,
        short,
        Text(" ◆" * bool(badges), "gold"),
    ]


def draw_pile_badges(canvas: Canvas, cell: Box, moment: Moment, seat: int, flavor: Flavor) -> None:
    """Draw a pile's badges, a row for each. The last row that fits says how many more there are."""
    badges, rows = badges_on(moment.state, seat, flavor), cell.height - 2
    if badges and rows < 1:
        canvas.chip(cell.x, cell.y, "◆", canvas.palette.gold)
    for row, badge in enumerate(badges[: max(0, rows)]):
        more = f" +{len(badges) - rows}" if row == rows - 1 and badges[rows:] else ""
        forms = badge_text(moment.view, badge), f"{moment.view.term(badge.name)} {badge.count}", f"◆{badge.count}"
        words = first_fitting(cell.width, *(Text(form + more) for form in forms))
        canvas.chip(cell.x + (cell.width - words.cell_len) // 2, cell.y + row, words.plain, canvas.palette.gold)


def draw_spots(canvas: Canvas, layout: Layout, moment: Moment) -> None:
    """Each answer that is a player, a flavor or a pile can be clicked there, and shows its key."""
    order, palette = moment.view.order, canvas.palette
    for option in moment.options:
        if not (spot := option.spot):
            continue
        if spot.column is None:
            canvas.targets.append((layout.chambers[order.index(spot.seat or 0)], option.move))
            continue
        places = range(len(order)) if spot.seat is None else [order.index(spot.seat)]
        cells = [layout.cell(place, FLAVORS[spot.column]) for place in places]
        if spot.seat is None:
            cells.insert(0, cells[0]._replace(y=layout.header.y, height=1))
        canvas.targets += [(cell, option.move) for cell in cells]
        key, is_pointed = KEYS[option.number - 1 : option.number] or " ", option.move == moment.answer
        if is_pointed:
            canvas.chip(cells[0].x, cells[0].y, f"›{key}", palette.accent)
        else:
            canvas.write(cells[0].rows(0), Text(key, "accent"))
