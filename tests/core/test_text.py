from rich import cells

from hadronize.core.text import Text, cell_len, say


def test_a_sentence_has_roles_and_places_and_what_fills_a_place_stays_text():
    said = say("{who} [good]took {share:.0%}[/] of {what}.", who=Text("[bad]{x}", "name"), share=0.5, what="[/]{who}")
    assert said.spans == (("[bad]{x}", "name"), (" ", ""), ("took 50%", "good"), (" of [/]{who}.", ""))


def test_a_line_is_cut_between_characters_and_keeps_its_roles():
    line = Text.assemble(("量子", "name"), " took it")
    assert [line.cut(width).plain for width in (3, 4, 6, 12)] == ["量…", "量 …", "量子 …", "量子 took it"]
    assert line[1:4].spans == (("子", "name"), (" t", ""))


def test_a_width_found_without_rich_is_the_one_that_rich_draws():
    narrow = [char for char in map(chr, range(0x3000)) if char.isprintable()]
    assert [char for char in narrow if cell_len(char) != cells.cell_len(char)] == []
