"""The top, and piles of gelt."""

import math

from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.font import draw_letters
from hadronize.draw.palette import BOLD, Color
from hadronize.draw.shapes import ball
from hadronize.games.dreidel.rules import FACES
from hadronize.games.dreidel.view import LETTERS, STYLES


def _hue(canvas: Canvas, face: str) -> Color:
    return canvas.palette.hues[int(STYLES[face][-1])]


def draw_top(canvas: Canvas, box: Box, turn: float, lean: float) -> None:
    """`turn` counts quarter turns, so that a whole number shows that face. `lean` is from -1 to 1."""
    front = FACES[round(turn) % 4]
    if not canvas.palette.pixels or box.height < 7:
        x, y = int(box.center.real) - 3 + round(lean), box.y + (box.height - 4) // 2
        for row, line in enumerate(("┌──┴──┐", f"│  {front[0].upper()}  │", "└─┐ ┌─┘", "   ▼   ")):
            canvas.put(x, y + row, line, _hue(canvas, front) | BOLD)
        return

    height = min(2 * box.height, 40)
    top, half, stem = int(box.center.imag - height / 2), height * 0.36, round(height * 0.16)
    body, middle = round(height * 0.54), int(box.center.real) + 0.5
    # Two faces show, and the edge between them sweeps across.
    behind, swept = math.floor(turn), turn % 1
    hues = [_hue(canvas, FACES[face % 4]) for face in (behind, behind + 1)]
    for y in range(height):
        axis = middle + lean * (height - y) * 0.16
        reach = 1 if y < stem else half if y < stem + body else half * (height - y) / (height - stem - body + 1)
        for x in range(round(axis - reach), round(axis + reach)):
            across = (x + 0.5 - axis + reach) / (2 * reach)
            color = canvas.palette.faint if y < stem else hues[across > 1 - swept]
            light = 0.25 - 0.4 * across - (0.2 if y >= stem + body else 0)
            canvas.pixel(x, top + y, canvas.palette.shade(color, light))
    if abs(offset := round(turn) - turn) < 0.25:
        center = complex(middle + lean * height * 0.09 + offset * half, top + stem + body / 2)
        ink = canvas.palette.ink_on(_hue(canvas, front))
        draw_letters(canvas, center, LETTERS[front], [ink], 2 if body >= 12 else 1)


def draw_gelt(canvas: Canvas, box: Box, count: int) -> None:
    """Draw stacks of coins from the side, as many as fit the box. The number beside them is exact."""
    palette = canvas.palette
    solid = palette.pixels and palette.tints and box.height > 1
    width = 3
    if solid and box.width >= 12:
        width = 9 if box.width >= 32 and box.height >= 9 else 7 if box.height >= 7 else 5
    thickness = 2 if width >= 7 or not solid else 1
    pitch = width + 1 + (width > 3)
    if solid and count > box.height * ((box.width + 1) // pitch):
        thickness = 1
    tallest, most = max(1, 2 * box.height // thickness), max(1, (box.width + 1) // pitch)
    stacks = min(most, math.ceil(count / min(tallest, 6)))
    count = min(count, stacks * tallest)
    left = box.x + (box.width - stacks * pitch + pitch - width) // 2
    edge, face = (
        [palette.shade(palette.gold, light + 0.2 - 0.35 * abs(across / width - 0.3)) for across in range(width)]
        for light in (-0.35, 0.1)
    )
    for stack in range(stacks):
        x, coins = left + stack * pitch, (count + (stack + stacks // 2) % stacks) // stacks
        for coin in range(coins):
            if not solid:
                canvas.put(x, box.bottom - 1 - coin, "(=)", palette.gold)
                continue
            nudge = width > 3 and (coin * 7 + stack * 3) % 5 == 3
            for layer in range(thickness):
                y = 2 * box.bottom - 1 - coin * thickness - layer
                lit = layer if thickness == 2 else (coins - coin) % 2
                for across, color in enumerate(face if lit else edge):
                    canvas.pixel(x + across + nudge, y, color)


def draw_coin(canvas: Canvas, center: complex, *, large: bool) -> None:
    if large and canvas.palette.pixels:
        ball(canvas, center, 4, canvas.palette.gold)
    else:
        canvas.put(int(center.real), int(center.imag) // 2, "●", canvas.palette.gold)
