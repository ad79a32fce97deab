"""One whole picture of a game: the title, the board, the log and the keys."""

from collections.abc import Sequence
from typing import Any

from hadronize.core.language import N_, tr
from hadronize.core.match import ReadOnlyMatch
from hadronize.core.series import Series
from hadronize.core.table import short_name
from hadronize.core.text import Text, cell_len, first_fitting, say
from hadronize.core.wording import by_count, commas, countdown
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.wrapping import wrapped
from hadronize.games.board import make_board
from hadronize.games.view import Picture, View
from hadronize.present.standings import tally
from hadronize.terminal.screen.keybar import Keys, draw_keys
from hadronize.terminal.screen.log import Log
from hadronize.terminal.screen.tray import Tray

LARGEST = 220, 64  # In a larger window, the frame is centered.
LEAST_WIDTH = 36
EXERCISE_WIDTH = 150
PANEL_FROM = 116  # Columns.


class Frame:
    def __init__(self, match: ReadOnlyMatch, view: View[Any], series: Series | None = None) -> None:
        self.match, self.view, self.series = match, view, series
        self.board, self.log = make_board(view), Log(match, view)
        # An exercise or a review has a title of its own, and keeps rows for words where the log would be.
        self.title = ""
        self.words_only = False
        self.caption = ""  # It takes the place of the game's title.
        self.seconds_left: int | None = None  # On the turn clock.
        self.panel = self.board.panel

    def fits(self, width: int, height: int) -> bool:
        return width >= LEAST_WIDTH and height >= self.board.least_height() + 2

    def has_room(self, message: Sequence[Text], width: int, height: int) -> bool:
        return len(wrapped(message, width - 2)) <= height - 2 - self.board.least_height()

    def draw(self, canvas: Canvas, picture: Picture, keys: Keys, message: Sequence[Text] = ()) -> None:
        if not self.fits(canvas.width, canvas.height):
            told = N_("Too small to play in. Make the window {columns} by {rows}, or press q.")
            words = tr(told, columns=LEAST_WIDTH, rows=self.board.least_height() + 2)
            canvas.write_lines(canvas.box, wrapped([Text(words)], canvas.width))
            return
        whole = canvas.box.centered(*LARGEST)
        over = picture.beat is None and self.match.rules.over(picture.state)
        who = None if over or self.title else self.view.shortened(12).who_decides(picture.state)
        when = tr("title::game over") if over else tr("turn {turn}", turn=_turn(picture))
        self.draw_title(canvas, whole.rows(0), self.title or when, who)
        draw_keys(canvas, whole.rows(-1), keys)

        body = whole.inset(0, 1)
        if self.title:
            body = body.centered(EXERCISE_WIDTH, body.height)
        if beside := whole.width >= PANEL_FROM and not self.title:
            panel = body.columns(-(width := min(46, max(38, whole.width * 2 // 7))), width)
            body = body.columns(1, body.width - width - 2)
            self._draw_panel(canvas, panel.inset(0, 1), picture)

        # Room for a whole round is kept from the start, so that the board does not jump as the log fills.
        one_round = min(6, max(3, len(self.view.names)), body.height // 3)
        said = wrapped(message, min(body.width - 2, 100))
        kept = (4 if body.height < 30 else 5) if self.words_only else 1 if beside else max(one_round, body.height // 6)
        tray, spare = Tray(self.view, picture), body.height - self.board.least_height()
        held = min(tray.height(body, spare), max(spare - len(said), min(spare, 2), 2 * bool(tray.question)))
        kept = max(min(kept, 2), kept - held // 2)
        rows = max(0, min(max(len(said), kept), spare - held))
        self._draw_table(canvas, body.rows(0, body.height - rows), picture, tray, held)
        strip = body.rows(-rows, rows).inset(1)
        if self.words_only:
            canvas.write_lines(strip.centered(strip.width, len(said)), said, "center")
            return
        if not beside:
            canvas.write_lines(strip, self._log(picture, strip.width, rows - len(said)))
        if said and not rows:  # It takes the keys' row instead.
            canvas.fill(strip := whole.rows(-1), canvas.palette.background)
        canvas.write_lines(strip.rows(max(0, strip.height - len(said)), min(strip.height, len(said))), said, "center")

    def _draw_table(self, canvas: Canvas, box: Box, picture: Picture, tray: Tray, held: int) -> None:
        self.board.draw(canvas, box.rows(0, max(self.board.least_height(), box.height - held)), picture)
        if tray.question:
            canvas.fill(box.rows(-held, held), canvas.palette.background)
        tray.draw(canvas, box.rows(-held, held))

    def draw_title(self, canvas: Canvas, row: Box, when: str, who: Text | None = None) -> None:
        table = self.view.table
        name = Text(f" {self.caption or table.game.worded(table.game.title)} ", "cursor")
        now = Text(" · ").join(filter(None, (Text(when, "bold"), who)))
        left = first_fitting(row.width, name + "  " + now, Text(" ") + now)  # That matters more than the game's name.
        right = Text()
        if (seconds := self.seconds_left) is not None:
            right = Text(countdown(seconds), "bad" if seconds <= 10 else "accent")
            row_left = row.width - right.cell_len - 2
            left = left if left.cell_len <= row_left else Text.assemble(" ", who or (when, "bold"))
        seed = None if table.seed is None or self.caption else Text(tr("seed {seed}", seed=table.seed), "faint")
        wins = tally(self.series, self.view.shortened(8)) if self.series and self.series.games else None
        for extra in filter(None, (wins, seed)):
            if left.cell_len + right.cell_len + extra.cell_len + 4 <= row.width:
                right = Text.assemble(right, "   " if right else "", extra)
        mods = [self.view.term(short_name(mod)) for mod in table.mods]
        named = table.rule_labels if len(table.rule_labels) < len(table.house_rules) else mods  # Fewer under a preset.
        for forms in (
            [self.view.goal()],
            [commas(named), *[by_count(len(mods), "1 mod", "{count} mods")] * bool(mods)] * (not self.caption),
        ):
            room = row.width - left.cell_len - right.cell_len - 6
            if words := next((form for form in forms if cell_len(form) <= room), ""):
                left += Text(f" · {words}", "faint")
        canvas.write(row, left)
        canvas.write(row.inset(1), right, "right")

    def _draw_panel(self, canvas: Canvas, panel: Box, picture: Picture) -> None:
        for y in range(panel.y, panel.bottom):
            canvas.put(panel.x, y, "│", canvas.palette.line)
        panel = panel.columns(2, panel.width - 3)
        top = self.panel(picture, panel.width)
        top = [*top, Text()] if top and panel.height >= len(top) + 8 else []
        if self._is_new(picture) and not self.view.table.mods:
            rules = *self.view.intro(), *self.view.variants().values()
            intro = [line for rule in rules for line in (*wrapped([Text(rule)], panel.width), Text())]
            top = [Text(tr("How to play"), "faint"), *intro]
        log = self.log.latest(picture.past, panel.width, panel.height - len(top) - 1)
        canvas.write_lines(panel, [*top, *([Text(tr("Turns"), "faint"), *log] if log else [])])

    def _log(self, picture: Picture, width: int, rows: int) -> list[Text]:
        log = self.log.latest(picture.past, width, rows)
        if not self._is_new(picture) or len(log) >= rows:
            return log
        variants = list(self.view.variants().values())
        intro = wrapped(map(Text, variants or self.view.intro()), width)
        is_enough = len(intro) + len(log) <= rows and (variants or not self.view.table.house_rules)
        return [*(intro if is_enough else [say("New here? Press ? for the rules.")]), *log]

    def _is_new(self, picture: Picture) -> bool:
        """Whether the people here have yet to make their first move."""
        people = self.view.people
        return (
            bool(people)
            and not self.words_only
            and not (self.series and self.series.games)
            and all(turn.seat not in people for turn in picture.past)
        )


def _turn(picture: Picture) -> int:
    return picture.past[-1].state.turn if picture.past else 1
