"""The agents' own programs after `setup`, with a scripted model, a new home and made-up keys."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from suite_static.judging.verdicts.questions import ID
from support.agent_server import AgentServer
from support.command import project
from support.shop import SHOP, failing
from support.tools import ROOT, program
from support.trees import write_tree

__all__ = ["project"]

pytestmark = pytest.mark.tools

PROGRAMS = ROOT / "build" / "agents" / "node_modules" / ".bin"
HOOKS_WORDS = "suite-static checked the uncommitted change"
TASK = "Say that you are done."


def decide(request):
    """Stop at once. When the hook objects, answer its question, and leave the fault unmended."""
    if HOOKS_WORDS not in request or ": fail: shop.py::total" in request:
        return "Done."
    if not (asked := ID.search(request)):
        return "get_questions", {"diff": "HEAD"}
    return "give_answers", {"answers": [{"id": asked[0], "verdict": failing()}]}


def claude(home, url):
    variables = {
        "ANTHROPIC_BASE_URL": url,
        "ANTHROPIC_API_KEY": "made-up",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    }
    return ["-p", TASK, "--allowedTools", "mcp__suite-static"], variables


def gemini(home, url):
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
        "telemetry": {"enabled": False},
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    }
    write_tree(home, {".gemini/settings.json": json.dumps(settings)})
    variables = {
        "GOOGLE_GEMINI_BASE_URL": url,
        "GEMINI_API_KEY": "made-up",
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
    }
    return ["-p", TASK, "--model", "gemini-2.5-pro", "--approval-mode", "yolo"], variables


def codex(home, url):
    idle = ("apps", "plugins", "remote_plugin", "daemon_auto_start", "daemon_updates")
    idle += ("in_app_updates", "api_key_model_discovery", "unbounded_connection_retries")
    settings = f"""\
model = "scripted"
model_provider = "loopback"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
features = {{ {", ".join(f"{name} = false" for name in idle)} }}
model_providers.loopback = {{ name = "loopback", base_url = "{url}/v1" }}
projects.{json.dumps(os.getcwd())}.trust_level = "trusted"
"""
    write_tree(home, {".codex/config.toml": settings})
    # This is Codex's switch for automation that knows its hooks, in place of a visit to /hooks.
    return ["exec", "--dangerously-bypass-hook-trust", TASK], {}


@pytest.mark.parametrize("prepare", [claude, codex, gemini])
def test_it_obeys_the_hook_calls_the_tools_and_stops(project, tmp_path, monkeypatch, prepare):
    name, home = prepare.__name__, tmp_path / "home"
    if not (PROGRAMS / name).exists():
        pytest.fail(f"{name} is not installed: run .ci/install-tools")
    home.mkdir()
    project.commit({"shop.py": SHOP.replace(" * 1.2", "")})
    assert project.run("setup", name).code == 0
    project.write({"shop.py": SHOP})
    with AgentServer(lambda text: decide(text) if len(server.requests) < 12 else "Lost.") as server:
        words, variables = prepare(home, server.url)
        # Our own environment is not on this PATH.
        folders = (Path(program(needed)).parent for needed in ("node", "git"))
        variables |= {"HOME": str(home), "PATH": os.pathsep.join([*map(str, folders), os.defpath])}
        variables |= {"HTTPS_PROXY": server.url, "NO_PROXY": "127.0.0.1"}
        done = subprocess.run(
            [PROGRAMS / name, *words],
            env=variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=600,
        )
    assert done.returncode == 0 and "Done." in done.stdout, done.stdout + done.stderr
    assert re.search("suite-static/SKILL.md|suite-static: Check that Python", server.requests[0])
    assert "Lost." not in done.stdout
    report = project.scan("--model", "agent", "--cache-dir", home / ".cache" / "suite-static")
    assert report.rules == {"total": ["model-behavior"]}
