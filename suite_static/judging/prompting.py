"""Have the workers build the prompts of some topics."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from suite_static.analyzer.results import AGENT, FileError, kind_of
from suite_static.engine import Engine, SourceFile
from suite_static.engine.sources import absolute_path
from suite_static.judging.prompt.context import PromptRequest, PromptSubject, prompts_for
from suite_static.judging.prompt.first_release import first_release_digests
from suite_static.judging.prompt.prompts import Prompt
from suite_static.judging.topics import Topic
from suite_static.judging.verdicts.questions import Question

R = TypeVar("R")


def add_prompts(engine: Engine, topics: Sequence[Topic]) -> None:
    for topic, prompt in zip(topics, _built(engine, topics, [()] * len(topics)), strict=True):
        topic.prompt = prompt


def with_definitions(
    engine: Engine, topics: Sequence[Topic], needs: Mapping[int, tuple[str, ...]]
) -> dict[int, Prompt]:
    """Build the second round's prompts, and leave out those that would show nothing new."""
    firsts = {place: topics[place].prompt for place in needs if engine.options.max_depth}
    places = [place for place in firsts if firsts[place].reply_format == "json"]
    fuller = _built(engine, [topics[place] for place in places], [needs[at] for at in places])
    return {
        place: replace(
            prompt,
            follows=first.code_digest,
            pointers=first.pointers,
            suspicions=first.suspicions,
            change=first.change,
        )
        for place, prompt in zip(places, fuller, strict=True)
        for first in [firsts[place]]
        if prompt.problem or _lines_shown(prompt) - _lines_shown(first)
    }


def add_former_digests(
    engine: Engine, topics: Sequence[Topic], may_hold_former: Callable[[Question], bool]
) -> None:
    """Let the first release's answers be found, for the functions that may have one."""
    lacking = [
        topic
        for topic in topics
        if topic.prompt.reply_format != "plain" and kind_of(topic.result) == "function"
        if not topic.candidate.claim and may_hold_former(Question(topic.prompt))
    ]
    found = _mapped(engine, first_release_digests, lacking, [()] * len(lacking)) if lacking else []
    for topic, digests in zip(lacking, found, strict=True):
        if not isinstance(digests, FileError):
            topic.prompt = replace(topic.prompt, former_digests=digests)


def _built(
    engine: Engine, topics: Sequence[Topic], needs: Sequence[tuple[str, ...]]
) -> list[Prompt]:
    return [
        Prompt(problem=f"no prompt could be built: {found.message}")
        if isinstance(found, FileError)
        else found
        for found in _mapped(engine, prompts_for, topics, needs)
    ]


def _mapped(
    engine: Engine,
    job: Callable[..., list[R]],
    topics: Sequence[Topic],
    needs: Sequence[tuple[str, ...]],
) -> list[R | FileError]:
    """Run a job once for each file, and give its results in the order of the topics."""
    options = engine.options
    by_file: dict[SourceFile, list[PromptSubject]] = {}
    subjects = [_subject(topic, names) for topic, names in zip(topics, needs, strict=True)]
    for topic, subject in zip(topics, subjects, strict=True):
        by_file.setdefault(topic.file, []).append(subject)
    as_tests = bool(options.write_tests and options.suggestions and options.model != AGENT)
    shape = options.verdict, options.max_depth, options.max_prompt_tokens, as_tests
    # In line order, so that the cached job outlives a change of ranking.
    work = [(file, PromptRequest(tuple(sorted(by_file[file])), *shape)) for file in by_file]
    results: dict[tuple[SourceFile, PromptSubject], R | FileError] = {}
    for (file, request), (_, found) in zip(work, engine.map(job, work), strict=True):
        for place, subject in enumerate(request.subjects):
            results[file, subject] = found if isinstance(found, FileError) else found[place]
    return [results[topic.file, s] for topic, s in zip(topics, subjects, strict=True)]


def _subject(topic: Topic, needs: tuple[str, ...]) -> PromptSubject:
    result, shows, claim = topic.result, topic.shows, topic.candidate.claim
    if topic.is_optional:
        shows += tuple(
            (absolute_path(found.code_path) if found.code_path else topic.file.path, line)
            for found in result.suspicions
            if (line := found.code_line)
        )
    return PromptSubject(result.line, result.qualname, kind_of(result), needs, shows, claim)


def _lines_shown(prompt: Prompt) -> set[tuple[str, int]]:
    return {(shown.excerpt.path, line) for shown in prompt.code for line in shown.excerpt.lines}
