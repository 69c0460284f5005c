"""What a model is asked to reply, and how its reply is read."""

import re
from dataclasses import dataclass
from textwrap import dedent
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from suite_static.analyzer.model_rules import FAULT_CATEGORIES
from suite_static.judging.prompt.categories import HARMLESS, STEERING, UNSEEN
from suite_static.judging.prompt.prompts import ReplyFormat
from suite_static.providers.errors import UnreadableReply
from suite_static.providers.verdicts import (
    PLAIN_SCHEMA,
    parse_json_object,
    parse_pass_fail,
    plain_verdict,
)

_CATEGORIES = [*FAULT_CATEGORIES, *HARMLESS, UNSEEN, STEERING]
_SIDES = ["code", "docs", "unclear"]
_LONGEST_LIST = 5
_LONGEST_NAME = 200


class Disagreement(BaseModel):
    """One remark. The category follows the evidence, so that a model describes, then decides."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, str_strip_whitespace=True)

    docstring_quote: str = ""
    code_quote: str = ""
    code_in: str = ""
    explanation: str = ""
    input: str = ""
    category: str = Field(default="", validate_default=True)
    wrong_side: Literal["code", "docs", "unclear"] = "unclear"
    repair: str = ""
    test: str = ""
    predates_change: bool = False
    """Only an agent is asked for this. A provider judges the old code itself."""

    @field_validator("predates_change", mode="before")
    @classmethod
    def _only_true(cls, value: object) -> bool:
        return value is True

    @field_validator(
        "docstring_quote", "code_quote", "code_in", "explanation", "input", mode="before"
    )
    @classmethod
    def _null_is_empty(cls, value: object) -> object:
        return "" if value is None else value

    @field_validator("repair", "test", mode="before")
    @classmethod
    def _text_or_nothing(cls, value: object) -> str:
        return dedent(value) if isinstance(value, str) else ""

    @field_validator("wrong_side", mode="before")
    @classmethod
    def _side(cls, written: object) -> str:
        side = str(written).strip().lower()
        return "docs" if side.startswith("doc") else side if side in _SIDES else "unclear"

    @field_validator("category", mode="before")
    @classmethod
    def _known(cls, written: object) -> str:
        # Not every server enforces the schema, and only an exact harmless word excuses a fault.
        words = re.findall(r"\w+", str(written).lower())
        known = _CATEGORIES if len(words) == 1 else FAULT_CATEGORIES
        return next((category for category in known if category in words), "behavior")


@dataclass(frozen=True)
class Answer:
    """A readable reply, before its evidence is weighed."""

    passed: bool
    reasoning: str
    disagreements: tuple[Disagreement, ...] = ()
    untested_cases: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    """The definitions that the model asks to see."""
    unread_keys: tuple[str, ...] = ()
    """Keys of the model's own that list something, which may be faults."""
    suspicions: tuple[str, ...] = ()
    """The fingerprints of those that the question put."""
    change: str = ""
    """The digest of the edits that the question showed to an agent."""


def _closed(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


_TEXT = {"type": "string"}
_DISAGREEMENT = _closed(
    {name: _TEXT for name in Disagreement.model_fields if name != "predates_change"}
    | {"category": _TEXT | {"enum": _CATEGORIES}, "wrong_side": _TEXT | {"enum": _SIDES}}
)
SCHEMAS: dict[ReplyFormat, Any] = {
    "json": _closed(
        {
            "summary": _TEXT,
            "disagreements": {"type": "array", "items": _DISAGREEMENT},
            "needs": {"type": "array", "items": _TEXT},
            "untested_cases": {"type": "array", "items": _TEXT},
            "passed": {"type": "boolean"},
        }
    ),
    "plain": PLAIN_SCHEMA,
    "pass-fail": None,
}


def _loose(schema: dict[str, Any], *required: str, **properties: Any) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": schema["properties"] | properties,
        "required": [*required],
    }


_BRIEF = _loose(
    _DISAGREEMENT,
    "docstring_quote",
    "code_quote",
    "category",
    "explanation",
    predates_change={"type": "boolean"},
)
AGENT_SCHEMA = _closed(
    {
        "id": _TEXT,
        "verdict": _loose(
            SCHEMAS["json"],
            *("passed", "disagreements"),
            disagreements={"type": "array", "items": _BRIEF},
        ),
    }
)
"""One answer of an agent, of whom less is required."""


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
    others = {
        key: value if isinstance(value, list) else [value]
        for key, value in reply.items()
        if key not in SCHEMAS["json"]["properties"] and value and isinstance(value, list | dict)
    }
    misfiled = [item for items in others.values() for item in items if _has_quotes(item)]
    try:
        listed = [*(reply.get("disagreements") or []), *misfiled]
        disagreements = tuple(map(Disagreement.model_validate, listed))
    except (ValidationError, TypeError) as error:
        raise UnreadableReply("the reply's disagreements are not a list of objects") from error
    return Answer(
        verdict.passed,
        verdict.reasoning,
        disagreements,
        _texts(reply.get("untested_cases")),
        tuple(name[:_LONGEST_NAME] for name in _texts(reply.get("needs"))),
        tuple(key for key, items in others.items() if not all(map(_has_quotes, items))),
    )


def _has_quotes(item: object) -> bool:
    return isinstance(item, dict) and {"docstring_quote", "code_quote"} <= item.keys()


def _texts(listed: object) -> tuple[str, ...]:
    items = listed if isinstance(listed, list) else [listed]
    return tuple(item for item in items if isinstance(item, str) and item.strip())[:_LONGEST_LIST]
