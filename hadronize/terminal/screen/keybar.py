"""The bottom row: the keys that work now. Each can be clicked."""

from collections.abc import Sequence

from hadronize.core.language import ENGLISH, N_, language, tr
from hadronize.core.text import Text, cell_len
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas

Keys = Sequence[tuple[str, str]]  # A key, and what it does. That is translated as it is drawn, if it is a message.

BACK = "esc", N_("key::back")
# When the row is too short, keys are left out in this order.
SPARE = "4,3,2,1,o,l,t,k,home end,←↑↓→,g,u,↑↓,h,c,?,s,←,p,tab,→,enter".split(",")  # noqa: SIM905
NAMED = {"tab": "tab", "esc": "escape", "enter": "enter", "space": "space", "←": "left", "→": "right"}


def key_label(label: str) -> str:
    """A choice's label as it follows a key. Only English is known to do without the capital."""
    return label.lower() if language() == ENGLISH else label


def draw_keys(canvas: Canvas, row: Box, keys: Keys) -> None:
    keys = [(key, tr(does)) for key, does in keys]
    # If that is not enough, the other keys go from the right. The first key and the way out always stay.
    others = [key for key, _ in reversed(keys[1:]) if key not in ("q", "esc")]
    for spare in (None, *SPARE, *others):
        keys = [each for each in keys if each[0] != spare]
        if (width := sum(cell_len(key + does) + 3 for key, does in keys) - 2) <= row.width - 2:
            break

    gap = 3 if width + len(keys) <= row.width - 2 else 2
    x = row.x + max(1, (row.width - width - (gap - 2) * (len(keys) - 1)) // 2)
    for key, does in keys:
        written = canvas.write(Box(x, row.y, row.right - x, 1), Text.assemble((key, "accent"), (f" {does}", "faint")))
        if key in NAMED or len(key) == 1:
            canvas.targets.append((written, NAMED.get(key, key)))
        x = written.right + gap
