from suite_static.cli import graph_formats
from suite_static.workflow.call_graph import reachable

SOURCE = """\
class Deck:
    def reshuffle_all(self): ...

def leaf(deck):
    deck.reshuffle_all()

def middle(deck):
    leaf(deck)

def top(deck):
    middle(deck)
"""
HOSTILE = 'a"];<b>&amp;\\\n`x`.__init__'


def test_the_graph_and_its_filters(project):
    project.write({"cards.py": SOURCE})
    assert project.run("graph", ".").json["cards.top"] == ["cards.middle"]
    near = project.run("graph", ".", "--function", "top", "--max-depth", "2")
    assert near.json == {"cards.middle": ["cards.leaf"], "cards.top": ["cards.middle"]}
    how = project.run("graph", ".", "--show-how").json
    assert how["cards.leaf"] == {"cards.Deck.reshuffle_all": "guess"}
    assert project.run("graph", ".", "--no-guesses").json["cards.leaf"] == []
    assert '"cards.top" -> "cards.middle";' in project.run("graph", ".", "--format", "dot").out
    assert "-.->" in project.run("graph", ".", "--format", "mermaid").out
    unknown = project.run("graph", ".", "--function", "midle")
    assert (unknown.code, "Did you mean middle?" in unknown.err) == (2, True)

    project.write({"broken.py": "def ("})
    partial = project.run("graph", ".")
    assert (partial.code, "broken.py:1" in partial.err) == (3, True)
    assert partial.json["cards.top"] == ["cards.middle"]


def test_cycles_end():
    graph = {"a": {"b": "index"}, "b": {"a": "index"}, "c": {"a": "index"}}
    assert list(reachable(graph, ["a"], None)) == ["a", "b"]
    assert reachable(graph, ["a"], 0) == {"a": {}}


def test_names_stay_text():
    graph = {HOSTILE: {"b": "index"}}
    edge = graph_formats.dot(graph, False).split("\n")[3]
    assert edge.replace("\\\\", "").replace('\\"', "").count('"') == 4
    assert edge.endswith('.__init__" -> "b";')
    label = graph_formats.mermaid(graph, False).split("\n")[1].removeprefix('  n0["')
    assert label.endswith('.#95;#95;init#95;#95;"]')
    assert not {*'"<>]`\\&'} & {*label[:-2]}
