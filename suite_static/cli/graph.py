"""`suite-static graph`: print the call graph."""

from __future__ import annotations

import argparse

from suite_static.cli import arguments as shared
from suite_static.errors import UsageError, did_you_mean

TYPE_CHECKING = False
if TYPE_CHECKING:
    from suite_static.analyzer.results import FileError
    from suite_static.workflow.call_graph import Graph


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] ROOT"
    parser.add_argument("paths", nargs="+", metavar="ROOT", help="a project, folder or file")
    parser.add_argument(
        "--format",
        choices=("adjacency", "dot", "mermaid"),
        default="adjacency",
        help="JSON lists (the default), Graphviz or Mermaid",
    )
    parser.add_argument(
        "--function", metavar="NAME", help="only what this reaches: a dotted name, or its end"
    )
    parser.add_argument(
        "--max-depth", type=int, metavar="N", help="calls to follow from --function (no limit)"
    )
    parser.add_argument(
        "--no-guesses", action="store_true", help="leave out edges that rest on a name alone"
    )
    parser.add_argument(
        "--show-how",
        action="store_true",
        help="say how each edge was found: index, jedi, override or guess",
    )
    parser.add_argument(
        "--exclude", action="append", metavar="PATTERN", help="leave out these paths (repeatable)"
    )
    shared.add_output_argument(parser)
    shared.add_engine_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from suite_static.cli import graph_formats
    from suite_static.cli.output import tell, write_output
    from suite_static.workflow.call_graph import reachable

    graph, errors = _build(arguments)
    for error in errors:
        tell(f"{error.path}{f':{error.line}' if error.line else ''}: left out: {error.message}")
    if arguments.function or arguments.max_depth is not None:
        starts = _named(graph, arguments.function) if arguments.function else list(graph)
        graph = reachable(graph, starts, arguments.max_depth)
    ordered = {caller: dict(sorted(graph[caller].items())) for caller in sorted(graph)}
    write = getattr(graph_formats, arguments.format)
    write_output(write(ordered, arguments.show_how), arguments.output)
    return 3 if errors else 0


def _build(arguments: argparse.Namespace) -> tuple[Graph, list[FileError]]:
    from functools import partial

    from suite_static.cli.output import progress_bar, tell
    from suite_static.engine import Engine
    from suite_static.options import make_options
    from suite_static.workflow.call_graph import add_edges, file_graph
    from suite_static.workflow.selection import find_files
    from suite_static.workflow.settings import TreeSettings

    options = make_options(shared.chosen_options(arguments))
    with Engine(options) as engine, progress_bar() as on_progress:
        found = find_files(engine, arguments.paths, TreeSettings(options), (".py",))
        work = [(file, None) for file in found.files]
        results = engine.map(file_graph, work, partial(on_progress, "Resolving"))
        errors = [*found.errors, *engine.errors]
    for notice in engine.notices:
        tell(notice)
    graph: Graph = {}
    for _, result in results:
        if not isinstance(result, dict):
            errors.append(result)
            continue
        for caller, callees in result.items():
            edges = (e for e in callees.items() if not (arguments.no_guesses and e[1] == "guess"))
            add_edges(graph, caller, edges)
    return graph, errors


def _named(graph: Graph, name: str) -> list[str]:
    matches = (
        [name] if name in graph else [caller for caller in graph if caller.endswith(f".{name}")]
    )
    if not matches:
        endings = {".".join(caller.split(".")[-1 - name.count(".") :]) for caller in graph}
        raise UsageError(f"--function: nothing is named {name}.{did_you_mean(name, endings)}")
    return matches
