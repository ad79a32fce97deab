"""From the names of mods to the rules that they make."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from hadronize.core.cards import ModInfo
from hadronize.core.errors import BadInput
from hadronize.core.game import Game, Setting, Settings
from hadronize.core.language import N_, tr
from hadronize.core.needs import Need
from hadronize.core.rules import Json, Rules
from hadronize.core.table import Table, short_name
from hadronize.core.wording import brief, listed, nearest, sentences
from hadronize.mods.declaration import NAME, check_text
from hadronize.plugins.kinds import absolute, any_file, is_mod_file
from hadronize.plugins.registry import (
    MODS_GROUP,
    Plugin,
    by_name,
    find,
    installed,
    is_in_folder,
    mod_plugins,
    plain_name,
)

if TYPE_CHECKING:
    from hadronize.mods.declaration import LoadedMod


def _check_takes_mods(game: Game, mod: str) -> None:
    if game.effects is None:
        message = [tr("{game} takes no mods, so {name} cannot be used.", game=game.worded(game.title), name=brief(mod))]
        if game.settings:
            message.append(tr("Its house rules are the settings: {settings}.", settings=listed(game.settings, "and")))
        raise BadInput(sentences(*message))


def _unknown(game: Game, mod: str) -> BadInput:
    known = by_name(mod_plugins(game))
    message = tr("{game} has no mod {name}.", game=game.worded(game.title), name=brief(mod))
    others = tr("Use {choices}.", choices=listed([*known, any_file()]))
    return BadInput(sentences(message, nearest(mod, known).strip(), others))


def parse_mods(texts: Iterable[str], game: Game) -> tuple[str, ...]:
    """The mods as a record stores them: the names of bundled and installed ones, and the absolute paths of files."""
    mods: list[str] = []
    for text in (str(text).strip() for text in texts):
        _check_takes_mods(game, text)
        if is_mod_file(text) or game.is_bundled(text.lower()):
            mod = absolute(text) if is_mod_file(text) else text.lower()
        elif plugin := find(plain_name(text), mod_plugins(game)):
            mod = plugin.file or plugin.name
        else:
            raise _unknown(game, text)
        if mod in mods:
            raise BadInput(tr("The mod {name} is named twice. Name it once.", name=brief(text)))
        mods.append(mod)
    return tuple(mods)


def name_of(mod: str) -> str:
    """What --mod takes for a stored mod. A file in the user's folder goes by its plain name."""
    return plain_name(short_name(mod)[: -len(".py")]) if is_mod_file(mod) and is_in_folder(mod) else mod


def mod_files(mods: Sequence[str]) -> list[str]:
    """The file names of those mods that are files."""
    return [short_name(mod) for mod in mods if is_mod_file(mod)]


def with_copies(mods: Sequence[str], copies: Sequence[str]) -> tuple[str, ...]:
    """A host's mods, with a guest's own copy in place of each file. A copy goes by its file's name."""
    own, files = {short_name(copy): copy for copy in copies}, mod_files(mods)
    if unused := [name for name in own if name not in files]:
        message = (
            N_("The room's game has no mod file {file}. Its mod files are {files}, and a copy needs the same name.")
            if files
            else N_("The room's game has no mod file {file}. It has none.")
        )
        raise BadInput(tr(message, file=listed(unused), files=listed(files or [""], "and")))
    if missing := [name for name in files if name not in own]:
        message = N_("The room's game has {files} too. Give --mod for every file, or for none.")
        raise BadInput(tr(message, files=listed(missing, "and")))
    return tuple(own[short_name(mod)] if is_mod_file(mod) else mod for mod in mods)


def parse_settings(game: Game, given: Mapping[str, object], mods: Sequence[str]) -> Settings:
    """The settings that differ from their defaults. The mods are run only to find one that is not the game's."""
    known = game.settings if given.keys() <= _reserved_keys(game, mods) else all_settings(game, load_mods(game, mods))
    return game._replace(settings=known).parse_settings(given)


def stored_settings(game: Game, given: Mapping[str, Any], mods: Sequence[str]) -> Settings:
    """`parse_settings` without running any mod. The mods' own settings are checked when the rules are loaded."""
    from_mods = {
        key: value
        for key, value in given.items()
        if mods
        and key not in _reserved_keys(game, mods)
        and NAME.fullmatch(key)
        and (type(value) is int or NAME.fullmatch(str(value)))
    }
    return {**game.parse_settings({key: value for key, value in given.items() if key not in from_mods}), **from_mods}


def _reserved_keys(game: Game, mods: Sequence[str]) -> set[str]:
    """The keys of the game's settings that none of these mods can take for itself."""
    return game.settings.keys() - (game.later_settings if not all(map(game.is_bundled, mods)) else ())


def all_settings(game: Game, mods: Iterable["LoadedMod"]) -> dict[str, Setting]:
    settings, from_mods = dict(game.settings), set[str]()
    for mod in mods:
        for key, setting in mod.declared.settings.items() if mod.declared else ():
            is_later = key in game.later_settings
            if key in settings and is_later and not mod.bound:  # A user's mod had the name first.
                continue
            if key in settings and not (is_later and key not in from_mods):
                message = N_("The mod {name} has a setting {key}, and so has the game or another mod. Rename it.")
                raise BadInput(tr(message, name=mod.name, key=key))
            settings[key] = setting._replace(about=check_text(setting.about, "a setting"), presets=())
            from_mods |= {key} if mod.bound else set()
    return settings


def load_rules(table: Table) -> Rules[Any]:
    if not table.mods:
        return table.unmodded_rules()
    from hadronize.mods.mod_set import ModSet
    from hadronize.mods.rules import ModdedRules

    game, mods = table.game, load_mods(table.game, table.mods, table.needs)
    known = all_settings(game, mods)
    changed = game._replace(settings=known).parse_settings(table.settings)
    rules = _base_rules(table, {key for mod in mods for key in mod.info.settings})
    rules.settings = {**{key: each.default for key, each in known.items()}, **changed}
    assert game.effects
    if (mod_set := ModSet(rules, game.effects, mods)).has_secrets:
        from hadronize.mods.worlds import SecretRules

        modded: Rules[Any] = SecretRules(mod_set)
    else:
        modded = ModdedRules(mod_set)
    modded.mod_infos = [_info_at(table, mod) for mod in mods]
    modded.needs = [plugin.need for mod in table.mods if (plugin := _installed(game, mod))]
    return modded


def _info_at(table: Table, mod: "LoadedMod") -> ModInfo:
    """The mod's description under the table's settings.

    One of a bundled mod's `later_settings` is listed only where it is set, so that other games keep the same record.
    """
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
    raise BadInput(sentences(tr("No number of players suits these mods."), *map(rules.why_not_seats, seats[:1])))


def rules_to_read(table: Table, start: Json) -> Rules[Any]:
    """The rules of the record that has this start line. No outside code is loaded, so they may serve only to read."""
    if all(map(table.game.is_bundled, table.mods)):
        return load_rules(table)
    from hadronize.mods.mod_set import ModSet
    from hadronize.mods.unloaded import UnloadedRules, read_sheets

    for mod in table.mods:
        _check_takes_mods(table.game, mod)
        if not (table.game.is_bundled(mod) or is_mod_file(mod) or any(need.name == mod for need in table.needs)):
            raise _unknown(table.game, mod)
    assert table.game.effects
    # A version 2 record does not say how cards look, but a bundled mod's are known.
    bundled = {mod.name: mod.info for mod in load_mods(table.game, list(filter(table.game.is_bundled, table.mods)))}
    infos = read_sheets(start)
    if start["version"] < 3:
        infos = [info._replace(cards=bundled.get(info.mod, info).cards) for info in infos]
    from_mods = {key for info in infos for key in info.settings}
    rules = _base_rules(table, from_mods)
    rules.settings = {**rules.settings, **{key: value for key, value in table.settings.items() if key in from_mods}}
    return UnloadedRules(ModSet(rules, table.game.effects, ()), start, infos)


def _base_rules(table: Table, from_mods: set[str]) -> Rules[Any]:
    """The game's rules without mods, under those of the table's settings that no mod declares."""
    own = table.game.parse_settings({key: value for key, value in table.settings.items() if key not in from_mods})
    return Table(table.game, settings=own).unmodded_rules()


def _installed(game: Game, mod: str) -> Plugin | None:
    return None if is_mod_file(mod) or game.is_bundled(mod) else find(mod, installed(MODS_GROUP))


def load_mods(game: Game, mods: Sequence[str], needs: Sequence[Need] = ()) -> list["LoadedMod"]:
    """Run the mods' code. A record's `needs` let the error for a missing mod say what to install."""
    if not mods:
        return []
    from hadronize.plugins.mod_code import load_mod

    loaded = []
    for mod in mods:
        _check_takes_mods(game, mod)
        if not (plugin := _installed(game, mod)) and not (is_mod_file(mod) or game.is_bundled(mod)):
            if not (need := next((need for need in needs if need.name == mod), None)):
                raise _unknown(game, mod)
            raise BadInput(sentences(tr("The mod {name} is not installed.", name=mod), need.how_to_get))
        loaded.append(load_mod(mod, game.effects.bundled.get(mod, "") if game.effects else "", plugin))
    return loaded
