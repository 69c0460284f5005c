"""Write a call graph as JSON, DOT or Mermaid. Names come from scanned files, so all are escaped."""

import json
import re

from suite_static.output.text_safety import visible
from suite_static.workflow.call_graph import Graph


def adjacency(graph: Graph, show_how: bool) -> str:
    return json.dumps({k: v if show_how else list(v) for k, v in graph.items()}, indent=2)


def dot(graph: Graph, show_how: bool) -> str:
    lines = ["digraph calls {", "  rankdir=LR;", "  node [shape=box];"]
    for caller, callees in graph.items():
        if not callees:
            lines.append(f"  {_dot_name(caller)};")
        for callee, how in callees.items():
            looks = [f'label="{how}"'] * show_how + ["style=dashed"] * (how == "guess")
            attributes = f" [{', '.join(looks)}]" if looks else ""
            lines.append(f"  {_dot_name(caller)} -> {_dot_name(callee)}{attributes};")
    return "\n".join([*lines, "}"])


def mermaid(graph: Graph, show_how: bool) -> str:
    names = sorted({*graph, *(callee for callees in graph.values() for callee in callees)})
    nodes = {name: f"n{place}" for place, name in enumerate(names)}
    lines = ["graph LR", *(f'  {nodes[name]}["{_mermaid_label(name)}"]' for name in names)]
    for caller, callees in graph.items():
        for callee, how in callees.items():
            arrow = ("-.->" if how == "guess" else "-->") + (f"|{how}|" if show_how else "")
            lines.append(f"  {nodes[caller]} {arrow} {nodes[callee]}")
    return "\n".join(lines)


def _dot_name(name: str) -> str:
    # Graphviz reads HTML entities even in a quoted string.
    return json.dumps(visible(name).replace("&", "&amp;"), ensure_ascii=False)


def _mermaid_label(name: str) -> str:
    # Labels are Markdown, in which `.__init__` would come out bold.
    risky = r"[^\w.]|(?<![^\W_])_|_(?![^\W_])"
    return re.sub(risky, lambda found: f"#{ord(found[0])};", visible(name))
