"""The home menu, for the scripts and tests that use it in a browser."""

SUBMENUS = {
    "Learn": ("The lesson", "Rules"),
    "More games": ("Daily game", "Puzzles", "Custom game", "Black Hole", "Dreidel"),
    "Play with friends": ("Host", "Join", "Open a link"),
    "Your games": ("History", "Stats", "Export or import"),
}


def way_to(entry: str) -> list[str]:
    """The English labels of the buttons to press, in order, to open the entry with this label from the home menu."""
    return [*(submenu for submenu, entries in SUBMENUS.items() if entry in entries), entry]
