"""What a model is asked to reply, and how its reply is read."""

import re
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from suite_static.judging.prompt.prompts import ReplyFormat
from suite_static.judging.verdicts.categories import HARMLESS, STEERING
from suite_static.model_rules import FAULT_CATEGORIES
from suite_static.providers.errors import UnreadableReply
from suite_static.providers.verdicts import (
    PLAIN_SCHEMA,
    parse_json_object,
    parse_pass_fail,
    plain_verdict,
)

_CATEGORIES = [*FAULT_CATEGORIES, *HARMLESS, STEERING]
_MOST_SUGGESTIONS = 5


class Disagreement(BaseModel):
    """One remark. The category comes last, so that a model describes before it decides."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True)

    docstring_quote: str = ""
    code_quote: str = ""
    code_in: str = ""
    explanation: str = ""
    input: str = ""
    category: str = Field(default="", validate_default=True)

    @field_validator("*", mode="before")
    @classmethod
    def _null_is_empty(cls, value: object) -> object:
        return "" if value is None else value

    @field_validator("category")
    @classmethod
    def _known(cls, written: str) -> str:
        # Not every server enforces the schema, and a strange category must not excuse a fault.
        words = re.findall(r"[a-z]+", written.lower())
        return next((each for each in _CATEGORIES if each in words), "behavior")


@dataclass(frozen=True)
class Answer:
    """A readable reply, before its evidence is weighed."""

    passed: bool
    reasoning: str
    disagreements: tuple[Disagreement, ...] = ()
    untested_cases: tuple[str, ...] = ()


def _closed(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


_TEXT = {"type": "string"}
_DISAGREEMENT = _closed(
    dict.fromkeys(Disagreement.model_fields, _TEXT) | {"category": _TEXT | {"enum": _CATEGORIES}}
)
SCHEMAS: dict[ReplyFormat, Any] = {
    "json": _closed(
        {
            "reasoning": _TEXT,
            "disagreements": {"type": "array", "items": _DISAGREEMENT},
            "untested_cases": {"type": "array", "items": _TEXT},
            "passed": {"type": "boolean"},
        }
    ),
    "plain": PLAIN_SCHEMA,
    "pass-fail": None,
}


def read_answer(text: str, reply_format: ReplyFormat) -> Answer:
    """Read a reply. One in the wrong format may fail a function, but never pass it.

    Raises:
        UnreadableReply: The text holds no verdict.
    """
    asked, other = (_line, _json) if reply_format == "pass-fail" else (_json, _line)
    try:
        return asked(text)
    except UnreadableReply as error:
        try:
            answer = other(text)
        except UnreadableReply:
            raise error from None
        if not answer.passed:
            return Answer(False, answer.reasoning)
        flag = "json" if reply_format == "pass-fail" else "pass-fail"
        raise UnreadableReply(f"{error}; a scan reads such replies with --verdict {flag}") from None


def _line(text: str) -> Answer:
    verdict = parse_pass_fail(text)
    return Answer(verdict.passed, verdict.reasoning)


def _json(text: str) -> Answer:
    reply = parse_json_object(text)
    verdict = plain_verdict(reply)
    listed, cases = reply.get("disagreements") or [], reply.get("untested_cases")
    try:
        disagreements = tuple(Disagreement.model_validate(each) for each in listed)
    except (ValidationError, TypeError) as error:
        raise UnreadableReply("the reply's disagreements are not a list of objects") from error
    suggestions = [each for each in cases if isinstance(each, str)] if type(cases) is list else []
    return Answer(
        verdict.passed, verdict.reasoning, disagreements, tuple(suggestions[:_MOST_SUGGESTIONS])
    )
