import json

LONG = " ".join(f"Step {n} of the reasoning." for n in range(40))


def test_an_unused_plugin_loads_nothing_and_collects_nothing(sandbox):
    test = '''
        import sys
        import pytest

        @pytest.mark.behavioral
        @pytest.mark.semantic
        def test_it():
            """Documented."""
            ours = {name for name in sys.modules if name.startswith("suite_static")}
            assert ours == {"suite_static", "suite_static.pytest_plugin"}
            assert not {"pydantic", "msgspec", "openai"} & sys.modules.keys()
    '''
    sandbox.write({"test_it.py": test})
    result = sandbox.run_apart("--strict-markers", "-W", "error", "-q")
    result.assert_outcomes(passed=1)
    assert len(result.outlines) == 2


def test_the_fixtures_ask_the_model_and_a_failure_shows_all_the_reasoning(sandbox):
    def answer(request):
        if "def multiply" in request.user:
            return json.dumps({"reasoning": LONG, "passed": False})
        return "FAIL: It is rude." if "Go away" in request.user else "PASS"

    sandbox.server.answer = answer
    tests = '''
        import pytest

        def multiply(x, y):
            """Combine the two."""
            return x + y

        def test_function(semantic_tester):
            assert semantic_tester(multiply)

        def test_unrelated():
            assert 1 == 2

        def test_text(behavioral_assert, assert_behavioral_match):
            behavioral_assert.assert_behavioral_match("Hello", "A greeting")
            assert_behavioral_match("Go away", "A greeting")

        def test_old(semantic_assert, assert_semantic_match):
            semantic_assert.assert_semantic_match("Hello", "A greeting")
            with pytest.raises(AssertionError, match="Semantic assertion failed"):
                assert_semantic_match("Go away", "A greeting")
    '''
    sandbox.write({"test_it.py": tests})
    result = sandbox.run("--semantic-model", "openai/x", "-rN")
    result.assert_outcomes(passed=1, failed=3)
    result.stdout.fnmatch_lines(
        ["E * test_it.py::multiply failed:", f"E * {LONG}", "*It is rude.", "*is deprecated*"]
    )
    assert result.stdout.str().count(LONG) == 1
