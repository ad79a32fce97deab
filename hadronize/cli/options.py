"""The flags that several commands share."""

import sys
from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from hadronize.core.chance import parse_seed
from hadronize.core.errors import BadInput
from hadronize.core.language import ENGLISH, N_, languages, tr
from hadronize.core.table import Table
from hadronize.core.wording import brief, commas
from hadronize.games import DEFAULT, GAMES
from hadronize.plugins.games import find_game
from hadronize.plugins.kinds import parse_players
from hadronize.plugins.mods import parse_mods, parse_settings
from hadronize.plugins.registry import by_name, game_plugins, mod_plugins
from hadronize.terminal.appearance import Appearance, Speed, Theme
from hadronize.terminal.streams import is_terminal


def complete_game(incomplete: str) -> list[str]:
    return [name for name in by_name(game_plugins()) if name.startswith(incomplete)]


def complete_kind(incomplete: str) -> list[str]:
    return sorted({kind for game in GAMES.values() for kind in game.kinds if kind.startswith(incomplete)})


def complete_mod(incomplete: str) -> list[str]:
    return [name for name in by_name(mod_plugins(DEFAULT)) if name.startswith(incomplete)]


def complete_preset(incomplete: str) -> list[str]:
    return [name for game in GAMES.values() for name in game.presets if name.startswith(incomplete)]


def read_file(text: str | None) -> Path | None:
    """The path of a `File` argument. Typer does not check it, since the language of an error is not yet known."""
    from hadronize.store.reader import record_path

    if text is None:
        return None
    if text == "-" and is_terminal(sys.stdin):
        raise BadInput(tr("- reads a record from standard input, and nothing is piped in."))
    return record_path(text)


Seed = Annotated[str | None, typer.Option("--seed", "-s", metavar="N", help="Fix the deal: 0 to 4294967295.")]
Players = Annotated[
    list[str] | None,
    typer.Option(
        "--player",
        "-p",
        metavar="NAME:KIND",
        help="Seat a player: human, bot, or a kind from `hadronize bots`.",
    ),
]
Shuffle = Annotated[bool, typer.Option("--shuffle", help="Seat the players at random.")]
GameName = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="GAME",
        help=f"One of {', '.join(GAMES)}, an installed game, or a Python file.",
        autocompletion=complete_game,
    ),
]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A house rule from `hadronize rules`.")
]
Mods = Annotated[
    list[str] | None,
    typer.Option(
        "--mod", metavar="MOD", help="A mod from `hadronize mods`, or a Python file.", autocompletion=complete_mod
    ),
]
PresetName = Annotated[
    str | None,
    typer.Option(
        "--preset",
        metavar="NAME",
        help=f"A ready table: {', '.join(DEFAULT.presets)}.",
        autocompletion=complete_preset,
    ),
]
Jobs = Annotated[int | None, typer.Option("--jobs", "-j", metavar="N", help="Processes: one for each core, or fewer.")]
Plain = Annotated[bool, typer.Option("--plain", help="Plain lines of text, with typed answers.")]
Json = Annotated[bool, typer.Option("--json", help="JSON on stdout, and all else on stderr.")]
Pace = Annotated[
    Speed | None,
    typer.Option("--speed", case_sensitive=False, show_default=False, help="The pace of the animation."),
]
Colors = Annotated[
    Theme | None, typer.Option("--theme", case_sensitive=False, envvar="HADRONIZE_THEME", help="The colors.")
]
Ascii = Annotated[
    bool | None, typer.Option("--ascii/--no-ascii", show_default=False, help="Draw with ASCII characters only.")
]
Mouse = Annotated[bool | None, typer.Option("--mouse/--no-mouse", show_default=False, help="Point and click.")]
Language = Annotated[
    str | None,
    typer.Option("--lang", metavar="CODE", help="The language, such as en, es or ja.", autocompletion=languages),
]
Tutor = Annotated[bool, typer.Option("--tutor", help="Stop me before a move that the review would call bad.")]
Bell = Annotated[bool, typer.Option("--bell/--no-bell", help="Ring when it is your turn.")]
Record = Annotated[
    Path | None,
    typer.Option("--record", metavar="FILE", readable=False, help="Also write the record to this new file."),
]
File = Annotated[
    str | None,
    typer.Argument(metavar="[FILE]", help="A record, or - for standard input. Without one, your latest game."),
]
Pick = Annotated[
    int | None,
    typer.Option("--pick", metavar="N", min=1, help="Which game, in a file of many. The last by default."),
]
Turn = Annotated[
    int | None,
    typer.Option("--turn", metavar="N", min=1, help="Go back to where this turn is about to be played."),
]


LOOK = {"plain": (Plain, False), "json": (Json, False), "theme": (Colors, None)}
SCREEN = {"speed": (Pace, None), "ascii_only": (Ascii, None), "mouse": (Mouse, None)}


def with_appearance(
    *, json: bool = True, screen: bool = True, bell: bool = False, translated: bool = True
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the flags for how things are shown. It gets them as its `appearance`.

    A tool for authors is not `translated`.
    """
    flags = LOOK | (SCREEN if screen else {}) | ({"bell": (Bell, True)} if bell else {})
    flags |= {"lang": (Language, None)} if translated else {}
    flags = {name: flag for name, flag in flags.items() if json or name != "json"}

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def call(**given: Any) -> None:
            chosen = {name: given.pop(name) for name in flags}
            lang = chosen.pop("lang", ENGLISH)
            if (context := given.get("context")) and context.invoked_subcommand:
                return _refuse_early_flags(context, lang)
            return command(Appearance(lang=lang, **chosen), **given)

        _, *own = signature(command).parameters.values()
        own += [
            Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=kind)
            for name, (kind, default) in flags.items()
        ]
        vars(call)["__signature__"] = Signature(own)
        call.__annotations__ = {parameter.name: parameter.annotation for parameter in own}
        return call

    return decorate


def speak(lang: str | None) -> None:
    """Choose the language, for a command that needs no `Appearance` otherwise."""
    Appearance(lang=lang)


def read_table(
    game: str | None,
    seed: str | None = None,
    settings: list[str] | None = None,
    mods: list[str] | None = None,
    players: list[str] | None = None,
    preset: str | None = None,
) -> Table:
    """Settings and mods go on top of the preset's."""
    found, given = DEFAULT if game is None else find_game(game), dict[str, object]()
    if preset is not None:
        ready = found.find_preset(preset)
        given, mods = {**ready.settings}, [*ready.mods, *(mod for mod in mods or () if mod.lower() not in ready.mods)]
    for text in settings or ():
        key, equals, value = text.partition("=")
        if not equals:
            # Translators: KEY=VALUE is a pattern, whose words may be translated.
            told = N_("{text} is not a setting. Write KEY=VALUE, with a key from: {keys}.")
            raise BadInput(tr(told, text=brief(text), keys=commas(found.settings)))
        given[key.strip().lower().replace("-", "_")] = value
    parsed = parse_mods(mods or (), found)
    return Table(
        found,
        parse_players(players or (), found),
        None if seed is None else parse_seed(seed),
        parse_settings(found, given, parsed),
        parsed,
    )


def _refuse_early_flags(context: typer.Context, lang: str | None) -> None:
    """Typer would drop flags that come before a subcommand without a word."""
    for parameter in context.command.params:
        source = context.get_parameter_source(parameter.name or "")
        if source and source.name == "COMMANDLINE":
            speak(lang)
            told = N_("{flag} cannot come before '{command}'. Put it after, if '{command} --help' lists it.")
            raise BadInput(tr(told, flag=parameter.opts[0], command=context.invoked_subcommand))
