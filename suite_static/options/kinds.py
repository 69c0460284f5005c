"""The kinds of value that an option can take, and how an option is declared."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal


@dataclass(frozen=True)
class Kind:
    """`description` completes "--flag takes ...". `argparse` goes to `add_argument`."""

    description: str
    type: Any
    argparse: Mapping[str, Any] = field(default_factory=dict)
    prepare: Callable[[Any], Any] = lambda value: value
    finish: Callable[[Any], Any] = lambda value: value
    limits: Mapping[str, Any] = field(default_factory=dict)

    def convert(self, value: object, from_text: bool = False) -> Any:
        """Give the value in its normal form; a TypeError or a ValueError says that it has none."""
        import msgspec  # `--help` loads no library.

        limited: Any = Annotated[self.type, msgspec.Meta(**self.limits)]
        try:
            return self.finish(msgspec.convert(self.prepare(value), limited, strict=not from_text))
        except msgspec.ValidationError as error:
            raise ValueError(error) from None


@dataclass(frozen=True)
class Flag:
    """What a field of `Options` is to the user. Commands take their flags by `group`."""

    group: Literal["selection", "upkeep", "model", "prompt", "judging", "engine"]
    kind: Kind
    help: str
    metavar: str | None = None
    variable: bool = False
    """Whether SUITE_STATIC_<NAME> sets it too."""


def whole_number(least: int) -> Kind:
    argparse = {"type": int, "metavar": "N"}
    return Kind(f"a whole number from {least} up", int, argparse, limits={"ge": least})


def number(description: str, most: float = sys.float_info.max) -> Kind:
    return Kind(description, float, {"type": float}, limits={"ge": 0, "le": most})


def one_of(*choices: str) -> Kind:
    return Kind(" or ".join(choices), Literal[choices], {"choices": choices})


def _listed(value: object) -> list[object]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _split(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(" ".join(words).replace(",", " ").split())


SWITCH = Kind("True or False", bool, {"action": "store_true"})
TEXT = Kind("a string", str)
# "" turns off what the environment names.
NAME = Kind("a string", str, finish=lambda text: text.strip() or None)
PATH = Kind("a path", str, {"type": Path, "metavar": "FILE"}, os.path.expanduser, Path)
STRINGS = Kind("a list of strings", tuple[str, ...], {"action": "append"}, _listed)
RULES = Kind("a list of strings", tuple[str, ...], {"action": "append"}, _listed, _split)
