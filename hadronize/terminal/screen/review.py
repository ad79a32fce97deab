"""The review on the full screen: a summary, then the game turn by turn. Without a coach, it has only the turns."""

from collections.abc import Sequence

from hadronize.core.language import N_, language, tr
from hadronize.core.text import Text, bar, say
from hadronize.draw.canvas import Canvas
from hadronize.games.view import Picture
from hadronize.present.review import decisions_before
from hadronize.present.scenes import KEYS, LABELS, Action, Quit, Reply, ReviewScene
from hadronize.present.sharing import SHARE_KEY
from hadronize.terminal.blocks import chart_lines
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.screen.board import BoardScreen
from hadronize.terminal.screen.controls import Controls
from hadronize.terminal.screen.display import Display, Event
from hadronize.terminal.screen.keybar import Keys, draw_keys
from hadronize.terminal.screen.summary import draw_summary

BETWEEN_TURNS = 0.15  # Seconds, while it plays by itself.


class ReviewScreen(BoardScreen):
    def __init__(self, display: Display, scene: ReviewScene) -> None:
        super().__init__(display, scene.match, scene.view)
        self._on_summary, self._running, self._typed = scene.at_summary, False, ""
        if scene.summary:
            self.frame.words_only, self.frame.panel = True, self._panel
        self._follow(scene)
        self.draw()

    def show(self, scene: ReviewScene) -> Reply | None:
        """Raises Quit when the person leaves."""
        if scene is not self._scene:
            self._follow(scene, again=scene.asking and self._scene.asking and scene.played == self._scene.played)
        if self._language != language():  # To have the same place worded again.
            self._language = language()
            return Reply(Action.WATCH if self._running else Action.LOOK, scene.played)
        running = self._running and not self.overlay
        event = self.event(0 if scene.progress and not running else BETWEEN_TURNS)
        is_splitting = scene.asking and bool(self.picture.sides)  # Then the arrows move between its pieces.
        steps_on = (event == Key("right") and not is_splitting) or (running and not event)
        if steps_on and not self._on_summary and scene.played < len(self.match.steps):
            self.message = ()
            if stopped := self.animate(*self.match.turn_up_to(scene.played + 1)):
                self._running = False
                return self._on_turns(stopped, scene.played + 1) or Reply(Action.LOOK, scene.played + 1)
            return Reply(Action.WATCH if self._running else Action.LOOK, scene.played + 1)
        if not event or (isinstance(event, Key) and event.pasted):
            return None
        self.display.stale = True
        if self._on_summary:
            return self._on_the_summary(event)
        if scene.asking and (pressed := self._pointed(event)) is not None:
            if not isinstance(pressed, Picture):
                return Reply(Action.CHOOSE, pressed)
            self.picture = pressed
            return None
        return self._on_turns(event, scene.played)

    def draw_table(self, canvas: Canvas, message: Sequence[Text]) -> None:
        if not (self._on_summary and (summary := self._scene.summary)):
            super().draw_table(canvas, message)
            return
        self.frame.draw_title(canvas, canvas.box.rows(0), tr("title::review"))
        draw_summary(canvas, canvas.box.inset(0, 1), self._scene, summary)
        keys = [("m", N_("key::mistakes"))] if summary.mistakes else []
        keys += [
            ("→", N_("key::step through")),
            ("tab", N_("key::next player")),
            *[(SHARE_KEY, N_("key::share"))] * self.can_share,
        ]
        draw_keys(canvas, canvas.box.rows(-1), [*keys, ("q", N_("key::back"))])

    def _follow(self, scene: ReviewScene, *, again: bool = False) -> None:
        """Show the scene. `again` means another try at the same mistake, so the cursor stays where it is."""
        self._scene, last = scene, len(self.match.timeline)
        self._running = self._running and scene.played < len(self.match.steps)
        if not again:
            self._controls = Controls(self.board, scene.picture.state)
            self.picture = self._controls.pointing(scene.picture) if scene.asking else scene.picture
        typing = say("[accent]Go to turn {typed}_ (1-{last}, then Enter)[/]", typed=self._typed[1:], last=last + 1)
        self.message, self.keys, self.display.stale = [typing] if self._typed else scene.lines, self._keys(), True

    def _keys(self) -> Keys:
        scene, keys = self._scene, [("←", N_("key::previous")), ("→", N_("key::next"))]
        if scene.asking:
            keys = [
                *self._controls.keys[: 1 + bool(self.match.rules.asks)],
                (scene.keys[Action.REVEAL], LABELS[Action.REVEAL]),
            ]
            keys += [("→", N_("key::next"))] * (not self.picture.sides)
        elif not scene.summary or self._running:
            keys.append(("space", N_("replay key::pause" if self._running else "replay key::play")))
        short = {Action.NEXT_MISTAKE: N_("key::mistake"), Action.PLAY_ON: N_("key::play on")}
        keys += [(KEYS[command], label) for command, label in short.items() if not scene.commands[command]]
        # Translators: "ends" goes to the first or the last turn.
        ends = (
            [("s", N_("key::summary"))]
            if scene.summary
            else [("home end", N_("key::ends")), *[(SHARE_KEY, N_("key::share"))] * self.can_share]
        )
        return [
            *keys,
            *ends,
            ("g", N_("key::go to turn")),
            ("l", N_("key::log")),
            ("?", N_("key::rules")),
            ("q", N_("key::back")),
        ]

    def _on_the_summary(self, event: Event) -> Reply | None:
        if not isinstance(event, Key):
            self._on_summary = not event.clicked
            return Reply(Action.LOOK, event.target) if event.clicked else None
        if event.name == "tab" and (summary := self._scene.summary):
            return Reply(Action.FOLLOW, self.view.order[self.view.key(summary.seat) % len(self.view.order)])
        if event.name == "escape":
            raise Quit
        if event.name == "m" and self._scene.commands[Action.NEXT_MISTAKE]:
            return None
        self._on_summary = event.name not in ("right", "enter", "home", "s", "m", "g", "end", "space")
        if event.name in ("m", "g", "end", "space"):
            return self._on_turns(event, -1 if event.name == "m" else 0)
        return None if self._on_summary or event.name == "s" else Reply(Action.LOOK, 0)

    def _pointed(self, event: Event) -> Picture | int | None:
        """While the better move is being asked for: the move that the event picks, or the picture that it leads to."""
        if not isinstance(event, Key):
            if event.target not in self.match.rules.moves(self.picture.state):
                return None
            return event.target if event.clicked else self.picture._replace(cursor=event.target)
        if self._typed or (event.name in ("left", "right") and not self.picture.sides):
            return None
        return self._controls.press(self.picture, event.name)

    def _on_turns(self, event: Event, played: int) -> Reply | None:
        if not isinstance(event, Key):
            return None
        key, typed, self._typed = event.name, self._typed, ""
        self._running = key == "space" and not self._running
        if command := next((each for each, its_key in self._scene.keys.items() if its_key == key), None):
            return Reply(command, played)
        if key == "g" or (key.isascii() and key.isdigit()):
            self._typed = ((typed or "g") + key.strip("g"))[:7]
        elif key == "backspace":
            self._typed = typed[:-1]
        elif key == "enter" and typed[1:]:
            played = decisions_before(self.match, int(typed[1:]))
        elif key in ("s", "escape") and not typed:
            if key == "escape" and not self._scene.summary:
                raise Quit
            self._on_summary = self._scene.summary is not None
        played = {"left": played - 1, "right": played + 1, "home": 0, "end": len(self.match.steps)}.get(key, played)
        return Reply(Action.WATCH if self._running else Action.LOOK, played)

    def _panel(self, picture: Picture, width: int) -> list[Text]:
        view, summary, names = self.view, self._scene.summary, min(self.view.name_width, width // 3)
        assert summary
        lines = [Text(tr("Chance to win"), "faint")]
        chances = self._scene.picture.chances  # There are none until the coach has got this far.
        for seat, chance in ((seat, chances[seat]) for seat in view.order if chances):
            share = bar(chance, width - names - 6, "accent" if seat == summary.seat else "faint")
            lines.append(Text.assemble(view.name(seat, names), " ", share, f"{chance:5.0%}"))
        return [*lines, Text(), *chart_lines(summary.chart, width, 8, self._scene.played)]
