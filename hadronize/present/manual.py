"""The rules as text, for `?` and for `hadronize rules`."""

from collections import Counter
from typing import Any

from hadronize.core.cards import BACK, ModInfo
from hadronize.core.game import SEARCH, Game
from hadronize.core.names import printable
from hadronize.core.table import HUMAN, Table, short_name
from hadronize.core.text import Text, heading, say
from hadronize.games.cards import card_line, faces, hands, in_play, secret_cards, zone_label
from hadronize.games.view import View, make_view
from hadronize.mods.events import HAND, IN_PLAY
from hadronize.plugins.mods import all_settings, load_rules


def rules_text(view: View[Any]) -> list[Text]:
    house_rules = house_rules_text(view)
    return [*view.manual(), *([Text(), *house_rules] if house_rules else [])]


def house_rules_text(view: View[Any]) -> list[Text]:
    """How this table differs from the standard game."""
    table, lines = view.table, []
    if own := [
        f"{table.game.label(key)} {value}" for key, value in table.settings.items() if key in table.game.settings
    ]:
        lines += [heading("Settings in this game"), Text(", ".join(own))]
        lines += [*map(Text, view.variants().values()), *[Text()] * bool(table.mods)]
    if table.mods:
        lines.append(heading("Mods in this game"))
    # A record whose mods declare nothing has only their names.
    for info in view.rules.mod_infos or [ModInfo(short_name(mod), _about(table.game, mod)) for mod in table.mods]:
        lines.append(Text(f"{info.mod}: ") + view.worded(info.about.rstrip(".") + "."))
        if own := [
            f"{table.game.label(key)} {view.rules.settings[key]}" for key in info.settings if key in view.rules.settings
        ]:
            lines.append(Text(f"  {', '.join(own)}", "faint"))
        lines += [
            Text.assemble("  ", card_line(view, face), (f" ({face.copies})" if face.copies else "", "faint"))
            for face in info.cards
        ]
    return lines


def _about(game: Game, mod: str) -> str:
    return (game.effects.bundled.get(mod) if game.effects else None) or "a mod from a file"


def cards_text(view: View[Any], state: Any) -> list[Text]:
    """Where every card is."""
    lines, held, known = [], hands(view, state), faces(view)
    for seat in view.order:
        lines += [
            view.about(seat, "Your hand", "{player}'s hand"),
            *(Text("  ") + card_line(view, each.face) for each in held[seat]),
        ]
        lines += [] if held[seat] else [Text("  empty", "faint")]
        for zone, cards in secret_cards(view, state, seat).items():
            lines += [view.about(seat, "Your {zone}", "{player}'s {zone}", zone=zone)] * bool(cards)
            lines += [Text("  ") + card_line(view, known[card]) for card in cards]
        if lasting := in_play(view, state, seat):
            lines.append(view.about(seat, "Your cards in play", "{player}'s cards in play"))
            lines += [Text("  ") + card_line(view, face._replace(lasting=False)) for face in lasting]
        lines.append(Text())
    for zone, cards in view.rules.describe(state)["zones"].items():
        by_seat = bool(cards) and isinstance(cards[0], list)
        titles = [
            view.about(seat, "Your {zone}: ", "{player}'s {zone}: ", zone=zone_label(zone)) for seat in view.order
        ]
        piles = (
            zip(titles, map(cards.__getitem__, view.order), strict=True)
            if by_seat
            else [(say("The {zone}: ", zone=zone), cards)]
        )
        for title, pile in piles if zone not in (HAND, IN_PLAY, *secret_cards(view, state, 0)) else ():
            counted = Counter("face down" if card.startswith(BACK) else card for card in pile)
            counts = ", ".join(f"{count} {card}" for card, count in counted.items())
            lines.append(Text.assemble(title, role="name") + (counts or "empty"))
    return lines


def whole_rules(table: Table, *, flags: bool) -> list[Text]:
    """The rules at this table, and the house rules that are on offer. Its mods are run, to say what they do."""
    from hadronize.mods.rules import ModdedRules

    game, rules = table.game, load_rules(table)
    settings = all_settings(game, rules.mod_set.mods if isinstance(rules, ModdedRules) else ())
    lines = rules_text(make_view(table, rules))
    lines += [Text(printable(doubt), "bad") for doubt in rules.doubts]
    lines += [Text(), heading("House rules")] if settings or game.effects else []
    for key, setting in settings.items():
        named = f"--set {key}={setting.default}" if flags else f"{game.label(key)} {setting.default}"
        lines.append(Text(f"{named}: {setting.about} ({setting.limits})"))
    for name, preset in game.presets.items() if flags else ():
        lines.append(Text(f"--preset {name}: {preset.about}"))
    for name, about in game.effects.bundled.items() if game.effects else ():
        lines.append(Text(f"--mod {name}: {about}" if flags else f"{name}: {about}"))
    return lines


def kinds_text(game: Game) -> list[Text]:
    kinds = [(HUMAN, "a person at the keyboard (also manual)")]
    for kind, bot in game.bots.items():
        kinds.append((kind, f"{bot.about} (also {', '.join(bot.aliases)})" if bot.aliases else bot.about))
    kinds += [
        (SEARCH, f"{game.kinds[SEARCH]}; {SEARCH}:N does so in about N steps"),
        ("FILE.py", "your Python function `choose`; FILE.py::other names another"),
        ("cmd:COMMAND", "your program, in any language"),
    ]
    return [
        heading(f"Kinds of player in {game.title}, for -p NAME:KIND and the arena"),
        *(Text.assemble("  ", (kind, "name"), " " * (13 - len(kind)), about) for kind, about in kinds),
        Text(),
        Text("Start your own with: hadronize bots new mine.py"),
        Text("Your own bots run as you, with no sandbox.", "faint"),
    ]
