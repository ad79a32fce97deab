"""A game in plain text, with typed moves."""

import time
from contextlib import suppress

from hadronize.core.cards import SPECTATOR
from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.core.names import translate_you
from hadronize.core.text import Text, say
from hadronize.core.wording import commas, countdown, listed, sentences
from hadronize.present.manual import cards_text, rules_text
from hadronize.present.questions import select
from hadronize.present.scenes import (
    KEYS,
    LABELS,
    Action,
    Back,
    Choice,
    Document,
    Field,
    Flow,
    Menu,
    Quit,
    Reply,
    Scene,
    TableScene,
)
from hadronize.present.sharing import SHARE_KEY, links_text
from hadronize.present.table import TICK
from hadronize.session.prompts import Command, Curtain, Decision, GameOver, Lobby, Prompt, Waiting
from hadronize.terminal.appearance import OPTIONS
from hadronize.terminal.input.lines import InputEnded
from hadronize.terminal.plain.moves import WORDS, choices, question, read_move
from hadronize.terminal.plain.questions import LineQuestions
from hadronize.terminal.plain.transcript import Transcript
from hadronize.terminal.streams import is_dumb, is_terminal, warn

QUIT = ("q", "quit")
ROOM = ("room", KEYS[Command.ROOM])
WIPE = "\x1b[H\x1b[2J\x1b[3J"  # The screen and its scrollback.
SHORT_WAIT = 1  # Seconds. A wait that ends sooner is not worth a line.


class Plain(Transcript):
    _prompt_time = 0.0
    _viewer: int | None = None  # The seat whose secrets the last scene had.
    _timed: Prompt | None = None  # The last prompt whose turn clock was printed.

    def show(self, scene: Scene) -> Reply | None:
        if isinstance(scene, TableScene):
            self._cover(scene)
        match scene:
            case TableScene(prompt=None):
                self._tell(scene)
            case TableScene():
                return self._at_table(scene)
            case Lobby():
                self._await(scene)
                return Reply(command) if (command := self._in_lobby(scene)) else None
            case Menu() | Field():
                ask = LineQuestions(self.lines, self.say, self.meanwhile, attended=self.attended)
                return Reply(Action.CHOOSE, ask.menu(scene) if isinstance(scene, Menu) else ask.field(scene))
            case Document():
                self.print([Text(), *scene.blocks, Text()])
        return None

    def _cover(self, scene: TableScene) -> None:
        """At a shared terminal, what one person was shown is wiped before the next can look."""
        earlier, self._viewer = self._viewer, scene.match.rules.viewer
        if self.attended and self._viewer == SPECTATOR and earlier not in (None, SPECTATOR) and scene.view.people[1:]:
            self._interrupt()
            self.out.write("\n" * 100 if is_dumb() else WIPE)

    def settings(self) -> None:
        self.run(self._change_settings())

    def _change_settings(self) -> Flow[None]:
        appearance = self.appearance
        with suppress(Back):
            while True:
                choices = [
                    (Choice(tr(option.label), appearance.value_name(name, appearance.options[name])), name)
                    for name, option in OPTIONS.items()
                ]
                if not (name := (yield from select(tr("Change which setting?"), [(tr("Done"), ""), *choices]))):
                    return
                values = [(appearance.value_name(name, value), value) for value in appearance.values(name)]
                asked = tr("question::{setting}?", setting=tr(OPTIONS[name].label))
                appearance.change(name, (yield from select(asked, values)))

    def _await(self, prompt: Prompt | None) -> bool:
        """Note the prompt that is awaited. Returns whether it is a new one."""
        if is_new := prompt != self._prompt:
            self._prompt, self._prompt_time, self._said = prompt, time.monotonic(), False
        return is_new

    def _at_table(self, scene: TableScene) -> Reply | None:
        if self._await(prompt := scene.prompt) and isinstance(prompt, Decision):
            self.say(["", *scene.view.position(scene.match.state), *choices(scene.view, scene.match.state)])
            if scene.networked and self.appearance.bell and is_terminal(self.out):
                self.out.write("\a")
        if scene.seconds_left is not None and self.attended and self._timed != prompt:
            self._timed = prompt
            self.say([tr("The clock has {time}.", time=countdown(scene.seconds_left))])
        match prompt:
            case Decision() if self.has_work:  # A line that is typed meanwhile waits, and a hint comes before it.
                return None
            case Decision():
                return self._decide(scene, prompt)
            case Curtain():
                return self._lift(prompt)
            case Waiting():
                return self._wait(scene, prompt)
            case GameOver():
                return self._after_game(scene, prompt)
        return Reply(Command.GO_ON)  # A transcript needs no pause, since it can be read at leisure.

    def _lift(self, curtain: Curtain) -> Reply | None:
        """Answers that are piped in have nobody to hide from, and need no line for it."""
        player = translate_you(curtain.name)
        asked = sentences(curtain.text, tr("{player}, press Enter:", player=player))
        line = self._answer(asked, TICK) if self.attended else ""
        if line and line.lower() in QUIT:
            raise Quit
        return None if line is None else Reply(Command.SHOW)

    def _answer(self, question: str, wait: float) -> str | None:
        if not self._said:
            self.lines.prompt(question)
        line = self.lines.poll(wait)
        self._said = self._unanswered = line is None
        return line

    def _aside(self) -> str | None:
        """A line that came while nothing was asked. A pipe's lines are kept for the questions to come."""
        with suppress(InputEnded):
            if (self.lines.typed or self.lines.reading) and (line := self.lines.poll(0)) is not None:
                if line.lower() in QUIT:
                    raise Quit
                return line.lower()
        return None

    def _in_lobby(self, lobby: Lobby) -> Command | None:
        if lobby.text and not self._said:
            self._said, has_menu = True, Command.ROOM in lobby.commands
            self.print(lobby.lines)
            warn(sentences(lobby.text, tr("Type {command} for its menu.", command=ROOM[0]) * has_menu))
        if lobby.automatic or self.lines.typed:
            if (line := self._aside()) in ROOM and Command.ROOM in lobby.commands:
                self._said = False
                return Command.ROOM
            return Command.START if line is not None and Command.START in lobby.commands else None
        try:
            line = self.lines.poll(0)
        except InputEnded:
            raise BadInput(
                tr("There is no terminal to start the game from. Use --guests N to start when N have joined.")
            ) from None
        if line and line.lower() in QUIT:
            raise Quit
        return None if line is None else Command.START

    def _decide(self, scene: TableScene, decision: Decision) -> Reply | None:
        state, view = scene.match.state, scene.view
        may_go_back = Command.TAKE_BACK in decision.commands
        # Translators: a prompt. {question} is such as "your move (1, 2)", and {command} is a word to type.
        prompt = N_("{player}, {question}, or {command}:") if may_go_back else N_("prompt::{player}, {question}:")
        asked = tr(prompt, player=view.names[decision.seat], question=question(view, state), command="back")
        line = self._answer(asked, TICK)
        if line is None:
            return None
        if self.lines.more_typed():
            self.lines.discard_typing()
            self.say([tr("Pasted lines play nothing. Type one move at a time.")])
            return None
        try:
            move = read_move(line, view, state)
        except BadInput as error:
            if line.lower() == ROOM[0] and Command.ROOM in scene.commands:
                return Reply(Command.ROOM)
            self.say([str(error)])
            return None

        if move == "quit":
            raise Quit
        if move == "settings":
            self.settings()
        elif move == "cards":
            self.print(cards_text(view, state))
        elif move == "back":
            return Reply(Command.TAKE_BACK)
        elif move == "help":
            words = [command.value.removeprefix("take_") for command in decision.commands]
            words += ["cards"] if view.rules.hands(state) else []
            words += [ROOM[0]] * (Command.ROOM in scene.commands)
            commands = say("Commands: {commands}.", commands=commas([*words, "help", "settings", "quit"]))
            self.print([*rules_text(view), Text(), commands])
        else:
            return Reply(Action.CHOOSE, move) if isinstance(move, int) else Reply(Command(move))
        return None

    def _wait(self, scene: TableScene, waiting: Waiting) -> Reply | None:
        may_hand_over = Command.HAND_OVER in waiting.commands
        if not self._said and time.monotonic() > self._prompt_time + SHORT_WAIT:
            self._said = True
            warn(sentences(waiting.text, tr("Type b to let a bot play.") if may_hand_over and self.lines.typed else ""))
        line = self._aside()
        if line in ROOM and Command.ROOM in scene.commands:
            return Reply(Command.ROOM)
        if line == "b" and may_hand_over:
            return Reply(Command.HAND_OVER)
        if WORDS.get(line or "") in (Command.HINT.value, Command.UNDO.value):
            return Reply(Command(WORDS[line or ""]))
        if line:
            warn(tr("It is not your turn, so that was not played."))
        return None

    def _after_game(self, scene: TableScene, over: GameOver) -> Reply | None:
        keys = [(KEYS[command], LABELS[command]) for command, why_not in scene.commands.items() if not why_not]
        keys += [(SHARE_KEY, N_("key::share")), ("q", N_("key::quit"))]
        # Translators: such as "r for rematch". A list of these fills "Type {keys}:".
        offered = (tr("typed::{key} for {action}", key=key, action=tr(does)) for key, does in keys)
        try:
            answer = self._answer(sentences(over.text, tr("Type {keys}:", keys=listed(offered))), 0)
        except InputEnded:
            raise Quit from None
        if (line := "" if answer is None else answer.lower() or "enter") in QUIT:
            raise Quit
        if line in (SHARE_KEY, "share"):
            self.print([Text(), *links_text(scene.match, scene.view), Text()])
        return next((Reply(command) for command in scene.commands if line in (KEYS[command], command.value)), None)
