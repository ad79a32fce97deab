"""Choosing a language, and what a translation can do with a message's places."""

import pytest

import hadronize
from hadronize.core.language import fill, speaking, tr
from hadronize.core.retelling import retold
from hadronize.core.text import Text, You, filled
from hadronize.core.wording import by_count, listed, sentences
from tests.languages.made_up import translated, untranslated


def test_a_verb_can_agree_with_you():
    words = "{player:Robaste|@ robó} [good]{n}[/]"
    assert filled(words, {"player": You("Tú"), "n": 2}) == Text.assemble("Robaste ", ("2", "good"))
    assert filled(words, {"player": Text("Al", "name"), "n": 2}).spans[0] == ("Al", "name")
    assert [fill("{player:tuyo|de @}", {"player": each}) for each in (You("Tú"), "Al")] == ["tuyo", "de Al"]


def test_what_fills_a_place_stays_text_and_an_unknown_place_stops_nothing():
    assert fill("{a} {b} {c}", {"a": "{b}", "b": "@"}) == "{b} @ {c}"
    assert filled("{a} {c:d}", {"a": "[bad]{c}"}) == Text("[bad]{c} {c:d}")


def test_english_has_no_context_and_a_wide_full_stop_needs_no_space():
    assert (tr("tie::Draw"), tr(""), listed("abc", "and")) == ("Draw", "", "a, b and c")
    assert (sentences("一。", "", "二。"), sentences("One.", "Two."), sentences()) == ("一。二。", "One. Two.", "")


def test_another_language_is_spoken_only_for_a_while(made_up):
    with speaking("en"):
        assert by_count(2, "1 hour", "{count} hours") == "2 hours"
    assert by_count(2, "1 hour", "{count} hours") == f"2 {translated('hours')}"


def test_english_with_its_places_filled_is_recognized_a_sentence_at_a_time(made_up):
    assert untranslated(retold("Nobody wrote this. Did you mean 'Bo'?")) == ["Nobody", "this", "wrote"]
    assert retold("Did you mean 'Bo'?") == tr("Did you mean '{word}'?", word="Bo")
    assert retold(text := "Did you mean " + "'" * 100_000) == text


@pytest.mark.parametrize("mods", [[], ["bosons", "particle-zoo"]])
def test_a_game_is_the_same_in_every_language(made_up, mods):
    games = [hadronize.play(["ev", "rng"], seed=3, mods=mods)]
    with speaking("en"):
        games.append(hadronize.play(["ev", "rng"], seed=3, mods=mods))
    assert games[0].timeline == games[1].timeline
