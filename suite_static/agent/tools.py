"""The MCP server: the steps of `questions`, `answer` and `scan --model agent`, as tools."""

import os
from collections.abc import Callable, Iterator, Mapping
from itertools import count
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field, WithJsonSchema

from suite_static import __version__, pipeline
from suite_static.agent.answers import take_answers
from suite_static.agent.paging import pages_of
from suite_static.agent.questions import open_questions
from suite_static.agent.quoting import FENCES, findings_in, gaps_in, harmless
from suite_static.agent.reading import answers_in, given
from suite_static.analyzer.results import AGENT
from suite_static.engine import Engine
from suite_static.engine.roots import check_reach, confined_to
from suite_static.engine.sources import working_directory
from suite_static.errors import SuiteStaticError, UsageError
from suite_static.judging.verdicts.replies import AGENT_SCHEMA
from suite_static.output.text_safety import visible
from suite_static.output.wording import headline
from suite_static.workflow.settings import options_for

_ROOM = 4500  # With the instructions, questions of ordinary size then fill one page.
_OUTPUTS_KEPT = 32
_LONGEST_ERROR = 1000
_INSTRUCTIONS = (
    "Checks that Python code does what its docstrings and docs say, with you as the judge. "
    "Call get_questions, judge each, call give_answers, and then get_findings."
)

Folder = Annotated[str, Field(description="A file or folder of the project.")]
Diff = Annotated[
    str, Field(description="HEAD for the uncommitted change, another git ref, or empty for all.")
]
Untrusted = Annotated[bool, Field(description="Ignore the tree's settings and ignore comments.")]
# Each answer is checked by itself, so that a malformed one costs no other.
Answers = Annotated[Any, WithJsonSchema({"type": "array", "items": AGENT_SCHEMA})]


class _Tools:
    """Each public method is a tool, and its docstring is what the agent reads."""

    def __init__(self, chosen: Mapping[str, Any]) -> None:
        self._chosen = chosen
        self._root = working_directory()
        self._numbers = count(1)
        self._pages: dict[int, list[str]] = {}

    def get_questions(
        self, path: Folder = ".", diff: Diff = "", untrusted: Untrusted = False
    ) -> str:
        """Get the riskiest open questions on whether code does what its documentation says.

        The instructions come first. Answer with give_answers, then call this again for more.
        """

        def work() -> str:
            found = open_questions([_inside(path)], self._options(diff, untrusted), room=_ROOM)
            return found.as_text("Give your answers to the tool give_answers.", "get_findings")

        return self._run(work)

    def give_answers(self, answers: Answers) -> str:
        """Give verdicts on questions. Their quotations are checked, and they are stored.

        Says what came of each: pass, fail with its finding, uncertain, needs with a second
        question, or refused with the cause. A later answer replaces an earlier one.
        """

        def work() -> str:
            if isinstance(answers, str):
                read = list(answers_in(answers))
            else:
                listed = answers if isinstance(answers, list) else [answers]
                read = [given(answer, f"answer {n}") for n, answer in enumerate(listed, 1)]
            if not read:
                raise UsageError("no answer was given")
            return "\n".join([FENCES, *map(str, take_answers(read, self._chosen))])

        return self._run(work)

    def get_findings(
        self, path: Folder = ".", diff: Diff = "", untrusted: Untrusted = False
    ) -> str:
        """Get the static findings, those of your stored answers, and what could not be checked.

        With diff, only those that the change brought.
        """
        options = {**self._options(diff, untrusted), "model": AGENT}
        return self._run(lambda: "\n\n".join(_report(_inside(path), options)))

    def next_page(self, page: str) -> str:
        """Go on with an output that was too long for one reply. Its last line names the page."""
        number, _, index = page[:20].partition("-")
        if number.isdecimal() and index.isdecimal():
            for text in self._pages.get(int(number), [])[int(index) - 1 : int(index)]:
                return text
        raise ToolError("there is no such page: call the first tool again")

    def _options(self, diff: str, untrusted: bool) -> dict[str, Any]:
        """A tool can add distrust, and cannot take away that of the command line."""
        change = {"diff": diff or None, "new_only": bool(diff)}
        return {**self._chosen, **change, **({"untrusted": True} if untrusted else {})}

    def _run(self, work: Callable[[], str]) -> str:
        try:
            with confined_to(self._root):
                pages = pages_of(work())
        except (SuiteStaticError, OSError) as error:
            raise ToolError(visible(harmless(str(error)))[:_LONGEST_ERROR]) from error
        if len(pages) > 1:
            number = next(self._numbers)
            for at in range(1, len(pages)):
                call = f'call next_page with page "{number}-{at + 1}" before you act on it'
                pages[at - 1] += f"=== This is page {at} of {len(pages)}: {call}."
            self._pages[number] = pages
            self._pages.pop(number - _OUTPUTS_KEPT, None)
        return pages[0]


def _inside(path: str) -> str:
    if not path.isprintable():
        raise UsageError("the path holds a control character")
    check_reach(path or ".")
    return os.path.realpath(path or ".")


def _report(path: str, chosen: Mapping[str, Any]) -> Iterator[str]:
    with Engine(options_for([path], chosen)) as engine:
        report = pipeline.run(pipeline.select(engine, [path]))
    yield headline(report)
    if report.exit_code:
        yield from (FENCES, *findings_in(report), *gaps_in(report))


def make_server(chosen: Mapping[str, Any]) -> MCPServer:
    """Serve the working directory. `chosen` has the options that no tool can change."""
    server = MCPServer(
        "suite-static", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING"
    )
    tools = _Tools(chosen)
    for tool in (tools.get_questions, tools.give_answers, tools.get_findings, tools.next_page):
        hints = ToolAnnotations(
            read_only_hint=tool != tools.give_answers, destructive_hint=False, open_world_hint=False
        )
        # Claude Code hides the text from its model if there is structured output too.
        server.tool(annotations=hints, structured_output=False)(tool)
    return server
