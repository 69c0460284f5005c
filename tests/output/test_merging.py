import json

import pytest

from suite_static.analyzer.results import Report, Shard, Spending, Summary
from suite_static.cli import main
from suite_static.errors import UsageError
from suite_static.output import FORMATS, render
from suite_static.output.merging import merge
from support.sample_reports import function, report_of, report_saying, varied_report


def shard(index, count=2, scan="same", **fields):
    stamp = Shard(index=index, count=count, scan=scan)
    return report_of(function(path=f"{index}.py"), shard=stamp, **fields)


def saved(path, report, encoding="utf-8"):
    path.write_text(render(report, "json"), encoding=encoding, newline="\r\n")
    return str(path)


def test_the_counts_in_the_summary_are_added_up():
    not_added = {"functions", "documents", "findings", "suspicions", "errors"}
    not_added |= {"excluded_files", "vendored_files"}
    counts = {name for name, field in Summary.model_fields.items() if field.annotation is int}
    totals = dict.fromkeys(counts - not_added, 2)
    merged = merge(shard(2, **totals), shard(1, **totals))
    assert merged.summary.model_dump(include=set(totals)) == dict.fromkeys(totals, 4)
    assert [each.path for each in merged.functions] == ["1.py", "2.py"]
    assert merged.shard is None


def test_an_error_that_two_shards_met_is_listed_once():
    errors = varied_report().errors
    merged = merge(shard(1, errors=errors), shard(2, errors=errors))
    assert (merged.errors, merged.summary.errors) == (errors, 1)


@pytest.mark.parametrize(
    ("other", "cost"),
    [(Spending(requests=1, cost_usd=0.2), 0.3), (Spending(), 0.1), (Spending(requests=1), None)],
)
def test_costs_add_up_unless_one_is_unknown(other, cost):
    first = Spending(requests=2, cost_usd=0.1)
    spending = merge(shard(1, spending=first), shard(2, spending=other)).summary.spending
    assert (spending.requests, spending.cost_usd) == (2 + other.requests, cost)


@pytest.mark.parametrize(
    ("reports", "message"),
    [
        ([], "no reports"),
        ([shard(1)], "1 of 2 shards missing: 2/2"),
        ([shard(2, 4), shard(3, 4)], "2 of 4 shards missing: 1/4, 4/4"),
        ([shard(1, 10**12)], "shards missing"),
        ([shard(1), shard(2), shard(1)], "shard 1/2 is repeated: report 1 and report 3"),
        ([shard(1), shard(2, 3)], "one of 2 shards, and one of 3"),
        ([shard(1), shard(2, scan="other")], "different scans: the files, the options"),
        ([shard(1), shard(2, model="openai/x")], "model none, and openai/x"),
        ([shard(1), shard(3)], "claims to be shard 3/2"),
        ([shard(1), report_of()], "report 2 is not a shard"),
    ],
)
def test_anything_but_one_whole_scan_is_refused(reports, message):
    with pytest.raises(UsageError, match=message):
        merge(*reports)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_reports_are_read_as_people_save_them(tmp_path, encoding):
    report = report_saying("é漢🙂")
    assert merge(saved(tmp_path / "report.json", report, encoding)) == report


def edited(**changes):
    return json.dumps(Report().model_dump() | changes).encode()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"Checked 3 documented functions", "is not JSON"),
        (b"\x80\x81\x82\x83", "is not JSON"),
        (b"[" * 100_000, "is not JSON"),
        (edited()[:-9], "is not JSON"),
        (b"[]", 'no "schema"'),
        (b'{"version": "2.1.0"}', 'no "schema"'),
        (b'{"schema": 1}', 'no "functions"'),
        (edited(schema=2), "has schema 2"),
        (edited(schema=True), "has schema True"),
        (edited(functions=[{"path": "a.py"}]), "functions.0.qualname: Field required"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, capsys, content, message):
    (tmp_path / "bad.json").write_bytes(content)
    assert main(["merge", str(tmp_path / "bad.json")]) == 2
    error = capsys.readouterr().err
    assert "bad.json" in error
    assert message in error


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UsageError, match=r"cannot read .*absent\.json"):
        merge(tmp_path / "absent.json")


@pytest.mark.parametrize("format", FORMATS)
def test_the_command_converts_a_report_to_any_format(tmp_path, capsys, format):
    assert main(["merge", saved(tmp_path / "r.json", varied_report()), "--format", format]) == 1
    assert capsys.readouterr().out == render(varied_report(), format)


@pytest.mark.parametrize(
    ("status", "code"), [("fail", 1), ("error", 3), ("uncertain", 3), ("pass", 0), ("unjudged", 0)]
)
def test_the_command_exits_as_the_scan_would(tmp_path, status, code):
    assert main(["merge", saved(tmp_path / "r.json", report_of(function(status)))]) == code
