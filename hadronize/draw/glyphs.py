"""An ASCII stand-in for each drawing character. It is just as wide, so a board keeps its shape."""

BRAILLE = 0x2800
DOT_BITS = ((1, 8), (2, 16), (4, 32), (64, 128))  # By row, then column.

STAND_INS = {
    "o": "○●",
    ".": "·▁",
    ">": "›→",
    "<": "‹←",
    "v": "▼↓",
    "^": "▲↑",
    "#": "■█▇▪",
    "-": "─▂▃",
    "=": "━▄▅▆≡",
    "|": "│┃",
    ":": "┊",
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛",
    "~": "…",
    "*": "★◆♥",
    "@": "◉",
    "%": "◇",
    "_": "♡",
    '"': "“”",
    "x": "×",
    "N": "נ",
    "G": "ג",
    "H": "ה",
    "S": "ש",
}
TO_ASCII = {ord(char): plain for plain, chars in STAND_INS.items() for char in chars}
# Braille keeps only whether its dots are high, low or both.
TO_ASCII |= {BRAILLE | dots: " '.:"[bool(dots & 0x1B) + 2 * bool(dots & 0xE4)] for dots in range(256)}
TO_ASCII |= {ord("🟩"): "o ", ord("🟡"): "? ", ord("🔶"): "x ", ord("❌"): "X "}
