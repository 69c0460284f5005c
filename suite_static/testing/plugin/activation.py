"""Turn on the parts of the plugin that the command line asks for."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from suite_static.errors import UsageError
from suite_static.options import ENVIRONMENT
from suite_static.providers.errors import InvalidModel
from suite_static.providers.models import parse_model
from suite_static.startup import shielded_imports
from suite_static.testing.testers.run_settings import RunSettings, using

_VERDICT_FILE = "semantic-verdicts.json"


@contextmanager
def our_work() -> Iterator[None]:
    """Keep the tree from shadowing our imports, and give pytest our usage errors as its own."""
    try:
        with shielded_imports():
            yield
    except (UsageError, InvalidModel) as error:
        raise pytest.UsageError(str(error)) from None


def activate(config: pytest.Config) -> None:
    option = config.option
    exits = ExitStack()
    config.add_cleanup(exits.close)
    with our_work():
        model, recorder = option.semantic_model, None
        named = os.environ.get(ENVIRONMENT["model"], "").strip() if model is None else model
        if named:
            parse_model(named, option.semantic_base_url)
        if option.semantic_mode:
            from suite_static.behavioral.recording import using_store
            from suite_static.testing.plugin.recorder import Recorder

            recorder = Recorder(config, _verdict_file(config), named or None)
            config.pluginmanager.register(recorder, "suite-static-recorder")
            exits.enter_context(using_store(recorder))
            model = model if named else recorder.model_to_replay
        exits.enter_context(using(RunSettings(model, option.semantic_base_url, recorder)))
        if option.semantic:
            from suite_static.testing.plugin.collection import SemanticRun

            config.pluginmanager.register(SemanticRun(config, model), "suite-static-semantic")


def _verdict_file(config: pytest.Config) -> Path:
    return config.rootpath / os.path.expanduser(config.option.semantic_file or _VERDICT_FILE)
