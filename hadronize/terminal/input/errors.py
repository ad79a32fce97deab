"""The two ways in which input stops."""


class Quit(Exception):
    """A player is leaving on purpose."""


class InputEnded(Exception):
    """There is nobody left to ask."""
