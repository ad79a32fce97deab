"""Hadronize's own words: the narration, the previews, the reasons, the rules, the lessons and the bundled mods."""

import pytest

from hadronize import Flavor
from hadronize.coach.advising import advise
from hadronize.core.cards import SPECTATOR
from hadronize.core.language import speaking
from hadronize.core.record import turn_line
from hadronize.core.retelling import retold
from hadronize.core.text import Text
from hadronize.games import cards
from hadronize.games.hadronize import HADRONIZE, words
from hadronize.games.hadronize.lesson import CHAPTERS
from hadronize.games.hadronize.preview import outcome
from hadronize.games.page import card_data
from hadronize.games.view import make_view
from hadronize.mods.seen import ViewerMatch
from hadronize.search.trial import finish
from tests.helpers import run
from tests.languages.made_up import translated, untranslated
from tests.mods.tables import at_random, mod_sets, secret_table

TYPED = "me"  # One's own seat.
CARDS = ["bosons", "particle-zoo"]
TABLES = {
    "duel": (2, {}),
    "high energy": (3, {"settings": {"beam": 3, "scoring": "pairs", "target": 15}}),
    "small mods": (3, {"mods": ["steal-again", "chain-reaction", "confinement"]}),
    "bosons": (2, {"mods": ["bosons"], "settings": {"first_cards": 5, "hand_size": 5}}),
    "cards": (2, {"mods": CARDS, "settings": {"scoring": "pairs", "target": 20, "draft_rounds": 4, "earning": 2}}),
    "secret hands": (2, {"mods": CARDS, "settings": {"hands": "secret", "draft_rounds": 1, "target": 6}}),
}


def view_of(match, viewer=0):
    players = [player._replace(name=name) for player, name in zip(match.players, ["You", "Al", "Bo"], strict=False)]
    return make_view(match.table._replace(players=tuple(players)), match.rules, [viewer] * (viewer != SPECTATOR))


def told(match, viewer):
    """All that the game's view has to say to that viewer, but for the coach's words."""
    match = ViewerMatch(viewer)(match) if match.rules.has_secrets else match
    view, rules = view_of(match, viewer), match.rules
    yield from [*view.intro(), *view.manual(), *view.variants().values(), view.goal(), *view.unit]
    yield from [*view.greeting(match.states[0]), *view.position(match.state), view.who_wins(match.result.winner)]
    yield from (view.worded(info.about) for info in rules.mod_infos)
    for face in cards.faces(view).values():
        yield from [
            cards.card_line(view, face),
            cards.card_kind(face),
            *map(card_data(view, face).get, ["name", "text"]),
        ]
    for turn in match.timeline:
        before = match.before(turn.turn)
        yield from [*view.narrate(before, turn), *view.summary(before, turn), view.gist(match, turn)]
    yield from (view.worded(name) for names in view.feats(match, 0) for name in names)
    for state in [match.states[0], *(step.state for step in match.steps[:-1])]:
        yield from [*view.position(state), view.who_decides(state), view.whose_turn(state.active)]
        if asked := cards.asked(view, state):
            yield from [asked.lead, asked.text, *(option.label for option in asked.options)]
            yield from (view.outcome(state, option.move) for option in asked.options[:3] if not rules.has_secrets)
        elif not rules.has_secrets and state.turn % 3 == 0:
            yield from [view.question(state), *view.options(state)]
            for ahead in (outcome(rules, state, 0, flavor) for flavor in state.superposition):
                yield from [*words.labels(ahead, state.active, view.key), words.outcome_sentence(ahead, 0, view)]


def coached(match, every):
    view = view_of(match)
    for state in [step.state for step in match.steps[:-1:every]]:
        advice = finish(advise(match.table, match.rules, state, 8))
        yield from view.hint(state, advice)
        yield from (view.why(state, advice, advice.best, move) for move in advice.ranked[1:4])


def plain(lines):
    return "\n".join(getattr(line, "plain", line) for line in lines)


@pytest.mark.parametrize("name", TABLES)
def test_a_game_is_told_and_explained_in_translation(made_up, name):
    seats, rules = TABLES[name]
    for seed, viewer in enumerate([0, SPECTATOR, 1]):
        match = at_random(seats, seed, **rules)
        text = plain([*told(match, viewer), *(() if seed or match.rules.has_secrets else coached(match, 3))])
        assert not untranslated(text, TYPED)
        assert "{" not in text and "::" not in text


def test_only_a_mods_own_words_stay_in_english(made_up):
    """Between them, these give every event, and a sealed question."""
    for rules in ({"mods": mod_sets()["everything"]}, secret_table("all")):
        match = at_random(2, 1, **rules)
        recorded = str([match.rules.mod_infos, [turn_line(match.rules, step) for step in match.steps], match.steps])
        assert not untranslated(plain(told(match, 0)), " ".join([TYPED, *untranslated(recorded)]))


def test_a_record_and_the_collection_stay_in_english(made_up):
    def kept():
        match = at_random(2, 0, **TABLES["cards"][1])
        lines = [turn_line(match.rules, step) for step in match.steps]
        return lines, match.rules.mod_infos, view_of(match).feats(match, 0)

    in_translation = kept()
    with speaking("en"):
        assert in_translation == kept()


def test_a_mods_flavors_keep_their_colors_and_its_names_their_places(made_up):
    view, up, top = view_of(at_random(2, 0, CARDS)), words.colored(Flavor.UP), words.colored(Flavor.TOP)
    assert view.worded("{1}: top") == Text.assemble(view.name(1), ": ", top)
    assert view.worded("up, 2 top | up") == Text.assemble(up, ", 2 ", top, " | ", up)
    assert {*up.spans, *view.name(1).spans} < set(view.worded("the trap holds, and the up stays with {1}.").spans)
    assert view.marked(f"{up.plain} {top.plain}", "face up, top") == Text.assemble(up.plain, " ", top)
    assert view.worded("Nobody translated this top.") == Text.assemble("Nobody translated this ", ("top", "hue.4"), ".")
    assert view.worded("trap++").plain == translated("trap++")


def test_every_hadron_has_a_name(made_up):
    assert not untranslated(" ".join(f"{words.hadron(size)} {words.hadron_name(size)}" for size in range(1, 120)))
    assert "12" in words.hadron(12)
    assert words.collected(Flavor.TOP, 12) == "top giant"


def test_the_settings_and_the_bots_are_described(made_up):
    settings = {**HADRONIZE.settings}
    for mod in at_random(2, 0, CARDS).rules.mod_set.mods:
        settings |= mod.declared.settings
    english = [HADRONIZE.about, *HADRONIZE.problem_words, *HADRONIZE.effects.bundled.values()]
    english += [each.about for known in (settings, HADRONIZE.presets, HADRONIZE.bots) for each in known.values()]
    assert not untranslated(plain([*map(retold, english), *map(HADRONIZE.label, settings)]))


def test_every_step_of_the_lessons_is_translated(made_up):
    for step in (step for steps in CHAPTERS.values() for step in steps):
        english = step.title, step.task, step.if_wrong, step.moral, *(task for *_, task in step.first)
        assert list(map(retold, english)) == list(map(translated, english))


def test_the_lesson_is_played_with_the_same_answers(made_up):
    text = run("learn", "--lang", made_up, typed="2\n1\n2\n1\n2\n2\nme\n").stdout
    assert translated(CHAPTERS["duel"][-1].moral) in " ".join(text.split())
