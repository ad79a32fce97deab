"""A playing card."""

from hadronize.core.text import Text
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas, wrapped


def draw_card(canvas: Canvas, box: Box, title: Text, text: Text, foot: Text, *, lit: bool) -> None:
    """The title and the foot are set in its frame. One that is not lit is drawn quietly."""
    palette = canvas.palette
    if lit and palette.tints:
        canvas.fill(box.inset(1, 1), palette.tint(palette.gold, 0.1))
    canvas.frame(box, palette.gold if lit else palette.line)
    canvas.write(box.inset(1), Text.assemble(" ", title, " ", role="gold" if lit else "bold"))
    if foot:
        canvas.write(box.rows(-1).inset(1), Text.assemble(" ", foot, " "), "right")
    inner = box.inset(2, 1)
    lines = wrapped([text if lit else Text(text.plain, "faint")], inner.width)
    if len(lines) > inner.height:
        lines[inner.height - 1 :] = [Text(" ").join(lines[inner.height - 1 :])]  # So that it ends in an ellipsis.
    canvas.write_lines(inner.centered(inner.width, len(lines)), lines, "center")
