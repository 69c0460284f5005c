"""`suite` and `async_suite`: assert that a function does what its docstring says."""

from __future__ import annotations

import asyncio
import logging
import re
import sys
import warnings

from suite_static.errors import UsageError
from suite_static.options import Options, make_options
from suite_static.providers.errors import InvalidModel
from suite_static.providers.models import parse_model
from suite_static.providers.running import run_sync
from suite_static.startup import shielded_imports
from suite_static.testing import run_settings
from suite_static.testing.testers.output import SuiteOutput, account_of, as_text
from suite_static.testing.testers.preparation import PreparedCall, Templates, prepare
from suite_static.testing.testers.templates import (
    DEFAULT_DEPENDENCY_TEMPLATE,
    DEFAULT_PROMPT_TEMPLATE,
    DEFAULT_SYSTEM_PROMPT,
    check_templates,
)

__tracebackhide__ = True  # pytest shows the test's own line, not this module's.

_MAKERS = {"openai": r"(?:gpt-(?!oss)|chatgpt-|o\d)[\w.-]*", "anthropic": r"claude-[\w.-]+"}
_log = logging.getLogger("suite_static.debug")
_log.setLevel(logging.INFO)


class _Tester:
    def __init__(
        self,
        model_name: str | None = None,
        max_depth: int = 1,
        system_prompt: str = DEFAULT_SYSTEM_PROMPT,
        prompt_template: str = DEFAULT_PROMPT_TEMPLATE,
        dependencies_template: str = DEFAULT_DEPENDENCY_TEMPLATE,
        debug: bool = False,
        *,
        base_url: str | None = None,
        votes: int = 1,
        no_cache: bool = False,
    ) -> None:
        """Choose the model and the prompt. Nothing is sent until the tester is called.

        Args:
            model_name: `PROVIDER/NAME`. With None, `SUITE_STATIC_MODEL` names it; if that is
                unset too, or this is "", the static checks alone decide.
            max_depth: How many levels of calls the model is shown.
            system_prompt: Changing this or a template replaces the prompt that a scan sends.
            prompt_template: As for `format_prompt`.
            dependencies_template: As for `format_dependencies`.
            debug: Log each prompt and verdict.
            base_url: The address of the model's server.
            votes: How many verdicts must agree.
            no_cache: Ask again even if the same question has a stored verdict.
        """
        self.model_name = model_name
        self.max_depth = max_depth
        self.system_prompt = system_prompt
        self.prompt_template = prompt_template
        self.dependencies_template = dependencies_template
        self.debug = debug
        self._choices = {"base_url": base_url, "votes": votes, "no_cache": no_cache}
        check_templates(prompt_template, dependencies_template)
        self._options()

    @property
    def model(self) -> str | None:
        """The `PROVIDER/NAME` that a call would ask now, if any."""
        return self._options().model

    def _options(self) -> Options:
        run = run_settings.current()
        name = run.model if self.model_name is None else _with_provider(self.model_name)
        chosen = {**self._choices, "model": name, "max_depth": self.max_depth}
        options = make_options(chosen | {"base_url": chosen["base_url"] or run.base_url})
        if options.model:
            try:
                parse_model(options.model, options.base_url)
            except InvalidModel as error:
                raise UsageError(str(error)) from None
        return options

    def _prepare(self, func: object) -> PreparedCall:
        wording = Templates(self.system_prompt, self.prompt_template, self.dependencies_template)
        try:
            call = prepare(func, self._options(), wording)
        except UsageError as error:
            raise error.with_traceback(None) from None
        for case in call.pending.cases if call.pending else ():
            self._trace(f"{case.topic.prompt.system}\n\n{case.topic.prompt.message}")
        return call

    def _conclude(self, call: PreparedCall) -> SuiteOutput:
        for case in call.pending.cases if call.pending else ():
            result = case.topic.result
            self._trace(f"{result.status}: {result.reason or account_of(result)}")
        output = call.output()
        if output.passed and not output.judged:
            cause = (
                "its comments or the settings leave nothing for a model to judge"
                if self.model
                else "no model is named (pass model_name, or set SUITE_STATIC_MODEL)"
            )
            warnings.warn(f"{call.label} had static checks only: {cause}", stacklevel=3)
        for case in call.pending.cases if call.pending and output.passed else ():
            for warning in case.topic.result.warnings:
                warnings.warn(as_text(f"{call.label}: {warning}"), stacklevel=3)
        return output

    def _trace(self, text: str) -> None:
        if self.debug and logging.getLogger().hasHandlers():
            _log.info("%s", as_text(text))
        elif self.debug:
            print(as_text(text), file=sys.stderr)


class suite(_Tester):
    """Checks functions against their docstrings: `assert suite(model_name)(function)`."""

    def __call__(self, func: object) -> SuiteOutput:
        """Check a callable, or "FILE::QUALNAME", without calling or importing it.

        Raises:
            UsageError: It has no source or no docstring.
            NoVerdictError: A model is named, and no usable verdict came.
        """
        with shielded_imports():
            call = self._prepare(func)
            if call.pending:
                run_sync(call.pending.ask())
            return self._conclude(call)


class async_suite(_Tester):
    """Does what `suite` does without blocking the event loop."""

    async def __call__(self, func: object) -> SuiteOutput:
        """Check a callable, or "FILE::QUALNAME", as a call of `suite` does."""
        with shielded_imports():
            call = await asyncio.to_thread(self._prepare, func)
            if call.pending:
                await call.pending.ask()
            return self._conclude(call)


def _with_provider(name: object) -> object:
    """Complete a bare name that only one provider uses."""
    makers = (maker for maker, form in _MAKERS.items() if re.fullmatch(form, str(name)))
    return next((f"{maker}/{name}" for maker in makers), name)
