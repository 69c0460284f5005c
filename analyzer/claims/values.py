"""Compare a value as people write it with a real one."""

import math
import re
from functools import lru_cache

from suite_static.analyzer.syntax.literals import NOT_CONSTANT, parse_literal

_WORDS = {"true": True, "false": False, "zero": 0}
_TRUTH_WORDS = {
    True: ("true", "yes", "on", "enabled", "1"),
    False: ("false", "no", "off", "disabled", "0"),
}
# "250ms"
_MEASURE = re.compile(r"(\d{1,9}(?:\.\d{1,9})?) ?[a-zA-Z%]{1,7}")
# "0.5", "\t", "#fff"
_CODE = re.compile(r"[\W\d_]+|#[\da-fA-F]{3,8}")
_UNIT_RATIOS = (60, 3600, 86400, 60_000, 10**3, 10**6, 10**9, 2**10, 2**20, 2**30)


@lru_cache(maxsize=1024)
def read_value(written: str) -> object:
    value = parse_literal(written.replace(",", "") if written[0].isdigit() else written)
    return _WORDS.get(written.lower(), NOT_CONSTANT if value is ... else value)


def spelled_like(written: str, actual: object) -> str:
    """Write a value with the quotation marks, or the lack of them, that another one has."""
    if isinstance(actual, str) and read_value(written) is NOT_CONSTANT:
        return actual
    is_plain = repr(actual) == f"'{actual}'" and '"' not in str(actual)
    return f'"{actual}"' if written[0] == '"' and is_plain else repr(actual)


def is_same_value(documented: object, actual: object, has_unit: bool = False) -> bool:
    if (documented is None or documented is False) and actual in ("", (), [], {}):
        return True
    if isinstance(actual, list | tuple):
        if isinstance(documented, list | tuple):
            pairs = zip(documented, actual, strict=False)
            return len(documented) == len(actual) and all(is_same_value(*pair) for pair in pairs)
        return bool(actual) and all(is_same_value(documented, item) for item in actual)
    if isinstance(documented, list | tuple) and documented:
        # One number may be short for a range that ends with it.
        return is_same_value(documented[-1], actual)
    if isinstance(actual, bool) and isinstance(documented, str):
        return documented.lower() in _TRUTH_WORDS[actual]
    first, second = _as_number(documented), _as_number(actual)
    if first is not None and second is not None and (type(documented), type(actual)) != (str, str):
        return _is_same_number(first, second, has_unit)
    if isinstance(documented, str) and isinstance(actual, str) and _is_name_for(documented, actual):
        return True
    texts = [v.decode("latin-1") if isinstance(v, bytes) else str(v) for v in (documented, actual)]
    letters = [re.sub(r"[\W_]", "", text).lower() for text in texts]
    return letters[0] == letters[1] and (bool(letters[0]) or texts[0].split() == texts[1].split())


def _as_number(value: object) -> float | None:
    """Quotation marks round a number are only markup, and the unit of "0ms" may be left out."""
    if isinstance(value, str):
        measure = _MEASURE.fullmatch(value)
        value = parse_literal(measure[1] if measure else value)
    return value if isinstance(value, int | float) else None


def _is_same_number(documented: float, actual: float, has_unit: bool) -> bool:
    small, large = sorted((documented, actual))
    if max(-small, large) > 1e300:
        return documented == actual
    if has_unit and any(math.isclose(large, small * ratio) for ratio in _UNIT_RATIOS):
        return True
    digits = len(str(documented).partition(".")[2])
    is_rounded = 1 < digits < len(str(actual).partition(".")[2]) - 1
    return math.isclose(documented, round(actual, digits) if is_rounded else actual)


def _is_name_for(word: str, code: str) -> bool:
    """A word may name a character, or a code such as "k" or "#000" for "black"."""
    is_code = (len(code) == 1 and code in word) or bool(_CODE.fullmatch(code))
    return len(word) > 2 and word.isalpha() and is_code
