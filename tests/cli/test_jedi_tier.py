"""An edge that only jedi finds reaches every command."""

FILES = {
    "jobs.py": """\
class Other:
    def labels(self):
        return []


class Job:
    def labels(self):
        return {"urgent": True}
""",
    "worker.py": '''\
from jobs import Job


def next_labels(waiting):
    """Take the next job.

    Returns:
        list: Its labels.
    """
    job = waiting.get()  # type: Job
    return job.labels()
''',
}


def test_the_graph_says_that_jedi_found_it(project):
    project.write(FILES)
    edges = project.run("graph", ".", "--show-how").json["worker.next_labels"]
    assert edges["jobs.Job.labels"] == "jedi"
    assert "jobs.Other.labels" not in edges


def test_it_is_in_the_prompt(project):
    project.write(FILES)
    assert 'return {"urgent": True}' in project.run("prompt", "worker.py::next_labels").out


def test_the_stubs_alone_prove_a_finding_through_a_queue(project):
    header = "from queue import Queue\nfrom jobs import Job\ndef f(waiting: Queue[Job]):\n"
    body = '    """:rtype: list"""\n    return waiting.get().labels()\n'
    project.write({**FILES, "worker.py": header + body})
    [finding] = project.scan().functions["f"]["findings"]
    assert (finding["rule"], finding["via"]) == ("wrong-return-type", ["jobs.Job.labels"])


def test_it_proves_a_finding(project):
    project.write(FILES)
    [finding] = project.scan().functions["next_labels"]["findings"]
    assert finding["message"].startswith("says that it returns list, but it returns dict")
