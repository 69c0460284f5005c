"""One mistake that two rules see, in a scan."""

import json

SOURCE = '''\
def pad(fill: int = 3):
    """Pad it.

    Args:
        fill (str): Defaults to "-".
    """
    return [fill]
'''


def scan(project, *arguments):
    report = json.loads(project.run("scan", "--format", "json", *arguments).out)
    return [found["rule"] for found in report["functions"][0]["findings"]], report["summary"]


def test_it_is_shown_once_by_whichever_rule_is_on(project):
    project.write({"rows.py": SOURCE})
    assert scan(project)[0] == ["wrong-default"]
    assert scan(project, "--ignore", "wrong-default")[0] == ["wrong-type"]


def test_a_baseline_entry_of_either_rule_is_still_met(project):
    project.write({"rows.py": SOURCE})
    project.run("scan", "--write-baseline", "known.json")
    shown, summary = scan(project, "--baseline", "known.json")
    assert (shown, summary["baselined"], summary["baseline_fixed"]) == ([], 2, [])
