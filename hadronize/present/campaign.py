"""A run of the campaign, for its player: the map, the tiles that it offers, and how it ended."""

from collections.abc import Iterable

from hadronize.campaign.entries import Rival, content
from hadronize.campaign.offers import TableOffer, rewards_on_offer, stage_at
from hadronize.campaign.progress import families_of
from hadronize.campaign.run import IMPROVED, STAGES, Run
from hadronize.core.cards import COLORS
from hadronize.core.language import N_, plural, tr
from hadronize.core.punctuation import in_a_row, titled
from hadronize.core.retelling import retold
from hadronize.core.text import Text, filled, heading, say
from hadronize.core.wording import by_count, comma, commas, listed, sentences
from hadronize.present.scenes import Stop, Tile

INTRO = (
    N_("Win eight tables, with three lives. Each win brings an upgrade."),
    N_("A hadron scores for each pair of its quarks: 4 make 6, and 6 make 15."),
)
NONE_YET = N_("list::None yet.")  # Translators: under a heading, of upgrades, of cards or of personal bests.


def status(run: Run) -> Text:
    told = N_("Tier {tier} · [bad]{hearts}[/] · score [gold]{score}[/] [faint]· seed {seed}[/]")
    return say(told, tier=run.tier, hearts=run.hearts, score=run.score, seed=run.seed)


def describe_run(run: Run) -> str:
    lives = by_count(run.lives, "1 life", "{count} lives")
    told = N_("tier {tier}, table {number} of {total}, {lives}")  # Translators: {lives} is such as "2 lives".
    return tr(told, tier=run.tier, number=run.wins + 1, total=STAGES, lives=lives)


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


def piece_name(name: str) -> str:
    plain = name.removesuffix(IMPROVED)
    return tr(plain) + name[len(plain) :]


def _chip(name: str) -> Text:
    return Text(piece_name(name), _role(name))


def _chips(names: Iterable[str]) -> Text:
    return Text(comma()).join(map(_chip, names))


def _named(rival: Rival) -> Text:
    return Text(tr(rival.name), _role(rival.key))


def _words(name: str) -> Text:
    return Text(retold(content().cards[name].face.text))


def build_line(run: Run) -> Text:
    return say("[faint]You have: [/]{pieces}", pieces=_chips(run.build)) if run.build else Text()


def piece_line(name: str) -> Text:
    return Text("  ") + titled(_chip(name), _words(name))


def none_yet() -> Text:
    return Text(f"  {tr(NONE_YET)}", "faint")


def build_text(run: Run) -> list[Text]:
    known = content()
    upgrades = [name for name in run.build if known.piece(name).family]
    brought = dict.fromkeys(filter(None, (known.piece(name).brings for name in run.build)))
    cards = [name for name in run.build if name not in upgrades]
    return [
        heading(tr("Upgrades, which are always in play")),
        *(list(map(piece_line, [*upgrades, *brought])) or [none_yet()]),
        Text(),
        heading(tr("Cards, each to be played once at every table")),
        *(list(map(piece_line, cards)) or [none_yet()]),
    ]


def _tile(title: str, look_of: str, lines: list[Text], foot: str) -> Tile:
    card = content().cards[look_of]
    return Tile(title, tuple(lines), COLORS.index(card.color), card.symbol, card.picture, foot)


def reward_tile(run: Run, name: str) -> Tile:
    piece, plain, lines = content().piece(name), name.removesuffix(IMPROVED), [_words(name)]
    title = piece_name(name)
    if name != plain and plain in run.build:
        # Translators: the text of the card that you hold now, under that of its better variant.
        lines += [Text(), say("[faint]Now: {text}[/]", text=_words(plain))]
        return _tile(title, name, lines, tr("a better variant"))
    if piece.brings:
        lines += [Text(), Text(_words(piece.brings).plain, "faint")]
    if not piece.family:
        return _tile(
            title,
            name,
            [*lines, *[Text(), Text(tr("Once at each table."), "faint")] * (not piece.brings)],
            tr("a card"),
        )
    family, held = tr(piece.family.name), families_of(run)[piece.family.name]
    # Translators: a family of upgrades, and how many of it you hold. At most 20 cells.
    foot = by_count(held, "{family}, {count} held", "{family}, {count} held", family=family)
    return _tile(title, name, lines, foot if held else family)


def table_tile(run: Run, offer: TableOffer) -> Tile:
    lines, alone = [], len(offer.rivals) == 1
    for rival in offer.rivals:
        lines.append(say(rival.style) if alone else titled(_named(rival), tr(rival.habit)))
    if run.tier >= 3:
        pieces = _chips(each.upgrade for each in offer.rivals)
        lines.append(say("Upgrade: {pieces}" if alone else "Upgrades: {pieces}", pieces=pieces))
    if offer.rule:
        told = N_("[accent]Its rule:[/] {text}" if offer.is_boss else "[accent]Every seat has {upgrade}:[/] {text}")
        lines.append(say(told, upgrade=piece_name(offer.rule), text=_words(offer.rule)))
        lines += [Text(tr("You would have it twice."), "faint")] * bool(
            {offer.rule, offer.rule + IMPROVED} & {*run.build}
        )
    reward = N_(
        "[gold]Reward:[/] an improved {family} upgrade." if offer.is_rich else "[gold]Reward:[/] a {family} upgrade."
    )
    reward = N_("[gold]Reward:[/] you win the run.") if run.wins == STAGES - 1 else reward
    lines.append(say(reward, family=Text(tr(offer.family.name), f"hue.{COLORS.index(offer.family.color)}")))
    first = offer.rivals[0]
    if alone:
        lines.append(Text(tr(first.lines.greeting), "faint"))
    seats = by_count(len(offer.rivals) + 1, "1 seat", "{count} seats")
    foot = tr("a boss") if offer.is_boss else tr("a duel") if alone else seats
    return _tile(listed((tr(rival.name) for rival in offer.rivals), "and"), first.key, lines, foot)


def table_question(run: Run) -> str:
    stage = stage_at(run.wins, run.tier)
    # Translators: {target} is the score that wins it.
    facts = [tr("Choose a table, to {target}.", target=stage.target)]
    facts += [tr("You start with {points}.", points=stage.head_start)] * bool(stage.head_start)
    facts += [tr("Rivals score {points} a turn, unless robbed.", points=stage.power)] * bool(stage.power)
    return sentences(*facts)


def rival_tile(rival: Rival, *, is_beaten: bool) -> Tile:
    lines = [say(rival.style), Text(), Text(tr(rival.lines.greeting), "faint")]
    return _tile(tr(rival.name), rival.key, lines, tr("rival::beaten" if is_beaten else "rival::not yet beaten"))


def aftermath(run: Run) -> Text:
    """The last table's result, and its first rival's comment on it."""
    result, told = run.results[-1], _result_line(run)
    rival = content().rivals[result.rivals[0]]
    words = rival.lines.lost if result.won else rival.lines.won
    return in_a_row(told, titled(_named(rival), Text(tr(words), "faint")))


def step_line(run: Run, later: Run) -> Text:
    """One pick or one table of a bot's run, in words."""
    if run.is_picking:
        offer = commas(map(piece_name, rewards_on_offer(run)))
        # Translators: a bot has taken one reward, of the three in {offer}.
        return say("Took {piece}, from {offer}.", piece=piece_name(later.picks[-1]), offer=offer)
    return say("Table {number}: {result}", number=run.wins + 1, result=_result_line(later))


def _result_line(run: Run) -> Text:
    result = run.results[-1]
    rivals = listed((tr(content().rivals[name].name) for name in result.rivals), "and")
    if result.won:
        told = plural(
            result.points,
            # Translators: you have beaten them, and these are the points that you scored.
            "[good]Beat {rivals}[/] with {points} points.",
            "[good]Beat {rivals}[/] with {points} points.",
        )
        return filled(told, {"rivals": rivals, "points": result.points})
    lives = by_count(run.lives, "1 life is left.", "{count} lives are left.") if run.lives else tr("No life is left.")
    # Translators: you lost. {lives} is a sentence that says how many are left.
    return say("[bad]Lost to {rivals}.[/] {lives}", rivals=rivals, lives=lives)


def verdict(run: Run) -> str:
    if run.is_won:
        return tr("You won the run, with a score of {score}!", score=run.score)
    told = N_("The run ends at table {number} of {total}, with a score of {score}.")
    return tr(told, number=run.wins + 1, total=STAGES, score=run.score)


def share(run: Run) -> list[str]:
    """The lines to share. Each mark is a table, and a beaten boss has a mark of its own."""
    marks, wins = "", 0
    for result in run.results:
        marks += "❌" if not result.won else "🔶" if stage_at(wins, run.tier).is_boss else "🟩"
        wins += result.won
    outcome = (
        N_("Won, score {score}, best turn {points}")  # Translators: {points} were scored in the run's best turn.
        if run.is_won
        else N_("Reached table {number} of {total}, score {score}, best turn {points}")
    )
    return [
        tr("Hadronize campaign, tier {tier}, seed {seed}", tier=run.tier, seed=run.seed),
        tr(outcome, number=run.wins + 1, total=STAGES, score=run.score, points=run.best_turn),
        marks,
    ]
