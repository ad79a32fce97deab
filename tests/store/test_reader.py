import json
import random
from pathlib import Path

import pytest

import hadronize
from hadronize import BadInput
from hadronize.core.names import printable
from tests.helpers import ROOT, lines_of, read, record_text, run

TEXT = record_text(hadronize.play(["ev", "rng", "mimic"], seed=8))
LINES = TEXT.splitlines(keepends=True)
FORMS = {
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "blank lines": f"\n{TEXT}".replace("\n", "\n \n").encode(),
    "no final newline": TEXT.rstrip().encode(),
    "powershell": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": f"\ufeff{TEXT}".encode("utf-16-be"),
    "no bom": TEXT.encode("utf-16-le"),
    "no bom, big-endian": TEXT.encode("utf-16-be"),
    "two boms": f"\ufeff{TEXT}".encode("utf-16"),
    "utf-32": TEXT.encode("utf-32"),
    "unknown keys": TEXT.replace('{"', '{"later":[1],"').replace('"settings":{"later":[1],', '"settings":{').encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_record_opens_the_same_in_any_form(form):
    warnings = []
    assert (read(FORMS[form], warnings).lines, warnings) == (lines_of(TEXT), [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_torn_last_line_is_dropped_with_a_warning(encoding):
    warnings = []
    assert read("".join(LINES[:5]).encode(encoding)[:-41], warnings).lines == lines_of(TEXT)[:4]
    assert "line 5" in warnings[0]


def changed(number, **changes):
    return "".join([*LINES[: number - 1], json.dumps(json.loads(LINES[number - 1]) | changes) + "\n", *LINES[number:]])


REFUSALS = {
    "line 3: it is turn 3, and turn 2 is missing": "".join(LINES[:2] + LINES[3:]),
    "line 3: it is not JSON": "".join([*LINES[:2], LINES[2][:50] + "\n", *LINES[3:]]),
    "line 2: 9 is not a legal move": changed(2, move=9),
    'line 2: its "move" is True': changed(2, move=True),
    "line 1: it has format version 5, which is newer": changed(1, version=5),
    "line 1: it has format version 2, and its rules need 1": changed(1, version=2),
    "line 1: its chance is not what seed 9 deals": changed(1, seed=9),
    "line 1: There is no game 'chess'": changed(1, game="chess"),
    "line 1: The name .* has a control character": changed(1, players=[{"name": "a\x1b[2J", "kind": "ev"}] * 3),
    "line 1: .* cannot be a kind": changed(1, players=[{"name": "a", "kind": "\x1b[2J"}] * 3),
    "line 1: Hadronize has no mod 'os'": changed(1, mods=["os"]),
    'its "winner" is 5': changed(len(LINES), winner=5),
    "the game is not over": "".join(LINES[:3] + LINES[-1:]),
    "the game has already ended": TEXT + LINES[1],
    "line 2: it undoes turn 1": LINES[0] + '{"type":"undo","to":1}\n',
    "line 1: this is not a Hadronize record, which has": "name,score\nAl,3\n",
    "line 1: this is not a Hadronize record, which begins": '{"games":1000}\n',
    "line 2: it is longer than the limit": LINES[0] + " " * 3_000_000,
    "line 2: it nests deeper than the limit": LINES[0] + '{"a":' + "[" * 500_000,
    "line 2: it has more text after": LINES[0] + LINES[1].rstrip() + ",\n",
    "is empty": "\n",
}


@pytest.mark.parametrize("told", REFUSALS)
def test_a_wrong_record_is_refused_with_its_line_and_cause(told):
    with pytest.raises(BadInput, match=told):
        read(REFUSALS[told])


def damage(text, pick):
    lines = text.splitlines(keepends=True)
    at, other = pick.randrange(len(lines)), pick.randrange(len(lines))
    match pick.randrange(5):
        case 0:
            del lines[at]
        case 1:
            lines.insert(other, lines[at])
        case 2:
            return text.encode()[: pick.randrange(len(text))]
        case 3:
            data = bytearray(text.encode())
            data[pick.randrange(len(data))] = pick.randrange(256)
            return bytes(data)
        case 4:
            line = node = json.loads(lines[at])
            while True:
                key = pick.choice(list(node) if isinstance(node, dict) else range(len(node)))
                if not node[key] or not isinstance(node[key], dict | list) or pick.random() < 0.3:
                    break
                node = node[key]
            node[key] = pick.choice([None, -1, 1, 10**30, 1.5, True, "", "\x1b[2J", [], {}, [[]], {"a": 1}])
            lines[at] = json.dumps(line) + "\n"
    return "".join(lines).encode()


STORED = {path.stem: path for path in sorted((ROOT / "tests/fixtures").glob("records-v*/*.jsonl"))}


@pytest.mark.parametrize("name", STORED)
def test_stored_records_open_whole(name):
    text = STORED[name].read_text()
    assert read(text).lines == [
        {key: value for key, value in line.items() if key not in ("arena", "you")} for line in lines_of(text)
    ]


# Without a game's file, nothing can check its states.
@pytest.mark.parametrize("name", [name for name in STORED if name != "game-from-a-file"])
def test_damage_to_a_stored_record_never_misleads(name):
    good = read(text := STORED[name].read_text())
    pick, refused = random.Random(name), 0
    for _ in range(50):
        try:
            found = read(damage(text, pick))
        except BadInput as error:
            refused += 1
            assert printable(str(error)) == str(error)
        else:
            # Whatever is let through must be a true part of the game. Names, seeds and notes may differ.
            known = [(line.get("move"), line.get("state")) for line in good.lines]
            assert all((line.get("move"), line.get("state")) in known for line in found.lines)
    assert refused > 15


def test_replay_picks_a_game_and_leaves_the_file_alone():
    other = record_text(hadronize.play(["ev", "ev"], seed=1))
    Path("many.jsonl").write_bytes((TEXT + other).encode())
    done = run("replay", "many.jsonl", "--json")
    assert done.stdout == other and "2 games" in done.stderr
    assert "Turn 1: p0 observed charm and scored 3: a baryon." in run("replay", "many.jsonl", "--pick", 1).stdout
    assert "1 to 2" in run("replay", "many.jsonl", "--pick", 3, code=2).stderr
    assert Path("many.jsonl").read_bytes() == (TEXT + other).encode()
