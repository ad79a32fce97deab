"""The analysis board: a summary, then the game turn by turn. Without a coach, it is only the turns."""

from collections.abc import Sequence
from typing import Any

from hadronize.coach.review import Judged, review
from hadronize.core.match import Match
from hadronize.core.text import Text, bar
from hadronize.draw.canvas import Canvas
from hadronize.games.view import Picture, View
from hadronize.pages import findings
from hadronize.present.standings import verdict
from hadronize.terminal.frontend import PlayOn
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.input.errors import Quit
from hadronize.terminal.screen.board import BoardScreen
from hadronize.terminal.screen.display import Display, Event
from hadronize.terminal.screen.keybar import Keys, draw_keys
from hadronize.terminal.screen.summary import draw_summary

BETWEEN_TURNS = 0.15  # Seconds, while it plays by itself.


class Analysis(BoardScreen):
    def __init__(
        self, display: Display, match: Match, view: View[Any], turn: int | None, *, branches: bool = True
    ) -> None:
        """It opens on the summary, unless it is given the turn that is about to be played."""
        super().__init__(display, match, view)
        self._branches = branches
        self._found = None if match.table.why_no_coach else review(match)
        self._seat = view.people[0] if view.people else view.order[0]  # Whose game it is about.
        self._on_summary = turn is None and self._found is not None and bool(match.timeline)
        self._played, self._running, self._typed = (turn or 1) - 1, False, ""
        self._shown: set[int] = set()  # Mistakes whose better move is no longer hidden.
        self._verdict = Text()  # On the last try at finding it.
        if self._found:
            self.frame.words_only, self.frame.panel = True, self._panel
        self._go_to(self._played)
        self.draw()

    def poll(self, wait: float) -> PlayOn | None:
        """Deal with what the person does within that many seconds. Raises Quit when they leave."""
        running = self._running and not self.overlay
        event = self.event(BETWEEN_TURNS if running else wait)
        if (
            not self._on_summary
            and self._played < len(self.match.timeline)
            and (event == Key("right") or (running and not event))
        ):
            self.message = ()
            event = self.animate(self.match.timeline[self._played])
            self._go_to(self._played + 1)
        if not event or (isinstance(event, Key) and event.pasted):
            return None
        self.display.stale = True
        if self._on_summary:
            self._on_summary_page(event)
            return None
        return None if self._hidden and self._try(self._hidden, event) else self._on_turns(event)

    def draw_table(self, canvas: Canvas, message: Sequence[Text]) -> None:
        if not (self._on_summary and self._found):
            super().draw_table(canvas, message)
            return
        self.frame.draw_title(canvas, canvas.box.rows(0), "review")
        draw_summary(canvas, canvas.box.inset(0, 1), self._found, self.match, self.view, self._seat)
        mistakes = [("m", "mistakes")] if self._found.mistakes(self._seat) else []
        draw_keys(
            canvas, canvas.box.rows(-1), [*mistakes, ("→", "step through"), ("tab", "next player"), ("q", "back")]
        )

    @property
    def _move(self) -> Judged | None:
        """The one that is about to be played."""
        return self._found.moves[self._played] if self._found and self._played < len(self._found.moves) else None

    @property
    def _hidden(self) -> Judged | None:
        """That move, if it is a mistake whose better move is still to be found."""
        move = self._move
        own = move and move.grade and move.turn.seat == self._seat
        return move if own and self._played not in self._shown and not self._running else None

    def _go_to(self, played: int) -> None:
        match, last = self.match, len(self.match.timeline)
        self._played = max(0, min(played, last))
        self._running = self._running and self._played < last
        state, move, hidden = match.before(self._played + 1), self._move, self._hidden
        self.picture = Picture(state, match.timeline[: self._played], self.board.cursor(state) if hidden else None)
        if self._found:
            revealed = bool(move and move.grade and not hidden)
            self.picture = self.picture._replace(chances=self._found.chances[self._played], hinted=revealed)

        if self._typed:
            self.message = [Text(f"Go to turn {self._typed[1:]}_ (1-{last + 1}, then Enter)", "accent")]
        elif hidden:
            wrong = Text.assemble(self.view.name(self._seat), " went wrong here: ", (f"{hidden.grade}.", "bad"))
            self.message = [self._verdict + wrong + " Can you find the best move?"]
        elif move:
            self.message = findings.judgement(move, self.view.shortened(12), self._verdict)
        else:
            self.message = [verdict(match, self.view)] if self._played == last else []
        self.keys, self._verdict, self.display.stale = self._keys(), Text(), True

    def _keys(self) -> Keys:
        keys = [("←", "previous"), ("→", "next")]
        if self._hidden:
            keys = [self.board.keys(self.picture.state)[0], ("a", "answer"), ("→", "next")]
        elif not self._found or self._running:
            keys.append(("space", "pause" if self._running else "play"))
        if self._found and self._found.mistakes(self._seat):
            keys.append(("m", "mistake"))
        if self._branches and not self.match.rules.over(self.picture.state):
            keys.append(("p", "play on"))
        ends = [("s", "summary")] if self._found else [("home end", "ends")]
        return [*keys, *ends, ("g", "go to turn"), ("l", "log"), ("?", "rules"), ("q", "back")]

    def _on_summary_page(self, event: Event) -> None:
        if not isinstance(event, Key):
            if event.clicked:
                self._on_summary = False
                self._go_to(event.target)
        elif event.name == "tab":
            self._seat = self.view.order[self.view.key(self._seat) % len(self.view.order)]
        elif event.name == "escape":
            raise Quit
        elif event.name in ("right", "enter", "home", "s"):
            self._on_summary = False
            self._go_to(self._played if event.name == "s" else 0)
        elif event.name in ("m", "g", "end", "space"):
            self._on_summary, self._played = False, -1 if event.name == "m" else 0
            self._on_turns(event)

    def _try(self, move: Judged, event: Event) -> bool:
        """Whether the event was a try at the better move, or a call for it."""
        pressed: Picture | int | None
        if not isinstance(event, Key):
            pressed = event.target if event.clicked else self.picture._replace(cursor=event.target)
        elif self._typed or event.name in ("left", "right"):
            return False
        else:
            pressed = self.board.press(self.picture, event.name)

        if isinstance(pressed, Picture):
            self.picture = pressed
        elif pressed is not None or event == Key("a"):
            if pressed is None or findings.is_good_enough(move, pressed):
                self._shown.add(self._played)
            if pressed is not None:
                right = self._played in self._shown
                self._verdict = Text.assemble(("Yes! ", "good") if right else ("Not that one. ", "bad"))
            self._go_to(self._played)
        return pressed is not None or event == Key("a")

    def _on_turns(self, event: Event) -> PlayOn | None:
        if not isinstance(event, Key):
            return None
        key, played, typed = event.name, self._played, self._typed
        self._typed = ""
        if key == "g" or (key.isascii() and key.isdigit()):
            self._typed = ((typed or "g") + key.strip("g"))[:7]
        elif key == "backspace":
            self._typed = typed[:-1]
        elif key == "enter" and typed[1:]:
            played = int(typed[1:]) - 1
        elif key == "p" and not self.match.rules.over(self.picture.state):
            if self._branches:
                return PlayOn(played + 1)
            self.notify("To play on from here, leave the table and open this game from your history.")
        elif key == "m" and self._found:
            mistakes = [move.turn.turn - 1 for move in self._found.mistakes(self._seat)]
            played = next((each for each in mistakes if each > played), mistakes[0] if mistakes else played)
        elif key in ("s", "escape") and not typed:
            if key == "escape" and not self._found:
                raise Quit
            self._on_summary = self._found is not None
        self._running = key == "space" and not self._running
        self._go_to(
            {"left": played - 1, "right": played + 1, "home": 0, "end": len(self.match.timeline)}.get(key, played)
        )
        return None

    def _panel(self, picture: Picture, width: int) -> list[Text]:
        assert self._found
        view, played = self.view, len(picture.past)
        names = min(view.name_width, width // 3)
        bars = [
            Text.assemble(
                view.name(seat, names),
                " ",
                bar(chance, width - names - 6, "accent" if seat == self._seat else "faint"),
                f"{chance:5.0%}",
            )
            for seat in view.order
            for chance in [self._found.chances[played][seat]]
        ]
        return [
            Text("Chance to win", "faint"),
            *bars,
            Text(),
            *findings.chance_chart(self._found, self._seat, width, 8, played),
        ]
