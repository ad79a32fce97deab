"""The campaign's rivals. Each is a bot that tries its picks on the model, within the bounds of its style."""

from collections.abc import Callable
from itertools import chain, cycle
from random import Random
from types import SimpleNamespace
from typing import NamedTuple, cast

from hadronize import Appeared, Context, Flavor, Hadronized, ModContext, Removed, Scored, State, Tunneled
from hadronize.bundled_mods.campaign.effects import grow, i_steal, is_mine, is_my_turn, largest, score
from hadronize.bundled_mods.campaign.upgrades import lasting, toll
from hadronize.campaign.entries import POWER, Remarks, Rival
from hadronize.core.language import N_
from hadronize.core.numbers import add_up

WINNING = 60  # What a win counts for, in points.


class Pick(NamedTuple):
    state: State
    context: Context[State]
    quark: tuple[Flavor, ...]
    observer: int

    @property
    def is_own(self) -> bool:
        return self.observer == self.state.active

    @property
    def match(self) -> int:
        """The size of the observer's largest pile that the quark could match."""
        return max(self.state.chambers[self.observer][flavor] for flavor in self.quark)


def style(
    allows: Callable[[Pick], object] = lambda pick: True, *, piles: float = 0.5, harm: float = 1
) -> Callable[[State, Context[State]], int]:
    """A bot that takes the best pick that it `allows`, or the best of all if it allows none.

    A point counts for 1, and a pile of its own for the share `piles` of its worth. `harm` weighs its rivals' loss.
    """

    def lead(after: State, me: int, context: Context[State]) -> float:
        if context.model.over(after):
            return WINNING * (context.model.winner(after) == me) + after.target
        others = [_standing(after, seat, 0.5) for seat in range(len(after.scores)) if seat != me]
        return _standing(after, me, piles) - harm * sum(others) / len(others)

    def choose(state: State, context: Context[State]) -> int:
        seats, me = range(len(state.scores)), state.active
        picks = {
            10 * at + seat: Pick(state, context, quark, seat) for at, quark in enumerate(state.beam) for seat in seats
        }
        return max(
            [move for move, pick in picks.items() if allows(pick)] or picks,
            key=lambda move: add_up(
                lead(context.model.step(state, move, _collapse(each)), me, context) for each in range(3)
            ),
        )

    return choose


def _standing(state: State, seat: int, piles: float) -> float:
    need = state.target - state.scores[seat]
    return state.scores[seat] + piles * sum([min(state.worth(held + 1), need) for held in state.chambers[seat] if held])


def _collapse(flavor: int) -> Random:
    """Chance that collapses a quark to that one of its three flavors. The draws after that are for the next quark."""
    return cast(Random, SimpleNamespace(random=chain([(flavor + 0.5) / 3], cycle((0.1, 0.4, 0.6, 0.9))).__next__))


def is_at_the_leader(pick: Pick) -> bool:
    rivals = [score for seat, score in enumerate(pick.state.scores) if seat != pick.state.active]
    return pick.is_own or pick.state.scores[pick.observer] == max(rivals)


def follows_suit(pick: Pick) -> bool:
    last = pick.context.timeline[-1:]
    return not last or pick.is_own == (last[0].move % 10 == last[0].seat)


def oscillates(pick: Pick) -> bool:
    return pick.is_own == bool(sum(turn.seat == pick.state.active for turn in pick.context.timeline) % 2)


def note_steal(event: Tunneled, state: State, context: ModContext) -> None:
    """A table's `after` hook. A steal stalls its victim's power for one turn."""
    if any(name.startswith(POWER) for name in state.cards("in-play", event.from_)):
        context.memory[f"stalled {event.from_}"] = True


def score_power(event: Appeared, state: State, context: ModContext, points: int) -> Scored | None:
    if context.memory.pop(f"stalled {context.seat}", False):
        context.say(N_("stalled."))  # Translators: after a card's name. A rival's power scores nothing this turn.
        return None
    return Scored(context.seat, points)


def evaporate(event: Appeared, state: State, context: ModContext, least: int) -> list[Removed]:
    piles = ((seat, largest(chamber), max(chamber)) for seat, chamber in enumerate(state.chambers))
    return [Removed(seat, flavor, 1) for seat, flavor, count in piles if seat != context.seat and count >= least]


# fmt: off
POWERED = lasting(N_("power"), "↯ 00-64-36-99",  # Translators: a rival's card. It is what runs a machine.
                  N_("Each turn it scores {points}, unless it was stolen from."),  # Translators: "it" is a rival.
                  score_power, is_my_turn, {"points": (1, 1)}, after=Appeared)

RIVALS = [
    # Translators: each rival here has a name, the same as its card's name, and a line on how it plays.
    Rival(N_("Neutrino"), N_("neutrino"), N_("Barely interacts: it tries to steal only for a pile of 3+."),
          style(lambda pick: pick.is_own or pick.match >= 3), "blue", "ν", "05:35 35o65 65:95",
          # Translators: each rival speaks in turn at the start, on its big hadron, on yours, on winning, and on losing.
          Remarks(N_("“Don't mind me. Nobody does.”"), N_("“Did that hit something?”"), N_("“I felt that one.”"),
                  N_("“Just passing through.”"), N_("“Detected at last.”")), "dividend",
          habit=N_("tries to steal only for a pile of 3+.")),  # Translators: after a rival's name and a colon.
    Rival(N_("Proton"), N_("proton"), N_("Hoards: it will not risk scoring a pile of under 5."),
          style(lambda pick: not (pick.is_own and 0 < pick.match < 5), piles=0.7), "red", "p", "15o85 34-64-57-34",
          Remarks(N_("“I can wait. I have always waited.”"), N_("“Worth the wait.”"), N_("“Hasty.”"),
                  N_("“Stability wins.”"), N_("“So I do decay.”")), "remnant",
          habit=N_("will not risk scoring a pile of under 5.")),
    Rival(N_("Axion"), N_("axion"), N_("A thief: it steals whenever a rival's pile of 2+ may match."),
          style(lambda pick: not pick.is_own and pick.match >= 2), "violet", "a", "05:45 45~90 45~99",
          Remarks(N_("“Nice quarks. Whose are they?”"), N_("“All borrowed.”"), N_("“I had plans for those.”"),
                  N_("“You never saw me.”"), N_("“Ruled out, then.”")), "toll",
          habit=N_("steals whenever a rival's pile of 2+ may match.")),
    Rival(N_("Positron"), N_("positron"), N_("Spiteful: your loss counts for three times its own gain."),
          style(harm=3), "pink", "e", "00-45-09 45~95",
          Remarks(N_("“We should not meet.”"), N_("“Annihilating.”"), N_("“Ow. Mutual, I hope.”"),
                  N_("“Nothing left but light.”"), N_("“Matter wins again.”")), "siphon",
          habit=N_("your loss counts for three times its own gain.")),
    Rival(N_("Kaon"), N_("kaon"), N_("Oscillates: it picks a rival, then itself, turn about."),
          style(oscillates), "green", "K", "05-25 25-22-72-78-28-25 75-95",
          Remarks(N_("“Yes. No. Yes.”"), N_("“That was my good side.”"), N_("“That breaks a symmetry.”"),
                  N_("“Strange, isn't it?”"), N_("“Short-lived after all.”")), "mirror",
          habit=N_("picks a rival, then itself, turn about.")),
    Rival(N_("Charmonium"), N_("charmonium"), N_("Vain: it takes a quark with charm whenever there is one."),
          style(lambda pick: Flavor.CHARM in pick.quark), "yellow", "c", "05o45 55o95 45@55",
          Remarks(N_("“Charmed, I'm sure.”"), N_("“Hold your applause.”"), N_("“How vulgar.”"),
                  N_("“Naturally.”"), N_("“Charm is not everything.”")), "entangle",
          habit=N_("takes a quark with charm whenever there is one.")),
    Rival(N_("Phonon"), N_("phonon"), N_("An echo: it steals if the last player tried to, or else scores."),
          style(follows_suit), "green", "~", "02~92 07~97",
          Remarks(N_("“After you. After you.”"), N_("“Resonance!”"), N_("“Too loud, too loud.”"),
                  N_("“Good game. Good game.”"), N_("“Fading… fading…”")), "decoy",
          habit=N_("steals if the last player tried to, or else scores.")),
    Rival(N_("Lambda"), N_("lambda"), N_("Impatient: it counts points, and gives piles little weight."),
          style(piles=0.15, harm=0.5), "yellow", "Λ", "09-50-99 25:75",
          Remarks(N_("“Quickly, I have a nanosecond.”"), N_("“Next!”"), N_("“You sat on that?”"),
                  N_("“Done already.”"), N_("“Out of time.”")), "spark",
          habit=N_("counts points, and gives piles little weight.")),

    Rival(N_("Cyclotron"), N_("cyclotron"), N_("Weighs every pick, and favors its own piles."),
          style(piles=0.6), "blue", "@", "05o95 25o75 45o55",
          Remarks(N_("“Round and round we go.”"), N_("“Full energy!”"), N_("“Who moved my magnets?”"),
                  N_("“And round again.”"), N_("“Spinning down.”")), "vault",
          lasting(N_("spin-up"), "↑ 05o95 25o75",
                  N_("Each turn, its largest pile grows by {quarks}, up to {most}."),
                  grow, lambda event, state, seat, most: state.active == seat and 0 < max(state.chambers[seat]) < most,
                  {"quarks": (1, 1), "most": (3, 4)}, after=Appeared)),
    Rival(N_("Tokamak"), N_("tokamak"), N_("Weighs every pick, and steals only from the leader."),
          style(is_at_the_leader), "red", "Θ", "05o45 55o95 20-70 29-79",
          Remarks(N_("“Mind the heat.”"), N_("“Ignition!”"), N_("“Containment breach!”"),
                  N_("“Burning nicely.”"), N_("“Thirty more years.”")), "lodestone",
          lasting(N_("boil-off"), "↓ 09-99 28~20 58~50 88~80",
                  N_("Each turn, your largest pile loses 1, if it has {least}+."),
                  evaporate, is_my_turn, {"least": (5, 4)}, after=Appeared)),
    Rival(N_("Linac"), N_("linac"), N_("Weighs every pick, and races: it cares little for your piles."),
          style(harm=0.4), "yellow", "→", "05-95 22-28 42-48 72-78",
          Remarks(N_("“One way. No turns.”"), N_("“Straight through!”"), N_("“You can go around?”"),
                  N_("“End of the line.”"), N_("“Beam lost.”")), "cascade",
          lasting(N_("booster"), "Ξ 00-90-09-99-00",
                  N_("Its hadrons score {points} more."),
                  score, is_mine, {"points": (4, 7)}, after=Hadronized)),
    Rival(N_("Calorimeter"), N_("calorimeter"), N_("Weighs every pick, and your loss counts double."),
          style(harm=2), "violet", "▤", "05-35 30-39 50-59 70-79 90-99",
          Remarks(N_("“Everything stops here.”"), N_("“Absorbed.”"), N_("“Off my scale!”"),
                  N_("“All accounted for.”"), N_("“Missing energy…”")), "static",
          lasting(N_("absorber"), "¤ 05~45 40-90-99-49-40",
                  N_("Its steals score {points} for each quark that they take."),
                  toll, i_steal, {"points": (1, 2)}, after=Tunneled)),
]
# fmt: on
BY_KEY = {rival.key: rival for rival in RIVALS}
