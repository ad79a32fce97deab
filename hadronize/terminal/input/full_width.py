"""An input method for Japanese or Chinese sends wide forms of ASCII's digits and letters."""

NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: ord(" ")}
PUNCTUATION = str.maketrans("。、・ー−", ".,/--")  # What an input method sends for those keys.


def narrowed(typed: str) -> str:
    """The text as it would be with the input method off. Words such as a name in kanji are left alone."""
    narrow = typed.translate(NARROW)
    keyed = narrow.translate(PUNCTUATION)
    return keyed if narrow != typed and keyed.isascii() else typed
