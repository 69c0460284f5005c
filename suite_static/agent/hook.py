"""What to say to an agent that is about to stop.

The agents' own guards end a loop within one turn. But an uncommitted change stays over many turns,
so a finding makes the agent go on once in a session, and open questions once after each edit.
"""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import chdir
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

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
_MOST_IN_A_ROW = 5
_UNCHECKED = "could not check the change"


@dataclass(frozen=True)
class Reply:
    to_agent: str = ""
    """This makes it go on."""
    to_user: str = ""


class _Session(Struct):
    """What the hook's last run in one session left in the cache."""

    told: frozenset[str] = frozenset()
    """Only what still stood, so that a finding which goes and comes back is news again."""
    objections: int = 0
    """How many runs in a row made the agent go on."""


def reply_to(data: bytes, agent: Agent, chosen: Mapping[str, Any]) -> Reply:
    """Answer a hook's input. Whatever goes wrong becomes words, and never an exception."""
    try:
        event = json.loads(data)
        start = Path(event.get("cwd") or (event.get("workspace_roots") or ["."])[0]).resolve()
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError, OSError):
        return Reply(to_user=f"{_UNCHECKED}: the hook's input is not an agent's JSON")
    try:
        return _reply_in_session(event, start, agent, chosen)
    except Exception as error:
        return Reply(to_user=f"{_UNCHECKED}: {_cause(error)}")


def _reply_in_session(
    event: Mapping[str, Any], start: Path, agent: Agent, chosen: Mapping[str, Any]
) -> Reply:
    name = event.get("session_id") or event.get("conversation_id")
    cache = DiskCache(cache_folder(make_options(chosen)) if name else None)
    key = key_of("hook session 1", str(name), str(_project_of(start, agent)))
    before = msgspec.json.decode(cache.get(key) or b"{}", type=_Session)
    # Cursor runs Claude Code's hooks too, so either guard counts for any agent.
    is_guarded = event.get("stop_hook_active") or event.get("loop_count")
    if is_guarded or event.get("status", "completed") != "completed":
        reply, told = Reply(), before.told
    else:
        reply, told = _checked(start, agent, chosen, before.told)
    if reply.to_agent and before.objections >= _MOST_IN_A_ROW:
        reply, told = replace(reply, to_agent=""), before.told
    after = _Session(told, before.objections + 1 if reply.to_agent else 0)
    is_kept = after == before or cache.put(key, msgspec.json.encode(after))
    return reply if is_kept or agent.guard_holds or not name else replace(reply, to_agent="")


def _project_of(start: Path, agent: Agent) -> Path:
    """Give the folder where `setup` was run, since the agent's shell may have gone deeper."""
    top = Path(checkout_top(str(start)) or start)
    inside = (folder for folder in (start, *start.parents) if folder.is_relative_to(top))
    return next((folder for folder in inside if os.path.exists(folder / agent.hooks_file)), top)


def _checked(
    start: Path, agent: Agent, chosen: Mapping[str, Any], told: frozenset[str]
) -> tuple[Reply, frozenset[str]]:
    """Give the reply, and all that stands now."""
    try:
        if not ((top := checkout_top(str(start))) and Repository(top).has_commits()):
            words = f"{_UNCHECKED}: there is no git commit to compare with"
            return Reply(to_user=words * (words not in told)), frozenset([words])
        with chdir(_project_of(start, agent)):
            return _about(review_change(chosen), agent, told)
    except (SuiteStaticError, OSError) as error:
        cause = _cause(error)
        words = (
            f"suite-static {_UNCHECKED}. {FENCES}\n{fenced(cause)}\n"
            "If your change is the cause, mend it. Otherwise tell the user."
        )
        return Reply(words * (cause not in told), f"{_UNCHECKED}: {cause}"), frozenset([cause])


def _cause(error: Exception) -> str:
    return visible(harmless(str(error) or repr(error)))[:_LONGEST_CAUSE]


def _about(review: Review, agent: Agent, told: frozenset[str]) -> tuple[Reply, frozenset[str]]:
    report = review.report
    undecided = list(filter(is_undecided, report.results))
    items = {
        "new finding": {f"{r.path} {f.fingerprint}" for r in report.failed for f in r.findings},
        "unread file": {f"{error.path} {error.message}" for error in report.errors},
        "undecided text": {f"{result.path} {result.qualname}" for result in undecided},
    }
    standing = frozenset([review.edits] * bool(review.unanswered)).union(*items.values())
    news = standing - told
    if agent.shows_messages:
        news -= items["undecided text"]  # The agent can do nothing about those.
    if not standing:
        return Reply(), standing
    counts = [counted(len(found), kind) for kind, found in items.items() if found]
    counts += ["open questions"] * bool(review.unanswered)
    scan = f"{typed_command()} scan --model agent --diff HEAD --new-only"
    to_user = f"the uncommitted change has {', '.join(counts)}. See `{scan}`"
    return Reply("\n\n".join(_tasks(review, scan)) if news else "", to_user), standing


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
    if first := review.unanswered[:_NAMED_QUESTIONS]:
        names = dict.fromkeys(quoted(harmless(result.qualname or result.path)) for result in first)
        yield (
            f"Questions on the change are open, first about {', '.join(names)}. Answer them as the "
            "suite-static skill says, in a fresh subagent if you have one. In that folder, "
            f"`{command} questions --diff HEAD --new-only` prints them, and `{command} answer` "
            "takes the answers. So do the tools get_questions, with diff HEAD, and give_answers."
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
        yield f"There is no room here for {left_out:,} more. See get_findings, or `{scan}`."
