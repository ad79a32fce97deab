"""From the names of mods to the rules that they make."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from hadronize.core.cards import ModInfo
from hadronize.core.errors import BadInput
from hadronize.core.game import Game, Setting, Settings
from hadronize.core.rules import Json, Rules
from hadronize.core.table import Table, short_name
from hadronize.core.wording import brief, listed, nearest
from hadronize.mods.declaration import NAME, check_text
from hadronize.plugins.kinds import absolute, is_mod_file

if TYPE_CHECKING:
    from hadronize.mods.declaration import LoadedMod


def _check_mod(game: Game, mod: str) -> None:
    if game.effects is None:
        settings = f" Its house rules are the settings: {listed(game.settings, 'and')}." if game.settings else ""
        raise BadInput(f"{game.title} takes no mods, so {brief(mod)} cannot be used.{settings}")
    is_made = ":" in mod and mod.partition(":")[0] in game.effects.made
    if mod not in game.effects.bundled and not is_mod_file(mod) and not is_made:
        known = game.effects.bundled
        raise BadInput(
            f"{game.title} has no mod {brief(mod)}.{nearest(mod, known)}"
            f" Use {listed([*known, 'a file such as ./mine.py'])}."
        )


def parse_mods(texts: Iterable[str], game: Game) -> tuple[str, ...]:
    """The mods as a record stores them: bundled names and absolute paths."""
    mods: list[str] = []
    for text in (str(text).strip() for text in texts):
        mod = absolute(text) if is_mod_file(text) else text.lower()
        _check_mod(game, mod)
        if mod in mods:
            raise BadInput(f"The mod {brief(text)} is named twice. Name it once.")
        mods.append(mod)
    return tuple(mods)


def mod_files(mods: Sequence[str]) -> list[str]:
    """The names of those that are files."""
    return [short_name(mod) for mod in mods if is_mod_file(mod)]


def with_copies(mods: Sequence[str], copies: Sequence[str]) -> tuple[str, ...]:
    """A host's mods, with a guest's own copy in place of each file. A copy goes by its file's name."""
    own, files = {short_name(copy): copy for copy in copies}, mod_files(mods)
    if unused := [name for name in own if name not in files]:
        theirs = (
            f"Its mod files are {listed(files, 'and')}, and a copy needs the same name." if files else "It has none."
        )
        raise BadInput(f"The host's game has no mod file {listed(unused)}. {theirs}")
    if missing := [name for name in files if name not in own]:
        raise BadInput(f"The host's game has {listed(missing, 'and')} too. Give --mod for every file, or for none.")
    return tuple(own[short_name(mod)] if is_mod_file(mod) else mod for mod in mods)


def parse_settings(game: Game, given: Mapping[str, object], mods: Sequence[str]) -> Settings:
    """Those that differ from their defaults. The mods are run only to find a setting that the game does not have."""
    known = game.settings if given.keys() <= _surely_own(game, mods) else all_settings(game, load_mods(game, mods))
    return game._replace(settings=known).parse_settings(given)


def stored_settings(game: Game, given: Mapping[str, Any], mods: Sequence[str]) -> Settings:
    """As `parse_settings`, but running nothing. The mods' own are checked when the rules are loaded."""
    theirs = {
        key: value
        for key, value in given.items()
        if mods
        and key not in _surely_own(game, mods)
        and NAME.fullmatch(key)
        and (type(value) is int or NAME.fullmatch(str(value)))
    }
    return {**game.parse_settings({key: value for key, value in given.items() if key not in theirs}), **theirs}


def _surely_own(game: Game, mods: Sequence[str]) -> set[str]:
    """The game's settings whose names none of these mods can have."""
    return game.settings.keys() - (game.later_settings if any(map(is_mod_file, mods)) else ())


def all_settings(game: Game, mods: Iterable["LoadedMod"]) -> dict[str, Setting]:
    settings, theirs = dict(game.settings), set[str]()
    for mod in mods:
        for key, setting in mod.declared.settings.items() if mod.declared else ():
            is_later = key in game.later_settings
            if key in settings and is_later and not mod.bound:  # A user's mod had the name first.
                continue
            if key in settings and not (is_later and key not in theirs):
                raise BadInput(
                    f"The mod {mod.name} has a setting {key}, and so has the game or another mod. Rename it."
                )
            settings[key] = setting._replace(about=check_text(setting.about, "a setting"), presets=())
            theirs |= {key} if mod.bound else set()
    return settings


def load_rules(table: Table) -> Rules[Any]:
    if not table.mods:
        return table.unmodded_rules()
    from hadronize.mods.mod_set import ModSet
    from hadronize.mods.rules import ModdedRules

    game, mods = table.game, load_mods(table.game, table.mods)
    known = all_settings(game, mods)
    values = {key: each.default for key, each in known.items()} | {
        **game._replace(settings=known).parse_settings(table.settings)
    }
    rules = _games_own_rules(table, {key for mod in mods for key in mod.info.settings})
    rules.settings = values
    assert game.effects
    if (mod_set := ModSet(rules, game.effects, mods)).has_secrets:
        from hadronize.mods.worlds import SecretRules

        modded: Rules[Any] = SecretRules(mod_set)
    else:
        modded = ModdedRules(mod_set)
    modded.mod_infos = [_info_at(table, mod) for mod in mods]
    return modded


def _info_at(table: Table, mod: "LoadedMod") -> ModInfo:
    """A bundled mod's later setting is named only where it is set, so that other games keep the same record."""
    if not mod.declared:
        return mod.info
    unset = set() if mod.bound else set(table.game.later_settings) - table.settings.keys()
    try:
        about = mod.declared.about_under(table.settings)
    except Exception as error:
        raise BadInput(f"The mod {mod.name} cannot say what it is about: {error}.") from None
    return mod.info._replace(about=about, settings=tuple(key for key in mod.info.settings if key not in unset))


def seat_counts(table: Table, rules: Rules[Any] | None = None) -> list[int]:
    """The numbers of players that the game and all its mods allow."""
    rules, seats = rules or load_rules(table), table.game.seats
    if counts := [count for count in seats if not rules.why_not_seats(count)]:
        return counts
    raise BadInput(" ".join(["No number of players suits these mods.", *map(rules.why_not_seats, seats[:1])]))


def rules_to_read(table: Table, start: Json) -> Rules[Any]:
    """The rules of the record that has this start line. No outside code is loaded, so they may serve only to read."""
    if not any(map(is_mod_file, table.mods)):
        return load_rules(table)
    from hadronize.mods.mod_set import ModSet
    from hadronize.mods.unloaded import UnloadedRules, read_sheets

    for mod in table.mods:
        _check_mod(table.game, mod)
    assert table.game.effects
    # A version 2 record does not say how cards look, but a bundled mod's are known.
    bundled = {mod.name: mod.info for mod in load_mods(table.game, [mod for mod in table.mods if not is_mod_file(mod)])}
    infos = read_sheets(start)
    if start["version"] < 3:
        infos = [info._replace(cards=bundled.get(info.mod, info).cards) for info in infos]
    theirs = {key for info in infos for key in info.settings}
    rules = _games_own_rules(table, theirs)
    rules.settings = {**rules.settings, **{key: value for key, value in table.settings.items() if key in theirs}}
    return UnloadedRules(ModSet(rules, table.game.effects, ()), start, infos)


def _games_own_rules(table: Table, theirs: set[str]) -> Rules[Any]:
    """Under the table's settings, but for those that its mods declare."""
    own = table.game.parse_settings({key: value for key, value in table.settings.items() if key not in theirs})
    return Table(table.game, settings=own).unmodded_rules()


def load_mods(game: Game, mods: Sequence[str]) -> list["LoadedMod"]:
    for mod in mods:
        _check_mod(game, mod)
    if not mods:
        return []
    from hadronize.plugins.mod_code import load_mod

    return [load_mod(mod, game.effects.bundled.get(mod, "")) for mod in mods if game.effects]
