"""The home menu, for the scripts and tests that use it in a browser."""


def way_to(entry: str) -> list[str]:
    """The English labels of the buttons to press, in order, to open the entry with this label from the home menu."""
    return [entry]
