"""What a model is shown of a page."""

import pytest

from suite_static.analyzer.semantics.scopes import Module
from suite_static.analyzer.syntax.pages import page_facts
from suite_static.judging.prompt.excerpts import comments_at, prose_at
from suite_static.judging.prompt.masking import Masker

MARKDOWN = """\
# Use <!-- hidden1 -->

Write `<!--` to open one. <!-- hidden2 --> Then call it.
<!-- hidden3

# hidden4

```python
hidden5()
```
-->
[//]: # (hidden6)

% hidden7

- Set up:

  ```sh
  # hidden8
  export DB_PASSWORD=swordfish  #\thidden9
  open "a # b" https://host/#anchor
  ```

```python
password = entered
render("<!-- tag --> # text", auth=("admin", "swordfish"))  # hidden10
```

    password: swordfish
"""
MARKDOWN_SHOWN = """\
# Use

Write `<!--` to open one.  Then call it.


- Set up:

  ```sh
  export DB_PASSWORD=<masked>
  open "a # b" https://host/#anchor
  ```

```python
password = entered
render("<!-- tag --> # text", auth=("admin", "<masked>"))
```

    password: <masked>"""
RESTRUCTURED = """\
.. hidden1

   hidden2

.. note:: Kept.

.. code-block:: yaml

   password: correct horse  # hidden3

>>> f("#")  # hidden4
1
"""
RESTRUCTURED_SHOWN = """\

.. note:: Kept.

.. code-block:: yaml

   password: <masked>

>>> f("#")
1"""


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [("a.md", MARKDOWN, MARKDOWN_SHOWN), ("a.rst", RESTRUCTURED, RESTRUCTURED_SHOWN)],
    ids=["md", "rst"],
)
def test_comments_and_secrets_stay_behind_and_each_line_keeps_its_number(path, text, expected):
    page = Module("a", path, page_facts(text), text)
    lines = range(1, len(page.lines) + 1)
    shown, comments = prose_at(page, lines, Masker()), comments_at(page, lines)
    assert shown.text == expected
    for number, row in zip(shown.lines, shown.text.split("\n"), strict=True):
        assert page.lines[number - 1].startswith(row[:5])
    assert comments.text.count("hidden") == text.count("hidden")
