"""From what a terminal sends to the keys that were meant. No escape sequence or paste passes for one."""

import codecs
import re
from typing import Literal, NamedTuple

from hadronize.terminal.input.full_width import narrowed

BURST_GAP = 0.008  # Seconds. No finger types the next character this soon.
ESCAPE_WAIT = 0.1  # After this long, an ESC alone is the Escape key,
SEQUENCE_WAIT = 2.0  # but until this long, what follows may still be the rest of a sequence or a paste.
FOCUS_WAIT = 0.25  # A click this soon after the window got the focus is the one that gave it.
LONGEST_TYPING = 4  # Characters that a slow connection might bunch together.

WHOLE = re.compile(
    r"""\x1b+(?:
        \[M...                                  # The mouse, on terminals without the newer form.
      | \[\[[A-E] | \[\d+\$                     # Function keys on the Linux console, and rxvt's.
      | \[(?![M\[])[0-?]*[ -/]*[^\x1b -?]
      | O[0-?]*[^\x1b0-?]
      | [\]P_^X][^\x07\x1b]*(?:\x07|\x1b\\)     # A reply in words.
      | [^\[O\]P_^X\x1b]                        # Alt and a key.
    )""",
    re.VERBOSE | re.DOTALL,
)
BROKEN_OFF = re.compile(r"\x1b+[\[O][^\x1b]*(?=\x1b)")
MOUSE = re.compile(r"\[<(\d{1,5});(\d{1,5});(\d{1,5})([Mm])")
PASTE_START, PASTE_END = "[200~", "\x1b[201~"

CONTROLS = {"\r": "enter", "\n": "enter", "\t": "tab", " ": "space", "\x7f": "backspace", "\b": "backspace"}
CONTROLS |= {"\x04": "q", "\x0c": "repaint"}
ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
SEQUENCES = {lead + letter: name for lead in "[O" for letter, name in ARROWS.items()}
SEQUENCES |= {"[1~": "home", "[7~": "home", "[4~": "end", "[8~": "end", "[5~": "pageup", "[6~": "pagedown"}
SEQUENCES |= {"OM": "enter"} | {f"O{letter}": str(digit) for digit, letter in enumerate("pqrstuvwxy")}  # The keypad.


class Key(NamedTuple):
    name: str
    burst: int = 1  # The characters that came with it, itself included.
    by_mouse: bool = False  # Whether it is a click on what stands for the key.

    @property
    def pasted(self) -> bool:
        return self.burst > LONGEST_TYPING


class Mouse(NamedTuple):
    action: Literal["move", "press", "release"]
    x: int
    y: int


class Characters:
    """From a terminal's bytes to its text. The old form of a mouse report has three bytes that are in no encoding."""

    def __init__(self, encoding: str) -> None:
        self._decode = codecs.getincrementaldecoder(encoding)("replace").decode
        self._recent = b""  # The last five bytes.

    def read(self, data: bytes) -> str:
        text = []
        for byte in data:
            text.append(chr(byte) if b"\x1b[M" in self._recent else self._decode(bytes([byte])))
            self._recent = self._recent[-4:] + bytes([byte])
        return "".join(text)


class Decoder:
    def __init__(self) -> None:
        self._unread = ""
        self._held: list[Key | Mouse] = []  # A character has a burst of 0 until its burst has ended.
        self._last_input = self._focused = self._escaped = float("-inf")
        self._pasting = False

    @property
    def undecided(self) -> bool:
        return bool(self._unread or self._held)

    def feed(self, text: str, now: float) -> None:
        if not text:
            return
        self._take_escapes(now)  # Nobody may have asked for events since one came.
        if now - self._escaped < SEQUENCE_WAIT and text[0] in "[O]P_^X":
            text = f"\x1b{text}"  # That was not the Escape key after all.
        self._unread += text.replace("\r\n", "\r")
        self._last_input, self._escaped = now, float("-inf")
        self._parse(now)

    def events(self, now: float) -> list[Key | Mouse]:
        """The events that are certain by now. Call this after `feed`, and again while any input is undecided."""
        quiet = now - self._last_input
        if not self._take_escapes(now) and quiet >= SEQUENCE_WAIT:
            self._unread, self._pasting = "", False

        burst = sum(isinstance(event, Key) and not event.burst for event in self._held)
        if burst and quiet < BURST_GAP:
            return []
        held, self._held = self._held, []
        return [Key(event.name, burst) if isinstance(event, Key) and not event.burst else event for event in held]

    def _take_escapes(self, now: float) -> bool:
        """Whether ESC has stood alone for long enough to be the key."""
        is_alone = self._unread and not self._unread.strip("\x1b") and not self._pasting
        if not is_alone or now - self._last_input < ESCAPE_WAIT:
            return False
        self._held += [Key("escape")] * len(self._unread)
        self._unread, self._escaped = "", now
        return True

    def _parse(self, now: float) -> None:
        text, at = self._unread, 0
        while at < len(text):
            if self._pasting:
                if (end := text.find(PASTE_END, at)) < 0:
                    at = max(at, len(text) - len(PASTE_END))
                    break
                self._pasting, at = False, end + len(PASTE_END)
            elif (char := narrowed(text[at])) != "\x1b":
                name = CONTROLS.get(char) or (f"ctrl-{chr(ord(char) + 96)}" if char < " " else char.lower())
                self._held.append(Key(name, 0))
                at += 1
            elif found := WHOLE.match(text, at):
                self._sequence(found[0].lstrip("\x1b"), now)
                at = found.end()
            elif found := BROKEN_OFF.match(text, at):
                at = found.end()
            else:
                break
        self._unread = text[at:]

    def _sequence(self, sequence: str, now: float) -> None:
        if sequence in SEQUENCES:
            self._held.append(Key(SEQUENCES[sequence]))
        elif sequence == PASTE_START:
            self._pasting = True
            self._held.append(Key("paste", LONGEST_TYPING + 1))
        elif sequence == "[I":
            self._focused = now
        elif found := MOUSE.fullmatch(sequence):
            self._mouse(int(found[1]), int(found[2]), int(found[3]), now, released=found[4] == "m")
        elif sequence.startswith("[M"):
            button, x, y = (ord(char) - 32 for char in sequence[2:])
            self._mouse(0 if button == 3 else button, x, y, now, released=button == 3)

    def _mouse(self, button: int, x: int, y: int, now: float, *, released: bool) -> None:
        if button in (64, 65):
            self._held.append(Key("wheelup" if button == 64 else "wheeldown"))
        elif button & 32:
            self._held.append(Mouse("move", x - 1, y - 1))
        elif button == 0 and (released or now - self._focused >= FOCUS_WAIT):
            self._held.append(Mouse("release" if released else "press", x - 1, y - 1))
