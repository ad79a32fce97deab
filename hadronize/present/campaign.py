"""A run of the campaign, for its player: the map, the tiles that it offers, and how it ended."""

from hadronize.campaign.entries import Rival, content
from hadronize.campaign.offers import TableOffer, stage_at
from hadronize.campaign.progress import families_of
from hadronize.campaign.run import IMPROVED, STAGES, Run
from hadronize.core.cards import COLORS
from hadronize.core.text import Text, heading, say
from hadronize.core.wording import by_count, listed
from hadronize.present.scenes import Stop, Tile

INTRO = (
    "Win eight tables, with three lives. Each win brings an upgrade.",
    "A hadron scores for each pair of its quarks: 4 make 6, and 6 make 15.",
)


def status(run: Run) -> Text:
    told = "Tier {tier} · [bad]{hearts}[/] · score [gold]{score}[/] [faint]· seed {seed}[/]"
    return say(told, tier=run.tier, hearts=run.hearts, score=run.score, seed=run.seed)


def describe(run: Run) -> str:
    lives = by_count(run.lives, "1 life", "{count} lives")
    return f"tier {run.tier}, table {run.wins + 1} of {STAGES}, {lives}"


def route(run: Run) -> tuple[Stop, ...]:
    stops, results = [], iter(run.results)
    for number in range(STAGES):
        losses = 0
        while (result := next(results, None)) and not result.won:
            losses += 1
        stage = stage_at(number, run.tier)
        state = "won" if result else "here" if number == run.wins else "ahead"
        stops.append(Stop(str(stage.target), state, stage.is_boss, losses))
    return tuple(stops)


def _role(name: str) -> str:
    return f"hue.{COLORS.index(content().cards[name].color)}"


def _chip(name: str) -> Text:
    return Text(name, _role(name))


def _words(name: str) -> Text:
    return Text(content().cards[name].face.text)


def build_line(run: Run) -> Text:
    return Text.assemble(("You have: ", "faint"), Text(", ").join(map(_chip, run.build))) if run.build else Text()


def piece_line(name: str) -> Text:
    return Text.assemble("  ", _chip(name), ": ", _words(name))


def build_text(run: Run) -> list[Text]:
    known = content()
    upgrades = [name for name in run.build if known.piece(name).family]
    brought = dict.fromkeys(filter(None, (known.piece(name).brings for name in run.build)))
    cards = [name for name in run.build if name not in upgrades]
    return [
        heading("Upgrades, which are always in play"),
        *(list(map(piece_line, [*upgrades, *brought])) or [Text("  None yet.", "faint")]),
        Text(),
        heading("Cards, each to be played once at every table"),
        *(list(map(piece_line, cards)) or [Text("  None yet.", "faint")]),
    ]


def _tile(title: str, look_of: str, lines: list[Text], foot: str) -> Tile:
    card = content().cards[look_of]
    return Tile(title, tuple(lines), COLORS.index(card.color), card.symbol, card.picture, foot)


def reward_tile(run: Run, name: str) -> Tile:
    piece, plain, lines = content().piece(name), name.removesuffix(IMPROVED), [_words(name)]
    if name != plain and plain in run.build:
        lines += [Text(), Text(f"Now: {_words(plain).plain}", "faint")]
        return _tile(name, name, lines, "a better variant")
    if piece.brings:
        lines += [Text(), Text(_words(piece.brings).plain, "faint")]
    if not piece.family:
        return _tile(
            name, name, [*lines, *[Text(), Text("Once at each table.", "faint")] * (not piece.brings)], "a card"
        )
    held = families_of(run)[piece.family.name]
    return _tile(name, name, lines, piece.family.name + f", {held} held" * bool(held))


def _habit(rival: Rival) -> str:
    """Its style without the epithet, where several must fit."""
    return rival.style.rpartition(": ")[2].removeprefix("it ")


def table_tile(run: Run, offer: TableOffer) -> Tile:
    lines, alone = [], len(offer.rivals) == 1
    for rival in offer.rivals:
        name = Text(rival.name, _role(rival.key))
        lines.append(Text(rival.style) if alone else say("{name}: {style}", name=name, style=_habit(rival)))
    if run.tier >= 3:
        lines.append(
            Text("Upgrades: " if not alone else "Upgrade: ")
            + Text(", ").join(_chip(each.upgrade) for each in offer.rivals)
        )
    if offer.rule:
        told = "[accent]Its rule:[/] {text}" if offer.is_boss else "[accent]Every seat has {name}:[/] {text}"
        lines.append(say(told, name=offer.rule, text=_words(offer.rule)))
        lines += [Text("You would have it twice.", "faint")] * bool({offer.rule, offer.rule + IMPROVED} & {*run.build})
    reward = (
        "[gold]Reward:[/] an improved {family} upgrade." if offer.is_rich else "[gold]Reward:[/] a {family} upgrade."
    )
    reward = "[gold]Reward:[/] you win the run." if run.wins == STAGES - 1 else reward
    lines.append(say(reward, family=Text(offer.family.name, f"hue.{COLORS.index(offer.family.color)}")))
    first = offer.rivals[0]
    if alone:
        lines.append(Text(f"“{first.lines.greeting}”", "faint"))
    foot = "a boss" if offer.is_boss else "a duel" if alone else f"{len(offer.rivals) + 1} seats"
    return _tile(listed((rival.name for rival in offer.rivals), "and"), first.key, lines, foot)


def table_question(run: Run) -> str:
    stage = stage_at(run.wins, run.tier)
    facts = [f"Choose a table, to {stage.target}."]
    facts += [f"You start with {stage.head_start}."] * bool(stage.head_start)
    facts += [f"Rivals score {stage.power} a turn, unless robbed."] * bool(stage.power)
    return " ".join(facts)


def rival_tile(rival: Rival, *, is_beaten: bool) -> Tile:
    lines = [Text(rival.style), Text(), Text(f"“{rival.lines.greeting}”", "faint")]
    return _tile(rival.name, rival.key, lines, "beaten" if is_beaten else "not yet beaten")


def last_words(run: Run) -> Text:
    """What the first rival made of the last table."""
    result = run.results[-1]
    rival = content().rivals[result.rivals[0]]
    words = rival.lines.lost if result.won else rival.lines.won
    return say("{rival}: [faint]“{words}”[/]", rival=Text(rival.name, _role(rival.key)), words=words)


def result_line(run: Run) -> Text:
    result = run.results[-1]
    rivals = listed((content().rivals[name].name for name in result.rivals), "and")
    if result.won:
        return say("[good]Beat {rivals}[/] with {points} points.", rivals=rivals, points=result.points)
    lives = by_count(run.lives, "1 life is left.", "{count} lives are left.") if run.lives else "No life is left."
    return say("[bad]Lost to {rivals}.[/] {lives}", rivals=rivals, lives=lives)


def verdict(run: Run) -> str:
    if run.is_won:
        return f"You won the run, with a score of {run.score}!"
    return f"The run ends at table {run.wins + 1} of {STAGES}, with a score of {run.score}."


def share(run: Run) -> list[str]:
    """Each mark is a table. A boss that was beaten has a shape of its own."""
    marks, wins = "", 0
    for result in run.results:
        marks += "❌" if not result.won else "🔶" if stage_at(wins, run.tier).is_boss else "🟩"
        wins += result.won
    outcome = "Won" if run.is_won else f"Reached table {run.wins + 1} of {STAGES}"
    return [
        f"Hadronize campaign, tier {run.tier}, seed {run.seed}",
        f"{outcome}, score {run.score}, best turn {run.best_turn}",
        marks,
    ]
