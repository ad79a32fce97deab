"""A menu whose choices are tiles, under the map of a run."""

from hadronize.core.language import N_, tr
from hadronize.core.text import Text, cell_len, first_fitting
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.card import CardFace, draw_tall_card
from hadronize.draw.font import draw_headline, headline_rows
from hadronize.draw.wrapping import clipped, within, wrapped
from hadronize.present.questions import as_lines
from hadronize.present.scenes import Back, Menu, Stop
from hadronize.terminal.blocks import route_lines
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.screen.display import Display
from hadronize.terminal.screen.keybar import draw_keys, key_label

LARGEST = 132, 40
LEAST_WIDTH, TALLEST = 24, 20  # The limits of a tile's size.
STEPS = {"left": -1, "up": -1, "wheelup": -1, "right": 1, "down": 1, "tab": 1, "wheeldown": 1}


class TileMenu:
    _is_too_soon = False

    def __init__(self, display: Display, menu: Menu) -> None:
        self._display, self._menu, self._index = display, menu, menu.default
        self._keys = {choice.key: index for index, choice in enumerate(menu.choices) if choice.key}

    def ask(self) -> int:
        """A choice here cannot be undone, so a key that was pressed too soon chooses nothing."""
        display = self._display
        display.take()
        display.forget_press()
        display.guard.hold()
        while True:
            display.draw(self._draw)
            while not (event := display.event(60)):
                pass
            if not isinstance(event, Key):
                self._index, chooses = event.target, event.clicked
            elif event.burst > 1 and event.name not in STEPS:
                continue
            elif event.name in ("escape", "q"):
                raise Back
            elif event.name in STEPS:
                self._index, chooses = (self._index + STEPS[event.name]) % len(self._menu.choices), False
                display.guard.clear()
            else:
                chooses = event.name in (*self._keys, "enter", "space")
                self._index = self._keys.get(event.name, self._index)
            self._is_too_soon = chooses and display.guard.blocks(event.name)
            if chooses and not self._is_too_soon:
                display.guard.note(event.name)
                return self._index

    def _draw(self, canvas: Canvas) -> None:
        menu, whole = self._menu, canvas.box.centered(*LARGEST)
        status, *lead = menu.lead or (Text(),)
        titled = Text.assemble((f" {tr('Campaign')} ", "cursor"), "  ", status)
        canvas.write(whole.rows(0), first_fitting(whole.width, titled, clipped(Text(" ") + status, whole.width)))
        body, width = whole.inset(1, 1), min(whole.width - 4, 100)
        is_roomy = body.height >= 20
        top = [Text()] * (body.height >= 26) + (_map(menu.route, width) if body.height >= 14 else [])
        top += [*[Text()] * is_roomy, *(wrapped(lead, width) if is_roomy or not menu.tiles else [])]
        top += [
            *[Text()] * (bool(lead) and body.height >= 26 - 8 * (not menu.tiles)),
            *wrapped([Text(menu.question, "bold")], width),
        ]
        problem = tr("Too soon: that chose nothing.") if self._is_too_soon else menu.problem
        foot = within(Text("\n").join(as_lines(problem, "bad")) or menu.foot, width, 1 + is_roomy)
        rows = min(TALLEST, body.height - len(top) - len(foot)) if menu.tiles else 3
        is_won = all(stop.state == "won" for stop in menu.route)
        # Translators: the end of a campaign. About 15 letters fit in large type.
        words = tr("banner::YOU WIN!" if is_won else "banner::RUN OVER")
        spare = body.rows(0, min(7, body.height - len(top) - rows - len(foot)))
        banner = 0 if menu.tiles or spare.height < 1 else headline_rows(words, spare)
        body = body.centered(body.width, banner + len(top) + rows + len(foot))
        if banner:
            draw_headline(
                canvas, body.rows(0, banner), words, canvas.palette.hues if is_won else [canvas.palette.accent]
            )
        body = body.rows(banner, body.height - banner)
        canvas.write_lines(body, top, "center")
        (self._draw_tiles if menu.tiles else self._draw_buttons)(canvas, body.rows(len(top), rows))
        canvas.write_lines(body.rows(len(top) + rows, len(foot)), foot, "center")
        does = N_("key::pick") if self._index < len(menu.tiles) else key_label(menu.choices[self._index].label)
        keys = [("←→", N_("key::choose")), ("enter", does)]
        keys += [(each.key, key_label(each.label)) for each in menu.choices[len(menu.tiles) :] if each.key]
        draw_keys(canvas, whole.rows(-1), [*keys, ("esc", N_("key::leave"))])

    def _draw_tiles(self, canvas: Canvas, box: Box) -> None:
        """Draw the tiles that fit, around the current one."""
        tiles = self._menu.tiles
        count = max(1, min(len(tiles), box.width // (LEAST_WIDTH if tiles[2:] else 34)))
        # Fewer and wider, if that shows all their words.
        count = next((each for each in range(count, 0, -1) if self._all_fit(box, each)), count)
        first = max(0, min(self._index - count // 2, len(tiles) - count))
        width = self._tile_width(box, count)
        row = box.centered(width * count, box.height)
        for place, index in enumerate(range(first, first + count)):
            (title, lines, hue, symbol, picture, foot), spot = tiles[index], row.columns(place * width, width)
            face, choice = CardFace(title, Text(), hue, symbol, picture), self._menu.choices[index]
            strength = 0 if choice.why_not and index != self._index else 3 if index == self._index else 1
            draw_tall_card(canvas, spot, face, lines, key=choice.key, foot=Text(foot, "faint"), strength=strength)
            canvas.targets.append((spot, index))
        for is_more, x, key in ((first, row.x - 1, "left"), (first + count < len(tiles), row.right, "right")):
            if is_more:
                canvas.write(Box(x, row.y + row.height // 2, 1, 1), Text("‹" if key == "left" else "›", "accent"))
                canvas.targets.append((Box(x, row.y, 1, row.height), key))

    def _tile_width(self, box: Box, count: int) -> int:
        tiles = self._menu.tiles
        return min((box.width - 2 * (count < len(tiles))) // count, 40 if tiles[2:] else 56)

    def _all_fit(self, box: Box, count: int) -> bool:
        room = self._tile_width(box, count) - 4
        return all(
            cell_len(tile.title) <= room and len(wrapped(filter(None, tile.lines), room)) <= box.height - 2
            for tile in self._menu.tiles
        )

    def _draw_buttons(self, canvas: Canvas, box: Box) -> None:
        labels = [f" {choice.label} " for choice in self._menu.choices]
        x = box.centered(sum(cell_len(label) + 2 for label in labels) - 2, 1).x
        for index, label in enumerate(labels):
            spot = Box(x, box.y + 1, cell_len(label), 1)
            canvas.write(spot, Text(label, "cursor" if index == self._index else ""))
            canvas.targets.append((spot, index))
            x += cell_len(label) + 2


def _map(route: tuple[Stop, ...], width: int) -> list[Text]:
    return route_lines(route, max(4, min(12, width // len(route)))) if route else []
