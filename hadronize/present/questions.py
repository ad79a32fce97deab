"""The questions that flows are made of, and going back through them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress

from hadronize.core.errors import BadInput
from hadronize.core.language import tr
from hadronize.core.names import printable
from hadronize.core.text import Text
from hadronize.core.wording import sentences
from hadronize.present.scenes import Back, Block, Choice, Document, Field, Flow, Menu, Reply, Stop, T, Tile

Choices = Sequence[tuple[Choice | str, T]]  # Each with the value that it stands for.


def _menu(question: str, choices: Choices[T], default: int, lead: Iterable[Text], *, several: bool = False) -> Menu:
    labels = (Choice(label) if isinstance(label, str) else label for label, _ in choices)
    shown = tuple(Choice(*map(printable, choice)) for choice in labels)
    return Menu(printable(question), shown, default, tuple(lead), several)


def _is_index(value: object, menu: Menu) -> bool:
    return type(value) is int and 0 <= value < len(menu.choices)


def select(
    question: str,
    choices: Choices[T],
    default: int = 0,
    lead: Iterable[Text] = (),
    problem: str = "",
    preview: Callable[[int], Sequence[Text]] | None = None,
) -> Flow[T]:
    menu = _menu(question, choices, default, lead)._replace(problem=printable(problem), preview=preview)
    return choices[(yield from _choice_from(menu))][1]


def among_tiles(
    question: str,
    tiles: Sequence[Tile],
    others: Sequence[Choice],
    lead: Sequence[Text] = (),
    route: tuple[Stop, ...] = (),
    foot: Text | None = None,
    why_not: Sequence[str] = (),
) -> Flow[int]:
    """Returns an index into the tiles and then the other choices. `why_not` has an entry for each tile."""
    choices = [
        Choice(
            tile.title,
            sentences(f"({tile.foot})", *(line.plain for line in tile.lines)),
            why_not[index] if why_not else "",
            str(index + 1) if len(tiles) < 10 else "",
        )
        for index, tile in enumerate(tiles)
    ]
    menu = Menu(question, (*choices, *others), 0, tuple(lead), tiles=tuple(tiles), route=route, foot=foot or Text())
    return _choice_from(menu)


def _choice_from(menu: Menu) -> Flow[int]:
    while True:
        if (reply := (yield menu)) and _is_index(index := reply.value, menu):
            if not menu.choices[index].why_not:
                return int(index)
            menu = menu._replace(problem=menu.choices[index].why_not, default=index)


def several(question: str, choices: Choices[T]) -> Flow[list[T]]:
    menu = _menu(question, choices, 0, (), several=True)
    while True:
        reply = yield menu
        if reply and isinstance(reply.value, list) and all(_is_index(index, menu) for index in reply.value):
            return [value for index, (_, value) in enumerate(choices) if index in reply.value]


def confirm(question: str, lead: Iterable[Text] = ()) -> Flow[bool]:
    return (yield from select(question, [(tr("No"), False), (tr("Yes"), True)], lead=lead))


def ask(
    question: str, parse: Callable[[str], T], default: str = "", lead: Iterable[Text] = (), *, file: bool = False
) -> Flow[T]:
    """Ask until `parse` accepts the answer, which it refuses by raising BadInput."""
    field = Field(printable(question), default, tuple(lead), file=file)
    while True:
        if (reply := (yield field)) and isinstance(reply.value, str):
            try:
                return parse(reply.value.strip() or default)
            except BadInput as error:
                field = field._replace(problem=printable(str(error)), typed="" if file else reply.value)


def read(title: str, blocks: Iterable[Block]) -> Flow[None]:
    with suppress(Back):
        yield Document(title, tuple(blocks))


def as_lines(words: object, role: str = "") -> list[Text]:
    """Words from anywhere, such as an error's, as lines that are safe to show."""
    return [Text(line, role) for line in printable(str(words)).splitlines()]


def with_back(questions: Callable[[], Flow[T]]) -> Flow[T]:
    """To go back, the questions are run again with all but the last of their answers."""
    answers: list[Reply | None] = []
    while True:
        with closing(questions()) as flow:
            try:
                scene = next(flow)
                for answer in answers:
                    scene = flow.send(answer)
                while True:
                    answer = yield scene
                    asked, scene = scene, flow.send(answer)
                    if scene is not asked and not getattr(scene, "problem", ""):
                        answers.append(answer)
            except StopIteration as finished:
                result: T = finished.value
                return result
            except Back:
                if not answers:
                    raise
                answers.pop()
