"""The title, over the menus."""

from hadronize.core.language import N_, tr
from hadronize.core.text import Text, first_fitting
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.font import draw_headline, headline_rows
from hadronize.draw.motion import curl, track
from hadronize.draw.shapes import ball

TITLE = "HADRONIZE"
# For each particle: where it rests across its margin (negative on the right), how far down, and its track's turns.
PARTICLES = (
    (0.6, 0.15, 1.4),
    (-0.45, 0.12, -1.3),
    (0.35, 0.5, -1.5),
    (-0.65, 0.48, 1.5),
    (0.65, 0.85, 1.3),
    (-0.4, 0.85, -1.4),
)
PITCHES = (
    # Translators: under the title. The first of these three that fits is shown, and there are usually 76 cells.
    N_("Every quark is a gamble. Observe it to score, or have a rival observe it to steal."),
    N_("Every quark is a gamble: observe it to score, or pass it on to steal."),
    N_("Score it, or steal it."),
)


def draw_title(canvas: Canvas, rows_below: int) -> Box:
    """Draw the title as large as it can be while leaving `rows_below`. Returns the box for those rows."""
    whole = canvas.box.rows(0, canvas.height - 1)
    spare = whole.height - rows_below
    rows = headline_rows(TITLE, whole.centered(whole.width * 3 // 4, max(0, min(spare - 4, whole.height // 5 + 1))))
    gaps = 3 if spare >= rows + 4 else 1 if spare >= 2 else 0
    box = whole.centered(whole.width, rows + gaps + rows_below)

    draw_headline(canvas, box.rows(0, rows), TITLE, canvas.palette.hues)
    if gaps:
        pitch = first_fitting(box.width - 4, *(Text(tr(words), "faint") for words in PITCHES))
        canvas.write(box.rows(rows + gaps // 2), pitch, "center")
    return box.rows(rows + gaps, box.height - rows - gaps)


def draw_tracks(canvas: Canvas, menu: Box) -> None:
    """Particles curling in from the sides, to rest beside the menu."""
    palette, margin = canvas.palette, menu.x - 1
    if margin < 7 or not (palette.tints and palette.pixels):
        return
    height = 2 * (canvas.height - 2 - menu.y)
    for hue, (across, down, turns) in zip(palette.hues, PARTICLES, strict=True):
        side = canvas.width * (across < 0)
        end = complex(side + margin * across, 2 * menu.y + height * down)
        path = curl(end + 0.6 * (side - end.real) + 0.1j * height, end, turns)
        track(canvas, path, 1, hue, tail=1.4, strength=0.7)
        ball(canvas, end, 4 if margin < 24 else 6 if margin < 50 else 8, hue)
    canvas.fill(canvas.box.rows(-1), palette.background)
