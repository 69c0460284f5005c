"""Jobs that misbehave on request. Loading this in a worker also makes its parser do so."""

import os
import signal
import sys
import time


def misbehave(how):
    if how == "crash":
        signal.raise_signal(signal.SIGSEGV)
    while how == "spin":
        pass
    if how == "block":
        time.sleep(600)
    if how == "swell":
        bytes(8 * 1024**3)
    if how == "raise":
        raise KeyError("lost")


def _rig_the_parser():
    from suite_static.analyzer.syntax.extraction import definitions

    honest = definitions.extract_facts

    def rigged(source, *rest):
        if source.startswith("# parser: "):
            misbehave(source.split()[2])
        return honest(source, *rest)

    definitions.extract_facts = rigged


if sys.flags.isolated:
    _rig_the_parser()


def act(project, module, how: str) -> list[str]:
    if how == "crash in jedi" and project.use_jedi:
        misbehave("crash")
    print("stray output")
    misbehave(how)
    return [function.name for function in module.functions]


def visit(project, module, other: str) -> bool:
    return project.module_at(other) is not None


def stamp(project, module, other: str | None) -> tuple[int, int]:
    if other:
        project.module_at(other)
    return os.getpid(), time.time_ns()


def surroundings(project, module, unused: None) -> tuple[dict[str, str], str, list[str]]:
    return dict(os.environ), os.getcwd(), sys.path


def hold_the_interpreter(project, module, pid_file: str) -> None:
    with open(pid_file, "w") as file:
        file.write(f"{os.getpid()}\n")
    sum(range(10**15))


def callees_of_all(project, module, _) -> list[list[tuple[str, int, str]]]:
    every_edges = (project.dependencies(function).edges for function in module.functions)
    return [[(e.target.full_name, e.target.line, e.how) for e in edges] for edges in every_edges]
