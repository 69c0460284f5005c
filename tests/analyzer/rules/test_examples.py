"""Every rule's own examples."""

import pytest

from suite_static.analyzer.rules import all_rules, default_rule_names
from support.projects import violations_in


def examples(kind):
    return [
        pytest.param(name, source, id=f"{name}-{number}")
        for name, rule in all_rules().items()
        for number, source in enumerate(getattr(rule, kind))
    ]


@pytest.mark.parametrize(("name", "source"), examples("should_fail"))
def test_a_faulty_example_is_reported_with_both_lines(tmp_path, name, source):
    beside = dict(all_rules()[name].beside)
    violations = violations_in(tmp_path, source, [name], beside)
    assert violations
    for violation in violations:
        assert violation.doc_text and violation.doc_text in source
        assert violation.code_text and violation.code_text in "".join([source, *beside.values()])


@pytest.mark.parametrize(("name", "source"), examples("should_pass"))
def test_a_sound_example_is_left_alone(tmp_path, name, source):
    assert violations_in(tmp_path, source, [name], dict(all_rules()[name].beside)) == []


@pytest.mark.parametrize("name", all_rules())
def test_a_rule_is_named_after_its_module_and_has_examples(name):
    rule = all_rules()[name]
    assert rule.name == name
    assert (name in default_rule_names()) == rule.on_by_default
    assert rule.should_fail and rule.should_pass
