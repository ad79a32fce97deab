"""Which front end to use. Each is loaded only if it is the one."""

from hadronize.core.errors import BadInput
from hadronize.store.home import report_damage_to
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.frontend import Frontend


def make_frontend(appearance: Appearance) -> Frontend:
    """Close it after any question or game, which may have taken the screen."""
    if appearance.plain and appearance.json:
        raise BadInput("--plain and --json do not go together. Use one of them.")
    if appearance.on_screen:
        from hadronize.terminal.screen.frontend import Screen

        frontend: Frontend = Screen(appearance)
    else:
        from hadronize.terminal.plain.frontend import Plain

        frontend = Plain(appearance)
    report_damage_to(frontend.note)
    return frontend
