"""Token counts with no tokenizer, whose tables would have to be downloaded."""

import json
import re

from suite_static.providers.interface import Request

# About one token each: a short word, a few digits, a few symbols, a line break with its indent.
_PIECE = re.compile(r"[A-Z]?[a-z]{1,9}|[A-Z]{1,4}|\d{1,3}|[!-/:-@\[-`{-~]{1,3}|\s{2,24}|[^ _]")
# A word in any script. Signs and spacing are left out, since one token can hold a long run of them.
_WORD = re.compile(r"[^\W_][^\s!-&(-/:-@\[-`{-~]{0,23}")
_FEWEST_TOKENS_PER_WORD = 2 / 3  # A few tokenizers join common words.
_FRAMING_TOKENS = 12
ESTIMATE_SLACK = 1.25  # How far tokenizers stray from the estimate, either way, on ordinary code.
# Providers add their own text: role markers, and instructions that go with a schema.
_MOST_ADDED_TOKENS = 600


def estimate_tokens(text: str) -> int:
    """Estimate the tokens in code or prose."""
    return len(_PIECE.findall(text))


def estimate_input_tokens(request: Request) -> int:
    """Estimate what a request's input is billed as, its schema included."""
    return sum(map(estimate_tokens, _texts(request))) + _FRAMING_TOKENS


def likely_most_input_tokens(request: Request) -> int:
    """Estimate a request's input with room for the estimate's usual error."""
    return round(estimate_input_tokens(request) * ESTIMATE_SLACK)


def least_input_tokens(request: Request) -> int:
    """Bound a request's input from below. The schema is left out, as many servers leave it."""
    return int(len(_WORD.findall(f"{request.system} {request.user}")) * _FEWEST_TOKENS_PER_WORD)


def most_input_tokens(request: Request) -> int:
    """Bound a request's input from above: no token is shorter than a byte."""
    size = sum(len(text.encode("utf-8", "backslashreplace")) for text in _texts(request))
    return size + _MOST_ADDED_TOKENS


def _texts(request: Request) -> tuple[str, str, str]:
    return request.system, request.user, json.dumps(request.schema) if request.schema else ""
