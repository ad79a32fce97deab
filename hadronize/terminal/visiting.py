"""A guest's side of a game over the network."""

from contextlib import ExitStack, closing, suppress
from queue import Empty

from rich.text import Text

from hadronize.core.errors import BotError
from hadronize.core.match import Match
from hadronize.drivers.bots import Bot, Driver, ask_bot, blame
from hadronize.net.link import Link
from hadronize.net.protocol import NetworkError
from hadronize.net.visit import Heard, Visit
from hadronize.store.saves import joined_save
from hadronize.terminal.front import Command, Front, Quit
from hadronize.terminal.person import NETWORKED
from hadronize.terminal.results import command
from hadronize.terminal.streams import warn

MOMENT = 0.02
HOST_LEFT = "The host has left. If they resume the game, the same command rejoins it."


class Visiting:
    def __init__(self, visit: Visit, link: Link, front: Front, bot: Bot | None) -> None:
        self.visit, self.link, self.front, self.bot = visit, link, front, bot
        self._met = False

    def run(self) -> None:
        while (heard := self._next()) is not Heard.START:
            if heard is Heard.BYE:
                raise NetworkError("The host closed the room before the game began.")
        while True:
            try:
                self._follow()
            except Quit:
                warn("You have left. The same command rejoins, while the game lasts.")
                raise
            if not self.front.attended or not self._rematch():
                return

    def _next(self) -> Heard | None:
        """Take one message, if one comes within a moment."""
        visit = self.visit
        with suppress(Empty):
            message = self.link.inbox.get(timeout=MOMENT)
            if isinstance(message, NetworkError):
                raise message
            earlier = visit.company
            heard = visit.receive(message)
            self._flush()
            for news in visit.company.news_since(earlier):
                self.front.note(news)
            if heard is Heard.COMPANY and not self._met:
                self._met = True
                warn("You are in. The game begins when the host starts it.")
            return None if heard is Heard.COMPANY else heard
        return None

    def _flush(self) -> None:
        while self.visit.outbox:
            self.link.send(self.visit.outbox.pop(0))

    def _follow(self) -> None:
        """Show one game to its end, and play our seat in it."""
        visit, front, kept = self.visit, self.front, self.visit.record
        assert kept
        match, seat = kept.match, visit.seat
        driver = self.bot.seat(match, seat) if self.bot and seat is not None else None
        people = [] if driver or seat is None else [seat]
        with ExitStack() as cleanup:
            if save := joined_save(visit.game_id, seat, front.note):
                cleanup.enter_context(closing(save))
                save.write(kept.lines[0] | ({"you": seat} if people else {}))
            front.echo(kept.lines[0])
            cleanup.enter_context(front.playing(match, people))
            while not kept.ended:
                heard = self._move(match, driver) if visit.to_move else self._wait(match)
                if heard is Heard.BYE:
                    raise NetworkError(HOST_LEFT)
                if heard is Heard.START:
                    raise NetworkError("The host began another game while you were away. The same command joins it.")
                if heard:
                    if save:
                        save.write(kept.lines[-1])
                    front.echo(kept.lines[-1])
                if heard is Heard.TURN:
                    if visit.was_played_for_us(match.timeline[-1]):
                        front.note("The host stopped waiting, and had a bot move for you.")
                    front.show(match.timeline[-1], hurry=visit.behind or self.link.inbox.qsize() > 12)
        front.view.table = kept.table  # It now has the seed, if there was one.
        front.finish()

    def _wait(self, match: Match) -> Heard | None:
        visit, name = self.visit, match.table.players[match.state.active].name

        def arrival() -> list[Heard | None] | None:
            heard = self._next()
            return [heard] if heard or visit.to_move else None

        own = match.state.active == visit.seat or match.result
        return self.front.wait(
            arrival, lambda: "Waiting for the host." if own else visit.company.waiting_for(name), {}
        )[0]

    def _move(self, match: Match, driver: Driver | None) -> Heard | None:
        heard: Heard | None = None

        def overtaken() -> bool:
            nonlocal heard
            heard = self._next()
            return heard is not None

        move = self._bot_move(match, driver) if driver else self.front.ask([], overtaken)
        if isinstance(move, Command):
            self.front.tell([Text(NETWORKED, "accent")])
        elif move is not None:
            self.visit.move(move)
            self._flush()
        return heard

    def _bot_move(self, match: Match, driver: Driver) -> int:
        self.front.busy()
        try:
            return ask_bot(driver, match.state, match.check)
        except BotError as error:
            raise BotError(
                f"{blame(match, error)}\nOnce it is mended, the same command rejoins.", error.cause
            ) from None

    def _rematch(self) -> bool:
        assert self.visit.record
        review = f" To review this game: {command('review')}" * (not self.visit.record.table.why_no_coach)
        self.front.print([Text(f"Waiting in case the host starts a rematch; q leaves.{review}")])
        with suppress(NetworkError), self.front.listening() as leaves:
            while not leaves():
                if (heard := self._next()) in (Heard.START, Heard.BYE):
                    return heard is Heard.START
        return False
