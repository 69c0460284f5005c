"""Keep scanned and model-written text from acting on whatever displays it."""

import re

# Controls, line separators, characters that hide or reorder text, surrogates and non-characters.
# The joiners U+200C and U+200D stay: Persian and emoji need them.
_HIDDEN = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ud800-\udfff"
    r"\ufeff\ufff9-\ufffb\ufffe\uffff\U000e0000-\U000e007f]"
    # CI runners obey "##[" and "##vso[" anywhere in a line of their log.
    r"|(?<=#)#(?=(?:vso)?\[)"
)


def visible(text: str, keep: str = "") -> str:
    """Write control, bidi and undecodable characters as escapes, except for those in `keep`.

    Newlines and tabs are escaped too, so that by default the result is a single line.
    """
    return _HIDDEN.sub(lambda found: found[0] if found[0] in keep else _escape(found[0]), text)


def _escape(character: str) -> str:
    if character == "#":
        return r"\x23"
    if "\udc80" <= character <= "\udcff":
        # Python's stand-in for a byte of a file name that is not UTF-8.
        return f"\\x{ord(character) - 0xDC00:02x}"
    return character.encode("unicode_escape").decode("ascii")
