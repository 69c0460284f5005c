import json

import pytest

from suite_static.analyzer.doubts.general import LOOSE_PROSE
from support.command import clean, faulty
from support.model_server import EMPTY, Completion

TRAP = "open('imported', 'w').close()\n"
PROPERTY = '''
class Deck:
    @property
    def size(self):
        """Count."""
    @size.setter
    def size(self, value):
        """Resize."""
    def undocumented(self): ...
'''
MODEL = ("--semantic", "--semantic-model", "openai/x")


def answer(request):
    if "def garbled" in request.user:
        return EMPTY
    verdict = {"reasoning": "It is not so.\n::error::x", "passed": "def wrong" not in request.user}
    return Completion(json.dumps(verdict), delay=0.3)


def test_nothing_is_imported_and_nothing_unchecked_passes(sandbox):
    sandbox.write(
        {
            "pyproject.toml": "[tool.suite-static]\nexclude = ['src/pkg/made.py']\n",
            "src/pkg/__init__.py": TRAP + clean("start"),
            "src/pkg/test_cards.py": TRAP + clean("test_it") + PROPERTY,
            "src/pkg/cards.py": TRAP + faulty() + faulty("known", "# suite-static: ignore[all]"),
            "src/pkg/made.py": faulty(),
            "src/pkg/broken.py": "def f(:",
            "named.py": TRAP + PROPERTY + clean("other"),
        }
    )
    (sandbox.root / "src/pkg/gone.py").symlink_to("nowhere.py")
    result = sandbox.run("--semantic", "--doctest-modules", "-v", "src", "named.py::Deck::size")
    result.assert_outcomes(failed=3, skipped=7)
    result.stdout.fnmatch_lines_random(
        [
            "src/pkg/test_cards.py::Deck::size[[]2[]] SKIPPED*",
            "src/pkg/cards.py:2: deal: wrong-default:*",
            "*docstring, line 7: seed: The seed. Defaults to 4.",
            "src/pkg/broken.py:1: not checked: syntax error*",
            "src/pkg/gone.py:1: not checked:*dangling link",
        ]
    )
    assert not (sandbox.root / "imported").exists()
    assert not sandbox.server.requests


def test_a_named_file_cannot_stand_in_for_a_library(sandbox):
    sandbox.server.answer = answer
    sandbox.write({name: TRAP + clean("f") for name in ("openai.py", "msgspec.py")})
    sandbox.run_apart(*MODEL, "openai.py", "msgspec.py").assert_outcomes(passed=2)
    assert not (sandbox.root / "imported").exists()


def test_only_the_selected_are_judged_at_once_and_last_failed_works(sandbox):
    server = sandbox.server
    server.answer = answer
    names = ("right", "wrong", "garbled", "spare")
    sandbox.write({"src/a.py": "".join(map(clean, names)), "src/b.py": clean("fine")})
    sandbox.run(*MODEL, "src", "--collect-only").stdout.fnmatch_lines(["*5 tests collected*"])
    assert not server.requests
    result = sandbox.run(*MODEL, "src", "-k", "not spare")
    result.assert_outcomes(passed=2, failed=2, deselected=1)
    result.stdout.fnmatch_lines(
        ["src/a.py:4: fail: It is not so.", "| ::error::x", "src/a.py:7: error: *"]
    )
    result.stdout.fnmatch_lines(["suite-static: Spent on openai/x*"])
    assert server.most_in_flight > 1
    assert not any("def spare" in each.user for each in server.requests)
    server.requests.clear()
    sandbox.run(*MODEL, "src", "--lf").assert_outcomes(failed=2)
    assert {"def garbled" in each.user for each in server.requests} == {True}


def test_xdist_pays_once_for_each_function(sandbox, monkeypatch):
    sandbox.server.answer = answer
    names = ["wrong", *(f"f{n}" for n in range(7))]
    sandbox.write({"src/a.py": "".join(map(clean, names)) + faulty()})
    # With the cache unusable, only the workers' own sharing can save the requests.
    monkeypatch.setenv("SUITE_STATIC_CACHE_DIR", str(sandbox.root / ".env"))
    result = sandbox.run(*MODEL, "src", "-n", "2", "-k", "not f6")
    result.assert_outcomes(passed=6, failed=2)
    result.stdout.fnmatch_lines(["suite-static: Spent on openai/x: 7 requests*"])
    assert len(sandbox.server.requests) == 7
    assert sandbox.server.most_in_flight > 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--semantic-model", "llama3"), "*write PROVIDER/NAME*"),
        (("--semantic", "--pyargs", "json"), "*--pyargs imports*"),
        (("--semantic", "absent"), "*not found: absent*"),
        (("--semantic", "--semantic-baseline", "absent.json"), "*absent.json*"),
    ],
)
def test_bad_usage_is_pytests_usage_error(sandbox, words, message):
    result = sandbox.run(*words)
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    result.stderr.fnmatch_lines([message])


def test_a_suspicion_fails_nothing_unless_the_settings_say_so(sandbox):
    test = 'from suite_static import suite\ndef test_it():\n    assert suite("")("src/a.py::tidy")'
    sandbox.write({"src/a.py": LOOSE_PROSE.example, "test_it.py": test})
    sandbox.run("--semantic", "src").assert_outcomes(skipped=1)
    sandbox.run().assert_outcomes(passed=1)
    sandbox.write({"pyproject.toml": '[tool.suite-static]\nfail-on = "suspected"'})
    sandbox.run("--semantic", "src").assert_outcomes(failed=1)
    sandbox.run().assert_outcomes(failed=1)


def test_a_page_that_cannot_be_read_fails(sandbox):
    sandbox.write({"docs/a.md": "# Use\0"})
    sandbox.run("--semantic", "docs").assert_outcomes(failed=1)
