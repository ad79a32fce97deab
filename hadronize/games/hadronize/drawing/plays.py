"""Cards in flight: from a player to the stage, onto the card that they answer, and into a hand."""

from hadronize.core.text import Text, cell_len
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.card import draw_card
from hadronize.draw.font import draw_headline
from hadronize.draw.motion import arc, burst, ease, ease_out, phase, track
from hadronize.games.board import card_face
from hadronize.games.cards import faces
from hadronize.games.hadronize.drawing.layout import Layout
from hadronize.games.hadronize.drawing.moment import Moment
from hadronize.mods.events import HAND, Moved

WIDTH, HEIGHT = 34, 5
STAGGER = 9  # Columns between a card and the one that answers it.


def draw_plays(canvas: Canvas, layout: Layout, moment: Moment) -> None:
    if not moment.beat or not has_room(layout):
        return
    view, stage, chain = moment.view.shortened(12), layout.stage, moment.chain[-3:]
    for index, (seat, name) in enumerate(chain):
        face, is_last = card_face(view, faces(view)[name]), index == len(chain) - 1
        place = stage.centered(WIDTH, HEIGHT)
        place = place._replace(x=place.x + STAGGER * (2 * index - len(chain) + 1) // 2)
        if is_last and moment.kind == "card":
            is_own = seat in view.people
            start = (
                complex(stage.center.real, 2 * layout.chambers[-1].bottom + 4)
                if is_own
                else _seat_point(layout, moment, seat)
            )
            path, along = arc(start, place.center, 10), ease_out(phase(moment.progress, 0, 0.35))
            hue = canvas.palette.hues[face.hue]
            track(canvas, path, along, hue, strength=1 - phase(moment.progress, 0.35, 0.6))
            if index:
                burst(canvas, place.center, WIDTH * 0.8, phase(moment.progress, 0.3, 0.9), hue, 18)
            place = Box.around(path(along), 18 + round((place.width - 18) * along), place.height)
        # Translators: at the foot of a card that is being played.
        foot = view.about(seat, "[name]You[/] play", "{player} plays")
        draw_card(canvas, place, face, foot=foot, strength=2 if is_last else 0)

    if moment.kind == "fire":
        _draw_fired(canvas, stage, moment)
    match moment.beat.event if moment.kind == "change" else None:
        case Moved(name, _, (zone, int(seat))) if zone == HAND:
            face = card_face(view, faces(view)[name])
            point = arc(stage.center, _seat_point(layout, moment, seat), -6)(ease(phase(moment.progress, 0.2, 1)))
            draw_card(canvas, Box.around(point, cell_len(face.name) + 8, 2), face)


def _draw_fired(canvas: Canvas, stage: Box, moment: Moment) -> None:
    """Draw the lasting card that acts, with its points on one side and the turn's total on the other."""
    (name, points, total), place = moment.fired, stage.centered(WIDTH, HEIGHT)
    face, side = card_face(moment.view, faces(moment.view)[name]), (stage.width - WIDTH) // 2
    hue = canvas.palette.hues[face.hue]
    burst(canvas, place.center, WIDTH * 0.8, phase(moment.progress, 0, 0.8), hue, 14)
    draw_card(canvas, place, face, strength=3 if moment.progress < 0.5 else 2)
    if points:
        draw_headline(canvas, place._replace(x=place.right, width=side, height=min(4, place.height)), points, [hue])
    canvas.write(place.rows(place.height // 2)._replace(x=stage.x, width=side - 2), Text(total, "gold"), "right")


def has_room(layout: Layout) -> bool:
    return layout.stage.height >= 4 and layout.stage.width >= 48


def _seat_point(layout: Layout, moment: Moment, seat: int) -> complex:
    chamber = layout.chambers[moment.view.order.index(seat)]
    return complex(chamber.x + 20, 2 * chamber.y + 2)
