"""The action's shell steps run here as a runner would run them. GitHub itself is not involved."""

import json
import os
import re
import shutil
import sys

import pytest

from support.github_server import serving
from support.tools import ROOT, commit_all, copy_of_project, program, run
from support.trees import FAULTY

pytestmark = pytest.mark.tools

SCANNER = os.path.join(os.path.dirname(sys.executable), "suite-static")
ECHO = """\
import json, os, sys
keys = {name: value for name, value in os.environ.items() if value == "the-key"}
print(json.dumps({"words": sys.argv[1:], "keys": sorted(keys)}))
sys.exit(3)
"""


@pytest.fixture(scope="module")
def action():
    import yaml

    return yaml.safe_load((ROOT / "action.yml").read_text())


@pytest.fixture
def run_step(action, tmp_path):
    """Run a step in tmp_path/checkout, with inputs by name and other variables in capitals."""
    (tmp_path / "checkout").mkdir()

    def run_step(step_id, **given):
        [step] = [step for step in action["runs"]["steps"] if step.get("id") == step_id]
        variables = {"FROM_FORK": "false", "GITHUB_ACTOR": "someone", "BASE": ""}
        variables["GITHUB_WORKSPACE"] = str(tmp_path / "checkout")
        for variable, expression in step["env"].items():
            if found := re.fullmatch(r"\$\{\{ inputs\.(\S+) }}", expression):
                default = action["inputs"][found[1]]["default"]
                variables[variable] = given.pop(found[1].replace("-", "_"), default)
        variables |= {"RUNNER_TEMP": str(tmp_path), "GITHUB_OUTPUT": str(tmp_path / "outputs")}
        shell = ("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c")
        return run(*shell, step["run"], cwd=tmp_path / "checkout", **variables | given)

    return run_step


@pytest.fixture
def command_for(run_step, tmp_path):
    """Return what the action would run, less the cache folder."""
    echo = tmp_path / "echo"
    echo.write_text(f"#!{sys.executable}\n{ECHO}")
    echo.chmod(0o755)

    def command_for(**given):
        result = run_step("run", PROGRAM=str(echo), **given)
        assert result.returncode == 3, result.stderr
        assert "exit-code=3" in (tmp_path / "outputs").read_text()
        seen = json.loads(result.stdout.splitlines()[-1])
        cache = f"--cache-dir={tmp_path}/suite-static-cache"
        return [word for word in seen["words"] if word != cache], seen["keys"]

    return command_for


def test_the_action_and_the_examples_pass_actionlint(action, tmp_path):
    workflows = tmp_path / ".github" / "workflows"
    workflows.mkdir(parents=True)
    shutil.copy(ROOT / "action.yml", tmp_path)
    for example in (ROOT / "docs" / "examples").glob("*.yml"):
        # As a local action, its metadata and the inputs that it is given are checked too.
        local = example.read_text().replace("OWNER/suite-static@REF", "./")
        (workflows / example.name).write_text(local)
    # actionlint does not read a composite action's steps, so they are also given as a workflow.
    inputs = {name: {"type": "string"} for name in action["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": action["runs"]["steps"]}
    as_workflow = {"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"steps": job}}
    (workflows / "steps.yml").write_text(json.dumps(as_workflow, indent=2))
    run(program("git"), "init", cwd=tmp_path).check_returncode()
    result = run(program("actionlint"), "-shellcheck", program("shellcheck"), cwd=tmp_path)
    assert len(list(workflows.iterdir())) == 4
    assert (result.returncode, result.stdout) == (0, "")


def test_no_expression_is_pasted_into_a_script(action):
    scripts = [step["run"] for step in action["runs"]["steps"] if "run" in step]
    assert scripts
    assert not any("${{" in script for script in scripts)


def test_inputs_reach_the_command_as_they_were_written(command_for):
    words, _ = command_for(
        paths="my src\r\n\n$(echo x) *\n--fix\n",
        diff='a"; b',
        arguments="--ignore\nx\n",
        fail_on="suspected",
    )
    assert words == [
        *("scan", '--diff=a"; b', "--fail-on=suspected", "--format=github", "--ignore", "x"),
        *("--", "my src", "$(echo x) *", "--fix"),
    ]


def test_the_key_goes_to_the_models_provider_only(command_for, tmp_path):
    words, keys = command_for(model="anthropic/x", api_key="the-key", max_cost="2")
    assert words == ["scan", "--model=anthropic/x", "--max-cost=2", "--format=github", "--", "."]
    assert keys == ["ANTHROPIC_API_KEY", "API_KEY"]
    assert "judged=true" in (tmp_path / "outputs").read_text()
    assert command_for(model="ollama/x", api_key="the-key")[1] == ["API_KEY", "OLLAMA_API_KEY"]


def test_a_fork_gets_no_model_no_trust_and_no_saved_cache(command_for, tmp_path):
    words, _ = command_for(FROM_FORK="true", model="openai/x", api_key="the-key", max_cost="2")
    assert words == ["scan", "--untrusted", "--format=github", "--", "."]
    assert "judged" not in (tmp_path / "outputs").read_text()


def test_a_missing_key_drops_the_model_for_dependabot_only(command_for):
    assert "--model=openai/x" in command_for(model="openai/x")[0]
    assert (
        "--model=openai/x" not in command_for(model="openai/x", GITHUB_ACTOR="dependabot[bot]")[0]
    )


def test_the_scan_finds_the_libpython_that_the_install_used(run_step):
    show = {"BASH_FUNC_show%%": "() { printenv LD_LIBRARY_PATH; }"}
    result = run_step("run", PROGRAM="show", LIBRARIES="/python/lib", **show)
    assert result.stdout == "/python/lib\n"


@pytest.mark.parametrize(
    "given", [{"untrusted": "yes"}, {"review": "yes"}, {"review": "true", "format": "sarif"}]
)
def test_a_wrong_input_is_refused(run_step, given):
    assert run_step("run", PROGRAM="true", **given).returncode == 2


def git(*words, cwd):
    done = run(program("git"), *words, cwd=cwd)
    done.check_returncode()
    return done.stdout.strip()


@pytest.fixture
def fork(tmp_path):
    """Make a pull request that adds a fault and baselines it. Give the job's variables."""
    origin = tmp_path / "origin"
    origin.mkdir()
    for name, baselines in (("old.py", ["known.json"]), ("new.py", ["known.json", "added.json"])):
        (origin / name).write_text(FAULTY)
        for baseline in baselines:
            run(SCANNER, "scan", "--no-cache", f"--write-baseline={baseline}", cwd=origin)
        commit_all(origin)
    return {"PROGRAM": SCANNER, "FROM_FORK": "true", "BASE": git("rev-parse", "@^", cwd=origin)}


@pytest.mark.parametrize(
    ("folder", "given", "shown"),
    [
        (".", {"baseline": "known.json"}, ["new.py"]),
        (".", {"baseline": "{workspace}/known.json"}, ["new.py"]),
        (".", {"arguments": "--baseline\n./known.json"}, ["new.py"]),
        (".", {"arguments": "--baseline=known.json"}, ["new.py"]),
        ("app", {"baseline": "app/known.json", "paths": "app"}, ["new.py"]),
        (".", {"baseline": "added.json"}, ["new.py", "old.py"]),
        (".", {"baseline": "known.json", "FROM_FORK": "false"}, []),
    ],
)
def test_a_fork_cannot_baseline_its_own_fault(run_step, fork, tmp_path, folder, given, shown):
    checkout = tmp_path / "checkout"
    git("clone", "--depth=1", (tmp_path / "origin").as_uri(), folder, cwd=checkout)
    given = {name: value.format(workspace=checkout) for name, value in given.items()}
    result = run_step("run", **fork | given)
    assert re.findall(r"::error file=([^,]+)", result.stdout) == shown, result.stderr
    assert result.returncode == bool(shown)


def test_without_the_base_commit_a_forks_baseline_is_no_pass(run_step, fork, tmp_path):
    git("clone", "--depth=1", (tmp_path / "origin").as_uri(), ".", cwd=tmp_path / "checkout")
    git("remote", "remove", "origin", cwd=tmp_path / "checkout")
    result = run_step("run", baseline="known.json", **fork)
    assert (result.returncode, "fetch-depth: 0" in result.stdout) == (2, True)


def test_a_scan_becomes_one_review_or_a_forks_annotations(run_step, fork, tmp_path):
    git("clone", "../origin", ".", cwd=tmp_path / "checkout")
    patch = git("diff", fork["BASE"], "--", "new.py", cwd=tmp_path / "checkout")
    scan = run_step("run", review="true", diff=fork["BASE"], PROGRAM=SCANNER)
    assert (scan.returncode, scan.stdout) == (1, "")
    report = re.search("report=(.*)", (tmp_path / "outputs").read_text())[1]
    with serving(tmp_path) as (github, job):
        github.files = [{"filename": "new.py", "patch": patch[patch.index("@@") :]}]
        for may_write in (False, True, True):
            github.may_write = may_write
            result = run_step("review", PROGRAM=SCANNER, REPORT=report, **job)
            assert (result.returncode, "::error" in result.stdout) == (1, not may_write)
    assert github.writes == [("POST", "reviews")]
    assert "```suggestion" in github.comments[0]["body"]


def test_it_installs_from_its_own_path_then_scans_in_shards_and_merges(run_step, tmp_path):
    checkout = tmp_path / "checkout"
    for name in ("pip", "venv"):
        (checkout / f"{name}.py").write_text("open('ran', 'w')")
    (checkout / "cards.py").write_text(
        'def f(a):\n    """Do it.\n\n    :param b: B.\n    """\n    return a\n'
    )
    source = copy_of_project(tmp_path / "action")
    installed = run_step("install", PYTHON=sys.executable, GITHUB_ACTION_PATH=str(source))
    assert installed.returncode == 0, installed.stderr
    outputs = dict(line.split("=", 1) for line in (tmp_path / "outputs").read_text().splitlines())
    command = outputs["program"]
    assert outputs["libraries"].startswith(f"{os.path.dirname(sys.executable)}/../lib")
    for index in (1, 2):
        output = f"../shards/{index}.json"
        run_step("run", PROGRAM=command, shard=f"{index}/2", format="json", output=output)
    merged = run_step("run", PROGRAM=command, merge="../shards")
    assert merged.returncode == 1, merged.stderr
    assert merged.stdout.startswith("::error file=cards.py,line=4,")
    assert merged.stdout == run_step("run", PROGRAM=command).stdout
    assert "<!doctype html>" in run_step("run", PROGRAM=command, format="html").stdout
    assert not (checkout / "ran").exists()
