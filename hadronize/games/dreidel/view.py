"""Dreidel in sentences."""

from collections.abc import Mapping, Sequence
from functools import partial

from hadronize.core.language import N_, plural, tr
from hadronize.core.match import ReadOnlyMatch, Turn
from hadronize.core.punctuation import stopped
from hadronize.core.text import Text, You, filled, fit, heading, say
from hadronize.core.wording import listed, sentences
from hadronize.games.dreidel.rules import FACES, STARTING_POT, Anted, DreidelState, Out, Paid, Spun, Took, apply
from hadronize.games.view import LEFT_TO_RIGHT, View

LETTERS = {"nun": "נ", "gimel": "ג", "hey": "ה", "shin": "ש"}
# Translators: the Hebrew letter on a face of the top.
NAMES = {"nun": N_("face::nun"), "gimel": N_("face::gimel"), "hey": N_("face::hey"), "shin": N_("face::shin")}
MEANINGS = {
    "nun": N_("nothing happens"),
    "gimel": N_("take the pot"),
    "hey": N_("take half the pot"),
    "shin": N_("pay one in"),
}
STYLES = {"nun": "hue.1", "gimel": "hue.4", "hey": "hue.2", "shin": "hue.0"}
SPINS = {
    "nun": N_("{player} spun {face}: no gain, no harm. Pot {pot}."),
    "gimel": N_("{player} spun {face} and took it all! Gelt {had} + {n} = {has}, pot {pot}."),
    "hey": N_("{player} spun {face} and took half! Gelt {had} + {n} = {has}, pot {pot}."),
    "shin": N_("{player} spun {face} and paid one. Gelt {had} - {n} = {has}, pot {pot}."),
}
SUMMARIES = {
    Took: N_("{player} spun {face} and [good]took {n}[/]"),
    Paid: N_("{player} spun {face} and [bad]paid {n}[/]"),
}
OUTS = {
    "shin": (N_("[name]You[/] had no gelt to pay: [bad]out[/]"), N_("{player} had no gelt to pay: [bad]out[/]")),
    "ante": (N_("[name]You[/] had no gelt to ante: [bad]out[/]"), N_("{player} had no gelt to ante: [bad]out[/]")),
}


def letter(face: str) -> Text:
    return Text.assemble((LEFT_TO_RIGHT + LETTERS[face] + LEFT_TO_RIGHT, STYLES[face]))


def face_name(face: str) -> Text:
    return Text(tr(NAMES[face]), STYLES[face])


class DreidelView(View[DreidelState]):
    @property
    def unit(self) -> tuple[str, str]:
        # Translators: the coins of dreidel, after a number.
        return plural(1, "gelt", "gelt"), plural(2, "gelt", "gelt")

    def intro(self) -> list[str]:
        return [
            tr("Spin: gimel takes the pot, hey takes half, nun takes nothing, shin pays one."),
            tr("After every spin, everyone antes: each puts one gelt in the pot."),
            tr("If you cannot pay, you are out. The last player in wins."),
        ]

    def manual(self) -> list[Text]:
        gelt, width = self.rules.settings["gelt"], max(face_name(face).cell_len for face in FACES)
        return [
            heading(tr("Dreidel")),
            say(
                "Everyone starts with {gelt} gelt, and the pot with {pot}. Take turns to spin:",
                gelt=gelt,
                pot=STARTING_POT,
            ),
            *(
                Text.assemble("  ", letter(face), f"  {fit(tr(NAMES[face]), width)}  {tr(MEANINGS[face])}")
                for face in FACES
            ),
            say("Half is rounded up. Then everyone who is still in antes one gelt."),
            say("Whoever cannot pay is out, and the last player in wins. If the last go out together, it is a draw."),
            Text(),
            heading(tr("Example")),
            say("The pot is 5 and you spin hey: you take 3, leaving 2. Three players ante, and it is 5 again."),
        ]

    def goal(self) -> str:
        return tr("last one in wins")

    def position(self, state: DreidelState) -> list[str]:
        gelt = state.gelt
        purses = (
            # Translators: that player is out of the game, or has that much gelt.
            tr("{player}: out." if seat in state.out else "{player}: {gelt}.", player=self.names[seat], gelt=gelt[seat])
            for seat in self.order
        )
        return [sentences(tr("Pot: {pot}.", pot=state.pot), *purses)]

    def question(self, state: DreidelState) -> str:
        return tr("your spin (type {key})", key="s")

    def spellings(self, state: DreidelState) -> Mapping[str, int]:
        return {"s": 0, "spin": 0, "1": 0, "0": 0}

    def still_in(self, state: DreidelState) -> Sequence[int]:
        return state.playing

    def ranks(self, state: DreidelState) -> Sequence[int]:
        return [1 if seat in state.out else -gelt for seat, gelt in enumerate(state.gelt)]

    def summary(self, before: DreidelState, turn: Turn) -> list[Text]:
        face = turn.events[0].face
        moved = next((event for event in turn.events if isinstance(event, Took | Paid)), None)
        told = SUMMARIES[type(moved)] if moved else N_("{player} spun {face}")
        anted = sum(len(event.seats) for event in turn.events if isinstance(event, Anted))
        spun = say(told, player=self.name(turn.seat), face=face_name(face), n=moved and moved.gelt)
        # Translators: {spun} is as in "Al spun hey and took 3". Then the players put {n} in all into the pot.
        return [say("{spun}[faint], ante {n}[/]", spun=spun, n=anted) if anted else spun, *self.why_out(turn)]

    def gist(self, match: ReadOnlyMatch, turn: Turn) -> Text:
        """A line of the log has no full stop, so one is added."""
        return stopped(super().gist(match, turn))

    def why_out(self, turn: Turn) -> list[Text]:
        """A line for each player who went out in that turn."""
        return [
            self.about(event.seat, *OUTS["shin" if index == 1 else "ante"])
            for index, event in enumerate(turn.events)
            if isinstance(event, Out)
        ]

    def ending(self, state: DreidelState) -> list[Text]:
        if not self.rules.over(state):
            return []
        if (winner := self.rules.winner(state)) is None:
            return [say("The last players had no gelt for the ante, so they went out together.")]
        told = (
            N_("Only you are still in: the rest could not pay."),
            N_("Only {player} is still in: the rest could not pay."),
        )
        spent = say("The winner's own last gelt had just gone into the pot.")
        return [self.about(winner, *told), *[spent] * (not state.gelt[winner])]

    def narrate(self, before: DreidelState, turn: Turn) -> list[Text]:
        face, state, lines = turn.events[0].face, before, []
        spin = partial(say, player=self.name(turn.seat), face=letter(face) + " " + face_name(face))
        for event in turn.events:
            earlier, state = state, apply(state, event)
            match event:
                case Spun():
                    lines.append(spin(SPINS[face] if face == "nun" else N_("{player} spun {face}."), pot=state.pot))
                case Took(seat, gelt) | Paid(seat, gelt):
                    lines[-1] = spin(SPINS[face], had=earlier.gelt[seat], n=gelt, has=state.gelt[seat], pot=state.pot)
                case Anted(seats) if seats:
                    lines.append(self._ante(seats, state))
                case Out(seat):
                    told = N_("{player} could not pay the ante, and [bad]went out[/]. Well spun!")
                    if event is turn.events[1]:
                        told = N_("{player} could not pay for the shin, and [bad]went out[/]. Well spun!")
                    lines.append(say(told, player=self.name(seat)))
        return lines

    def _ante(self, seats: Sequence[int], after: DreidelState) -> Text:
        sums = {"had": after.pot - len(seats), "n": len(seats), "pot": after.pot}
        if list(seats) == after.playing:
            return say("[faint]Ante time: everyone put in one. Pot {had} + {n} = {pot}.[/]", **sums)
        told = plural(
            len(seats),
            # Translators: by the number of players in {names}. Each put in one gelt.
            "[faint]Ante time: {names} put in one. Pot {had} + {n} = {pot}.[/]",
            "[faint]Ante time: {names} put in one. Pot {had} + {n} = {pot}.[/]",
        )
        first, *others = names = [self.named(seat) for seat in seats]
        who = first if isinstance(first, You) and not others else listed((name.plain for name in names), "and")
        return filled(told, sums | {"names": who})
