"""Rules for reading a record without running its mods. Each line is believed, if its events are possible."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from hadronize.core.cards import FIRST_CARD, CardInfo, ModInfo, Question
from hadronize.core.chance import Chance
from hadronize.core.decoding import field
from hadronize.core.errors import BadInput, ModError
from hadronize.core.language import N_, tr
from hadronize.core.names import has_control, printable
from hadronize.core.numbers import AMOUNTS, number_in
from hadronize.core.rules import Event, Json, RecordFollower, S, Said
from hadronize.mods.declaration import (
    MAX_BADGES,
    check_badge,
    check_card_name,
    check_look,
    check_name,
    check_secret,
    check_text,
    memory_json,
)
from hadronize.mods.events import (
    ACTIONS,
    DISCARD,
    HAND,
    NOTES,
    Answered,
    Badged,
    Ended,
    Modded,
    Moved,
    Picked,
    Place,
    Played,
    Revealed,
)
from hadronize.mods.extras import MAX_CARDS, Extras, TurnProgress
from hadronize.mods.mod_set import ModSet, card_moves, catalog_of, extras_of
from hadronize.mods.rules import ModdedRules
from hadronize.mods.secrets import Secrets
from hadronize.mods.turn import MAX_EVENTS

NOT_RUN = N_("This game has a mod from a file, which is not run here, so no move can be worked out.")


@contextmanager
def _refusing(what: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise BadInput(f"{tr(what)} ({error})") from None


class UnloadedRules(ModdedRules[S], RecordFollower[S]):
    def __init__(self, mod_set: ModSet[S], start: Json, mod_infos: Sequence[ModInfo]) -> None:
        """`mod_set` is empty. The record's `start` line says what the mods declared."""
        super().__init__(mod_set)
        self._start, self.mod_infos, self.asks = start, mod_infos, bool(mod_infos)
        self.record_version = max(self.record_version, max(2, start["version"]) if self.asks else 1)
        self._card_moves = card_moves(self.mod_infos)
        if self.asks and start["version"] > 3:
            # Translators: this and the like say why a record is damaged. "It" is a line of the record.
            with _refusing(N_("its secret zones cannot be")):
                self.has_secrets, self.secret_zones = True, check_secret(start["secret"])

    def start(self, seats: int, chance: Chance) -> S:
        if not self.asks:
            return self.rules.start(seats, chance)
        self._spend_draws(self._start, chance)
        with _refusing(N_("its state cannot be")):
            described = self._start["state"]
            state = self.rules.position(self.effects.read_state(described))
            if self.mod_set.seats(state) != seats or self.settings_in(state).items() - self.settings.items():
                raise ValueError(tr("it is not the start of this game"))
            catalog = catalog_of(self.mod_infos, is_extended=self._has_turn_starts)
            if self.has_secrets:
                catalog = catalog._replace(secrets=Secrets.of(self.secret_zones, self.mod_infos), viewer=self.viewer)
            state = self.effects.attach(state, Extras(self._read_zones(described["zones"], seats), catalog=catalog))
            events: list[Event] = [Ended(**described["ended"])] if "ended" in described else []
            for event in events + [Badged(**badge) for badge in described.get("badges", ())]:
                state = self.mod_set.apply(state, self.mod_set.check(state, event))
            state = self._with_decision(state, described, self._opening(described))
            said = tuple(map(_read_said, described.get("said", ())))
            return self.effects.attach(state, extras_of(state)._replace(said=said))

    @property
    def _has_turn_starts(self) -> bool:
        """Whether a turn can have a start, with events and questions of its own."""
        return self.asks and self.record_version > 2

    def _opening(self, described: Json) -> TurnProgress | None:
        return TurnProgress(None, (), 0) if self._has_turn_starts and described["question"] else None

    def play(self, state: S, move: int, chance: Chance) -> tuple[S, tuple[Event, ...]]:
        if (line := self._line) is None:
            raise ModError(NOT_RUN)  # In English, as a guest's session looks for it in a bot's traceback.
        events, earlier = [], extras_of(state).progress
        with _refusing(N_("one of its events cannot happen")):
            if (
                self.asks
                and line["events"][:1]
                and not self._is_made_by(self._read(state, line["events"][0]), state, move)
            ):
                raise ValueError(tr("it is not what that move does"))
            for described in line["events"]:
                events.append(event := self._read(state, described))
                state = self.mod_set.apply(
                    state, event if isinstance(event, NOTES) else self.mod_set.check(state, event)
                )
        closings = [index for index, event in enumerate(events) if isinstance(event, self.effects.closing)]
        event_count = len(events) + (earlier.events if earlier else 0)
        ends = closings == [len(events) - 1] or (self._has_turn_starts and len(closings) == 1)
        if not ends and (
            closings or not self.asks or not events or event_count > (6 if self._has_turn_starts else 2) * MAX_EVENTS
        ):
            raise BadInput(tr("its events do not make one whole turn"))
        self._spend_draws(line, chance)
        if self.asks:
            with _refusing(N_("its state cannot be")):
                progress = self._opening(line["state"]) if closings else TurnProgress(None, (), event_count)
                state = self._with_decision(state, line["state"], progress)
        with _refusing(N_("what its mods said cannot be")):
            for said in line.get("said", ())[: 3 * MAX_EVENTS]:
                events.insert(number_in(said["at"], range(len(events) + 1), "a place among events"), _read_said(said))
        return state, tuple(events)

    def _is_made_by(self, event: Event, state: S, move: int) -> bool:
        if question := self.question(state):
            made: Event = Answered(question.seat, question.text, question.options[move])
        else:
            made = (
                Picked(move) if move < FIRST_CARD else Played(state.active, list(self._card_moves)[move - FIRST_CARD])
            )
        return type(event) is type(made) and event == made

    def _read(self, state: S, described: Json) -> Event:
        def seat() -> int:
            return number_in(described["seat"], range(self.mod_set.seats(state)), "a seat")

        match described["event"] if self.asks or described["event"] == "modded" else "":
            case "modded":
                note = Modded(printable(described["mod"]), described["action"], described["subject"])
                if note.action not in ACTIONS or not note.subject.isalpha() or "\n" in note.mod:
                    raise ValueError(tr("no mod does that"))
                return note
            case "picked" if described["move"] in self.rules.moves(state):
                return Picked(int(described["move"]))
            case "answered" | "revealed" as name:
                note_kind = Answered if name == "answered" else Revealed
                return note_kind(seat(), *(check_text(described[key], f"its {key}") for key in ("question", "answer")))
            case "played":
                return Played(seat(), UnloadedRules._card(self, described["card"]))
            case "moved":
                return self.mod_set.check(
                    state, Moved(self._card(described["card"]), described["from"], described["to"])
                )
            case "badged":
                return self.mod_set.check(state, Badged(*(described[key] for key in Badged._fields)))
            case "ended":
                return self.mod_set.check(state, Ended(described["winner"]))
        event = self.effects.check(state, self.effects.read(described))
        if not self.asks and not isinstance(event, self.effects.own_events):
            raise ValueError(tr("it needs version 2"))
        return event

    def _card(self, name: str) -> str:
        if name not in self._card_moves:
            raise ValueError(tr("no mod has that card"))
        return name

    def _read_zones(self, described: Json, seats: int) -> tuple[tuple[Place, tuple[str, ...]], ...]:
        zones: dict[Place, tuple[str, ...]] = {}
        for zone, cards in described.items():
            check_name(zone, "a zone")
            if cards and isinstance(cards[0], list):
                zones |= {
                    (zone, seat): tuple(map(self._card, each)) for seat, each in zip(range(seats), cards, strict=True)
                }
            else:
                zones[zone] = tuple(map(self._card, cards))
        if self._card_moves and not zones.keys() >= {DISCARD, (HAND, 0)}:
            raise ValueError(tr("cards need hands and a discard pile"))
        return tuple(zones.items())

    def _with_decision(self, state: S, described: Json, progress: TurnProgress | None) -> S:
        """The state with what only the mods could work out: their memory, and what may be done next."""
        extras, asked = extras_of(state), described["question"]
        memory = tuple((_mod_name(mod), memory_json(each)) for mod, each in described["memory"].items())
        playable = tuple((name, self._card_moves[name]) for name in described["playable"])
        if any(name not in extras.hands[state.active] for name, _ in playable) or (asked and not progress):
            raise ValueError(tr("that cannot be played or asked now"))
        question = None if asked is None else self._read_question(state, asked)
        return self.effects.attach(state, extras._replace(memory=memory).deciding(playable, question, progress))

    def _read_question(self, state: S, asked: Json) -> Question:
        options = tuple(check_text(label, "an option") for label in field(asked, "options", list))
        number_in(len(options), range(1 if self.has_secrets else 2, FIRST_CARD + 1), "a count of options")
        return Question(
            number_in(asked["seat"], range(self.mod_set.seats(state)), "a seat"),
            check_text(asked["text"], "a question"),
            options,
            number_in(asked["default"], range(len(options)), "an option"),
            None if asked["card"] is None else self._card(asked["card"]),
            None if asked["event"] is None else self._read(state, asked["event"]),
        )


def read_sheets(start: Json) -> list[ModInfo]:
    """The mods' descriptions in a start line. There are none unless one of the mods has a declaration."""
    if start["version"] == 1 or (start["version"] > 2 and "sheets" not in start):
        return []
    with _refusing(N_("its sheets are not those of mods")):
        return list(map(_read_info, field(start, "sheets", list)))


def _read_info(described: Any) -> ModInfo:
    faces = tuple(map(_read_card, field(described, "cards", list)[:MAX_CARDS]))
    settings = tuple(check_name(key, "a setting") for key in field(described, "settings", list))
    badges = tuple(check_badge(each["name"], each["units"]) for each in described.get("badges", ())[:MAX_BADGES])
    return ModInfo(_mod_name(described["mod"]), check_text(described["about"], "its text"), settings, faces, badges)


def _read_card(card: Json) -> CardInfo:
    color, symbol, picture, back = (card.get(key, "") for key in ("color", "symbol", "picture", "back"))
    check_look(color, symbol, picture)
    return CardInfo(
        check_card_name(card["name"]),
        check_text(card["text"], "a card's text"),
        number_in(card["copies"], AMOUNTS, "a count of cards"),
        card["answers"] is True,
        card.get("lasting") is True,
        color,
        symbol,
        picture,
        "" if back == "" else check_name(back, "a card's back"),
    )


def _read_said(described: Json) -> Said:
    return Said(printable(_mod_name(described["mod"])), check_text(described["text"], "what a mod says"))


def _mod_name(name: str) -> str:
    if not name or has_control(name):
        raise ValueError(tr("no mod has that name"))
    return name
