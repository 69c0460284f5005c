"""What to say to an agent that is about to stop.

The agents' own guards end a loop within one turn. But an uncommitted change stays over many turns,
so each finding and question makes the agent go on once in a session, and is then left to the user.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from suite_static.agent.agents import Agent
from suite_static.agent.launching import typed_command
from suite_static.agent.quoting import FENCES, findings_in, gaps_in, harmless
from suite_static.agent.uncommitted import Review, review_change
from suite_static.engine.disk_cache import DiskCache, cache_folder, key_of
from suite_static.engine.git import checkout_top
from suite_static.errors import SuiteStaticError
from suite_static.judging.prompt.layout import fenced, quoted
from suite_static.options import make_options
from suite_static.output.text_safety import visible
from suite_static.output.wording import counted, is_undecided
from suite_static.workflow.diff.git import Repository

_ROOM = 3500  # Bytes for each of two lists. Claude Code and Codex cut a hook's words at 10,000.
_LONGEST_CAUSE = 1000
_NAMED_QUESTIONS = 3


@dataclass(frozen=True)
class Reply:
    to_agent: str = ""
    """This makes it go on."""
    to_user: str = ""


def reply_to(data: bytes, agent: Agent, chosen: Mapping[str, Any]) -> Reply:
    """Answer a hook's input. Whatever goes wrong becomes words, and never an exception."""
    try:
        event = json.loads(data)
        # Cursor runs Claude Code's hooks too, so either guard counts for any agent.
        if event.get("stop_hook_active") or event.get("loop_count"):
            return Reply()
        if event.get("status", "completed") != "completed":
            return Reply()  # The user stopped it, or it failed.
        start = Path(event.get("cwd") or (event.get("workspace_roots") or ["."])[0]).resolve()
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError, OSError):
        return Reply(to_user="could not check the change: the hook's input is not an agent's JSON")
    try:
        session = event.get("session_id") or event.get("conversation_id")
        told = _Told(chosen, session and f"{session} {start}")
        return _checked(start, agent, chosen, told)
    except Exception as error:
        # With no memory of having said this, making the agent go on could repeat in every turn.
        return Reply(to_user=f"could not check the change: {_cause(error)}")


class _Told:
    """What one session has been told, kept in the cache."""

    def __init__(self, chosen: Mapping[str, Any], session: str | None) -> None:
        self._cache = DiskCache(cache_folder(make_options(chosen)) if session else None)
        self._key = key_of("hook", session or "")

    def news_in(self, items: set[str]) -> set[str]:
        """Keep only these, so that a finding which goes and comes back is news again."""
        before = json.loads(self._cache.get(self._key) or "[]")
        if items != set(before):
            self._cache.put(self._key, json.dumps(sorted(items)).encode())
        return items.difference(before)


def _checked(start: Path, agent: Agent, chosen: Mapping[str, Any], told: _Told) -> Reply:
    try:
        if not ((top := checkout_top(str(start))) and Repository(top).has_commits()):
            words = "could not check the change: there is no git commit to compare with"
            return Reply(to_user=words if told.news_in({words}) else "")
        # The project is where `setup` was run, though the agent's shell may have gone deeper.
        inside = (folder for folder in (start, *start.parents) if folder.is_relative_to(top))
        with chdir(next((at for at in inside if (at / agent.hooks_file).exists()), top)):
            return _about(review_change(chosen), agent, told)
    except (SuiteStaticError, OSError) as error:
        cause = _cause(error)
        words = (
            f"suite-static could not check the change. {FENCES}\n{fenced(cause)}\n"
            "If your change is the cause, mend it. Otherwise tell the user."
        )
        return Reply(words * bool(told.news_in({cause})), f"could not check the change: {cause}")


def _cause(error: Exception) -> str:
    return visible(harmless(str(error) or repr(error)))[:_LONGEST_CAUSE]


def _about(review: Review, agent: Agent, told: _Told) -> Reply:
    report = review.report
    undecided = list(filter(is_undecided, report.results))
    items = {
        "new finding": {f"{r.path} {f.fingerprint}" for r in report.failed for f in r.findings},
        "open question": {question.id for question in review.questions},
        "unread file": {f"{error.path} {error.message}" for error in report.errors},
        "undecided text": {f"{result.path} {result.qualname}" for result in undecided},
    }
    news = told.news_in(set().union(*items.values()))
    if agent.shows_messages:
        news -= items["undecided text"]  # The agent can do nothing about those.
    if not (counts := [counted(len(found), kind) for kind, found in items.items() if found]):
        return Reply()
    scan = f"{typed_command()} scan --model agent --diff HEAD --new-only"
    to_user = f"the uncommitted change has {', '.join(counts)}. See `{scan}`"
    return Reply("\n\n".join(_tasks(review, scan)) if news else "", to_user)


def _tasks(review: Review, scan: str) -> Iterator[str]:
    folder, command = visible(harmless(str(Path.cwd()))), typed_command()
    yield f"suite-static checked the uncommitted change in {folder}."
    findings, gaps = list(findings_in(review.report)), list(gaps_in(review.report))
    if findings or gaps:
        yield FENCES
    if findings:
        yield (
            "It makes code and documentation disagree. Mend the side that is wrong. If the edit is "
            "not yours or the finding is mistaken, tell the user. Never dismiss a finding or edit "
            "a baseline to get a pass."
        )
        yield from _first_of(findings, scan)
    if gaps:
        yield "This could not be checked, which is no pass. Mend the cause, or tell the user."
        yield from _first_of(gaps, scan)
    if first := review.questions[:_NAMED_QUESTIONS]:
        names = dict.fromkeys(quoted(question.qualname or question.path) for question in first)
        yield (
            f"Questions on the change are open, first about {', '.join(names)}. Answer them as the "
            "suite-static skill says, in a fresh subagent if you have one. In that folder, "
            f"`{command} questions --diff HEAD` prints them, and `{command} answer` takes the "
            "answers. So do the tools get_questions, with diff HEAD, and give_answers."
        )


def _first_of(blocks: list[str], scan: str) -> Iterator[str]:
    room, left_out = _ROOM, 0
    for block in blocks:
        if (size := len(block.encode(errors="replace"))) <= room:
            room -= size + 2
            yield block
        else:
            left_out += 1
    if left_out:
        yield f"{left_out:,} more are left out here. Get them by get_findings, or `{scan}`."
