"""An arena's report for a person to read."""

from hadronize.arena.defaults import FORFEIT_LIMIT
from hadronize.arena.plan import Plan
from hadronize.arena.report import Elo, Report
from hadronize.core.names import printable
from hadronize.core.text import Text, bar, cell_len, heading
from hadronize.core.wording import by_count

BAR_WIDTH = 20
LABEL_WIDTH = 24
MOST_COLUMNS = 12  # In the head-to-head table. A larger field gets that table only with --html.


def labels(report: Report) -> list[str]:
    """The entrants' names, cut to fit, and numbered where two would then look the same."""
    names = [_cut_start(printable(entrant.name)) for entrant in report.entrants]
    return [f"{name} #{index}" if names.count(name) > 1 else name for index, name in enumerate(names, 1)]


def _cut_start(name: str) -> str:
    """The end of a path says the most, so a name that is too wide loses its start."""
    if cell_len(name) <= LABEL_WIDTH:
        return name
    return "…" + next(name[start:] for start in range(len(name)) if cell_len(name[start:]) < LABEL_WIDTH)


def _cell(words: str, width: int, style: str = "name") -> Text:
    return Text.assemble((words, style), " " * (width - cell_len(words)))


def _games(report: Report) -> str:
    return by_count(report.games, "1 game", "{count} games")


def run_facts(report: Report, plan: Plan) -> str:
    return ", ".join([_games(report), f"{report.seats} seats", f"seed {report.seed}", *plan.table.house_rules])


def report_lines(report: Report, plan: Plan) -> list[Text]:
    names = labels(report)
    width = max(3, *map(cell_len, names))
    ranked = report.ranking
    lines = [heading(f"{plan.table.game.title} arena: ") + printable(run_facts(report, plan)), Text()]
    if not report.games:
        return [*lines, Text("It stopped before the first deal was over.")]
    last = f"{'plain':>8}" if plan.luck_adjusted else f"{'wins':>8}"
    rate = "luck-adjusted win rate" if plan.luck_adjusted else "win rate"
    lines.append(Text(f"   {'bot':<{width}}  {rate:>{BAR_WIDTH + 7}}   95% interval {last}", "faint"))
    for place, index in enumerate(ranked, 1):
        entrant = report.entrants[index]
        judged = entrant.luck_adjusted or entrant
        low, high = judged.ci95
        line = Text.assemble((f"{place:<3}", "faint"), _cell(names[index], width), "  ")
        line += bar(judged.win_rate, BAR_WIDTH, "good" if index == report.best else "hue.1")
        line += Text.assemble((f"{judged.win_rate:7.1%}", "bold"), f"  {100 * low:5.1f} to {100 * high:<5.1f}")
        lines.append(line + (f"{entrant.win_rate:8.1%}" if plan.luck_adjusted else f"{round(entrant.wins, 1):8,}"))
    lines += _head_to_head(report, names, ranked, width)
    seats = ", ".join(f"{seat}: {wins / report.games:.1%}" for seat, wins in enumerate(report.wins_by_seat, 1))
    lines += [
        Text(),
        Text(f"Wins by seat: {seats}"),
        Text(f"Average length: {report.mean_turns:.1f} turns. Draws: {report.draws:,}."),
    ]
    if report.elo:
        lines.append(Text(f"Elo: {names[0]} is {elo_words(report.elo, names[1])}."))
    lines += _move_times(report, names, ranked, width)
    for name, entrant in zip(names, report.entrants, strict=True):
        if causes := [f"{count} {cause}" for cause, count in entrant.forfeits.items() if count]:
            lines.append(Text.assemble(("Forfeits", "bad"), f" by {name}: {', '.join(causes)}."))
    for out in report.put_out:
        why = "it does not load" if out.reason == "load" else f"{FORFEIT_LIMIT} forfeits"
        lines.append(Text.assemble(("Put out", "bad"), f": {printable(out.name)} ({why})."))
    return [*lines, Text(), *verdict(report, names)]


def elo_words(elo: Elo, rival: str) -> str:
    (low, high), (has_low, has_high) = elo.ci95, elo.bounded
    if has_low and has_high:
        return f"{elo.difference:+.0f} against {rival} ({low:+.0f} to {high:+.0f})"
    if has_low or has_high:
        return f"{f'at least {low:+.0f}' if has_low else f'at most {high:+.0f}'} against {rival}"
    return f"not yet known against {rival}"


def duration(seconds: float) -> str:
    return f"{1000 * seconds:,.3f} ms"


def _move_times(report: Report, names: list[str], ranked: list[int], width: int) -> list[Text]:
    rows = [
        Text.assemble("   ", _cell(names[index], width), f"{duration(times.mean):>13}{duration(times.slowest):>13}")
        for index in ranked
        if (times := report.entrants[index].move_times)
    ]
    head = Text(f"{'':<{width + 3}}{'mean':>13}{'slowest':>13}", "faint")
    return [Text(), heading("Time for a move"), head, *rows] if rows else []


def _head_to_head(report: Report, names: list[str], ranked: list[int], width: int) -> list[Text]:
    if not report.head_to_head or len(names) > MOST_COLUMNS:
        return []
    top = "".join(f"{f'vs {place}':>7}" for place in range(1, len(names) + 1))
    lines = [Text(), heading("Head to head"), Text(" " * (3 + width) + top, "faint")]
    for place, one in enumerate(ranked, 1):
        rates = "".join(
            f"{'-':>7}"
            if one == other or not report.games_with[one][other]
            else f"{report.head_to_head[one][other] / report.games_with[one][other]:7.1%}"
            for other in ranked
        )
        lines.append(Text.assemble((f"{place:<3}", "faint"), _cell(names[one], width), rates))
    return lines


def verdict(report: Report, names: list[str]) -> list[Text]:
    ranked = report.ranking
    first, second, games = names[ranked[0]], names[ranked[1]], _games(report)
    lines = []
    if sprt := report.sprt:
        found = {
            "elo1": f"{names[0]} passes: it is more than {sprt.elo0:g} Elo better",
            "elo0": f"{names[0]} fails: it is less than {sprt.elo1:g} Elo better",
        }.get(sprt.accepted or "", "no decision yet")
        terms = f"elo0 {sprt.elo0:g}, elo1 {sprt.elo1:g}, alpha {sprt.alpha:g}, beta {sprt.beta:g}; LLR {sprt.llr:.2f}"
        lines += [Text.assemble(("SPRT: ", "accent"), f"{found}."), Text(f"({terms})", "faint")]
    if report.stopped == "forfeits":
        lines.append(
            Text(
                f"Stopped after {FORFEIT_LIMIT} forfeits by one entrant. --keep-going or --skip-broken plays on.", "bad"
            )
        )
    elif report.stopped == "interrupted":
        lines.append(Text("Interrupted: these are the results so far.", "bad"))
    if report.best is None:
        return [*lines, Text(f"{first} and {second} are too close to call after {games}.", "accent")]
    return [*lines, Text(f"{first} is better than {second}{', the runner-up' if names[2:] else ''}.", "good")]


def failure_messages(report: Report) -> list[str]:
    """Why each entrant was put out, and the first forfeit of each entrant that stayed."""
    failures = [(f"{out.name} was put out. {out.message}", out.command) for out in report.put_out]
    for entrant in report.entrants:
        if first := entrant.first_failure:
            when = f"on turn {first.turn} of game {first.number} ({first.cause})"
            failures.append((f"The first forfeit by {entrant.name}: {when}.\n{first.message}".rstrip(), first.command))
    return [f"{story}\nTo reproduce it: {command}" if command else story for story, command in failures]
