"""The rules as text, for `?` and for `hadronize rules`."""

from collections import Counter
from typing import Any

from hadronize.core.cards import BACK, ModInfo
from hadronize.core.game import SEARCH, Game
from hadronize.core.language import N_, tr
from hadronize.core.names import printable
from hadronize.core.punctuation import bracketed, stopped, titled, unstopped
from hadronize.core.table import HUMAN, Table, short_name
from hadronize.core.text import Text, heading, say
from hadronize.core.wording import commas
from hadronize.games.cards import card_line, faces, hands, in_play, secret_cards, zone_label
from hadronize.games.view import View, make_view
from hadronize.mods.events import HAND, IN_PLAY
from hadronize.plugins.mods import all_settings, load_rules


def rules_text(view: View[Any]) -> list[Text]:
    house_rules = house_rules_text(view)
    return [*view.manual(), *([Text(), *house_rules] if house_rules else [])]


def house_rules_text(view: View[Any]) -> list[Text]:
    """How this table differs from the standard game."""
    table, game, lines = view.table, view.table.game, []
    if own := [game.label_with(key, value) for key, value in table.settings.items() if key in game.settings]:
        lines += [heading(tr("Settings in this game")), Text(commas(own))]
        lines += [*map(Text, view.variants().values()), *[Text()] * bool(table.mods)]
    if table.mods:
        lines.append(heading(tr("Mods in this game")))
    # A record whose mods declare nothing has only their names.
    for info in view.rules.mod_infos or [ModInfo(short_name(mod), _about(game, mod)) for mod in table.mods]:
        lines.append(titled(Text(view.term(info.mod)), stopped(unstopped(view.worded(info.about)))))
        values = view.rules.settings
        if own := [game.label_with(key, values[key], [info.mod]) for key in info.settings if key in values]:
            lines.append(Text(f"  {commas(own)}", "faint"))
        lines += [
            Text.assemble("  ", card_line(view, face), bracketed(face.copies, "faint") if face.copies else "")
            for face in info.cards
        ]
    return lines


def _about(game: Game, mod: str) -> str:
    return (game.effects.bundled.get(mod) if game.effects else None) or N_("a mod from a file")


def cards_text(view: View[Any], state: Any) -> list[Text]:
    """Where every card is."""
    lines, held, known = [], hands(view, state), faces(view)
    for seat in view.order:
        lines += [
            view.about(seat, "Your hand", "heading::{player}'s hand"),
            *(Text("  ") + card_line(view, each.face) for each in held[seat]),
        ]
        lines += [] if held[seat] else [Text("  " + tr("pile::empty"), "faint")]
        for zone, cards in secret_cards(view, state, seat).items():
            label = zone_label(zone, view.owners)
            # Translators: {zone} is a place for cards that a mod has named, such as "goal".
            lines += [view.about(seat, "Your {zone}", "{player}'s {zone}", zone=label)] * bool(cards)
            lines += [Text("  ") + card_line(view, known[card]) for card in cards]
        if lasting := in_play(view, state, seat):
            lines.append(view.about(seat, "Your cards in play", "{player}'s cards in play"))
            lines += [Text("  ") + card_line(view, face._replace(lasting=False)) for face in lasting]
        lines.append(Text())
    for zone, cards in view.rules.describe(state)["zones"].items():
        label, by_seat = zone_label(zone, view.owners), bool(cards) and isinstance(cards[0], list)
        titles = [
            # Translators: {zone} is a pile of cards, such as "own deck". Its cards follow.
            view.about(seat, "Your {zone}: ", "{player}'s {zone}: ", zone=label)
            for seat in view.order
        ]
        piles = (
            zip(titles, map(cards.__getitem__, view.order), strict=True)
            if by_seat
            # Translators: {zone} is a shared pile, such as "deck". Leave out an article that would have to agree.
            else [(say("The {zone}: ", zone=label), cards)]
        )
        for title, pile in piles if zone not in (HAND, IN_PLAY, *secret_cards(view, state, 0)) else ():
            counted = Counter(tr("pile::face down") if card.startswith(BACK) else view.term(card) for card in pile)
            # Translators: how many of a card there are. {card} is its name, or "face down".
            counts = commas(tr("pile::{count} {card}", count=count, card=card) for card, count in counted.items())
            lines.append(Text.assemble(title, role="name") + (counts or tr("pile::empty")))
    return lines


def whole_rules(table: Table, *, flags: bool) -> list[Text]:
    """The rules at this table, and the house rules that are on offer. Its mods are run, to say what they do."""
    from hadronize.mods.rules import ModdedRules

    game, rules = table.game, load_rules(table)
    settings = all_settings(game, rules.mod_set.mods if isinstance(rules, ModdedRules) else ())
    lines, mods = rules_text(make_view(table, rules)), [info.mod for info in rules.mod_infos]
    lines += [Text(printable(doubt), "bad") for doubt in rules.doubts]
    lines += [Text(), heading(tr("House rules"))] if settings or game.effects else []
    for key, setting in settings.items():
        named = f"--set {key}={setting.default}" if flags else game.label_with(key, setting.default, mods)
        lines.append(titled(named, game.worded(setting.about, mods)) + bracketed(setting.limits))
    for name, preset in game.presets.items() if flags else ():
        lines.append(titled(f"--preset {name}", game.worded(preset.about)))
    for name, about in game.effects.bundled.items() if game.effects else ():
        lines.append(titled(f"--mod {name}" if flags else game.worded(name), game.worded(about)))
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
