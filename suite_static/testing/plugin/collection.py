"""`pytest --semantic`: one test for each documented function, with nothing imported."""

import os
import sys
import tempfile
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from suite_static.analyzer.results import FileError, FunctionResult
from suite_static.engine import Engine
from suite_static.engine.sources import absolute_path
from suite_static.output.text_safety import visible
from suite_static.testing.plugin.errors import our_work
from suite_static.testing.plugin.listing import ListedDocument, list_documents
from suite_static.testing.plugin.nodes import FunctionItem, SourceModule
from suite_static.testing.plugin.verdicts import Verdicts, decide, place_of
from suite_static.workflow.baseline import read_baseline
from suite_static.workflow.files import replace_file
from suite_static.workflow.selection import Selection, select_paths
from suite_static.workflow.settings import options_for

_SHARED = "suite_static_shared_file"
_LEADS = "suite_static_leads"


class SemanticRun:
    """Under xdist, one worker decides every item before any is handed out, and shares the file."""

    def __init__(self, config: pytest.Config, model: str | None) -> None:
        option = config.option
        if option.pyargs:
            raise pytest.UsageError("--pyargs imports packages, so give --semantic paths instead")
        _stop_rewriting_imports(config)
        config.args[:] = map(_with_dotted_name, config.args)
        here = config.invocation_params.dir
        named = (here / argument.partition("::")[0] for argument in config.args)
        self._paths = list(filter(os.path.exists, named))  # pytest reports the others
        chosen = {"model": model} | {
            name: getattr(option, f"semantic_{name}")
            for name in ("base_url", "concurrency", "max_cost", "baseline")
        }
        self._config = config
        self._engine = Engine(options_for(self._paths, chosen))
        config.add_cleanup(self._engine.close)
        self._selection = Selection([])
        self._contents: dict[str, list[ListedDocument] | FileError] = {}
        self._verdicts = Verdicts()
        self._worker: dict[str, Any] = getattr(config, "workerinput", {})
        self._shared: str | None = self._worker.get(_SHARED)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        """Parse before xdist starts its workers, which then find the files in the cache."""
        with our_work():
            self._refuse_bad_options()
            if self._paths:
                self._selection = select_paths(self._engine, self._paths)
            files = [(target.file, None) for target in self._selection.targets]
            listed = self._engine.map(list_documents, files)
        self._contents = {file.path: content for file, content in listed}
        self._contents |= {absolute_path(error.path): error for error in self._selection.errors}

    @pytest.hookimpl(tryfirst=True)
    def pytest_collect_directory(self, path: Path, parent: pytest.Collector) -> pytest.Dir:
        # A `Package` would import `__init__.py`.
        return pytest.Dir.from_parent(parent, path=path)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, object, list[SourceModule]]:
        yield  # The other plugins' collectors would import the file, and are dropped.
        is_ours = absolute_path(file_path) in self._contents
        return [self._module(file_path, parent)] if is_ours else []

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        """Add the dangling links and the like, which pytest passes over in silence."""
        report = yield
        if isinstance(collector, pytest.Dir) and report.passed:
            for error in self._selection.errors:
                path = Path(absolute_path(error.path))
                if str(path.parent) == absolute_path(collector.path) and not path.is_file():
                    report.result.append(self._module(collector.path / path.name, collector))
        return report

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        if all(spec.popen for spec in node.nodemanager.specs):  # on this machine
            node.workerinput[_LEADS] = self._shared is None
            if self._shared is None:
                folder = tempfile.TemporaryDirectory(prefix="suite-static-")
                self._config.add_cleanup(folder.cleanup)
                self._shared = os.path.join(folder.name, "verdicts.json")
            node.workerinput[_SHARED] = self._shared
        elif self._engine.options.model and self._engine.options.max_cost is not None:
            raise pytest.UsageError("workers on other machines cannot share a limit on cost")

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        # xdist hands out no test until every worker has come through this hook.
        if self._shared and self._worker.get(_LEADS):
            self._decide_all(session)
            replace_file(Path(self._shared), self._verdicts.model_dump_json().encode())

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> None:
        will_stop = session.testsfailed and not session.config.option.continue_on_collection_errors
        if not self._worker and not will_stop:
            self._decide_all(session)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        self._read_shared()
        for note in dict.fromkeys(self._verdicts.notes):
            terminalreporter.write_line(f"suite-static: {visible(note)}")

    def _refuse_bad_options(self) -> None:
        options = self._engine.options
        if options.baseline:
            read_baseline(options.baseline)
        if options.model:
            from suite_static.judging.rounds import model_of
            from suite_static.judging.spending import CostMeter

            CostMeter(model_of(options), options.max_cost)

    def _module(self, path: Path, parent: pytest.Collector) -> SourceModule:
        file = absolute_path(path)
        return SourceModule.from_parent(
            parent, path=path, file=file, content=self._contents[file], decide=self._result_for
        )

    def _decide_all(self, session: pytest.Session) -> None:
        option = session.config.option
        if not (option.collectonly or option.setuponly):
            items = (item for item in session.items if isinstance(item, FunctionItem))
            self._decide([item for item in items if not item.get_closest_marker("skip")])

    def _decide(self, items: list[FunctionItem]) -> None:
        if items:
            with our_work():
                verdicts = decide(self._engine, self._selection, items)
            self._verdicts.results |= verdicts.results
            self._verdicts.notes += verdicts.notes

    def _result_for(self, item: FunctionItem) -> FunctionResult:
        self._read_shared()
        if place_of(item) not in self._verdicts.results:  # as on a worker on another machine
            self._decide([item])
        return self._verdicts.results[place_of(item)]

    def _read_shared(self) -> None:
        if self._shared and not self._verdicts.results and os.path.exists(self._shared):
            self._verdicts = Verdicts.model_validate_json(Path(self._shared).read_bytes())


def _stop_rewriting_imports(config: pytest.Config) -> None:
    """pytest's importer would load a file that is named, such as `openai.py`, for our import."""
    hook: object = config.pluginmanager.rewrite_hook
    sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not hook]


def _with_dotted_name(argument: str) -> str:
    """Accept `cards.py::Deck::deal`, which is how `pytest -v` shows `cards.py::Deck.deal`."""
    path, separator, name = argument.partition("::")
    return path + separator + name.replace("::", ".")
