"""Find answers that were filed in format 1, under a digest of the whole request.

The requests of the two releases that did so are built again here, from their frozen wording. This
runs only for a store, a batch or a recording that may hold such an answer.
"""

import re
from collections.abc import Iterator
from itertools import product

from suite_static.judging.prompt.prompts import digest
from suite_static.judging.verdicts.questions import Question

_EFFECTS = re.compile(r"(?m)(; can act on [a-z ]+)(?=\.$)")
_MOST_NOTES = 6


def former_ids(question: Question) -> list[str]:
    """Give the ids that those releases may have given the question, the later release first."""
    from suite_static.judging.prompt.first_release import released_wording

    prompt, released = question.prompt, released_wording()
    wording = released["second"][prompt.reply_format]
    user = prompt.user + released["again"] * question.again
    if prompt.reply_format == "plain":
        user = '{"reasoning": "why"'.join(user.rsplit('{"explanation": "why"', 1))
    system = wording.get("system", prompt.system)
    seconds = (digest(system, text, wording["schema"])[:24] for text in _with_fewer_effects(user))
    firsts = (pair[question.again] for pair in prompt.former_digests)
    return [f"{name}-{question.vote}" for name in (*seconds, *firsts)]


def _with_fewer_effects(user: str) -> Iterator[str]:
    """Yield the text, and then as it was when fewer calls were known to have an effect."""
    first, *rest = _EFFECTS.split(user, maxsplit=_MOST_NOTES)
    choices = (
        (effects + after, after) for effects, after in zip(rest[::2], rest[1::2], strict=True)
    )
    return (first + "".join(parts) for parts in product(*choices))
