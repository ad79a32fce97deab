"""Hadronize in words: the position, the question, and what each choice would do."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from hadronize.core.advice import Advice
from hadronize.core.cards import FIRST_CARD
from hadronize.core.language import ENGLISH, N_, language, tr
from hadronize.core.match import ReadOnlyMatch, Turn
from hadronize.core.names import fold
from hadronize.core.rules import Event
from hadronize.core.text import Text, You, cell_len, say
from hadronize.core.wording import comma, commas, semicolon, sentences
from hadronize.games.cards import badge_text, faces, secret_cards
from hadronize.games.hadronize import answers, manual, narration, words
from hadronize.games.hadronize.events import Hadronized
from hadronize.games.hadronize.preview import Outcome, could_win, outcome
from hadronize.games.hadronize.rules import WORDS
from hadronize.games.hadronize.state import FLAVORS, PER_QUARK, Flavor, State
from hadronize.games.view import Picture, Spot, View
from hadronize.mods.events import Badged

FLAVOR_WORD = re.compile(
    r"(?<![Ff]ace )(?<!\w-)(?<![Rr]ounded )"  # Not "face down", "spin-up" or "rounded up".
    rf"\b({'|'.join(WORDS)})\b"
    rf"(?!(?<=up) to (?!which|{'|'.join(WORDS)}))"  # Not "up to two".
    r"(?!(?:(?<=top)|(?<=bottom)) (?:card|of the))"  # Not "the top card" or "the bottom of the deck".
)
PILE = re.compile(rf"\b(?:([1-9]\d?) )?({'|'.join(WORDS)})\b")
ME = "me"  # What is typed for one's own seat.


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
        return {key: tr(line) for key, line in manual.VARIANTS.items() if key not in theirs | standard}

    def goal(self) -> str:
        # Translators: the goal, in a header. The first player to reach this score wins.
        return tr("first to {target}", target=self.rules.settings["target"])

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

    def worded(self, text: str) -> Text:
        """Also translates a hadron of the collection, or a label such as "up, 2 top", from its parts."""
        if language() == ENGLISH or not PILE.search(text):
            return super().worded(text)
        if any(map(str.isalpha, PILE.sub("", text))):
            return Text(name) if (name := words.collected_name(text)) != text else super().worded(text)
        parts, at = list[Text](), 0
        for found in PILE.finditer(text):
            flavor, between = Flavor[found[2].upper()], text[at : found.start()].replace(", ", comma())
            parts += [
                super().worded(between),
                words.quarks(int(found[1]), flavor) if found[1] else words.colored(flavor),
            ]
            at = found.end()
        return Text.assemble(*parts, super().worded(text[at:]))

    def marked(self, text: str, english: str = "") -> Text:
        """Color the flavors. A translation's words have other senses, so only flavors in the English are sought."""
        flavors = {word: Flavor[word.upper()] for word in FLAVOR_WORD.findall(english or text)}
        if english:
            flavors = {words.flavor_name(flavor): flavor for flavor in flavors.values()}
        if not flavors:
            return Text(text)
        parts = (_any_word(flavors) if english else FLAVOR_WORD).split(text)
        return Text.assemble(
            *((part, f"hue.{flavors[part]:d}") if index % 2 else part for index, part in enumerate(parts))
        )

    def foretell(self, state: State, event: Event) -> Text:
        return narration.foretell(state, event, self)

    def greeting(self, opening: State) -> list[Text]:
        return narration.mod_lines(opening, opening.extras.said, self)

    def position(self, state: State) -> list[str]:
        over = self.rules.over(state)
        lines = []
        for seat in self.order:
            name = self.name(seat)
            places = {"score": state.scores[seat], "quarks": words.holding(self.rules, state, seat)}
            # Translators: {quarks} is such as "2 up, 1 top", or "nothing".
            line = tr(
                "{player}: score {score}; holds {quarks}.",
                player=name if isinstance(name, You) else self.names[seat],
                **places,
            )
            threat = tr("Can win next.") if not over and seat in could_win(self.rules, state) else ""
            lines.append(f"{self.key(seat)}. {sentences(line, *self._belongings(state, seat), threat)}")
        if over or (state.question and not state.question.card):
            return lines
        if len(state.beam) == 1:
            return [*lines, tr("The new quark is {flavors}.", flavors=words.either(state.superposition))]
        quarks = zip(words.QUARK_LETTERS, state.beam, strict=False)
        told = (
            tr("Quark {letter} is {flavors}.", letter=letter, flavors=words.either(each)) for letter, each in quarks
        )
        return [*lines, *told]

    def _belongings(self, state: State, seat: int) -> Iterator[str]:
        known = faces(self)

        def names(cards: Sequence[str]) -> str:
            return commas(self.term(known[card].name) for card in cards)

        if hand := state.cards("hand", seat):
            yield tr("Cards: {cards}.", cards=names(hand))
        for zone, cards in secret_cards(self, state, seat).items():
            if cards:
                # Translators: a mod's own place for a player's cards, such as "goal".
                yield say("{zone}: {cards}.", zone=self.term(zone), cards=names(cards)).capitalized().plain
        if lasting := state.extras.in_play(seat):
            yield tr("In play: {cards}.", cards=names(lasting))
        if badges := [self._badge(each) for each in state.extras.badges if each.seat == seat]:
            yield tr("Badges: {badges}.", badges=commas(badges))

    def _badge(self, badge: Badged) -> str:
        text = badge_text(self, badge)
        # Translators: such as "trapped: 2 turns on top", for a mark on the pile of that flavor.
        return (
            text if badge.flavor is None else tr("{badge} on {flavor}", badge=text, flavor=words.colored(badge.flavor))
        )

    def options(self, state: State) -> list[str]:
        lines = []
        for move in self.in_order(state):
            quark, seat = divmod(move, PER_QUARK)
            aheads = ((flavor, outcome(self.rules, state, move, flavor)) for flavor in state.beam[quark])
            told = (
                # Translators: what would happen, if the quark turned out to have that flavor.
                tr(
                    "{flavor}, {outcome}",
                    flavor=words.flavor_name(each),
                    outcome=self._outcome_words(ahead, state.active),
                )
                for each, ahead in aheads
            )
            said = self.about(
                seat,
                "If you observe: {outcomes}.",
                "If {player} observes: {outcomes}.",
                outcomes=semicolon().join(told),
            )
            typed = f"{words.QUARK_LETTERS[quark]}{self.key(seat)}. " if state.beam[1:] else ""
            lines.append(f"  {typed}{said.plain}")
        return lines

    def question(self, state: State) -> str:
        if state.beam[1:]:
            # Translators: a prompt. b1, b and {me} are typed as they are. {me} picks the player's own seat.
            return tr("which quark, and who observes it? (such as b1, b {me}, or b and a name)", me=ME)
        # Translators: a prompt. {me} is the English word that is typed to pick one's own seat.
        return tr("who observes it? (1-{last}, a name or {me})", last=len(self.names), me=ME)

    def spellings(self, state: State) -> Mapping[str, int]:
        seats = {ME: state.active, **self._by_name, **{str(self.key(seat)): seat for seat in self.order}}
        return {**self._with_quarks(state, seats, ""), **self._with_quarks(state, seats, " "), **seats}

    def in_order(self, state: State) -> Sequence[int]:
        return [PER_QUARK * quark + seat for quark in range(len(state.beam)) for seat in self.order]

    def abbreviable(self, state: State) -> Mapping[str, int]:
        """Names, also after a quark's letter. A letter alone is then ambiguous, and never taken for a name."""
        return self._by_name | self._with_quarks(state, self._by_name, " ")

    @property
    def _by_name(self) -> dict[str, int]:
        players = enumerate(self.table.players)
        return {fold(name): seat for seat, player in players for name in (player.shown_name, player.name)}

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
        # Translators: a personal best, after its number.
        bests = {N_("quarks in one hadron"): own[0].count, N_("points in one turn"): max(gains)} if own else {}
        return list(dict.fromkeys(words.collected(hadron.flavor, hadron.count) for hadron in own)), bests

    def _outcome_words(self, ahead: Outcome | None, mover: int) -> str:
        """The outcome as a short label, or as a sentence if the label would call a player by a number."""
        if ahead and any(seat != mover and verb != "keep" for seat, verb, _ in ahead.deeds):
            return words.outcome_sentence(ahead, mover, self).plain
        return words.labels(ahead, mover, self.key)[0].plain

    def picked(self, state: State, move: int) -> Text:
        if state.question or move >= FIRST_CARD:
            return super().picked(state, move)
        quark, seat = divmod(move, PER_QUARK)
        # Translators: whom the mover picked to observe the quark.
        who = self.whom(seat) if seat != state.active else self.about(seat, "yourself", "themselves")
        # Translators: who was picked, and for which quark, such as "Bo for up/down/top".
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
        mark = tr("best move::best")
        for observer in self.order:
            line = Text.assemble(f"{self.key(observer)} ", self.name(observer, self.name_width))
            line += f"{choices[observer][seat]:7.1%} {mark if observer == best else ' ' * cell_len(mark)}"
            for flavor, chances in sorted(zip(state.superposition, outcomes[observer], strict=True)):
                line += Text.assemble("  ", words.colored(flavor), f" {chances[seat]:4.0%}")
            lines.append(line)
        return lines


def _any_word(known: Iterable[str]) -> re.Pattern[str]:
    """A pattern for any of the words. A script without capitals, such as Japanese, may not have spaces either."""
    longest_first = sorted(known, key=len, reverse=True)
    forms = (re.escape(word) if word.lower() == word.upper() else rf"\b{re.escape(word)}\b" for word in longest_first)
    return re.compile(f"({'|'.join(forms)})")
