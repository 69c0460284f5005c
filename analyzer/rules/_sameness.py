"""Compare a documented value with a real one, allowing for the ways in which people write them."""

import math
import re

from suite_static.analyzer.docstrings.defaults import StatedDefault
from suite_static.analyzer.semantics.constants import parse_literal

_TRUTH_WORDS = {
    True: ("true", "yes", "on", "enabled", "1"),
    False: ("false", "no", "off", "disabled", "0"),
}
_MEASURE = re.compile(r"(\d{1,9}(?:\.\d{1,9})?) ?[a-zA-Z%]{1,7}")
_UNIT_RATIOS = (60, 3600, 86400, 60_000, 10**3, 10**6, 10**9, 2**10, 2**20, 2**30)


def is_same_value(documented: object, actual: object, stated: StatedDefault) -> bool:
    if isinstance(actual, bool) and isinstance(documented, str):
        return documented.lower() in _TRUTH_WORDS[actual]
    if isinstance(documented, str) and isinstance(actual, int | float):
        # Quotation marks round a number are only markup.
        number = parse_literal(documented)
        documented = number if isinstance(number, int | float) else documented
    if isinstance(actual, str) and (measure := _MEASURE.fullmatch(actual)):
        # The docstring may leave out the unit of "0ms", or give it in words.
        actual = float(measure[1]) if isinstance(documented, int | float) else actual
    if (documented is None or documented is False) and actual in ("", (), [], {}):
        return True
    if isinstance(documented, str) and isinstance(actual, str) and _abbreviates(actual, documented):
        return True
    if isinstance(documented, str) and isinstance(actual, str) and _is_code_for(actual, documented):
        return True
    if isinstance(actual, list | tuple):
        if isinstance(documented, list | tuple):
            return len(documented) == len(actual) and all(
                is_same_value(*pair, stated) for pair in zip(documented, actual, strict=True)
            )
        return bool(actual) and all(is_same_value(documented, each, stated) for each in actual)
    if isinstance(documented, int | float) and isinstance(actual, int | float):
        return _same_number(documented, actual, stated)
    if isinstance(documented, list | tuple) and documented:
        # One number may be short for a range that ends with it.
        return is_same_value(documented[-1], actual, stated)
    # Escapes and white space do not survive a docstring as they were written.
    if "\\" in stated.value:
        return True
    return _letters(documented) == _letters(actual) and (
        bool(_letters(actual)) or _marks(documented) == _marks(actual)
    )


def _abbreviates(letter: str, word: str) -> bool:
    """Tell whether a letter may be the code for a word, as "w" is for "white"."""
    return len(letter) == 1 and len(word) > 2 and word.isalpha() and letter in word


def _is_code_for(code: str, word: str) -> bool:
    """Tell whether a number in a string may be what a word names, as "#fff" is for "white"."""
    return word.isalpha() and bool(re.fullmatch(r"[\d.]+|#[\da-fA-F]{3,8}", code))


def _same_number(documented: float, actual: float, stated: StatedDefault) -> bool:
    if max(abs(documented), abs(actual)) > 1e300:
        return documented == actual
    if stated.unit and any(
        math.isclose(max(documented, actual), min(documented, actual) * ratio)
        for ratio in _UNIT_RATIOS
    ):
        return True
    digits = len(stated.value.partition(".")[2])
    is_rounded = digits > 1 and len(str(actual)) > 8 and round(actual, digits) == documented
    return is_rounded or math.isclose(documented, actual)


def _letters(value: object) -> str:
    text = value.decode("latin-1") if isinstance(value, bytes) else str(value)
    return re.sub(r"[\W_]", "", text).lower()


def _marks(value: object) -> str:
    return "".join((value.decode("latin-1") if isinstance(value, bytes) else str(value)).split())
