"""Which front end to use. Each is loaded only if it is the one."""

from hadronize.core.errors import BadInput
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.frontend import Frontend


def make_frontend(appearance: Appearance) -> Frontend:
    """Close it after any question or game, which may have taken the screen."""
    if appearance.plain and appearance.json:
        raise BadInput("--plain and --json do not go together. Use one of them.")
    if appearance.on_screen:
        from hadronize.terminal.screen.frontend import Screen

        return Screen(appearance)
    from hadronize.terminal.plain.frontend import Plain

    return Plain(appearance)
