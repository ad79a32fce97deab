"""Keys, from bytes and a clock that is only a number."""

import random

import pytest

from hadronize.terminal.input.decoder import Characters, Decoder, Key, Mouse
from hadronize.terminal.input.guard import QUIET, MashGuard
from tests.session.tables import Clock

UNKNOWN = [
    "\x1b[1;3P",
    "\x1b[13;2u",
    "\x1b[27;2;13~",
    "\x1b[15~",
    "\x1bO2P",
    "\x1b[[A",
    "\x1b[23$",
    "\x1b[?1;2c",
    "\x1b[24;80R",
    "\x1b]11;rgb:1111/2222/3333\x07",
    "\x1bP1$r1q\x1b\\",
    "\x1b[<2;10;10M",
]
KNOWN = {"\x1bOq": Key("1"), "\x1bOM": Key("enter"), "\x1b[A": Key("up"), "\x1b[<64;1;1M": Key("wheelup")}
KNOWN |= {
    "\x1b[<0;200;12M": Mouse("press", 199, 11),
    "\x1b[<35;2;3M": Mouse("move", 1, 2),
    "\x1b[M !1": Mouse("press", 0, 16),
}


def decode(*pieces, gap=0.05):
    """The decoder is asked every few milliseconds, as the keyboard asks it."""
    decoder, events = Decoder(), []
    for index, piece in enumerate(pieces):
        decoder.feed(piece, index * gap)
        for step in range(10):
            events += decoder.events((index + step / 10) * gap)
    return events + decoder.events(len(pieces) * gap + 5)


@pytest.mark.parametrize("sequence", [*UNKNOWN, *KNOWN], ids=ascii)
def test_a_sequence_is_taken_whole_however_it_is_cut(sequence):
    meant = [KNOWN[sequence]] if sequence in KNOWN else []
    assert decode(sequence) == decode(*sequence) == meant
    for cut in range(1, len(sequence)):
        assert decode(sequence[:cut], sequence[cut:], "", "2") == [*meant, Key("2")]


@pytest.mark.parametrize("sequence", UNKNOWN, ids=ascii)
def test_even_a_long_pause_inside_one_lets_no_key_out(sequence):
    assert set(decode(*sequence, gap=0.9)) <= {Key("escape")}


def test_alt_and_a_key_is_nothing_but_escape_and_then_the_key_is_both():
    assert decode("\x1b1") == decode("\x1b\r") == decode("\x1b\x1b[1;3P") == []
    assert decode("\x1b", "1", gap=0.3) == [Key("escape"), Key("1")]


def test_a_key_after_escape_counts_though_nobody_asked_between_them():
    decoder = Decoder()
    decoder.feed("\x1b", 0)
    decoder.feed("2", 0.25)
    assert decoder.events(1) == [Key("escape"), Key("2")]
    guard = MashGuard(Clock())
    guard.note("enter")
    guard.note("escape")
    assert not guard.blocks("enter")


def test_a_sequence_that_never_ends_does_not_leave_the_game_deaf():
    for start in ("\x1b[1;", "\x1b]", "\x1b[200~abc"):
        assert decode(start, "1", gap=3)[-1] == Key("1")
    assert decode("\x1b[1;\x1b[A") == [Key("up")]


def test_a_paste_is_known_with_or_without_its_brackets():
    text = "see you at 12\r"
    assert [(key.name, key.pasted) for key in decode(*f"\x1b[200~{text}\x1b[201~", "1")] == [
        ("paste", True),
        ("1", False),
    ]
    assert all(key.pasted for key in decode(text) + decode(*text, gap=0.002))
    assert [key.burst for key in decode("12") + decode("\x1b[B\r")] == [2, 2, 1, 1]


def test_the_click_that_focuses_the_window_is_no_press():
    assert decode("\x1b[I", "\x1b[<0;5;5M") == []
    assert decode("\x1b[I", "\x1b[<0;5;5M", gap=1) == [Mouse("press", 4, 4)]


def test_any_bytes_are_survived():
    pick = random.Random(1)
    for _ in range(500):
        pieces = ["".join(pick.choices("\x1b\x1b[[O<;019M~m]P\\\x07\r量", k=pick.randint(1, 9))) for _ in range(4)]
        assert decode(*pieces, "", "x", gap=3)[-1] == Key("x")


def test_a_mashed_key_counts_again_only_after_a_quiet():
    clock = Clock()
    guard = MashGuard(clock)
    guard.note("enter")
    for press in range(1, 9):
        clock.now = 0.2 * press
        assert guard.blocks(("enter", "space", "click")[press % 3]) and not guard.blocks("2")
    clock.now += QUIET
    assert not guard.blocks("enter")
    guard.hold()
    assert guard.blocks("2")


@pytest.mark.parametrize(("x", "y"), [(0, 0), (94, 3), (95, 3), (130, 60), (162, 100), (222, 200)])
@pytest.mark.parametrize("size", [1, 2, 99])
def test_the_old_mouse_encoding_reaches_every_column(x, y, size):
    sent = b"\x1b[M " + bytes([33 + x, 33 + y]) + "é".encode()
    characters, decoder = Characters("utf-8"), Decoder()
    for at in range(0, len(sent), size):
        decoder.feed(characters.read(sent[at : at + size]), 0)
    assert decoder.events(1) == [Mouse("press", x, y), Key("é")]
