"""The settings, in a box over whatever is on the screen, so that each change is seen at once."""

from hadronize.core.language import N_, tr
from hadronize.core.text import Text, cell_len, fit
from hadronize.draw.canvas import Canvas
from hadronize.present.scenes import Choice
from hadronize.terminal.appearance import OPTIONS
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.screen.display import Display, Event
from hadronize.terminal.screen.keybar import BACK, draw_keys
from hadronize.terminal.screen.menu import MenuBox


class Settings:
    def __init__(self, display: Display, *, player_colors: bool = True) -> None:
        self._display = display
        self._names = [name for name in OPTIONS if player_colors or not name.endswith("color")]
        self._menu = MenuBox(self._choices())

    def draw(self, canvas: Canvas) -> None:
        box = canvas.box.centered(max(40, self._menu.width + 2), len(self._names) + 4)
        canvas.targets[:] = [(canvas.box, "escape"), (box, "")]
        for cleared in (box, canvas.box.rows(-1)):
            canvas.fill(cleared, canvas.palette.background)
        canvas.frame(box, canvas.palette.accent)
        canvas.write(box, Text(f" {tr('Settings')} ", "accent"), "center")
        self._menu.draw(canvas, box.inset(1, 2))
        draw_keys(
            canvas,
            canvas.box.rows(-1),
            [("↑↓", N_("key::choose")), ("←→", N_("key::change")), BACK],
        )

    def handle(self, event: Event) -> bool:
        """Whether it stays open."""
        key = event.name if isinstance(event, Key) and not event.pasted else ""
        if key in ("escape", "o", "q"):
            return False
        if key in ("left", "right") or self._menu.handle(event):
            appearance, name = self._display.appearance, self._names[self._menu.index]
            values, now = appearance.values(name), appearance.options[name]
            index = values.index(now) + (-1 if key == "left" else 1) if now in values else 0
            appearance.change(name, values[index % len(values)])
            self._display.restyle()
            self._menu = MenuBox(self._choices(), self._menu.index)
        return True

    def _choices(self) -> list[Choice]:
        appearance, labels = self._display.appearance, [tr(OPTIONS[name].label) for name in self._names]
        values = (appearance.value_name(name, appearance.options[name]) for name in self._names)
        width = max(17, *map(cell_len, labels))
        return [Choice(f"{fit(label, width)} ‹ {value} ›") for label, value in zip(labels, values, strict=True)]
