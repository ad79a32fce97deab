"""The daily games, by month."""

from datetime import date, timedelta

from hadronize.core.language import N_, tr
from hadronize.core.text import Text, heading, say
from hadronize.present.scenes import Block, Grid
from hadronize.store.daily import daily_save
from hadronize.store.reader import RecordFile

DAYS = (
    # Translators: the days head the columns of a calendar, in 2 or 3 cells.
    N_("weekday::Mo"),
    N_("weekday::Tu"),
    N_("weekday::We"),
    N_("weekday::Th"),
    N_("weekday::Fr"),
    N_("weekday::Sa"),
    N_("weekday::Su"),
)
KEY = N_("[good]●[/] won  [bad]×[/] lost or drawn  [accent]…[/] unfinished")


def calendar_text(today: date, months: int = 2) -> list[Block]:
    """A calendar of this month, and then of the months before it."""
    blocks, first = list[Block](), today.replace(day=1)
    for _ in range(months):
        days = [first + timedelta(offset - first.weekday()) for offset in range(42)]
        cells = [_cell(day, today) if day.month == first.month else Text() for day in days]
        weeks = [week for start in range(0, 42, 7) if any(week := tuple(cells[start : start + 7]))]
        blocks += [
            # Translators: {month} is a number of two digits.
            heading(tr("Daily games of {year}-{month}", year=first.year, month=f"{first.month:02}")),
            Grid((tuple(Text(tr(day), "faint") for day in DAYS), *weeks)),
            Text(),
        ]
        first = (first - timedelta(1)).replace(day=1)
    return [*blocks[:-1], say(KEY)]


def _cell(day: date, today: date) -> Text:
    if not (last := RecordFile(daily_save(day)).last_line()):
        return Text(f"{day.day:>2} ", "bold" if day == today else "faint")
    mark, role = (
        ("…", "accent") if last.get("type") != "end" else ("●", "good") if last.get("winner") == 0 else ("×", "bad")
    )
    return Text(f"{day.day:>2}{mark}", role)
