"""Find answers that were filed in format 1, under a digest of the whole request.

The requests of the two releases that did so are built again here, from their frozen wording. This
runs only for a store, a batch or a recording that may hold such an answer.
"""

from suite_static.judging.prompt.prompts import digest
from suite_static.judging.verdicts.questions import Question


def former_ids(question: Question) -> list[str]:
    """Give the ids that those releases may have given the question, the later release first."""
    from suite_static.judging.prompt.first_release import released_wording

    prompt, released = question.prompt, released_wording()
    wording = released["second"][prompt.reply_format]
    user = prompt.user + released["again"] * question.again
    if prompt.reply_format == "plain":
        user = '{"reasoning": "why"'.join(user.rsplit('{"explanation": "why"', 1))
    second = digest(wording.get("system", prompt.system), user, wording["schema"])[:24]
    firsts = (pair[question.again] for pair in prompt.former_digests)
    return [f"{name}-{question.vote}" for name in (second, *firsts)]
