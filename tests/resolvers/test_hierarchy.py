"""Overrides in a large family of classes."""

from support.projects import make_project


def test_overrides_are_found_without_parsing_the_whole_family(tmp_path):
    plain = "from base import Base\nclass Model{0}(Base): ..."
    files = {f"model{number}.py": plain.format(number) for number in range(30)}
    files["base.py"] = "class Base:\n def save(self): ..."
    files["own.py"] = "from model3 import Model3\nclass Own(Model3):\n def save(self): ..."
    files["mixins.py"] = "class Zipped:\n def save(self): ...\nclass Idle:\n def save(self): ..."
    files["mixed.py"] = "import base, mixins\nclass Mixed(mixins.Zipped, base.Base): ..."
    project = make_project(tmp_path, files)
    found = project.overrides(project.open(str(tmp_path / "base.py")).functions[0])
    assert sorted(method.qualname for method in found) == ["Own.save", "Zipped.save"]
    models = [str(path) for path in tmp_path.glob("model*.py")]
    assert project.workspace.read_among(models) == [str(tmp_path / "model3.py")]
