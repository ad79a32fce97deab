import pytest

from hadronize import BadInput
from hadronize.core.names import parse_name, printable


@pytest.mark.parametrize(
    "name", ["Al", "[bot] Al", "[/]", "量" * 10, "👩‍🔬 Marie", "שרה", "R2", "x" * 20, "e\u0301"], ids=ascii
)
def test_a_name_stays_as_typed(name):
    assert parse_name(f" {name} ") == name


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("", "empty"),
        ("\u200b", "empty"),
        ("a\x1b[2J", "control"),
        ("a\x9b", "control"),
        ("a\u202eb", "control"),
        ("a\udc80", "control"),
        ("a:b", "colon"),
        ("12", "digits"),
        ("x" * 21, "too long"),
        ("量" * 11, "too long"),
        ("a" + "\u0301" * 300, "too long"),
        ("ZOE\u0308", "taken"),
        ("STRASSE", "taken"),
    ],
    ids=lambda text: ascii(text)[:12],
)
def test_refused_names(name, why):
    with pytest.raises(BadInput, match=why) as refusal:
        parse_name(name, ["Zoë", "Straße"])
    assert printable(str(refusal.value)) == str(refusal.value)


def test_printable_spells_out_control_characters():
    assert printable("é\x1b]0;x\x07\nb") == "é\\x1b]0;x\\x07\nb"
