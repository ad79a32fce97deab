"""A game in plain text, with typed moves."""

import time
from contextlib import suppress

from hadronize.core.errors import BadInput
from hadronize.core.text import Text
from hadronize.core.wording import listed
from hadronize.present.manual import cards_text, rules_text
from hadronize.session.prompts import Command, Decision, GameOver, Lobby, Pause, Prompt, Waiting
from hadronize.terminal.frontend import Action
from hadronize.terminal.input.errors import InputEnded, Quit
from hadronize.terminal.plain.moves import choices, question, read_move
from hadronize.terminal.plain.transcript import Transcript
from hadronize.terminal.streams import is_terminal, warn

QUIT = ("q", "quit")
SHORT_WAIT = 1  # Seconds. A wait that ends sooner is not worth a line.


class Plain(Transcript):
    def ask(self, prompt: Prompt, wait: float) -> Action | None:
        if prompt != self._prompt:
            self._prompt, self._prompt_time, self._said = prompt, time.monotonic(), False
            if isinstance(prompt, Decision):
                self.say(["", *self.view.position(self.match.state), *choices(self.view, self.match.state)])
                if self.appearance.bell and is_terminal(self.out):
                    self.out.write("\a")
        match prompt:
            case Lobby():
                return self._in_lobby(prompt)
            case Decision():
                return self._decide(prompt, wait)
            case Waiting():
                return self._wait(prompt)
            case GameOver():
                return self._after_game(prompt)
            case Pause():  # A transcript can be read at leisure.
                return Command.GO_ON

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
            self._said = True
            warn(lobby.text)
        if lobby.automatic or self.lines.typed:
            return Command.START if self._aside() is not None and Command.START in lobby.commands else None
        try:
            line = self.lines.poll(0)
        except InputEnded:
            raise BadInput(
                "There is no terminal to start the game from. Use --guests N to start when N have joined."
            ) from None
        if line and line.lower() in QUIT:
            raise Quit
        return None if line is None else Command.START

    def _decide(self, decision: Decision, wait: float) -> Action | None:
        state, view = self.match.state, self.view
        line = self._answer(f"{view.names[decision.seat]}, {question(view, state)}:", wait)
        if line is None:
            return None
        if self.lines.more_typed():
            self.lines.discard_typing()
            self.say(["Pasted lines play nothing. Type one move at a time."])
            return None
        try:
            move = read_move(line, view, state)
        except BadInput as error:
            self.say([str(error)])
            return None

        if move == "quit":
            raise Quit
        if move == "settings":
            self.settings()
            return None
        if move == "cards":
            self.print(cards_text(view, state))
            return None
        if move == "help":
            words = [command.value for command in decision.commands] + (["cards"] if view.rules.hands(state) else [])
            self.print(
                [*rules_text(view), Text(), Text(f"Commands: {', '.join([*words, 'help', 'settings', 'quit'])}.")]
            )
            return None
        return move if isinstance(move, int) else Command(move)

    def _wait(self, waiting: Waiting) -> Command | None:
        may_hand_over = Command.HAND_OVER in waiting.commands
        if not self._said and time.monotonic() > self._prompt_time + SHORT_WAIT:
            self._said = True
            warn(waiting.text + (" Type b to let a bot play." if may_hand_over and self.lines.typed else ""))
        line = self._aside()
        if line == "b" and may_hand_over:
            return Command.HAND_OVER
        if line:
            warn("It is not your turn, so that was not played.")
        return None

    def _after_game(self, over: GameOver) -> Action | None:
        choices = {"r": "rematch"} if Command.REMATCH in over.commands else {}
        choices |= {"v": "review", "q": "quit"}
        question = f"{over.text} Type {listed(f'{key} for {does}' for key, does in choices.items())}:"
        try:
            line = (self._answer(question.lstrip(), 0) or "").lower()
        except InputEnded:
            raise Quit from None

        chosen = next((does for key, does in choices.items() if line in (key, does)), None)
        if chosen == "quit":
            raise Quit
        if chosen == "review":
            from hadronize.terminal.plain.analysis import analyze

            return analyze(self.questions, self.match, self.view, branches=over.branches)
        return Command.REMATCH if chosen == "rematch" else None
