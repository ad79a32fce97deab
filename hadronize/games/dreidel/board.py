"""Dreidel on the full screen."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from hadronize.core.language import N_, tr
from hadronize.core.match import Turn
from hadronize.core.punctuation import in_a_row
from hadronize.core.rules import Event
from hadronize.core.text import Text, cell_len, first_fitting, fit, say
from hadronize.core.wording import by_count
from hadronize.draw.box import Box
from hadronize.draw.canvas import HEAVY, ROUND, Canvas
from hadronize.draw.motion import arc, ease, ease_out, phase, track
from hadronize.draw.wrapping import wrapped
from hadronize.games.board import Board
from hadronize.games.dreidel.pieces import draw_coin, draw_gelt, draw_top
from hadronize.games.dreidel.rules import FACES, Anted, DreidelState, Out, Paid, Spun, Took, apply
from hadronize.games.view import Picture, Step

POT = -1  # Stands for the pot where a seat is expected.
MOST_IN_FLIGHT = 14  # Coins.
SECONDS = {Spun: 0.6, Took: 0.45, Paid: 0.35, Anted: 0.4, Out: 0.45}
RESULTS = {
    "nun": N_("[hue.1]Nun[/]: nothing happens."),
    "gimel": N_("[hue.4]Gimel[/]: take the pot."),
    "hey": N_("[hue.2]Hey[/]: take half the pot."),
    "shin": N_("[hue.0]Shin[/]: pay one in."),
}


class SpinBeat(NamedTuple):
    """One event of a spin. The state of its `Step` is the state before the event."""

    face: str
    event: Event


class DreidelBoard(Board[DreidelState]):
    def least_height(self) -> int:
        return len(self.view.names) + 2

    def keys(self, state: DreidelState) -> list[tuple[str, str]]:
        return [("space", N_("key::spin"))]

    def press(self, picture: Picture, key: str) -> Picture | int | None:
        return 0 if key in ("space", "enter", "s", "1") else None

    def animate(self, before: DreidelState, turn: Turn[DreidelState]) -> Iterator[Step]:
        state, face = before, turn.events[0].face
        for event in turn.events:
            yield Step(state, SpinBeat(face, event), SECONDS[type(event)] + (0.3 if event == (turn.seat, "nun") else 0))
            state = apply(state, event)

    def draw(self, canvas: Canvas, box: Box, picture: Picture) -> None:
        moves = _coins(picture)
        amounts = dict(enumerate(picture.state.gelt)) | {POT: picture.state.pot}
        for source, to, along in moves:
            amounts[source] -= along > 0
            amounts[to] += along == 1
        drawn = box.height >= 11 and box.width >= max(48, 11 * len(self.view.names))
        places = (self._draw_table if drawn else self._draw_rows)(canvas, box, picture, amounts)

        for index, (source, to, along) in enumerate(moves[:: math.ceil(len(moves) / MOST_IN_FLIGHT) or 1]):
            if 0 < along < 1:
                path = arc(places[source], places[to], (index % 3 - 1) * 5 if drawn else 3)
                track(canvas, path, along, canvas.palette.gold, tail=0.4)
                draw_coin(canvas, path(along), large=drawn)

    def _caption(self, picture: Picture, width: int) -> list[Text]:
        state: DreidelState = picture.state
        view = self.view.shortened(max(8, width - 24))
        if not picture.beat:
            if self.rules.over(state):
                return [view.who_wins(self.rules.winner(state))]
            return [view.whose_turn(state.active), *([] if picture.cursor is None else [say("Press space to spin.")])]
        face, event = picture.beat
        if isinstance(event, Spun) and picture.progress < (0.65 if face == "nun" else 1):
            return [view.about(state.active, "[name]You[/] spin.", "{player} spins."), say("[faint]Spinning…[/]")]
        spun = say(RESULTS[face])
        match event:
            case Took(seat, gelt):
                return [
                    spun,
                    view.about(seat, "[name]You[/] [good]take {n}[/]!", "{player} [good]takes {n}[/]!", n=gelt),
                ]
            case Anted():
                return [spun, say("Everyone antes one.")]
            case Out(seat):
                return [spun, say("{player}[bad] cannot pay.[/]", player=view.name(seat))]
        return [spun]

    def _draw_table(self, canvas: Canvas, box: Box, picture: Picture, amounts: dict[int, int]) -> dict[int, complex]:
        """Draw the top and the pot, over a purse for each player. Returns where each pile of gelt is."""
        box = box.centered(170, 44)
        upper = box.rows(0, box.height // 2 + (box.height >= 14))
        third = upper.width // 3
        words, top, pot = (
            upper.columns(1, third + 1),
            upper.columns(third + 2, third - 4),
            upper.columns(-third, third - 1),
        )
        lines = wrapped(self._caption(picture, 24 + words.width // 2), words.width)
        canvas.write_lines(
            words.centered(words.width, max(2, len(lines) - 2))._replace(height=max(4, len(lines))), lines, "right"
        )
        draw_top(canvas, top.rows(0, top.height - (top.height > 7)), *_spin(picture))
        canvas.targets.append((top, 0))

        width = min(44, box.width // len(self.view.names))
        lower = box.rows(upper.height, box.height - upper.height).centered(width * len(self.view.names), box.height)
        frames = {
            seat: lower.columns(place * width, width).inset(width > 20) for place, seat in enumerate(self.view.order)
        }
        frames[POT] = pot.rows(0, pot.height - 1).centered(40, 12)
        for seat, frame in frames.items():
            self._draw_purse(canvas, frame, picture, seat, amounts[seat])
        return {seat: frame.rows(-3, 2).center for seat, frame in frames.items()}

    def _draw_purse(self, canvas: Canvas, frame: Box, picture: Picture, seat: int, amount: int) -> None:
        palette, state = canvas.palette, picture.state
        to_spin = seat == state.active and not self.rules.over(state)
        canvas.frame(
            frame, palette.accent if to_spin else palette.line, HEAVY if to_spin and not palette.tints else ROUND
        )
        name = Text(tr("Pot"), "gold")
        if seat != POT:
            style = "faint" if seat in state.out else "accent" if to_spin else "name"
            name = self.view.name(seat, min(self.view.name_cells(seat), frame.width - 4), style)
        canvas.write(frame.inset(1), Text.assemble(" ", name, " "), "center")
        held = by_count(amount, "{count} gelt", "{count} gelt")
        told = first_fitting(frame.width - 2, Text(f" {held} ", "bold"), Text(f" {amount} ", "bold"))
        if seat in state.out:
            told = Text(f" {tr('of the game::out')} ", "faint")
        canvas.write(frame.rows(-1).inset(1), told, "center")
        draw_gelt(canvas, frame.inset(2, 1), amount)

    def _draw_rows(self, canvas: Canvas, box: Box, picture: Picture, amounts: dict[int, int]) -> dict[int, complex]:
        state, view = picture.state, self.view
        box = box.centered(78, len(amounts) + 2)
        told = box.height - len(amounts)
        lines = self._caption(picture, box.width - 12)
        canvas.write(box.inset(1), first_fitting(box.width - 3, in_a_row(*lines), lines[-1]))
        canvas.targets.append((box.rows(0), 0))
        names = max(cell_len(tr("Pot")), min(view.name_width, box.width - 22))
        room = box.width - names - 10
        places = {}
        for row, seat in enumerate((POT, *view.order), told):
            mark = "›" if seat == state.active and not self.rules.over(state) else " "
            name = Text(fit(tr("Pot"), names), "gold") if seat == POT else view.name(seat, names)
            count = amounts[seat]
            coins = "●" * count if count <= room else "●" * (room - 1) + "…"
            held = (
                Text(f"  {tr('of the game::out')}", "faint")
                if seat in state.out
                else Text.assemble((f"{count:>5} ", "bold"), (coins, "gold"))
            )
            end = canvas.write(box.rows(row), Text.assemble((f" {mark} ", "accent"), name, held)).right
            places[seat] = complex(min(end, box.right - 4), 2 * (box.y + row) + 1)
        return places


def _spin(picture: Picture) -> tuple[float, float]:
    """The top's quarter turns and its lean. At rest it shows the last face that was spun."""
    if not picture.beat:
        return FACES.index(picture.past[-1].events[0].face) if picture.past else 1, 0
    face, event = picture.beat
    along = phase(picture.progress, 0, 0.65 if face == "nun" else 1) if isinstance(event, Spun) else 1
    return FACES.index(face) - 7 * (1 - ease_out(along)), math.sin(3 * math.tau * along) * along


def _coins(picture: Picture) -> list[tuple[int, int, float]]:
    """For each coin that this beat moves: from where, to where, and how far along it is."""
    match picture.beat.event if picture.beat else None:
        case Took(seat, gelt):
            routes = [(POT, seat)] * gelt
        case Paid(seat, gelt):
            routes = [(seat, POT)] * gelt
        case Anted(seats):
            routes = [(seat, POT) for seat in seats]
        case _:
            routes = []
    delays = (0.35 * index / len(routes) for index in range(len(routes)))
    return [
        (*route, ease(phase(picture.progress, delay, delay + 0.55)))
        for route, delay in zip(routes, delays, strict=True)
    ]
