"""The ways in which a question goes unanswered."""


class Quit(Exception):
    """A player is leaving on purpose."""


class Back(Quit):
    """A player wants the question before. Where there is none, they leave."""


class InputEnded(Exception):
    """There is nobody left to ask."""
