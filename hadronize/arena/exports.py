"""An arena's report as a spreadsheet, and as a web page."""

import csv
import io
import os
import re
import stat
from html import escape
from itertools import islice
from pathlib import Path

from hadronize.arena.plan import Plan
from hadronize.arena.report import Report, Standing
from hadronize.arena.text import duration, failure_messages, run_facts, verdict
from hadronize.core.errors import CAUSES, BadInput
from hadronize.core.names import printable
from hadronize.store.home import write_whole
from hadronize.store.text import TextFile

HTML_START = '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<meta name="generator" content="hadronize">\n'
STYLE = """
:root { color-scheme: light dark; --faint: #7a8090; --line: #8884; --bar: #3b8fe0; --best: #2a9d5c; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0; } h2 { margin-top: 2.5rem; } .faint, th { color: var(--faint); font-weight: 400; }
.verdict { font-size: 1.3rem; font-weight: 600; } .scroll { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: .35rem .6rem; border-bottom: 1px solid var(--line); text-align: right; }
.name { text-align: left; font-weight: 600; color: inherit; } .ranking { width: 100%; }
.plot { width: 40%; min-width: 9rem; }
.plot div { position: relative; height: 1rem; } .plot span { position: absolute; background: var(--bar); }
.best .plot span { background: var(--best); }
.range { top: .3rem; height: .4rem; border-radius: .2rem; opacity: .5; }
.rate { width: 1rem; height: 1rem; margin-left: -.5rem; border-radius: 50%; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; border-left: 3px solid #d55; padding: .2rem 1rem; }
"""


def check_paths(**paths: Path | None) -> None:
    """Refuse a bad path before any game is played. A report may replace an earlier report, and nothing else."""
    given = {flag: path for flag, path in paths.items() if path}
    if len({path.resolve() for path in given.values()}) < len(given):
        raise BadInput("--csv, --html and --record each need a file of their own.")
    for flag, start in (("csv", "place,name,"), ("html", HTML_START.replace("\n", ""))):
        if not (path := given.get(flag)):
            continue
        try:
            _try_writing(path)
            found = "".join(line.text for line in islice(TextFile(path).lines(), 4)) if path.is_file() else ""
        except OSError as error:
            raise BadInput(f"Cannot write {path}: {error.strerror}. Name a file in a writable folder.") from None
        if found and not found.replace('"place","name",', "place,name,").startswith(start):
            raise BadInput(f"{path} already exists, and is not an arena's report. Name a new file.")


def _try_writing(path: Path) -> None:
    """Permissions do not tell: Windows refuses a file that a spreadsheet has open."""
    if not path.exists():
        path.resolve().touch(exist_ok=False)
        path.resolve().unlink()
    elif path.is_file() or path.is_dir():  # Opening a pipe would wait for its reader.
        path.open("r+b").close()


def write(report: Report, plan: Plan, *, csv: Path | None, html: Path | None) -> list[str]:
    """Write the files, and return a message for each that failed. An earlier report in such a file stays whole."""
    faults = []
    for path, text in ((csv, csv and as_csv(report)), (html, html and as_html(report, plan))):
        try:
            if path and text:
                _replace(path, text.encode())
        except OSError as error:
            faults.append(f"Cannot write {path}: {error.strerror}.")
    return faults


def _replace(path: Path, content: bytes) -> None:
    if not path.exists():
        write_whole(path.resolve(), content)
    elif path.is_file() and os.access(path.resolve().parent, os.W_OK):
        write_whole(path.resolve(), content, stat.S_IMODE(path.stat().st_mode))
    else:  # A pipe, or a file that nothing can be put beside.
        path.write_bytes(content)


def _as_text(cell: str) -> str:
    """A spreadsheet takes a cell that begins like a formula for one, unless a quote comes first.

    Where it splits on semicolons, it ignores the quotation marks around ours, and each semicolon begins a cell.
    """
    return re.sub(r"""(^|;)(?=[\s"]*[-=+@＝＋－＠])""", r"\1'", printable(" ".join(cell.splitlines())))


def as_csv(report: Report) -> str:
    out = io.StringIO()
    out.write("\ufeff")  # Or Excel would not read it as UTF-8.
    adjusted = ["adjusted_win_rate", "adjusted_low", "adjusted_high"] if report.entrants[0].luck_adjusted else []
    columns = ["place", "name", "kind", "games", "wins", "win_rate", "low", "high", *adjusted, *CAUSES]
    columns += ["put_out", "failure", "stopped"]
    out.write(",".join(columns) + "\r\n")
    rows = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    for place, entrant in enumerate((report.entrants[index] for index in report.ranking), 1):
        rates = [figure for rate in (entrant, entrant.luck_adjusted) if rate for figure in (rate.win_rate, *rate.ci95)]
        figures = [entrant.games, entrant.wins, *(round(figure, 6) for figure in rates), *entrant.forfeits.values()]
        failure = entrant.first_failure.message if entrant.first_failure else ""
        last = ["", _as_text(failure), report.stopped or ""]
        rows.writerow([place, _as_text(entrant.name), _as_text(entrant.kind), *figures, *last])
    for gone in report.put_out:
        last = [gone.reason, _as_text(gone.message), report.stopped or ""]
        rows.writerow(["", _as_text(gone.name), _as_text(gone.kind), *[""] * (len(columns) - 6), *last])
    return out.getvalue()


def _html(text: object) -> str:
    return escape(printable(str(text)))


def as_html(report: Report, plan: Plan) -> str:
    title = f"{plan.table.game.title} arena"
    found = verdict(report, [entrant.name for entrant in report.entrants])
    stories = "".join(f"<pre>{_html(story)}</pre>\n" for story in failure_messages(report))
    return f"""{HTML_START}<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{_html(title)}</title>
<style>{STYLE}</style>
<h1>{_html(title)}</h1>
<p class="faint">{_html(run_facts(report, plan))}</p>
<p class="verdict">{"<br>".join(_html(line.plain) for line in found)}</p>
<h2>Ranking</h2>
{_ranking(report)}
<h2>Head to head</h2>
<p class="faint">Of the games that one of the two won, with both at the table, the share that the row won.</p>
{_head_to_head(report)}
<h2>Failures</h2>
{stories or "<p>None.</p>"}
</html>
"""


def _ranking(report: Report) -> str:
    timed = any(entrant.move_times for entrant in report.entrants)
    rate = "Luck-adjusted win rate" if report.entrants[0].luck_adjusted else "Win rate"
    heads = ["", rate, "95% interval", "Games", "Forfeits", *(["Mean move", "Slowest"] if timed else [])]
    rows = [f'<tr><th>#<th class="name">Bot{"".join(f"<th>{head}" for head in heads)}']
    top = max((entrant.luck_adjusted or entrant).ci95[1] for entrant in report.entrants) or 1
    for place, index in enumerate(report.ranking, 1):
        entrant = report.entrants[index]
        best = ' class="best"' if index == report.best else ""
        rows.append(
            f'<tr{best}><td class="faint">{place}<td class="name">{_html(entrant.name)}{_figures(entrant, top, timed)}'
        )
    return '<div class="scroll"><table class="ranking">\n' + "\n".join(rows) + "\n</table></div>"


def _figures(entrant: Standing, top: float, timed: bool) -> str:
    rate, times = entrant.luck_adjusted or entrant, entrant.move_times
    low, high = rate.ci95
    plot = (
        f'<div><span class="range" style="left:{low / top:.1%};width:{(high - low) / top:.1%}"></span>'
        f'<span class="rate" style="left:{rate.win_rate / top:.1%}"></span></div>'
    )
    cells = [
        f"<b>{rate.win_rate:.1%}</b>",
        f"{low:.1%} to {high:.1%}",
        f"{entrant.games:,}",
        str(sum(entrant.forfeits.values())),
    ]
    if timed:
        cells += [duration(times.mean), duration(times.slowest)] if times else ["", ""]
    return f'<td class="plot">{plot}' + "".join(f"<td>{cell}" for cell in cells)


def _head_to_head(report: Report) -> str:
    ranking, wins = report.ranking, report.wins_with
    rows = ["<tr><th>" + "".join(f"<th>{place}" for place in range(1, len(ranking) + 1))]
    for place, one in enumerate(ranking, 1):
        row = f'<tr><th class="name"><span class="faint">{place}</span> {_html(report.entrants[one].name)}'
        for other in ranking:
            if decided := wins[one][other] + wins[other][one]:
                share = wins[one][other] / decided
                wash = f"rgba({'59,143,224' if share > 0.5 else '230,120,40'},{abs(share - 0.5) * 1.2:.2f})"
                row += f'<td style="background:{wash}" title="{wins[one][other]:g} of {decided:g}">{share:.0%}'
            else:
                row += '<td class="faint">·'
        rows.append(row)
    return '<div class="scroll"><table>\n' + "\n".join(rows) + "\n</table></div>"
