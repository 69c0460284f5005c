import re
from pathlib import Path

from suite_static.analyzer import checking
from support.projects import violations_in

PAGE = Path(__file__).parent.parent / "docs" / "architecture.md"


def test_the_sample_rule_works(tmp_path, monkeypatch):
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)[1], names)
    rule = names["RULE"]
    monkeypatch.setattr(checking, "all_rules", lambda: {rule.name: rule})
    [violation] = violations_in(tmp_path, rule.should_fail[0], [rule.name])
    assert violation.code_text == "raise ValueError"
    assert violations_in(tmp_path, rule.should_pass[0], [rule.name]) == []
    [doubted] = violations_in(tmp_path, names["DEEP_RAISE"].example, [rule.name])
    assert (violation.contradiction.outcome, doubted.contradiction.outcome) == (
        "finding",
        "suspicion",
    )
