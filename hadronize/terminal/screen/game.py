"""A game that is being played on the screen. Only a key or a click that was meant plays a move."""

from collections.abc import Callable, Sequence
from itertools import count
from threading import Thread

from hadronize.core.cards import FIRST_CARD
from hadronize.core.language import N_, language, tr
from hadronize.core.names import printable
from hadronize.core.series import Series
from hadronize.core.text import Text
from hadronize.core.wording import sentences
from hadronize.draw.canvas import Canvas
from hadronize.draw.wrapping import wrapped
from hadronize.games.view import Picture
from hadronize.mods.events import Played
from hadronize.present.scenes import KEYS, LABELS, Action, Change, Quit, Reply, TableScene
from hadronize.present.sharing import SHARE_KEY
from hadronize.present.standings import standings
from hadronize.session.prompts import Command, Curtain, Decision, GameOver, Prompt
from hadronize.terminal.blocks import as_text
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.input.guard import ANY_KEY
from hadronize.terminal.screen import ending
from hadronize.terminal.screen.board import ALWAYS, FRAME, BoardScreen
from hadronize.terminal.screen.controls import Controls
from hadronize.terminal.screen.display import Display, Event
from hadronize.terminal.screen.keybar import NAMED, Keys, draw_keys
from hadronize.terminal.screen.reading import Reading

SPINNER = "⠋⠙⠸⠴⠦⠇"
COPY_KEY = "y"
LAST_LOOK = 0.6  # Seconds for the final board, before the ending.


def _key_of(command: Command | Action) -> str | None:
    key = KEYS.get(command, "")
    return NAMED.get(key, key)


class GameScreen(BoardScreen):
    always = ALWAYS

    def __init__(self, display: Display, scene: TableScene) -> None:
        super().__init__(display, scene.match, scene.view, scene.series)
        self._prompt: Prompt | None = None
        self._skipping = False  # Whether the animations are skipped until the next decision.
        self._last_move = ""  # The key that played the last move.
        self._ending: float | None = None  # The progress of the ending, while the screen shows it.
        self._under_result: list[Text] = []
        self._shared: Sequence[str] = ()
        self._notes_at_end = 0
        self.frame.caption = scene.caption
        self._controls = Controls(self.board, scene.match.state)

    @property
    def can_share(self) -> bool:
        return isinstance(self._prompt, GameOver)

    def follow(self, scene: TableScene) -> None:
        viewer = self.match.rules.viewer
        self.match = self.frame.match = self.frame.log.match = scene.match
        self.view = self.frame.view = scene.view
        self.frame.caption = scene.caption
        if scene.match.rules.viewer != viewer:  # It may show the last viewer's cards.
            self.overlay = None

    def show(self, scene: TableScene, wait: float) -> Reply | None:
        """Show what is new, or else take the reply to what is asked. It waits that long for a decision."""
        match scene.change:
            case Change.PLAYED:
                self._play(scene.decisions, hurry=scene.hurry)
            case Change.UNDONE:
                log = self.frame.log
                log.notes[:] = [note for note in log.notes if note[0] <= len(self.match.timeline)]
                self._prompt, self.message = None, scene.reply
            case Change.HINTED | Change.TOLD:
                self.picture = self.picture._replace(advice=scene.advice)
                self._tell(scene.told)
            case Change.REPLIED:
                self._tell(scene.reply)
            case Change.SHARED:
                self._shared = scene.shared
                self._under_result += [Text(), *map(Text, scene.shared)]
            case Change.FINISHED:
                self._under_result = [
                    *scene.highlights,
                    *([Text(), *as_text(scene.compared)] if scene.compared else []),
                ]
                self._finish(scene.series)
        return self._ask(scene, scene.prompt, wait) if scene.prompt else None

    def come_back(self) -> None:
        """Return from a menu, whose last key must not play a move."""
        self.display.take()
        self.display.guard.hold()
        self.draw()

    def note(self, text: str) -> None:
        self.frame.log.notes.append((len(self.picture.past), Text(printable(text), "accent")))
        if isinstance(self._prompt, GameOver):  # The result covers the log.
            self.message = [note for _, note in self.frame.log.notes[self._notes_at_end :][-3:]]
        self.display.stale = True

    def draw_table(self, canvas: Canvas, message: Sequence[Text]) -> None:
        if self._ending is None:
            super().draw_table(canvas, message)
            return
        lines = standings(self.match, self.view.shortened(canvas.width - 24), self.frame.series)
        ending.draw_ending(
            canvas,
            canvas.box.inset(0, 1),
            self.match,
            self.view,
            [*wrapped(lines, canvas.width - 6), *wrapped([*self._under_result, *message], min(canvas.width - 6, 90))],
            self._ending,
        )
        for row in (0, -1):
            canvas.fill(canvas.box.rows(row), canvas.palette.background)
        self.frame.draw_title(canvas, canvas.box.rows(0), tr("title::game over"))
        draw_keys(canvas, canvas.box.rows(-1), self.keys)

    def wait_for_bot(self, work: Callable[[], None]) -> None:
        """The bot is in a process of its own, and a thread waits for it while the screen goes on."""
        waiter = Thread(target=work, daemon=True)
        waiter.start()
        self.picture, frames = self.picture._replace(cursor=None), count()
        waiter.join(FRAME)
        while waiter.is_alive():
            if not (frame := next(frames)) % 4:
                spinner = "|/-\\" if self.display.palette.ascii_only else SPINNER
                thinking = tr("thinking…")  # Translators: a bot is.
                self.keys = [(f"{spinner[frame // 4 % len(spinner)]} {thinking}", ""), *self.always]
                self.draw()
            while event := self.event(0):
                if isinstance(event, Key) or event.clicked:
                    self.display.guard.note(event.name)
            waiter.join(FRAME)

    def _play(self, number: int, *, hurry: bool) -> None:
        turn, shown = self.match.turn_up_to(number)
        if isinstance(self._prompt, Decision) and not self._last_move:
            self.display.guard.hold()  # A bot has moved for us, and a key may be on its way for that turn.
        self._prompt, self.message, self.frame.log.scrolled = None, (), 0
        self.keys = [("space", N_("key::skip")), *self.always]
        if hurry or self._skipping:
            self.picture = Picture(*self.match.after_steps(number))
        elif event := self.animate(turn, shown):
            self.display.guard.note(event.name)
            self._skipping = bool(self.view.people)
        if not self.view.people and not hurry:
            self.draw()
            self.event(0)  # At instant speed, this is the only chance to quit.

    def _tell(self, lines: Sequence[Text]) -> None:
        if self.frame.has_room(lines, *self.display.size):
            self.message = lines
        else:
            self.overlay = Reading((game := self.view.table.game).worded(game.title), lines)
        self.display.guard.note(self._last_move)  # A move that was stopped is not repeated by a bounce.
        self.draw()

    def _finish(self, series: Series) -> None:
        """Play the ending."""
        self.frame.series, self.message = series if series.games > 1 else None, ()
        self.picture = Picture(self.match.state, self.match.timeline)
        try:
            if not self.run(0 if self._skipping else LAST_LOOK, lambda _: None):
                self.run(ending.SECONDS, self._set_ending)
        finally:
            self._ending = 1

    def _ask(self, scene: TableScene, prompt: Prompt, wait: float) -> Reply | None:
        self.display.stale |= self.frame.seconds_left != scene.seconds_left
        self.frame.seconds_left = scene.seconds_left
        if prompt != self._prompt:
            self._begin(scene, prompt)
        elif self._language != language():
            self._language, self.keys, self.display.stale = language(), self._keys(scene, prompt), True
        event = self.event(wait if isinstance(prompt, Decision | Curtain) else 0)
        if event is None:
            return None
        if isinstance(event, Key) and event.burst == 1:
            # A command that is not offered is passed on too, so that the reason can be given.
            if command := next((each for each in scene.commands if _key_of(each) == event.name), None):
                if command in (Command.NEXT, Command.SHOW) and self.display.guard.blocks(event.name):
                    return None
                if command in (Command.TAKE_BACK, Command.SHOW):
                    self.display.guard.note("click" if event.by_mouse else event.name)
                return Reply(command)
            if isinstance(prompt, GameOver):
                self._after_game(event.name)
        if isinstance(prompt, Decision):
            return None if (move := self._decide(event)) is None else Reply(Action.CHOOSE, move)
        if isinstance(event, Key) or event.clicked:
            self.display.guard.note(event.name)
        return None

    def _begin(self, scene: TableScene, prompt: Prompt) -> None:
        was_curtain = isinstance(self._prompt, Curtain)
        self._prompt, self._skipping, self._last_move = prompt, False, ""
        state, past = self.match.after_steps(len(self.match.steps))
        self.picture = Picture(state, past, advice=scene.advice)
        if isinstance(prompt, Decision):
            self._controls = Controls(self.board, state)
        self.keys = self._keys(scene, prompt)
        if isinstance(prompt, Decision):
            self.message = () if was_curtain else self.message
            self._set_aside_earlier_keys()
            self.picture = self._controls.pointing(self.picture)
            if self._controls.is_sudden:
                self.display.guard.hold()
            if scene.networked and self.display.appearance.bell:
                self.display.console.bell()
        else:
            self.message = (
                [Text(prompt.text, "faint" if isinstance(prompt, GameOver) else "accent")] if prompt.text else []
            )
        if isinstance(prompt, Curtain):  # Only a key that is pressed once it shows may lift it.
            self._set_aside_earlier_keys()
        if isinstance(prompt, GameOver):
            self._notes_at_end = len(self.frame.log.notes)
            self.display.guard.note("enter")  # The Enter that made the last move does not skip the result too.
        if isinstance(self.overlay, Reading):
            self.overlay.status = tr("It is your turn.") if isinstance(prompt, Decision) else ""
        self.draw()

    def _keys(self, scene: TableScene, prompt: Prompt) -> Keys:
        keys = [(KEYS[command], LABELS[command]) for command, why_not in scene.commands.items() if not why_not]
        if isinstance(prompt, GameOver):
            keys += [(COPY_KEY, N_("key::copy the lines"))] * bool(self._shared)
            # Translators: "table" shows the final board.
            keys += [(SHARE_KEY, N_("key::share")), ("t", N_("key::table"))]
            return [*keys, ("l", N_("key::log")), ("q", N_("key::quit"))]
        keys += [("c", N_("key::cards"))] * bool(self.match.rules.hands(self.picture.state))
        return [*(self._controls.keys if isinstance(prompt, Decision) else ()), *keys, *self.always]

    def _set_aside_earlier_keys(self) -> None:
        """Whatever was pressed before this turn showed is never a move."""
        self.display.keyboard.settle()
        self.display.stale = False  # Or the new picture would be up while keys are still being set aside.
        while event := self.event(0):
            if isinstance(event, Key) or event.clicked:
                self.display.guard.note(event.name)
        self.display.forget_press()

    def _decide(self, event: Event) -> int | None:
        if not self.frame.fits(*self.display.size):
            return None
        pressed: Picture | int | None
        if isinstance(event, Key):
            pressed = None if event.pasted else self._controls.press(self.picture, event.name)
        elif event.target in self.match.rules.moves(self.match.state):
            pressed = event.target if event.clicked else self.picture._replace(cursor=event.target, typed="")
        else:
            if event.clicked:
                self.notify(tr("That one is taken."))
            return None

        guard = self.display.guard
        if isinstance(pressed, Picture):
            self.display.stale |= pressed[2:] != self.picture[2:]
            self.picture = pressed
            if isinstance(event, Key):
                guard.clear()
        elif isinstance(event, Key) and event.burst > 1:
            guard.note(event.name)
            self.notify(tr("Pasted text plays nothing. Press one key at a time."))
        elif pressed is None:
            self._explain(event.name)
        elif guard.blocks(event.name):
            self.notify(tr("Too soon: that played nothing."))
        else:
            self._last_move = event.name
            # With no animation between, a bounce would land on the next turn, which may be another person's.
            # A question may follow at once too, with an option where the card was that has just been clicked.
            if self.match.rules.question(self.match.state) or pressed >= FIRST_CARD:
                guard.note("click")
                guard.note(event.name)
            elif (event.name in ANY_KEY or self.view.people[1:]) and self.match.rules.moves(self.match.state)[1:]:
                guard.note(event.name)
            return pressed
        return None

    def _explain(self, key: str) -> None:
        if key == "escape":
            events = (event for step in self.match.open_steps if step.seat == self.match.seat for event in step.events)
            why = tr("It is too late to take that back.") * any(isinstance(event, Played) for event in events)
            why = tr("A card cannot be taken back here.") if self.match.card_to_take_back else why
            self.notify(sentences(why, tr("To leave the game, press q.")))
        else:
            self.notify(self._controls.why_not(key))

    def _after_game(self, key: str) -> None:
        if key in ("escape", "n"):
            raise Quit
        if key == COPY_KEY and self._shared:
            self.message = [Text(self.display.copy(self._shared), "faint")]
        if key == "t":
            self._ending = 1 if self._ending is None else None
        self.display.stale = True

    def _set_ending(self, progress: float) -> None:
        self._ending = progress
