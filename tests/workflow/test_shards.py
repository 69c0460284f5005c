import pytest

from support.command import clean, faulty


def test_shards_merge_into_the_whole_report(project):
    hushed = faulty("hushed", "# suite-static: ignore[wrong-default, wrong-type]")
    files = {f"m{number}.py": faulty() + hushed + clean("fine") for number in range(6)}
    project.write(files | {"broken.py": "def (", ".gitignore": "made.py", "made.py": ""})
    project.scan("--write-baseline", "known.json", "--only", "deal")
    project.write({"m0.py": ""})
    (project.root / "m1.py").unlink()
    flags = ("--baseline", "known.json", "--show-unused-suppressions")
    for index in (1, 2, 3):
        project.scan(*flags, "--shard", f"{index}/3", "--output", f"{index}.json")
    merged = project.run("merge", "3.json", "1.json", "2.json", "--format", "json")
    assert merged == project.scan(*flags)
    assert len(merged.summary["baseline_fixed"]) == 4

    project.scan(*flags, "--shard", "3/3", "--output", "3.json", "--ignore", "wrong-type")
    assert project.run("merge", "1.json", "2.json", "3.json").code == 2
    project.write({"m0.py": "edited = True"})
    project.scan(*flags, "--shard", "3/3", "--output", "3.json")
    assert project.run("merge", "1.json", "2.json", "3.json").code == 2


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1", "a/b", "1/0", "1/2/3"])
def test_a_bad_shard_is_refused(project, shard):
    done = project.scan("--shard", shard)
    assert (done.code, "I/N" in done.err) == (2, True)
