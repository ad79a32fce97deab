"""The quarks that are on the move: landing, being stolen, and fusing into a hadron."""

import cmath

from hadronize.core.text import cell_len
from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.font import draw_headline, headline_rows
from hadronize.draw.motion import arc, burst, ease, phase, track
from hadronize.games.hadronize.drawing.chambers import track_end
from hadronize.games.hadronize.drawing.layout import Layout
from hadronize.games.hadronize.drawing.moment import Moment
from hadronize.games.hadronize.drawing.piles import DOT, TILE, Pile, draw_quark, pile, usual_count
from hadronize.games.hadronize.events import Added, Changed, Removed
from hadronize.games.hadronize.state import Flavor
from hadronize.games.hadronize.words import hadron_name, is_big

MOST_IN_FLIGHT = 12  # Quarks.


def _middle(cell: Box) -> complex:
    return cell.center - 1j * (cell.height > 1)  # Above the label.


class Flights:
    def __init__(self, canvas: Canvas, layout: Layout, moment: Moment) -> None:
        self.canvas, self.layout, self.moment, self.progress = canvas, layout, moment, moment.progress

    def draw(self, source: complex) -> None:
        """`source` is where the new quark is."""
        if not (beat := self.moment.beat):
            return
        match beat.kind:
            case "drop":
                self._drop(source, *beat.event)
            case "steal":
                self._steal(*beat.event)
            case "fuse":
                self._fuse(*beat.event)
            case "bank":
                self._bank(*beat.event)
            case "change" if isinstance(beat.event, Added | Removed | Changed):
                self._flash(beat.event.seat, beat.event.to if isinstance(beat.event, Changed) else beat.event.flavor)

    def _flash(self, seat: int, flavor: Flavor) -> None:
        cell = self._cell(seat, flavor)
        burst(self.canvas, _middle(cell), cell.width * 0.8, self.progress, self.canvas.palette.hues[flavor], 16)

    def _cell(self, seat: int, flavor: Flavor) -> Box:
        return self.layout.cell(self.moment.view.order.index(seat), flavor)

    def _arriving(self, seat: int, flavor: Flavor, count: int) -> Pile:
        """The places of that many more quarks, on top of the quarks that are in the cell."""
        there = self.moment.state.chambers[seat][flavor]
        whole = pile(there + count, self._cell(seat, flavor), self.canvas.palette, usual_count(self.moment.state))
        return whole._replace(places=whole.places[there : there + MOST_IN_FLIGHT])

    def _drop(self, source: complex, seat: int, flavor: Flavor) -> None:
        size, (place,), _ = self._arriving(seat, flavor, 1)
        hue, along = self.canvas.palette.hues[flavor], ease(phase(self.progress, 0, 0.75))
        path = arc(source, place, (place.real - source.real) / 4)
        track(self.canvas, path, along, hue, strength=1 - phase(self.progress, 0.75, 1))
        draw_quark(self.canvas, path(along), size, flavor, hue)

    def _steal(self, victim: int, thief: int, flavor: Flavor, count: int) -> None:
        starts, ends = self._arriving(victim, flavor, count), self._arriving(thief, flavor, count)
        canvas, cell, hue = self.canvas, self._cell(victim, flavor), self.canvas.palette.hues[flavor]
        flying = len(ends.places)
        room = min(cell.x - self.layout.header.x, self.layout.header.right - cell.right)
        spread = min(cell.width * (0.5 + 0.1 * flying), room + 2)
        quarks = []
        for index, (start, end) in enumerate(zip(starts.places, ends.places, strict=True)):
            side = 2 * index / (flying - 1) - 1 if flying > 1 else 0.5
            delay = 0.2 * index / flying
            path, along = arc(start, end, side * spread), ease(phase(self.progress, delay, delay + 0.65))
            track(canvas, path, along, hue, strength=1 - phase(self.progress, 0.8, 1))
            quarks.append((path(along), ends.size if along > 0.5 else starts.size))
        if count >= 4:
            burst(canvas, _middle(cell), cell.width, phase(self.progress, 0, 0.6), hue, 4 * min(count, 6))
        for center, size in quarks:
            draw_quark(canvas, center, size, flavor, hue)

    def _fuse(self, seat: int, flavor: Flavor, count: int) -> None:
        canvas, cell, hue = self.canvas, self._cell(seat, flavor), self.canvas.palette.hues[flavor]
        size, places, _ = self._arriving(seat, flavor, count)
        center, bound = _middle(cell), ease(phase(self.progress, 0, 0.45))
        flash = phase(self.progress, 0.4, 1)
        if flash:
            burst(canvas, center, cell.width * (0.6 + 0.15 * min(count, 8)), flash, hue, 6 * min(count, 6))
        glow = canvas.palette.shade(hue, 0.7 * (1 - flash) * bound)
        for index, place in enumerate(places):
            draw_quark(
                canvas, place + (center + self._orbit(index, len(places), size) - place) * bound, size, flavor, glow
            )
        if flash:
            self._draw_name(cell, flavor, count)
        if flash and is_big(self.moment.state, count):
            self._celebrate(center, flavor, count, flash)

    def _celebrate(self, center: complex, flavor: Flavor, count: int, progress: float) -> None:
        """Sparks across the whole table, and the points in large figures."""
        canvas, stage, palette = self.canvas, self.layout.stage, self.canvas.palette
        for wave, color in enumerate((palette.gold, palette.hues[flavor])):
            burst(canvas, center, stage.width / (2 + wave), phase(progress, 0.15 * wave, 1), color, 5 * min(count, 9))
        words = f"+{self.moment.state.worth(count)}"
        if (rows := headline_rows(words, stage)) > 1:
            canvas.fill(stage, palette.background)
            draw_headline(canvas, stage.centered(stage.width, rows), words, [palette.gold])

    def _bank(self, seat: int, flavor: Flavor, count: int) -> None:
        canvas, cell, hue = self.canvas, self._cell(seat, flavor), self.canvas.palette.hues[flavor]
        size, places, _ = self._arriving(seat, flavor, count)
        end = track_end(self.layout, self.moment.view.order.index(seat))
        path, along = arc(_middle(cell), end, 1j * min(3, cell.height - 1)), ease(phase(self.progress, 0, 0.6))
        track(canvas, path, along, hue, strength=1 - phase(self.progress, 0.6, 1))
        shrunk = DOT if size <= TILE or along > 0.8 else max(4, round(size * (1 - along)))
        for index in range(len(places)) if along < 1 else ():
            draw_quark(canvas, path(along) + self._orbit(index, len(places), shrunk), shrunk, flavor, hue)
        self._draw_name(cell, flavor, count)

    def _orbit(self, index: int, count: int, size: int) -> complex:
        """A quark's place in its hadron, which turns."""
        if size <= TILE:
            return complex(size * (index - (count - 1) / 2) if count < 5 else 0)
        return cmath.rect(size * (0.28 + 0.04 * count), cmath.tau * (index / count + 0.6 * self.progress))

    def _draw_name(self, cell: Box, flavor: Flavor, count: int) -> None:
        words, bounds = f" {hadron_name(count).upper()} +{self.moment.state.worth(count)} ", self.layout.header
        x = max(bounds.x + 1, min(cell.x + (cell.width - cell_len(words)) // 2, bounds.right - 1 - cell_len(words)))
        self.canvas.chip(x, cell.bottom - 1, words, self.canvas.palette.hues[flavor])
