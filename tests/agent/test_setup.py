"""`setup AGENT`."""

import json
import os
import random
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from suite_static.agent import installing, json_editing, launching
from suite_static.agent.agents import AGENTS
from support.command import faulty, project

__all__ = ["project"]

GEMINI = """\
// Mine.
{
\t"theme": "caf\\u00e9 // no comment", /* , ] */
\t"hooks": {"AfterAgent": [
\t\t{"hooks": [{"type": "command", "command": "make lint"}]} // ours, all ours
\t]},
\t"mcpServers": {"other": {"command": "x", "timeout": 1.50},},
}
"""
CODEX = '# Mine.\nmodel = "m"  # why\n\n[mcp_servers.other]\ncommand = "x"\n\n[tui]\n# last\n'


def contents(root):
    return {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}


def is_kept_in(old, new):
    characters = iter(new)
    return all(character in characters for character in old)


def hook_command(agent):
    [entry] = json.loads(Path(agent.hooks_file).read_text())["hooks"][agent.event]
    return entry.get("hooks", [entry])[0]["command"]


@pytest.mark.parametrize("agent", AGENTS.values(), ids=AGENTS)
def test_the_installed_hook_runs_in_a_moved_clone_with_no_environment_active(
    project, monkeypatch, agent
):
    programs = project.root / "my $env" / "bin"
    programs.mkdir(parents=True)
    os.symlink(Path(sys.executable).with_name("suite-static"), programs / "suite-static")
    monkeypatch.setattr(sys, "argv", [str(programs / "suite-static")])
    project.commit({"src/cards.py": ""})
    assert project.run("setup", agent.name).code == 0
    installed = contents(project.root)
    assert project.run("setup", agent.name).out.count("was there already") == 3
    assert contents(project.root) == installed
    skill = Path(agent.skills_folder, "suite-static", "SKILL.md").read_text()
    assert skill.startswith("---\nname: suite-static\n") and "'my $env/bin/suite-static'" in skill
    command, clone = hook_command(agent), project.root.rename(project.root.with_name("a clone"))

    def stop():
        variables = {"PATH": os.defpath, "CLAUDE_PROJECT_DIR": str(clone)}
        return subprocess.check_output(
            command, shell=True, cwd=clone / "src", env=os.environ | variables, input=b"{}"
        )

    assert stop() == b""  # What was installed raises no question.
    (clone / "src" / "cards.py").write_text(faulty())
    assert b"unknown-parameter" in stop()


def test_a_command_that_is_on_path_for_good_is_written_bare(project, monkeypatch, tmp_path):
    project.run("setup", "claude")
    project.run("setup", "codex")
    monkeypatch.setattr(sys, "argv", [str(tmp_path / "pipx" / "suite-static")])
    monkeypatch.setenv("PATH", str(tmp_path / "pipx"), prepend=os.pathsep)
    assert project.run("setup", "claude").out.count(": installed") == 3
    assert hook_command(AGENTS["claude"]) == "suite-static hook claude"
    servers = json.loads(Path(".mcp.json").read_text())["mcpServers"]
    assert servers == {"suite-static": {"command": "suite-static", "args": ["mcp"]}}
    project.run("setup", "codex")
    [server] = tomllib.loads(Path(".codex/config.toml").read_text())["mcp_servers"].values()
    assert (server["command"], server["args"]) == ("suite-static", ["mcp"])


def test_an_environment_in_the_home_folder_does_not_name_the_user(project, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(sys, "argv", [str(tmp_path / "env" / "suite-static")])
    assert launching.shell_command("") == 'PATH="$HOME/env:$PATH" suite-static'
    assert launching.typed_command() == "~/env/suite-static"


@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
@pytest.mark.parametrize(
    ("agent", "text"),
    [
        ("gemini", GEMINI),
        ("codex", CODEX),
        ("codex", 'mcp_servers = { other = { command = "x" } } # inline\n'),
        ("codex", 'mcp_servers.other.command = "x"\nmodel = "m"\n'),
    ],
)
def test_it_only_adds_to_a_file(project, agent, text, mark, newline):
    file = Path(AGENTS[agent].servers_file)
    file.parent.mkdir()
    file.write_bytes((old := mark + text.replace("\n", newline)).encode())
    assert project.run("setup", agent).code == 0
    new = file.read_bytes().decode()
    assert new.startswith(mark) and new.count("\n") == new.count(newline) and is_kept_in(old, new)
    if agent == "gemini":
        settings = json_editing.read(new)
        assert list(settings["mcpServers"]) == ["other", "suite-static"]
        assert len(settings["hooks"]["AfterAgent"]) == 2
    else:
        settings = tomllib.loads(new.removeprefix(mark))
        assert settings["mcp_servers"].pop("suite-static")["tool_timeout_sec"]
        assert settings == tomllib.loads(text)
    project.run("setup", agent)
    assert file.read_bytes().decode() == new


def test_any_json_gets_the_value_and_keeps_the_rest():
    draw = random.Random(0)

    def gap():
        return draw.choice(["", " ", "\n  ", ' /* ", } */ ', " // ], \n"])

    def table(depth):
        names = draw.sample("abc", draw.randint(0, 3))
        items = [f'{gap()}"{n}"{gap()}:{table(depth - 1) if depth else "[1,]"}' for n in names]
        return "{" + ",".join(items) + gap() + draw.choice(["", ","]) * bool(items) + gap() + "}"

    for _ in range(300):
        old = gap() + table(1) + gap()
        expected = json_editing.read(old)
        items = expected.setdefault("a", {}).setdefault("b", [])
        new = json_editing.put(old, ["a", "b", len(items)], {"x": [2]})
        items.append({"x": [2]})
        assert json_editing.read(new) == expected and is_kept_in(old, new)


def test_what_the_user_changed_in_our_parts_stays(project):
    project.run("setup", "claude")
    for name, old, new in (
        (".claude/settings.json", "hook claude", "hook claude --untrusted"),
        (".mcp.json", 'mcp"', 'mcp --untrusted"'),
        (".claude/skills/suite-static/SKILL.md", "three rounds", "ten rounds"),
    ):
        Path(name).write_text(Path(name).read_text().replace(old, new))
    before = contents(project.root)
    assert project.run("setup", "claude").out.count("left as you have changed it") == 3
    assert contents(project.root) == before


@pytest.mark.parametrize(
    ("agent", "data"),
    [
        ("claude", b'{"mcpServers": '),
        ("claude", b"[]"),
        ("claude", b'{"mcpServers": []}'),
        ("cursor", "{}".encode("utf-16")),
        ("codex", b"[mcp_servers"),
    ],
)
def test_a_file_that_cannot_be_parsed_stops_everything(project, agent, data):
    project.write({AGENTS[agent].servers_file: data})
    before, done = contents(project.root), project.run("setup", agent)
    assert done.code == 2 and AGENTS[agent].servers_file in done.err
    assert contents(project.root) == before


def test_a_failed_write_undoes_the_others(project):
    project.write({".cursor": "a file where the folder would be"})
    before, done = contents(project.root), project.run("setup", "cursor")
    assert done.code == 2 and "cannot write .cursor/" in done.err
    assert contents(project.root) == before


@pytest.mark.parametrize("link", [".claude", ".mcp.json"])
def test_it_writes_through_no_link_that_leaves_the_project(project, tmp_path, link):
    os.symlink(tmp_path / "elsewhere", link)
    before, done = contents(tmp_path), project.run("setup", "claude")
    assert done.code == 2 and "out of the project" in done.err and contents(tmp_path) == before


def test_without_the_extra_the_hook_and_the_skill_are_installed(project, monkeypatch):
    monkeypatch.setattr(installing, "find_spec", lambda name: None)
    done = project.run("setup", "claude")
    assert done.out.count(": installed") == 2 and "suite-static[mcp]" in done.out
    assert not Path(".mcp.json").exists()
