"""A bar on stderr, for a long run."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from hadronize.terminal.appearance import Appearance
from hadronize.terminal.streams import is_dumb, is_terminal


@contextmanager
def progress_bar(appearance: Appearance) -> Iterator[Callable[[int, int], None] | None]:
    if appearance.plain or not is_terminal(sys.stderr) or is_dumb():
        yield None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
    from rich.theme import Theme

    columns = "Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(
        *columns,
        console=appearance.console(sys.stderr),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    ) as progress:
        own_ink = dict.fromkeys(("progress.download", "progress.remaining", "bar.complete", "bar.pulse"), "none")
        progress.console.push_theme(Theme(own_ink | {"bar.back": "color(243)"}))
        progress.console.show_cursor(True)  # Or Ctrl-Z would leave the shell without one.
        task, due = progress.add_task("", total=None), 0.0

        def update(games: int, total: int) -> None:
            nonlocal due
            if monotonic() > due:
                due = monotonic() + 0.1
                progress.update(task, completed=games, total=total)

        yield update
