"""How a game ends, on the full screen."""

import cmath
import math
import random
from collections.abc import Sequence
from typing import Any

from hadronize.core.language import tr
from hadronize.core.match import ReadOnlyMatch
from hadronize.core.text import Text, cell_len
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.font import draw_headline, headline_rows
from hadronize.draw.motion import curl, ease_out, phase, track
from hadronize.draw.shapes import ball
from hadronize.games.view import LEFT_TO_RIGHT, View
from hadronize.present.standings import headline, is_happy

SECONDS = 2.2


def draw_ending(
    canvas: Canvas, box: Box, match: ReadOnlyMatch, view: View[Any], lines: Sequence[Text], progress: float
) -> None:
    """The lines are the standings. A loss gets a quieter ending than a win."""
    assert match.result
    palette, winner = canvas.palette, match.result.winner
    happy = is_happy(view, winner)
    framed = box.height >= len(lines) + 6
    size = min(box.width, max(line.cell_len for line in lines) + 6 * framed), len(lines) + 2 * framed

    room = box.rows(0, max(0, min(box.height - size[1] - 2, box.height // 4)))
    words = _headline(view, winner, room)
    rows = headline_rows(words, room) if box.height > size[1] else 0
    whole = box.centered(box.width, rows + framed + size[1])
    card = whole.rows(rows + framed, size[1]).centered(*size)

    _draw_shower(canvas, box, whole.rows(0, rows), whole.center, progress, 18 if happy else 6, 1 if happy else 0.55)
    if rows and progress > 0.1:
        colors = palette.hues if happy else [palette.accent]
        glow = ease_out(phase(progress, 0.1, 0.4))
        if rows == 1:
            canvas.fill(whole.rows(0).centered(cell_len(words) + len(words) + 3, 1), palette.background)
        draw_headline(canvas, whole.rows(0, rows), words, [palette.fade(color, glow) for color in colors])
    if shown := round(len(lines) * phase(progress, 0.3, 0.7)):
        canvas.fill(card, palette.background)
        if framed:
            canvas.frame(card, palette.gold if happy else palette.line)
        canvas.write_lines(card.inset(3 * framed, framed), list(lines[:shown]))


def _headline(view: View[Any], winner: int | None, room: Box) -> str:
    named = headline(view, winner).upper()
    if winner is None or winner == view.you:
        return named
    is_shown_well = headline_rows(named, room) > 1 or room.height < 3
    # Spaced out or in large letters, a name that reads from the right would be backwards.
    return named if is_shown_well and LEFT_TO_RIGHT not in view.name(winner).plain else tr("banner::GAME OVER")


def _draw_shower(
    canvas: Canvas, box: Box, headline: Box, center: complex, progress: float, count: int, strength: float
) -> None:
    """Particles from one collision, curling to rest clear of the headline."""
    pick, palette = random.Random(count), canvas.palette
    particles = []
    for index in range(count):
        turns = (1 if index % 2 else -1) * pick.uniform(0.5, 1.1)
        around = cmath.rect(pick.uniform(0.72, 0.95), cmath.tau * (index + pick.random() * 0.6) / count)
        rest = center + complex(around.real * box.width / 2, around.imag * box.height)
        if abs(off := rest.imag - headline.center.imag) < headline.height + 3:
            rest += 1j * (math.copysign(headline.height + 4, off) - off)
        path = curl(center, rest, turns)
        head, hue = ease_out(phase(progress, 0.2 * pick.random(), 1)), palette.hues[index % 6]
        track(canvas, path, head, hue, tail=0.45, strength=0.8 * strength)
        particles.append((path(head), palette.fade(hue, strength)))
    for point, color in particles:
        if palette.pixels and box.height >= 18:
            ball(canvas, point, 4 if box.height < 40 else 6, color)
        else:
            canvas.put(int(point.real), int(point.imag) // 2, "●", color)
