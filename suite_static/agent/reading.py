"""Read an agent's answers, so that a malformed one costs no other."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from suite_static.judging.verdicts.questions import ID
from suite_static.judging.verdicts.replies import AGENT_SCHEMA

_BETWEEN = re.compile(r"(?:[\s,\[\]]|```(?:json\w*)?)*+")
_NEXT = re.compile(r'\{\s*"(?:id|verdict)"\s*:|\Z')
_VERDICT = AGENT_SCHEMA["properties"]["verdict"]
_DISAGREEMENT = _VERDICT["properties"]["disagreements"]["items"]


@dataclass(frozen=True)
class Given:
    id: str
    """The question's or, where there is none, which answer this is."""
    verdict: str = ""
    """As JSON."""
    problem: str | None = None


def answers_in(text: str) -> Iterator[Given]:
    """Read objects that stand one after another, or in a list."""
    decoder, place = json.JSONDecoder(strict=False), 0
    while (place := _BETWEEN.match(text, place).end()) < len(text):  # type: ignore[union-attr]
        label = f"line {text.count(chr(10), 0, place) + 1}"
        try:
            value, place = decoder.raw_decode(text, place)
        except (ValueError, RecursionError) as error:
            start, place = place, _NEXT.search(text, place + 1).start()  # type: ignore[union-attr]
            named = ID.search(text, start, place)
            yield Given(named[0] if named else label, problem=f"it is not valid JSON: {error}")
        else:
            yield given(value, label)


def given(answer: Any, label: str) -> Given:
    """Check one answer's shape."""
    if not (isinstance(answer, dict) and isinstance(answer.get("id"), str)):
        return Given(label, problem='an answer is {"id": "...", "verdict": {...}}')
    verdict: Any = answer.get("verdict")
    problem = _lack(verdict, _VERDICT, "the verdict")
    if not problem and not isinstance(verdict["disagreements"], list):
        problem = '"disagreements" is not a list'
    for claim in () if problem else verdict["disagreements"]:
        problem = problem or _lack(claim, _DISAGREEMENT, "a disagreement")
    return Given(answer["id"].strip()[:80], json.dumps(verdict), problem)


def _lack(value: object, schema: dict[str, Any], name: str) -> str | None:
    if not isinstance(value, dict):
        return f"{name} must be a JSON object, with {', '.join(schema['required'])}"
    missing = [key for key in schema["required"] if key not in value]
    return f"{name} lacks {', '.join(missing)}" if missing else None
