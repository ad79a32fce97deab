"""Choosing the full screen or plain text. Only the chosen one is imported."""

from collections.abc import Callable
from contextlib import closing

from hadronize.core.errors import BadInput
from hadronize.core.language import tr
from hadronize.present.scenes import Flow
from hadronize.store.home import report_damage_to
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.frontend import TerminalFrontend


def make_frontend(appearance: Appearance) -> TerminalFrontend:
    if appearance.plain and appearance.json:
        raise BadInput(tr("--plain and --json do not go together. Use one of them."))
    if appearance.on_screen:
        from hadronize.terminal.screen.frontend import Screen

        frontend: TerminalFrontend = Screen(appearance)
    else:
        from hadronize.terminal.plain.frontend import Plain

        frontend = Plain(appearance)
    report_damage_to(frontend.note)
    return frontend


def run(appearance: Appearance, act: Callable[[TerminalFrontend], Flow[None] | None]) -> None:
    """Do something at a front end, and if that gives a flow, follow it to its end."""
    with closing(make_frontend(appearance)) as frontend:
        if flow := act(frontend):
            frontend.run(flow)
