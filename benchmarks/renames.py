"""Rename documented flags, variables, keys and files in code alone, and count what is noticed.

    renames.py [CHECKOUT...]

The names are found with patterns of this script's own, and not by the inventory. Each is renamed
in a copy of the repository, which is then scanned whole and with `--diff`.
"""

import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import corpus

HERE = Path(__file__).parent
RULES = {
    "flag": "broken-command",
    "variable": "unread-variable",
    "key": "unread-setting",
    "file": "missing-file",
}
MOST_OF_A_KIND = 3
NEW_WORDS = ("active", "base", "chosen", "main", "preferred", "primary", "selected", "usual")
HISTORY = re.compile(r"(?i)change|history|news|release|upgrad|migrat|blog|(?:^|/)tests?/")
FLAG = re.compile(r"""(?:add_argument|[Oo]ption)\([^()]*?["'](--[a-z][\w-]+)["']""")
VARIABLE = re.compile(
    r"""(?:environ(?:\.get\(|\[)|getenv\(|envvar=)\s*["']([A-Z]+_[A-Z_\d]+)["']"""
)
# Nobody renames these.
STANDARD = re.compile(
    r"XDG_|GITHUB_|GIT_|SSH_|LC_|VIRTUAL_ENV|CONDA_|SOURCE_DATE|.*_(?:COLOR|PROXY)$"
)
BLOCK = re.compile(r"(?s)```(?:toml|ini|ya?ml).*?```|code-block:: (?:toml|ini|yaml)\n.*?\n(?=\S)")
KEY = re.compile(r"(?m)^\s*([a-z]+[_-][a-z_-]+) *[=:]")
Texts = dict[str, str]


def git(folder: Path, *words: str) -> str:
    return subprocess.run(
        ["git", *words], cwd=folder, capture_output=True, text=True, check=True
    ).stdout


def whole(name: str) -> str:
    return rf"(?<![\w/.-]){re.escape(name)}(?![\w-])"


def documented_names(pages: Texts, others: Texts) -> dict[str, set[str]]:
    docs = "\n".join(text for path, text in pages.items() if not HISTORY.search(path))
    product = (p for p in others if p.endswith(".py") and not re.search(r"test|example|doc", p))
    code = "\n".join(others[path] for path in product)
    # Blocks for workflows and hooks configure other programs.
    blocks = (
        b for b in BLOCK.findall(docs) if not re.search(r"uses:|repo:|services:|\[project", b)
    )
    keys = {key for block in blocks for key in KEY.findall(block)}
    found = {
        "flag": set(FLAG.findall(code)),
        "variable": {name for name in VARIABLE.findall(code) if not STANDARD.match(name)},
        "key": {key for key in keys if re.search(declared(key), code)},
        "file": {p for p in others if "/" in p and "__" not in p and p in docs},
    }
    return {kind: {n for n in names if re.search(whole(n), docs)} for kind, names in found.items()}


def declared(key: str) -> str:
    """Match a key as a string or as a class's field."""
    either = key.replace("-", "_").replace("_", "[-_]")
    return rf"""(?m)(?<=["']){either}(?=["'])|(?<=^    ){either}(?=: .*[^,(]$)"""


def new_name(name: str, chance: random.Random) -> str:
    """Add a word, replace one, or replace all. A variable keeps its prefix."""
    joint = "-" if "-" in name else "_"
    head, words = ("--", name[2:].split("-")) if name[:2] == "--" else ("", name.split(joint))
    if name.isupper():
        head = words.pop(0) + "_"
    first, second = chance.sample(NEW_WORDS, 2)
    changed = chance.choice([[first, *words], [*words[:-1], first], [first, second]])
    return head + (joint.join(changed).upper() if name.isupper() else joint.join(changed))


def rename(folder: Path, others: Texts, kind: str, name: str, chance: random.Random) -> None:
    if kind == "file":
        old = Path(name)
        new = str(old.with_stem(new_name(old.stem, chance)))
        git(folder, "mv", name, new)
        others[new] = others.pop(name)
    else:
        new = new_name(name, chance)
    replacement: Callable[[re.Match[str]], str] = lambda found: (  # noqa: E731
        new.replace("-", "_") if "_" in found[0] and kind == "key" else new
    )
    for path, text in others.items():
        if kind == "key":
            either = name.replace("-", "_").replace("_", "[-_]")
            in_code = (
                rf"{declared(name)}|(?<=\.){name.replace('-', '_')}\b|(?<=--){either}(?![\w-])"
            )
            pattern = in_code if path.endswith(".py") else rf"(?<![\w-]){either}(?![\w-])"
        else:
            pattern = whole(name)
        if (changed := re.sub(pattern, replacement, text)) != text:
            others[path] = changed
            (folder / path).write_text(changed, encoding="utf-8")


def reported(folder: Path, pages: Texts, cache: str, *words: str) -> Iterator[tuple[str, Any]]:
    command = ["suite-static", "scan", *pages, "--select", ",".join(RULES.values()), *words]
    command += ["--format", "json", "--jobs", "1", "--cache-dir", cache]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if not done.stdout:
        sys.exit(f"{folder.name}: exit {done.returncode}: {done.stderr[-300:]}")
    for document in json.loads(done.stdout)["documents"]:
        for outcome in ("findings", "suspicions"):
            yield from ((outcome, finding) for finding in document[outcome])


def read_tree(folder: Path) -> tuple[Texts, Texts]:
    pages, others = dict[str, str](), dict[str, str]()
    for path in git(folder, "ls-files", "-z").split("\0"):
        if (folder / path).is_file() and not (folder / path).is_symlink():
            data = (folder / path).read_bytes()
            if b"\0" not in data:
                is_page = path.endswith((".md", ".rst"))
                (pages if is_page else others)[path] = data.decode(errors="replace")
    return pages, others


def make_edits(folder: Path, pages: Texts, others: Texts) -> list[tuple[str, str]]:
    chance = random.Random(len(others))
    edits = [
        (kind, name)
        for kind, names in documented_names(pages, others).items()
        for name in chance.sample(sorted(names), min(len(names), MOST_OF_A_KIND))
    ]
    for kind, name in edits:
        rename(folder, others, kind, name, chance)
    return edits


def seed(checkout: Path, counts: dict[str, Counter[str]]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, cache = Path(scratch, checkout.name), str(Path(scratch, "cache"))
        shutil.copytree(checkout, folder, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        for words in ("init", "add --force .", "-c user.name=a -c user.email=a commit -m a"):
            git(folder, *words.split())
        pages, others = read_tree(folder)
        edits = make_edits(folder, pages, others)
        for scan, flags in (("scan", ""), ("diff", "--diff HEAD")) if edits else ():
            found = [*reported(folder, pages, cache, *flags.split())]
            for kind, name in edits:
                about = re.compile(rf"[`. /]{re.escape(name)}`").search
                outcomes = {
                    outcome
                    for outcome, finding in found
                    if finding["rule"] == RULES[kind] and about(finding["message"].split(";")[0])
                }
                counts[kind].update({"made": scan == "scan", scan: bool(outcomes)})
                counts[kind][f"{scan} proved"] += "findings" in outcomes
                if not outcomes:
                    print(f"  missed by {scan}: {checkout.name} {kind} {name}", file=sys.stderr)


def main(checkouts: list[Path]) -> None:
    counts = {kind: Counter[str]() for kind in RULES}
    for checkout in checkouts or corpus.checked_out(HERE / "tools.txt"):
        seed(checkout, counts)
    print("Seeded renames that are noticed (and proved)")
    for kind, count in counts.items():
        shown = (
            f"{scan} {count[scan] / max(count['made'], 1):6.1%} ({count[f'{scan} proved']})"
            for scan in ("scan", "diff")
        )
        print(f"  {kind:9} of {count['made']:3}:", "  ".join(shown))


if __name__ == "__main__":
    main([*map(Path, sys.argv[1:])])
