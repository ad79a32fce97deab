"""A balance run's report, for a mod's designer."""

from hadronize.arena.balance import TOO_STRONG, BalanceReport, CardReport, Figure
from hadronize.core.table import Table
from hadronize.core.text import Text, heading, say
from hadronize.core.wording import by_count, listed
from hadronize.present.scenes import Block, Grid

REACH = 10  # The cells on each side of a chart's zero.
ADVICE = {
    "too strong": "[bad]Too strong:[/] {cards}. One more copy surely adds over {limit:.0%} to the chance to win.",
    "never played": "[bad]Never played:[/] {cards}. The bot held such a card, and never found it worth playing.",
    "never dealt": "[bad]Never dealt:[/] {cards}. Nobody came to hold such a card, unless it was given one.",
}


def _percent(figure: Figure | None, sign: str = "") -> Text:
    if not figure:
        return Text("too few games", "faint")
    value, low, high = (f"{round(100 * each):{sign}}" for each in figure)
    return Text.assemble(f"{value + '%':>4} ", (f"({low} to {high})", "faint"))


def _chart(figure: Figure | None, scale: float) -> Text:
    """The interval as a line, with a mark at the figure, on an axis through zero."""
    if not figure:
        return Text()
    mark, low, high = (round(REACH * each / scale) for each in figure)
    role = "good" if figure.low > 0 else "bad" if figure.high < 0 else "faint"
    cells = (
        ("●" if at == mark else "┼" if not at else "─", role) if low <= at <= high else ("│" if not at else " ", "line")
        for at in range(-REACH, REACH + 1)
    )
    return Text.assemble(*cells)


def _grid(*rows: tuple[str | Text, ...]) -> Grid:
    title, *rest = rows
    return Grid((tuple(Text(str(cell), "faint") for cell in title), *(tuple(map(Text.assemble, row)) for row in rest)))


def _cards(report: BalanceReport, scale: float) -> list[Block]:
    def name(card: CardReport) -> Text:
        return Text(card.name, "bad" if card.verdicts else "gold")

    cards = sorted(report.cards, key=lambda card: -card.adds.value if card.adds else 1)
    uses = ((name(card), _percent(card.held), _percent(card.played), f"{card.plays:.2f}") for card in cards)
    adds = ((name(card), _percent(card.adds, "+"), _chart(card.adds, scale)) for card in cards)
    named = {verdict: [card.name for card in cards if verdict in card.verdicts] for verdict in ADVICE}
    limit = TOO_STRONG * 2 / report.seats
    verdicts = [say(ADVICE[each], cards=listed(names, "and"), limit=limit) for each, names in named.items() if names]
    open_cases = (card for card in cards if not card.verdicts)
    if unsure := [card.name for card in open_cases if not card.adds or card.adds.low <= limit < card.adds.high]:
        told = "More games would tell whether these add over {limit:.0%}: {cards}."
        verdicts.append(say(told, limit=limit, cards=listed(unsure, "and")))
    return [
        heading("How the cards are used"),
        _grid(("Card", "Held in a game", "Played when held", "Plays a game"), *uses),
        Text(),
        heading("What holding one more adds to the chance to win"),
        _grid(("Card", "Adds", _axis(scale)), *adds),
        Text(),
        *(verdicts or [Text("Every card is played, and none is too strong.", "good")]),
        Text(),
    ]


def _axis(scale: float) -> str:
    return f"{-scale:<+{REACH}.0%}0{scale:>+{REACH}.0%}"


def balance_text(report: BalanceReport, table: Table, bot: str) -> list[Block]:
    figures = [figure for figure in (*(card.adds for card in report.cards), *report.seat_leads) if figure]
    scale = max([0.1, *(abs(end) for figure in figures for end in figure)])
    rules = ", ".join([table.game.title, *table.rule_labels])
    games, fair = by_count(report.games, "1 game", "{count} games"), 1 / report.seats
    blocks: list[Block] = [
        Text(),
        heading(f"Balance of {rules}"),
        Text(f"{games} of {report.seats} seats, by {bot}, seed {table.seed}. Brackets hold 95% intervals.", "faint"),
        Text(),
        *(_cards(report, scale) if report.cards else []),
        heading(f"Each seat's lead over the fair share of {fair:.0%}"),
    ]
    leads = ((str(seat), _percent(lead, "+"), _chart(lead, scale)) for seat, lead in enumerate(report.seat_leads, 1))
    blocks += [_grid(("Seat", "Lead", _axis(scale)), *leads), Text(), heading("Length, and how much choices matter")]
    if turns := report.turns:
        told = "A game has {mean:.1f} turns [faint]({low:.1f} to {high:.1f})[/], from {shortest} to {longest}."
        ends = {"shortest": report.shortest, "longest": report.longest}
        blocks.append(say(told, mean=turns.value, low=turns.low, high=turns.high, **ends))
    rows = [("It is a draw", report.draws), ("A seat that decides at random wins", report.random_wins)]
    rows += [("One that only plays its cards at random wins", report.random_cards_wins)] * bool(report.cards)
    blocks += [Text.assemble(f"{words:<46}", _percent(figure)) for words, figure in rows]
    return [
        *blocks,
        Text(f"The further a random seat falls below {fair:.0%}, the more choices matter.", "faint"),
        Text(),
    ]
