"""What differs between the coding agents: their files, and the shape of a hook's reply."""

from dataclasses import dataclass, field

_SECONDS = 600  # The first run in a large project fills the cache.


@dataclass(frozen=True, kw_only=True)
class Agent:
    name: str
    hooks_file: str
    event: str
    """That of being about to stop."""
    hook_settings: dict[str, object]
    servers_file: str
    server_settings: dict[str, object] = field(default_factory=dict)
    skills_folder: str = ".agents/skills"
    hooks_project: str = ""
    """What names the project's folder in a hook's command, if anything does."""
    servers_project: str = ""
    """The same in a server's arguments, for an agent that starts it in another folder."""
    shows_messages: bool = True
    """Whether a hook can speak to the user without making the agent go on."""
    guard_holds: bool = True
    """Whether its own guard against a loop outlasts a call of a tool."""
    first_start: str

    def go_on(self, words: str) -> dict[str, str]:
        """Give the reply that keeps the agent from stopping."""
        if self.name == "cursor":
            return {"followup_message": words}
        return {"decision": "deny" if self.name == "gemini" else "block", "reason": words}


_ALL = (
    Agent(
        name="claude",
        hooks_file=".claude/settings.json",
        event="Stop",
        hook_settings={"type": "command", "timeout": _SECONDS},
        servers_file=".mcp.json",
        skills_folder=".claude/skills",
        hooks_project="$CLAUDE_PROJECT_DIR",
        first_start="Start Claude Code here, and approve what it asks about",
    ),
    Agent(
        name="codex",
        hooks_file=".codex/hooks.json",
        event="Stop",
        hook_settings={"type": "command", "timeout": _SECONDS},
        servers_file=".codex/config.toml",
        server_settings={"startup_timeout_sec": 60, "tool_timeout_sec": _SECONDS},
        first_start="Start Codex here, trust the folder, and trust the hook under /hooks",
    ),
    Agent(
        name="cursor",
        hooks_file=".cursor/hooks.json",
        event="stop",
        hook_settings={"timeout": _SECONDS},
        servers_file=".cursor/mcp.json",
        skills_folder=".cursor/skills",
        servers_project="${workspaceFolder}",
        shows_messages=False,
        first_start="Open this folder in Cursor, and approve what it asks about",
    ),
    Agent(
        name="gemini",
        hooks_file=".gemini/settings.json",
        event="AfterAgent",
        hook_settings={"type": "command", "name": "suite-static", "timeout": _SECONDS * 1000},
        servers_file=".gemini/settings.json",
        guard_holds=False,
        first_start="Start Gemini CLI here, and trust the folder",
    ),
)
AGENTS = {agent.name: agent for agent in _ALL}
