"""Hadronize in words: the position, the question, and what each choice would do."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from hadronize.core.advice import Advice
from hadronize.core.cards import FIRST_CARD
from hadronize.core.match import ReadOnlyMatch, Turn
from hadronize.core.names import fold
from hadronize.core.rules import Event
from hadronize.core.text import Text, say
from hadronize.games.cards import badge_text, faces, secret_cards
from hadronize.games.hadronize import answers, manual, narration, words
from hadronize.games.hadronize.events import Hadronized
from hadronize.games.hadronize.preview import Outcome, could_win, outcome
from hadronize.games.hadronize.state import FLAVORS, PER_QUARK, Flavor, State
from hadronize.games.view import Picture, Spot, View
from hadronize.mods.events import Badged

# "up to two" and "face up" are no flavor.
FLAVOR_WORD = re.compile(rf"\b({'|'.join(flavor.word for flavor in FLAVORS)})\b(?! to (?!which))(?<!face up)")


class HadronizeView(View[State]):
    def intro(self) -> list[str]:
        return manual.intro(self.rules.settings["target"])

    def manual(self) -> list[Text]:
        return manual.rules(self.rules.settings, by_pairs="scoring" in self.variants())

    def variants(self) -> Mapping[str, str]:
        theirs = {key for info in self.rules.mod_infos for key in info.settings}  # A mod may have those names.
        standard = {
            key for key, setting in self.table.game.settings.items() if self.rules.settings[key] == setting.default
        }
        return {key: line for key, line in manual.VARIANTS.items() if key not in theirs | standard}

    def goal(self) -> str:
        return f"first to {self.rules.settings['target']}"

    def spots(self, state: State) -> Mapping[int, Spot]:
        return answers.spots(self.rules, state)

    def pieces(self, label: str) -> tuple[int, ...]:
        return answers.pieces(label)

    def piece(self, column: int) -> Text:
        return words.colored(FLAVORS[column])

    def outcome(self, state: State, answer: int) -> Text:
        return answers.outcome(self, state, answer)

    def narrate(self, before: State, turn: Turn) -> list[Text]:
        return narration.narrate(before, turn, self)

    def summary(self, before: State, turn: Turn) -> list[Text]:
        return narration.summarize(before, turn, self)

    def marked(self, text: str) -> Text:
        parts = FLAVOR_WORD.split(text)
        return Text.assemble(
            *(words.colored(Flavor[part.upper()]) if index % 2 else part for index, part in enumerate(parts))
        )

    def foretell(self, state: State, event: Event) -> Text:
        return narration.foretell(state, event, self)

    def greeting(self, opening: State) -> list[Text]:
        return narration.mod_lines(opening, opening.extras.said, self)

    def position(self, state: State) -> list[str]:
        over, known = self.rules.over(state), faces(self)
        lines = []
        for seat in self.order:
            badges = (each for each in state.extras.badges if each.seat == seat)
            lists = {
                "Cards": [known[card].name for card in state.cards("hand", seat)],
                **{
                    zone.capitalize(): [known[card].name for card in cards]
                    for zone, cards in secret_cards(self, state, seat).items()
                },
                "In play": state.extras.in_play(seat),
                "Badges": [self._badge(badge) for badge in badges],
            }
            held_words = words.holding(self.rules, state, seat)
            line = f"{self.key(seat)}. {self.names[seat]}: score {state.scores[seat]}; holds {held_words}."
            line += "".join(f" {title}: {', '.join(items)}." for title, items in lists.items() if items)
            lines.append(line + (" Can win next." if not over and seat in could_win(self.rules, state) else ""))
        if over or (state.question and not state.question.card):
            return lines
        if len(state.beam) == 1:
            return [*lines, f"The new quark is {words.either(state.superposition).plain}."]
        quarks = zip(words.QUARK_LETTERS, state.beam, strict=False)
        return [*lines, *(f"Quark {letter} is {words.either(flavors).plain}." for letter, flavors in quarks)]

    def _badge(self, badge: Badged) -> str:
        return badge_text(self, badge) + ("" if badge.flavor is None else f" on {badge.flavor.word}")

    def options(self, state: State) -> list[str]:
        lines = []
        for move in self.in_order(state):
            quark, seat = divmod(move, PER_QUARK)
            aheads = ((flavor, outcome(self.rules, state, move, flavor)) for flavor in state.beam[quark])
            told = (f"{flavor.word}, {self._outcome_words(ahead, state.active)}" for flavor, ahead in aheads)
            said = self.about(
                seat, "If you observe: {outcomes}.", "If {player} observes: {outcomes}.", outcomes="; ".join(told)
            )
            typed = f"{words.QUARK_LETTERS[quark]}{self.key(seat)}. " if state.beam[1:] else ""
            lines.append(f"  {typed}{said.plain}")
        return lines

    def question(self, state: State) -> str:
        if state.beam[1:]:
            return "which quark, and who observes it? (such as b1, b me, or b and a name)"
        return f"who observes it? (1-{len(self.names)}, a name or me)"

    def spellings(self, state: State) -> Mapping[str, int]:
        seats = {"me": state.active, **self._by_name, **{str(self.key(seat)): seat for seat in self.order}}
        return {**self._with_quarks(state, seats, ""), **self._with_quarks(state, seats, " "), **seats}

    def in_order(self, state: State) -> Sequence[int]:
        return [PER_QUARK * quark + seat for quark in range(len(state.beam)) for seat in self.order]

    def abbreviable(self, state: State) -> Mapping[str, int]:
        """A quark's letter alone is then the start of several, and so is never taken for the start of a name."""
        return self._by_name | self._with_quarks(state, self._by_name, " ")

    @property
    def _by_name(self) -> dict[str, int]:
        return {fold(player.name): seat for seat, player in enumerate(self.table.players)}

    def _with_quarks(self, state: State, seats: Mapping[str, int], joint: str) -> dict[str, int]:
        letters = enumerate(words.QUARK_LETTERS[: len(state.beam)] if state.beam[1:] else "")
        return {
            f"{letter}{joint}{word}": PER_QUARK * quark + seat
            for quark, letter in letters
            for word, seat in seats.items()
            if joint or word.isdigit()
        }

    def aftermath(self, before: State, turn: Turn[State]) -> Picture:
        from hadronize.games.hadronize.drawing.animation import animate

        *_, last = (
            step.beat
            for step in animate(self.rules, before, turn, by_person=True)
            if step.beat.kind in ("drop", "steal", "bank")
        )
        return Picture(turn.state, beat=last._replace(kind="rest", done=turn.events), progress=1)

    def move_name(self, state: State, move: int) -> str:
        quark, seat = divmod(move, PER_QUARK)
        return f"{words.QUARK_LETTERS[quark]} {self.names[seat]}" if state.beam[1:] else self.names[seat]

    def gist(self, match: ReadOnlyMatch, turn: Turn) -> Text:
        return narration.gist(match.before(turn.turn), turn, self)

    def feats(self, match: ReadOnlyMatch, seat: int) -> tuple[list[str], dict[str, int]]:
        events = (event for turn in match.timeline for event in turn.events)
        own = [event for event in events if isinstance(event, Hadronized) and event.seat == seat and event.count > 1]
        own.sort(key=lambda hadron: -hadron.count)
        gains = (after.scores[seat] - before.scores[seat] for before, after in pairwise(match.states))
        bests = {"quarks in one hadron": own[0].count, "points in one turn": max(gains)} if own else {}
        return list(dict.fromkeys(words.collected(hadron.flavor, hadron.count) for hadron in own)), bests

    def _outcome_words(self, ahead: Outcome | None, mover: int) -> str:
        """A label is shorter, but it calls another player by a number."""
        if ahead and any(seat != mover and verb != "keep" for seat, verb, _ in ahead.deeds):
            return words.outcome_sentence(ahead, mover, self).plain
        return words.labels(ahead, mover, self.key)[0].plain

    def picked(self, state: State, move: int) -> Text:
        if state.question or move >= FIRST_CARD:
            return super().picked(state, move)
        quark, seat = divmod(move, PER_QUARK)
        who = self.whom(seat) if seat != state.active else self.about(seat, "yourself", "themselves")
        return say("{who} for {quark}", who=who, quark=words.slashed(state.beam[quark])) if state.beam[1:] else who

    def prospect(self, state: State, advice: Advice, move: int) -> Text:
        from hadronize.games.hadronize.reasons import prospect

        return prospect(self, state, (move, *advice.lines.get(move, ()))) or super().prospect(state, advice, move)

    def why(self, state: State, advice: Advice, better: int, worse: int) -> Text:
        from hadronize.games.hadronize.reasons import why

        return why(self, state, advice, better, worse)

    def hint(self, state: State, advice: Advice) -> list[Text]:
        if not advice.outcomes:
            return super().hint(state, advice)
        seat, best, choices, outcomes = state.active, advice.best, advice.chances, advice.outcomes
        lines = [
            self.about(
                seat,
                "Your estimated chance to win, by who observes:",
                "{player}'s estimated chance to win, by who observes:",
            )
        ]
        for observer in self.order:
            line = Text.assemble(f"{self.key(observer)} ", self.name(observer, self.name_width))
            line += f"{choices[observer][seat]:7.1%}{' best' if observer == best else '     '}"
            for flavor, chances in sorted(zip(state.superposition, outcomes[observer], strict=True)):
                line += Text.assemble("  ", words.colored(flavor), f" {chances[seat]:4.0%}")
            lines.append(line)
        return lines
