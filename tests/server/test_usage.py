from support.trees import write_tree


def test_a_page_follows_the_makefile_on_the_disk(editor, root):
    write_tree(root, {"AGENTS.md": "Run `make check`.", "Makefile": "test:\n"})
    page = root / "AGENTS.md"
    [found] = editor.open(page).diagnostics(page)
    assert editor.words(page, found["range"]) == "check"
    assert found["relatedInformation"][0]["location"]["uri"] == (root / "Makefile").as_uri()
    write_tree(root, {"Makefile": "check:\n"})
    editor.tell("workspace/didChangeWatchedFiles", changes=[])
    assert editor.rules(page) == []
