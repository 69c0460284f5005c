"""Is it worth swapping libcst's node classes in the workers?

python benchmarks/plain_nodes.py FOLDER
"""

import sys
import time
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

import libcst

from suite_static.analyzer.syntax.extraction.plain_nodes import plain_nodes


def main() -> None:
    micros: Counter[str] = Counter()
    paths = sorted(Path(sys.argv[1]).rglob("*.py"))
    for source in (path.read_text(encoding="utf-8") for path in paths):
        for name, nodes in (("own", nullcontext()), ("plain", plain_nodes())):
            started = time.process_time_ns()
            with nodes:
                libcst.parse_module(source)
            micros[name] += (time.process_time_ns() - started) // 1000
    print(f"{len(paths)} files: plain nodes take {micros['plain'] / micros['own']:.2f} of the time")


if __name__ == "__main__":
    main()
