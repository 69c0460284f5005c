"""Turn on the parts of the plugin that the command line asks for."""

import os
from contextlib import ExitStack

import pytest

from suite_static.options import ENVIRONMENT
from suite_static.providers.models import DEFAULT_MODELS, parse_model
from suite_static.testing.plugin.errors import our_work
from suite_static.testing.plugin.recorder import Recorder
from suite_static.testing.recording import Recording
from suite_static.testing.run_settings import RunSettings, using
from suite_static.workflow.files import check_writable

_VERDICT_FILE = "semantic-verdicts.json"


def activate(config: pytest.Config) -> None:
    option = config.option
    exits = ExitStack()
    config.add_cleanup(exits.close)
    with our_work():
        model, recording = option.semantic_model, None
        named = os.environ.get(ENVIRONMENT["model"], "").strip() if model is None else model
        if named:
            parse_model(named, option.semantic_base_url)
        if option.semantic_mode:
            path = config.rootpath / os.path.expanduser(option.semantic_file or _VERDICT_FILE)
            if option.semantic_mode == "record":
                check_writable(path)
            recording = Recording(path, replaying=option.semantic_mode == "replay")
            recorder = Recorder(config, recording, named or None)
            config.pluginmanager.register(recorder, "suite-static-recorder")
            model = model if named else _model_to_replay(recording)
        exits.enter_context(using(RunSettings(model, option.semantic_base_url, recording)))
        if option.semantic:
            from suite_static.testing.plugin.collection import SemanticRun

            config.pluginmanager.register(SemanticRun(config, model), "suite-static-semantic")


def _model_to_replay(recording: Recording) -> str | None:
    if not recording.replaying:
        return None
    # With no file, every function must be a miss, not merely unjudged. Any name will do.
    return recording.file.model if recording.file else f"openai/{DEFAULT_MODELS['openai']}"
