"""The ASCII that stands in for each character that we draw with. It is one for one, so a board keeps its shape."""

STAND_INS = {
    "o": "●",
    ".": "·▁",
    ">": "›→",
    "<": "‹←",
    "v": "▼↓",
    "^": "▲↑",
    "#": "■█▇",
    "-": "─▂▃",
    "=": "━▄▅▆≡",
    "|": "│┃",
    ":": "┊",
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛",
    "~": "…",
    "*": "★◆",
    "x": "×",
    "N": "נ",
    "G": "ג",
    "H": "ה",
    "S": "ש",
}
TO_ASCII = {ord(char): plain for plain, chars in STAND_INS.items() for char in chars}
