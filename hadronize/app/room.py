"""The room's menu, from which its owner runs it. It ends in one order, or none."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from hadronize.app import setup
from hadronize.core.language import N_, tr
from hadronize.core.table import Table
from hadronize.core.text import Text
from hadronize.core.wording import commas
from hadronize.net.address import seat_link
from hadronize.net.orders import REACTIONS, Order, RoomState, duration
from hadronize.present.frontend import Frontend
from hadronize.present.questions import confirm, read, select, with_back
from hadronize.present.room import room_text
from hadronize.present.scenes import Back, Choice, Flow
from hadronize.session.planning import rules_of

CLOCKS = (30, 120, 600, 86400)  # Seconds.
WHOM = {  # For each order: the question of whom it is about, and the confirmation.
    "replace": (
        N_("Hand a seat to a bot: whom?"),
        N_("Have a bot play for {name} until this game ends? They will have to leave the table."),
    ),
    "unlock": (N_("Let someone back in: whom?"), N_("Give the seat to whoever next joins as {name}?")),
    "remove": (N_("Remove someone: whom?"), N_("Remove {name}? That cannot be taken back.")),
}
Entry = tuple[Choice, Order | Callable[[], Flow[Order | None]]]


def room_menu(frontend: Frontend, state: RoomState) -> Flow[Order | None]:
    entries = _owners_entries(state) if state.is_owner else []
    if state.you or state.is_owner:
        entries.insert(
            0 if state.is_playing else len(entries), (Choice(tr("verb::React"), tr("say one of a few things")), _react)
        )
    if state.link:
        told = tr("Anyone who has this link can come in.")
        entries.append(
            (Choice(tr("verb::Invite"), tr("the link to send")), partial(_pass_on, frontend, told, state.link))
        )
    if state.link and state.key:
        told = tr("Open this on your other device, or give it to 'hadronize join'. Whoever has it can play as you.")
        link = seat_link(state.link, state.you, state.key)
        entries.append((Choice(tr("Move my seat"), tr("to another device")), partial(_pass_on, frontend, told, link)))
    with suppress(Back):
        while True:
            chosen = yield from select(tr("The room"), entries, lead=room_text(state))
            with suppress(Back):
                if order := chosen if isinstance(chosen, Order) else (yield from chosen()):
                    return order
    return None


def _owners_entries(state: RoomState) -> list[Entry]:
    bots, entries = dict(state.bots), list[Entry]()
    guests = {name: status for name, status in state.roster.players if name not in bots and name not in state.hosts}
    guests.pop(state.you, None)
    away = [name for name, status in guests.items() if status != "here"]
    if not state.is_playing:
        # Translators: beside "Start" in a menu.
        without = tr("start::without {names}", names=commas(away)) if away else ""
        entries.append((Choice(tr("verb::Start"), without), Order("start", {"everyone": False})))
        if away:
            entries.append(
                (Choice(tr("Start with everyone"), tr("those who are away too")), Order("start", {"everyone": True}))
            )
        entries.append(
            (Choice(tr("Game and rules"), state.rules_in_words), lambda: with_back(partial(_ask_rules, state)))
        )
        entries.append((Choice(tr("Add a bot")), partial(_ask_bot, state)))
    entries.append(
        (Choice(tr("Turn clock"), duration(state.clock) if state.clock else tr("turn clock::none")), _ask_clock)
    )
    about_people = (
        (
            "replace",
            Choice(tr("Hand a seat to a bot"), tr("for the rest of this game")),
            list(guests) * state.is_playing,
        ),
        ("unlock", Choice(tr("Let someone back in"), tr("to a seat whose key is lost")), away),
        ("remove", Choice(tr("Remove someone"), tr("from the room")), [*guests, *list(bots) * (not state.is_playing)]),
    )
    return entries + [(choice, partial(_ask_whom, name, names, bots)) for name, choice, names in about_people if names]


def _react() -> Flow[Order | None]:
    choices = [(Choice(tr(words), key=str(key)), name) for key, (name, words) in enumerate(REACTIONS.items(), 1)]
    return Order("react", {"reaction": (yield from select(tr("reaction::Say what?"), choices))})


def _ask_rules(state: RoomState) -> Flow[Order | None]:
    table, shuffle = (yield from setup.ask_game(Table(state.game))), False
    own = Choice(tr("House rules"), tr("choose each")), None
    choices = [(Choice(tr("Standard")), table), *setup.rules_choices(table), own]
    if chosen := (yield from select(tr("Which rules?"), choices)):
        table = chosen
    else:
        table, shuffle = yield from setup.ask_house_rules((yield from setup.ask_length(table)), own_code=False)
    return Order("rules", rules_of(table) | {"shuffle": shuffle})


def _ask_bot(state: RoomState) -> Flow[Order | None]:
    """A bot is asked for by its level, since the best bot depends on the rules."""
    levels = list(dict.fromkeys([*state.game.levels, *["Expert"] * bool(state.game.estimator)]))
    choices = [(state.game.worded(each), each) for each in levels]
    level = (yield from select(tr("How good?"), choices, levels.index("Normal"))) if levels[1:] else levels[0]
    return Order("bot", {"kind": level.lower()})


def _ask_clock() -> Flow[Order | None]:
    choices = [(tr("turn clock::None"), None), *((duration(seconds), seconds) for seconds in CLOCKS)]
    lead = [Text(tr("When a guest's time is up, a bot moves for them."))]
    return Order("clock", {"seconds": (yield from select(tr("How long for each move?"), choices, lead=lead))})


def _ask_whom(order: str, names: list[str], bots: dict[str, str]) -> Flow[Order | None]:
    whom, is_sure = WHOM[order]
    name = yield from select(tr(whom), [(each, each) for each in names])
    return Order(order, {"name": name}) if name in bots or (yield from confirm(tr(is_sure, name=name))) else None


def _pass_on(frontend: Frontend, told: str, link: str) -> Flow[Order | None]:
    copied = [Text(), Text(frontend.copy([link]), "faint")] if frontend.can_copy else []
    yield from read(tr("The link"), [Text(told), Text(), Text(link, "copy"), *copied])
    return None
