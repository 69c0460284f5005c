"""Merge the hook, the server and the skill into an agent's files in the working directory."""

import json
import os
import re
import shlex
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, suppress
from functools import partial
from hashlib import sha256
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from suite_static.agent import json_editing
from suite_static.agent.agents import Agent
from suite_static.agent.json_editing import Key
from suite_static.agent.launching import NAME, is_ours, shell_command, typed_command
from suite_static.engine.git import checkout_top
from suite_static.engine.sources import working_directory
from suite_static.errors import UsageError
from suite_static.workflow.files import replace_file

_TABLE = f"[mcp_servers.{NAME}]"
_STAMP = "<!-- `suite-static setup` updates this file unless you edit it. {} -->\n"


class _Customised(Exception):
    """The user has changed our part of a file, which then stays as it is."""


def install(agent: Agent) -> list[str]:
    """Write all the files or none, and give the lines that tell the user so.

    Raises:
        UsageError: A file cannot be read, parsed or written.
    """
    if working_directory() == os.path.realpath(os.path.expanduser("~")):
        raise UsageError("run this in a project: here it would set up every one of them")
    parts: dict[str, tuple[str, Callable[[str, Agent], str]]] = {
        "skill": (f"{agent.skills_folder}/{NAME}/SKILL.md", _with_skill),
        "hook": (agent.hooks_file, _with_hook),
    }
    if find_spec("mcp"):
        parts["server"] = agent.servers_file, _with_server
    lines, changed = [], dict[str, str]()
    for part, (name, merge) in parts.items():
        try:
            before = changed.get(name) or _content(name)
            if (after := merge(before, agent)) != before:
                changed[name] = after
            outcome = "was there already" if after == before else "installed"
        except _Customised:
            outcome = "left as you have changed it; delete it there to get a new one"
        except (OSError, ValueError, RecursionError) as error:
            cause = getattr(error, "strerror", error)
            raise UsageError(f"{name}: {cause}. Nothing was installed") from error
        lines.append(f"{part:<7}{name}: {outcome}")
    _write_all(changed)
    if "server" not in parts:
        lines.append("server left out: it needs suite-static[mcp]. The skill works without it")
    if not checkout_top(working_directory()):
        lines.append("The hook checks what changed since the last commit, so it needs git here.")
    return [*lines, f'\n{agent.first_start}. Then say: "Check this project with suite-static."']


def _content(name: str) -> str:
    path = Path(os.path.realpath(name))
    if not path.is_relative_to(working_directory()):
        raise ValueError("a link leads it out of the project")
    if os.path.lexists(path) and not path.is_file():
        raise ValueError("it is not a regular file")
    return path.read_bytes().decode() if path.exists() else ""


def _write_all(texts: Mapping[str, str]) -> None:
    with ExitStack() as undo:
        for name, text in texts.items():
            path = Path(os.path.realpath(name))
            try:
                for folder in (folder for folder in reversed(path.parents) if not folder.is_dir()):
                    folder.mkdir()
                    undo.callback(folder.rmdir)
                before = path.read_bytes() if path.exists() else None
                replace_file(path, text.encode())
            except OSError as error:
                message = f"cannot write {name}: {error.strerror}. Nothing was installed"
                raise UsageError(message) from error
            undo.callback(path.unlink if before is None else partial(replace_file, path, before))
        undo.pop_all()


def _with_skill(text: str, agent: Agent) -> str:
    skill = (files("suite_static.agent") / "skill" / "SKILL.md").read_text("utf-8")
    if (command := typed_command()) != NAME:
        hint = f"If `{NAME}` is not on PATH, it is `{command}`.\n"
        skill = skill.replace("Run every command", f"{hint}Run every command", 1)
    present = text.removeprefix("\ufeff").replace("\r\n", "\n")
    if present and present != _stamped(present.rpartition("\n<!--")[0]):
        raise _Customised
    return text if present == _stamped(skill) else _stamped(skill)


def _stamped(skill: str) -> str:
    return f"{skill}\n{_STAMP.format(sha256(skill.encode()).hexdigest()[:8])}"


def _with_hook(text: str, agent: Agent) -> str:
    text, words = _object_text(text), f"hook {agent.name}"
    settings, command = json_editing.read(text), f"{shell_command(agent.hooks_project)} {words}"
    entries = _member(_member(settings, "hooks", dict), agent.event, list)
    for keys, present in _commands(entries, ("hooks", agent.event)):
        if present == command:
            return text
        if is_ours(present, words):
            return json_editing.put(text, keys, command)
        if re.search(r"suite[-_]static\S* hook\b", present):
            raise _Customised
    entry: object = {"command": command, **agent.hook_settings}
    if agent.name != "cursor":
        entry = {"hooks": [entry]}
    elif "version" not in settings:
        text = json_editing.put(text, ["version"], 1)
    return json_editing.put(text, ["hooks", agent.event, len(entries)], entry)


def _commands(entries: Any, keys: tuple[Key, ...]) -> Iterator[tuple[tuple[Key, ...], str]]:
    for index, entry in enumerate(entries if isinstance(entries, list) else ()):
        if isinstance(entry, dict):
            yield (*keys, index, "command"), str(entry.get("command"))
            yield from _commands(entry.get("hooks"), (*keys, index, "hooks"))


def _with_server(text: str, agent: Agent) -> str:
    is_toml = agent.servers_file.endswith(".toml")
    settings = _read_toml(text) if is_toml else json_editing.read(text := _object_text(text))
    servers = _member(settings, "mcp_servers" if is_toml else "mcpServers", dict)
    present, start = _member(servers, NAME, dict), _start(agent)
    if not present:
        entry, keys = start | agent.server_settings, ["mcpServers", NAME]
        return _with_table(text, entry) if is_toml else json_editing.put(text, keys, entry)
    now, words = {key: present.get(key) for key in start}, _server_words(agent)
    if now == start:
        return text
    match now["command"], now["args"]:
        case "sh", ["-c", script] if is_ours(script, words):
            pass
        case other if other != (NAME, shlex.split(words)):
            raise _Customised
    if is_toml:
        old, new = (_newline(text).join([_TABLE, *_assignments(of)]) for of in (now, start))
        if old not in text:
            raise _Customised
        return text.replace(old, new)
    for key, value in start.items():
        text = json_editing.put(text, ["mcpServers", NAME, key], value)
    return text


def _server_words(agent: Agent) -> str:
    return f'mcp "{agent.servers_project}"' if agent.servers_project else "mcp"


def _start(agent: Agent) -> dict[str, object]:
    command, words = shell_command(agent.servers_project), _server_words(agent)
    if command.startswith("PATH="):
        return {"command": "sh", "args": ["-c", f"{command} {words}"]}
    return {"command": command.strip('"'), "args": shlex.split(words)}


def _with_table(text: str, value: Mapping[str, object]) -> str:
    """Add our server to Codex's settings, in whichever way parses to them plus that server."""
    wanted, rows = _read_toml(text), _assignments(value)
    wanted.setdefault("mcp_servers", {})[NAME] = value
    appended = text + _newline(text).join([""] * bool(text) + [_TABLE, *rows, ""])
    inline = f" {NAME} = {{ {', '.join(rows)} }}" + "," * (len(wanted["mcp_servers"]) > 1)
    braces = (found.end() for found in re.finditer(r"mcp_servers\W?\s*=\s*\{", text))
    for merged in (appended, *(text[:at] + inline + text[at:] for at in braces)):
        with suppress(tomllib.TOMLDecodeError):
            if _read_toml(merged) == wanted:
                return merged
    raise ValueError(f"{_TABLE} cannot be added to it")


def _assignments(table: Mapping[str, object]) -> list[str]:
    """JSON's strings, numbers and lists are TOML's too."""
    return [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in table.items()]


def _read_toml(text: str) -> dict[str, Any]:
    return tomllib.loads(text.removeprefix("\ufeff"))


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _object_text(text: str) -> str:
    if not text.removeprefix("\ufeff").strip():
        return text + "{}\n"
    if not isinstance(json_editing.read(text), dict):
        raise ValueError("it is not a JSON object")
    return text


def _member(settings: Mapping[str, Any], key: str, kind: type) -> Any:
    if not isinstance(value := settings.get(key, kind()), kind):
        raise ValueError(f'"{key}" is not {"a list" if kind is list else "a table of settings"}')
    return value
