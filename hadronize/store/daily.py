"""The daily games. A day's first try is the save that is named for it, so there can never be two."""

import os
from datetime import date, timedelta
from pathlib import Path

from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.folder import home
from hadronize.store import saves
from hadronize.store.notes import read_notes


def daily_save(day: date) -> Path:
    """That day's save. A finished game that was deleted is still the first try, and counts for the streak."""
    path = home() / saves.OWN / f"{saves.DAILY}{day}.jsonl"
    return (
        saves.deleted_place(path) if not os.path.lexists(path) and saves.has_ended(saves.deleted_place(path)) else path
    )


def is_under_way(save: Path) -> bool:
    """Whether the save is a daily game that has yet to be finished."""
    return bool(saves.day_of(save)) and not saves.has_ended(save)


def check_reviewable(save: Path) -> None:
    if is_under_way(save):
        again = f"hadronize daily --date {saves.day_of(save)}"
        told = N_("A daily game has no review until it is over. Finish it first, with '{command}'.")
        raise BadInput(tr(told, command=again))


def streak(today: date) -> int:
    """The days in a row, up to today or yesterday, whose game was begun on the day and then finished."""

    def counts(day: date) -> bool:
        return saves.has_ended(daily_save(day)) and not read_notes(daily_save(day)).off_day

    last = today if counts(today) else today - timedelta(1)
    days = 0
    while counts(last - timedelta(days)):
        days += 1
    return days
