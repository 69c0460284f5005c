"""What is listed in public_surface.json has been released: add to it, but never take away."""

import argparse
import json
from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import pytest
from pydantic import BaseModel

import suite_static
from suite_static import behavioral, pytest_plugin
from suite_static.analyzer.results import Report, Status
from suite_static.cli.parser import build_parser
from suite_static.options import ENVIRONMENT
from suite_static.workflow.baseline import KnownFinding
from suite_static.workflow.rule_choice import choosable_names
from suite_static.workflow.settings_file import KEYS

RELEASED = Path(__file__).with_name("public_surface.json")


def flags(parser, command="suite-static"):
    found = {command: sorted(set(parser._option_string_actions) - {"-h", "--help"})}
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, each in action.choices.items():
                found |= flags(each, f"{command} {name}")
    return found


def json_keys(annotation, prefix=""):
    for each in get_args(annotation):
        yield from json_keys(each, prefix)
    if not get_args(annotation) and BaseModel in getattr(annotation, "__mro__", ()):
        for name, field in annotation.model_fields.items():
            key = prefix + (field.alias or name)
            yield key
            yield from json_keys(field.annotation, f"{key}.")


def plugin_surface():
    options, markers = [], []
    group = SimpleNamespace(addoption=lambda *names, **_: options.extend(names))
    pytest_plugin.pytest_addoption(SimpleNamespace(getgroup=lambda *_: group))
    config = SimpleNamespace(
        addinivalue_line=lambda _, line: markers.append(line.partition(":")[0]),
        getoption=lambda _: None,
    )
    pytest_plugin.pytest_configure(config)
    kind = type(pytest.fixture(lambda: None))
    fixtures = [name for name, each in vars(pytest_plugin).items() if isinstance(each, kind)]
    return {
        "pytest options": sorted(options),
        "pytest fixtures": sorted(fixtures),
        "pytest markers": sorted(markers),
    }


def surface():
    return {
        "exports": sorted(suite_static.__all__),
        "behavioral exports": sorted(behavioral.__all__),
        "keywords": sorted(suite_static.ScanOptions.__annotations__),
        **flags(build_parser()),
        **plugin_surface(),
        "variables": sorted(ENVIRONMENT.values()),
        "settings": sorted(KEYS),
        "rules": sorted(choosable_names()),
        "statuses": sorted(get_args(Status)),
        "report keys": sorted(json_keys(Report)),
        "baseline keys": sorted(KnownFinding.__struct_fields__),
    }


def test_the_public_surface_is_the_released_one():
    assert surface() == json.loads(RELEASED.read_text(encoding="utf-8"))


def test_every_export_loads_and_no_other_name_does():
    assert all(getattr(suite_static, name) is not None for name in suite_static.__all__)
    assert not hasattr(suite_static, "Engine")


if __name__ == "__main__":  # after a deliberate addition
    RELEASED.write_text(json.dumps(surface(), indent=2) + "\n", encoding="utf-8")
