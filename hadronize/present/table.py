"""The presenter of a game: a session's updates become scenes, and the viewer's replies become its commands."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from typing import TYPE_CHECKING, Any

from hadronize.core.cards import SPECTATOR
from hadronize.core.language import N_, tr
from hadronize.core.match import Match, ReadOnlyMatch
from hadronize.core.retelling import retold
from hadronize.core.series import Series
from hadronize.core.text import Text
from hadronize.core.wording import sentences
from hadronize.games.view import make_view
from hadronize.present.frontend import Frontend
from hadronize.present.highlights import claim_feats, highlights
from hadronize.present.scenes import Action, CalledAway, Change, Flow, Quit, TableScene
from hadronize.present.sharing import side_by_side, with_site
from hadronize.session import updates
from hadronize.session.base import GUESTS_REASONS, Session, guests_game_over
from hadronize.session.prompts import Command, Curtain, Decision, GameOver, Lobby, Pause, Prompt, Waiting

if TYPE_CHECKING:
    from hadronize.net.orders import Order, RoomState

    RoomMenu = Callable[[Frontend, RoomState], Flow[Order | None]]

TICK = 0.02  # Seconds that a flow or a front end waits, before the other is looked at.
NO_BRANCH = N_("To play on from here, leave the table and open this game from your history.")


def opening_scene(match: ReadOnlyMatch, people: Sequence[int], series: Series) -> TableScene:
    """The game as it stands, for the people in these seats."""
    view = make_view(match.table, match.rules, people, series.order(match.table))
    return TableScene(match.read_only(), view, series, decisions=len(match.steps))


def guests_scene(
    match: ReadOnlyMatch, seat: int | None, series: Series, room: "RoomState", *, played: bool
) -> TableScene:
    """The scene for a guest in a browser, who has no session. `series` is as it stood before this game."""
    prompt: Prompt = guests_game_over(room)
    if not match.result:
        awaited = match.players[match.seat].name
        is_asked = match.seat == seat and not match.is_formality
        prompt = Decision.at(match) if is_asked else Waiting(room.roster.waiting_for(awaited))
    more: dict[Command | Action, str] = {Action.REVIEW: "", Command.ROOM: ""} if match.result else {Command.ROOM: ""}
    scene = opening_scene(match, () if seat is None else (seat,), series)
    return scene._replace(
        highlights=tuple(highlights(match, scene.view)),
        series=series.after(match) if match.result else series,
        change=Change.PLAYED if played else Change.NOTHING,
        finished=bool(match.result),
        networked=True,
        prompt=prompt,
        commands={
            command: "" if command in prompt.commands else tr(GUESTS_REASONS[command])
            for command in (*prompt.commands, Command.HINT, Command.UNDO)
        }
        | more,
    )


def play(session: Session, frontend: Frontend, room_menu: "RoomMenu | None" = None) -> Flow[None]:
    presenter = _Presenter(session, frontend, room_menu if frontend.attended else None)
    try:
        while presenter.is_open:
            try:
                yield from presenter.step()
            except Quit:
                presenter.is_leaving = True
                session.leave()
    finally:
        notices = [update.text for update in session.unreported() if isinstance(update, updates.Notice)]
        frontend.part([*notices, *filter(None, [session.how_to_go_on()] * frontend.has_shell)])


class _Presenter:
    _live: Match  # The session's match, which goes on changing.
    _people: Sequence[int] = ()
    _viewer = SPECTATOR  # The seat whose secrets may be shown.
    _scene: TableScene

    def __init__(self, session: Session, frontend: Frontend, room_menu: "RoomMenu | None") -> None:
        self._session, self._frontend, self._room_menu = session, frontend, room_menu
        self.is_open, self.is_leaving, self._has_table = True, False, False
        self._held: deque[updates.Update] = deque()  # Updates that came during a review or a menu.
        self._earned: list[Text] = []

    def step(self) -> Flow[None]:
        update = self._held.popleft() if self._held else self._session.poll()
        if update is not None:
            if self._follow(update):
                yield self._scene
        # Nobody can answer a prompt in a program's game of bots, so one that passes within a tick needs no scene.
        elif self._frontend.attended or self._people or not self._is_under_way or not self._session.wake.wait(TICK):
            yield from self._await()

    @property
    def _is_under_way(self) -> bool:
        return self._has_table and not self._scene.finished

    def _follow(self, update: updates.Update) -> bool:
        """Apply the update. Returns whether there is a new scene."""
        match update:
            case updates.Started(match, people, series, bookmark):
                self._frontend.bookmark = bookmark
                self._live, self._people = match, people
                self._viewer = people[0] if len(people) == 1 else SPECTATOR
                scene = opening_scene(self._match, people, series)
                self._open(scene._replace(networked=self._session.networked, caption=self._session.caption))
            case updates.ExerciseSet(match, title):
                self._live, self._people = match, [match.state.active]
                self._open(opening_scene(match, self._people, Series())._replace(title=title))
            case updates.Unveiled(match):
                self._live = match
                return False
            case updates.Explained(lines, advice):
                self._change(Change.TOLD, told=tuple(lines), advice=advice)
            case updates.Decided(turn, number, hurry):
                if self._people[1:] and self._live.rules.seat(turn.state) != self._viewer:
                    self._viewer = SPECTATOR
                self._change(Change.PLAYED, decisions=number, hurry=hurry, advice=None, told=())
            case updates.Undone(to):
                undone = Text(tr("Undone: back to turn {turn}.", turn=to), "accent")
                self._change(Change.UNDONE, decisions=len(self._match.steps), advice=None, told=(), reply=(undone,))
            case updates.TakenBack(card):
                view, seat = self._scene.view, self._match.seat
                taken = view.about(
                    seat, "You took [gold]{card}[/] back.", "{player} took [gold]{card}[/] back.", card=view.term(card)
                )
                self._change(Change.UNDONE, decisions=len(self._match.steps), advice=None, told=(), reply=(taken,))
            case updates.Hinted(advice):
                from hadronize.present.hints import hint_lines

                told = hint_lines(self._scene.view, self._match.state, advice)
                self._change(Change.HINTED, advice=advice, told=told)
            case updates.TutorStopped(advice, move):
                from hadronize.present.hints import tutors_words

                self._change(Change.REPLIED, reply=tutors_words(self._scene.view, self._match.state, advice, move))
            case updates.Declined(text) if self._has_table:
                self._change(Change.REPLIED, reply=(Text(text, "accent"),))
            case updates.Earned(before, after):
                from hadronize.campaign.progress import Progress
                from hadronize.present.collection import news

                self._earned = news(Progress(before), Progress(after))
                return False
            case updates.Finished(table, series, challenge):
                view = copy(self._scene.view)
                view.table, view.rules = table, self._live.rules
                compared = side_by_side(self._match, challenge) if challenge else ()
                told = (*highlights(self._match, view), *claim_feats(self._match, view), *self._earned)
                self._change(
                    Change.FINISHED, view=view, series=series, finished=True, compared=compared, highlights=told
                )
            case updates.Shared(shared):
                self._change(Change.SHARED, shared=with_site(shared))
            case _:
                self._pass_on(update)
                return False
        return True

    def _pass_on(self, update: updates.Update) -> None:
        frontend = self._frontend
        match update:
            case updates.RoomOpened(title, addresses, again):
                room = tr("The {game} room is open again." if again else "The {game} room is open.", game=retold(title))
                how = tr("Guests run one of these:" if addresses[1:] else "Guests run this:")
                frontend.invite(sentences(room, how), addresses)
            case updates.Written(line):
                frontend.echo(line)
            case updates.Thinking(work):
                with self._session.news_to(frontend.note):
                    frontend.wait_for_bot(work)
            case updates.Notice(text) | updates.Declined(text):
                frontend.note(text)
            case updates.Failed(error):
                raise error
            case updates.Closed():
                # A game of bots alone closes by itself. Where no result is left behind, its ending stays up.
                self.is_open = not frontend.has_shell and not self.is_leaving and self._scene.finished

    @property
    def _is_veiled(self) -> bool:
        """Whether there are secrets to keep. Bots alone have none from whoever watches them."""
        return self._live.is_veiled and bool(self._live.table.people)

    @property
    def _match(self) -> ReadOnlyMatch:
        """As much of the game as may be shown now."""
        return self._session.seen_by(self._live, self._viewer) if self._is_veiled else self._live

    def _open(self, scene: TableScene) -> None:
        self._scene, self._has_table = scene, True

    def _curtained(self, prompt: Prompt) -> Prompt:
        """At a shared screen, nobody's secrets are shown until they have said that the others are not looking."""
        if not (isinstance(prompt, Decision) and self._is_veiled and prompt.seat != self._viewer):
            return prompt
        return Curtain(prompt.seat, self._live.players[prompt.seat].name, len(self._live.steps))

    def _change(self, change: Change, **news: Any) -> None:
        cleared: dict[str, Any] = {"hurry": False, "reply": (), "prompt": None, "commands": {}}
        self._scene = self._scene._replace(match=self._match.read_only(), change=change, **cleared | news)

    def _await(self) -> Flow[None]:
        session, prompt = self._session, self._curtained(self._session.prompt)
        if (over := isinstance(prompt, GameOver)) and not self._frontend.attended:
            raise Quit
        room = session.room_state if self._room_menu else None
        if room and isinstance(prompt, Lobby):
            from hadronize.present.room import room_text

            prompt = prompt._replace(commands=(*prompt.commands, Command.ROOM), lines=room_text(room))
        if self._has_table and self._scene.prompt != prompt:
            known = (
                Command.HINT,
                Command.UNDO,
                *[Command.REMATCH] * (over and Command.NEXT not in prompt.commands),
                *prompt.commands,
            )
            commands: dict[Command | Action, str] = {command: session.why_not(command, prompt) for command in known}
            if isinstance(prompt, Curtain):
                commands = {Command.SHOW: ""}
            commands |= dict.fromkeys([*[Action.REVIEW] * over, *[Command.ROOM] * bool(room)], "")
            self._change(Change.NOTHING, prompt=prompt, commands=commands)
        left = None if (seconds := session.seconds_left) is None else math.ceil(seconds)
        if self._has_table and left != self._scene.seconds_left:
            self._scene = self._scene._replace(seconds_left=left)
        self._frontend.has_work = session.has_work
        try:
            reply = yield self._scene if self._has_table else prompt if isinstance(prompt, Lobby) else Lobby("")
        finally:
            self._frontend.has_work = False
        if reply is None:
            # The sleep is on whichever side is expected to act, so that neither a key nor a guest's move has to wait.
            if not isinstance(prompt, Decision | Pause | Curtain):
                session.wake.wait(TICK)
        elif reply.command is Command.ROOM:
            if room and self._room_menu:
                yield from self._in_menu(self._room_menu(self._frontend, room), prompt)
        elif isinstance(prompt, Curtain):
            self._viewer = prompt.seat if reply.command is Command.SHOW else self._viewer
        elif isinstance(reply.command, Command):
            self.is_leaving |= reply.command is Command.NEXT and reply.command in prompt.commands
            session.do(reply.command)
        elif reply.command is Action.CHOOSE and type(reply.value) is int:
            session.submit(reply.value)
        elif reply.command is Action.REVIEW and isinstance(prompt, GameOver):
            from hadronize.present.review import Reviewer, look_over

            reviewer = Reviewer(self._scene.match, self._scene.view, None, "" if prompt.branches else tr(NO_BRANCH))
            if turn := (yield from look_over(reviewer, self._frontend, self._has_news)):
                session.branch(turn)

    def _in_menu(self, menu: "Flow[Order | None]", prompt: Prompt) -> Flow[None]:
        """Show the room's menu while the game goes on. Moves wait to be shown, and other news closes the menu."""

        def keep_up() -> None:
            while update := self._session.poll():
                if isinstance(update, updates.Notice):
                    self._frontend.note(update.text)
                    continue
                self._held.append(update)
                if not isinstance(update, updates.Written | updates.Decided):
                    raise CalledAway
            if isinstance(now := self._session.prompt, Decision) and self._curtained(now) != prompt:
                raise CalledAway

        self._frontend.behind = keep_up
        try:
            with suppress(CalledAway):
                if order := (yield from menu):
                    self._session.order(order)
        finally:
            self._frontend.behind = None

    def _has_news(self) -> bool:
        while isinstance(update := self._session.poll(), updates.Notice):
            self._frontend.note(update.text)
        self._held.extend([] if update is None else [update])
        return update is not None
