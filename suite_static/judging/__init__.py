"""Model verdicts: prompts, evidence, votes, the store, cost and batches.

Workers import this package for its context job, so the names below load on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from suite_static.judging.verdicts.categories import MODEL_RULES

if TYPE_CHECKING:
    from suite_static.judging.runner import Estimate, Judged, estimate, judge

__all__ = ["MODEL_RULES", "Estimate", "Judged", "estimate", "judge"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("suite_static.judging.runner"), name)
