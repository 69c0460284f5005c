import json

import pytest

from suite_static.analyzer.results import DocumentResult
from suite_static.cli import main
from suite_static.output import render
from suite_static.output.text_safety import visible
from support.sample_reports import (
    AWKWARD,
    finding,
    function,
    repairable,
    report_of,
    report_saying,
    suspicion,
    varied_report,
)
from support.tools import program
from support.trees import FAULTY

pytestmark = pytest.mark.tools

MARKUP_IN_SOURCE = '''\
def helper():
    return "</script><b id=injected>"


def deal(count=7):
    """Deal <img src=x onerror="document.title='ran'"> cards.

    Args:
        count: How many <b>cards</b>. Defaults to 5.
    """
    return helper() * count
'''


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if request.param == "chromium":
            yield playwright.chromium.launch(
                executable_path=program("chromium"), args=["--disable-gpu", "--disable-quic"]
            )
        else:
            # This channel drives an ordinary Firefox, by WebDriver BiDi.
            yield playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=program("firefox-esr"),
                firefox_user_prefs={"network.dns.disabled": True},
            )


@pytest.fixture
def emulated_media(browser):
    if browser.browser_type.name == "firefox":
        pytest.skip("Firefox's WebDriver BiDi cannot emulate a printer or a colour scheme")


@pytest.fixture
def show(browser, tmp_path):
    """Open a page from disk. The test fails if it logs an error or requests anything."""
    problems, contexts = [], []

    def show(page_source, **settings):
        file = tmp_path / "report.html"
        file.write_text(page_source)
        contexts.append(browser.new_context(offline=True, **settings))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message))
        page.on(
            "request",
            lambda sent: sent.url.partition("#")[0] == file.as_uri() or problems.append(sent),
        )
        page.goto(file.as_uri())
        return page

    show.problems = problems
    yield show
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def page(show):
    return show(render(varied_report(), "html"))


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def focused(page):
    return page.evaluate("document.activeElement.id")


def names(page):
    return texts(page, ".row b")


def go(page, steps):
    page.evaluate("n => new Promise((done) => { onpopstate = () => done(); history.go(n) })", steps)


def test_it_opens_on_what_needs_attention(page):
    assert texts(page, ".total") == [
        "2 findings",
        "1 uncertain",
        "1 no verdict",
        "1 not checked",
        "1 passed",
        "1 unjudged",
    ]
    assert names(page) == ["Deck.deal", "Deck.take", "play", "score", "old.py"]
    assert texts(page, "h2") == ["Deck.deal"]


def test_filters_and_search(page):
    page.click(".total.fail")
    assert names(page) == ["play", "score", "old.py"]
    page.click("#reset")
    assert len(names(page)) == 7
    page.fill("#path", "GAME")
    assert names(page) == ["play", "score"]
    page.click("#reset")
    page.select_option("#rule", "model-raises")
    assert names(page) == ["Deck.take"]
    page.click("#reset")
    page.fill("#search", "many deck")
    assert names(page) == ["Deck.deal"]
    page.fill("#search", "absent")
    assert texts(page, "#detail") == ["Nothing matches. Clear the filters"]
    page.click("#clear")
    assert (len(names(page)), page.input_value("#search"), focused(page)) == (5, "", "list")


def test_a_page_from_json_alone_has_the_lines_the_reasoning_and_the_path(page):
    page.click("text=Deck.take")
    assert texts(page, "mark") == ["ValueError: If there is no such card.", "raise KeyError(name)"]
    assert "The lookup raises another exception." in page.inner_text("#detail")
    assert texts(page, "g.onPath text") == ["Deck.take", "piles.find", "piles.lookup"]
    assert texts(page, "g.atFault text") == ["piles.lookup"]


def test_the_keyboard_is_enough(page):
    for key, name in [("j", "Deck.take"), ("ArrowDown", "play"), ("End", "old.py"), ("k", "score")]:
        page.keyboard.press(key)
        assert texts(page, "h2") == [name]
    page.keyboard.type("/deck.take")
    assert names(page) == ["Deck.take"]
    for key, target in [("Enter", "list"), ("Enter", "detail"), ("Escape", "list")]:
        page.keyboard.press(key)
        assert focused(page) == target
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    assert len(names(page)) == 7


def test_it_follows_the_systems_colours_until_told_otherwise(show, emulated_media):
    def brightness(page):
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0])

    source = render(varied_report(), "html")
    light, dark = show(source, color_scheme="light"), show(source, color_scheme="dark")
    assert brightness(dark) < 50 < 200 < brightness(light)
    light.click("#theme")
    assert brightness(light) == brightness(dark)


def test_markup_in_any_field_stays_text(show):
    page = show(render(report_saying(AWKWARD), "html"))
    assert texts(page, "h2") == [visible(AWKWARD, keep="\n")]
    assert page.locator(".step").count() == 4
    for _ in range(3):
        assert page.locator("img, #injected").count() == 0
        assert page.locator("script").count() == 2
        page.keyboard.press("j")
    assert page.title() == "suite-static report"


def test_the_policy_would_stop_a_script_that_got_in(show):
    source = render(varied_report(), "html")
    page = show(source.replace("<footer>", "<script>document.title='ran'</script><footer>"))
    assert page.title() == "suite-static report"
    assert "script-src" in str(show.problems.pop())


def test_five_thousand_findings_draw_only_the_rows_in_sight(show):
    pair = [repairable(), finding(rule="never-raised")]
    functions = (function(qualname=f"f{n}", line=n + 1, findings=pair) for n in range(2_500))
    page = show(render(report_of(*functions), "html"))
    page.keyboard.press("End")
    assert (names(page)[-1], texts(page, "#shown")) == ("f2499", ["5,000 of 5,000 findings"])
    assert page.locator("*").count() < 500
    page.check("[value=fix]")
    assert texts(page, "#shown") == ["2,500 of 5,000 findings"]
    page.fill("#search", "f2000")
    assert (names(page), texts(page, "#shown")) == (["f2000"], ["1 of 5,000 findings"])


def test_without_scripts_the_report_can_still_be_read(show):
    page = show(render(varied_report(), "html"), java_script_enabled=False)
    page.click("footer summary")
    assert "code      40 | def deal(self, count=7):" in page.inner_text("pre")


def test_an_empty_report(show):
    page = show(render(report_of(), "html"))
    assert texts(page, "#detail") == ["There is nothing to list."]


def test_a_real_scan_has_source_side_by_side_and_dependencies(show, tmp_path, capsys):
    (tmp_path / "cards.py").write_text(MARKUP_IN_SOURCE)
    assert main(["scan", str(tmp_path / "cards.py"), "--format=html", "--no-cache"]) == 1
    page = show(capsys.readouterr().out)
    assert [line.strip() for line in texts(page, "mark")] == [
        "count: How many <b>cards</b>. Defaults to 5.",
        "def deal(count=7):",
    ]
    assert "Deal <img src=x" in page.inner_text(".pane.docstring")
    assert "return helper() * count" in page.inner_text(".pane.code")
    left, right = (page.locator(f".pane.{kind}").bounding_box() for kind in ("docstring", "code"))
    assert left["y"] == right["y"]
    assert left["x"] + left["width"] <= right["x"]
    assert texts(page, "svg text") == ["deal", "cards.helper"]
    assert page.locator("img, #injected").count() == 0


def test_back_forward_and_a_reload_keep_the_selection_the_filters_and_the_theme(page):
    page.keyboard.press("j")
    page.click("text=score")
    go(page, -1)
    assert texts(page, "h2") == ["Deck.take"]
    go(page, -1)
    assert texts(page, "h2") == ["Deck.deal"]
    go(page, 1)
    page.click(".total.pass")
    page.type("#search", "deck")
    page.click("#theme")
    page.reload()
    assert (names(page), texts(page, "h2")) == (
        ["Deck.deal", "Deck.take", "Deck.cut"],
        ["Deck.take"],
    )
    assert (page.input_value("#search"), texts(page, "#theme")) == ("deck", ["Light"])
    go(page, -1)
    assert page.input_value("#search") == ""


def test_a_findings_link_opens_it_even_in_a_later_report(show, page):
    page.keyboard.press("j")
    page.click(".finding a")
    link = page.url
    moved = [f.model_copy(update={"line": f.line + 5}) for f in varied_report().functions]
    later = show(render(report_of(*moved), "html"))
    later.goto(link)
    assert texts(later, "h2") == ["Deck.take"]
    assert "KeyError" in later.inner_text(".finding.linked")
    later.goto(link.partition("#")[0] + "#at=src/cards.py:85")
    assert texts(later, "h2") == ["Deck.sort"]
    later.goto(link.partition("#")[0] + "#at=<b id=injected>&status=x&rule=y")
    assert "not in this report" in later.inner_text("#detail")
    assert later.locator("#injected").count() == 0


def test_moving_from_inside_a_finding_keeps_the_focus_there(page):
    page.focus(".finding a")
    page.keyboard.press("j")
    assert (texts(page, "h2"), focused(page)) == (["Deck.take"], "detail")


@pytest.mark.parametrize("height", [700, 400])
def test_a_narrow_window_scrolls_and_brings_the_chosen_finding_into_sight(show, height):
    page = show(render(varied_report(), "html"), viewport={"width": 420, "height": height})
    page.keyboard.press("PageDown")
    assert page.evaluate("scrollY") > 0
    assert texts(page, "h2") == ["Deck.deal"]
    page.keyboard.press("Home")
    assert page.evaluate("scrollY") == 0
    page.click("text=Deck.take")
    message = page.locator(".finding > .prose").bounding_box()
    assert 0 < message["y"] < height - message["height"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 420


def test_each_card_has_its_own_marked_lines_and_the_search_reads_all_code(show, tmp_path, capsys):
    filler = "    More words.\n" * 50
    docstring = f"Deal.\n\n    :param a: Defaults to 1.\n{filler}    :param b: Defaults to 2.\n"
    (tmp_path / "cards.py").write_text(
        f'def f(a=5,\n      b=6):\n    """{docstring}    """\n    return divmod(a, b)\n\n{FAULTY}'
    )
    main(["scan", str(tmp_path / "cards.py"), "--format=html", "--no-cache"])
    page = show(capsys.readouterr().out)
    first, second = page.locator(".finding").all()
    assert (texts(first, ".marked .number"), texts(first, "u")[0][-1]) == (["5", "1"], "1")
    assert (texts(second, ".marked .number"), texts(second, "u")[0][-1]) == (["56", "2"], "2")
    assert page.inner_text("section .pane.docstring").count("More words.") == 50
    assert names(page) == ["f", "deal"]
    page.fill("#search", "divmod")
    assert names(page) == ["f"]


@pytest.fixture
def mixed(show):
    """A page with every sort of finding."""
    judged = finding(rule="model-raises", source="model", wrong_side="code", test="assert take()")
    three = [repairable(), finding(fingerprint="2"), finding(rule="never-raised", fingerprint="3")]
    report = report_of(
        function(findings=three, suspicions=[suspicion()]),
        function(path="src/piles.py", qualname="take", findings=[judged, finding(fingerprint="4")]),
        function("unjudged", path="src/sort.py", qualname="sort", suspicions=[suspicion()]),
        model="openai/small",
    )
    return show(render(report, "html"))


def test_filters_count_findings_as_the_text_report_does(mixed):
    assert "(5 findings)" in mixed.inner_text("#headline")
    assert texts(mixed, "#shown") == ["5 of 5 findings, 2 suspicions"]
    assert texts(mixed, "option")[1::3] == ["broken-promise (2 suspected)", "wrong-default (3)"]
    mixed.select_option("#rule", "wrong-default")
    mixed.fill("#path", "cards")
    assert texts(mixed, "#shown") == ["2 of 5 findings"]
    assert texts(mixed, ".finding .tags b") == ["wrong-default"] * 2
    assert texts(mixed, ".filtered") == ["The filters hide 2 more here."]


@pytest.mark.parametrize(
    ("trait", "shown", "count"),
    [("fix", ["Deck.deal"], 1), ("proved", ["take", "Deck.deal"], 4), ("code", ["take"], 1)],
)
def test_filters_for_a_fix_a_proof_and_a_fault_in_the_code(mixed, trait, shown, count):
    mixed.check(f"[value={trait}]")
    mixed.reload()
    assert (names(mixed), texts(mixed, "#shown")) == (shown, [f"{count} of 5 findings"])


def test_suspicions_and_a_models_test_are_drawn(mixed):
    assert names(mixed) == ["take", "Deck.deal", "sort"]
    assert texts(mixed, ".step.test pre") == ["assert take()"]
    mixed.click(".total.fail")
    assert texts(mixed, ".row.suspected b") == ["Deck.deal", "sort"]
    assert texts(mixed, ".finding.suspected .doubt") == ["Not proved: this is loose prose."]


def test_each_next_step_can_be_copied(mixed):
    mixed.keyboard.press("j")
    mixed.evaluate(
        "document.addEventListener('paste', (e) => window.got = e.clipboardData.getData('text'))"
    )
    copied = []
    for step in mixed.locator(".step").all():
        step.locator("button").click()
        step.locator("text=Copied").wait_for()
        mixed.focus("#path")
        mixed.keyboard.press("Control+v")
        copied.append(mixed.evaluate("got"))
        mixed.click("#clear")
        mixed.keyboard.press("j")
    assert copied[0].endswith("\n+            count: How many. Defaults to 7.\n")
    assert copied[1:] == [
        "suite-static scan src/cards.py --fix-only 0123abcd",
        "    # suite-static: ignore[wrong-default]\n",
    ]


def test_with_no_clipboard_a_step_is_selected(mixed):
    mixed.evaluate("Object.defineProperty(navigator, 'clipboard', {}) && 0")
    mixed.click(".step button")
    assert mixed.evaluate("getSelection().toString()").strip() == "assert take()"


def test_a_link_keeps_the_filters(mixed):
    mixed.select_option("#rule", "wrong-default")
    mixed.fill("#path", "cards")
    mixed.locator(".finding a").last.click()
    mixed.wait_for_selector(".finding.linked")
    assert "finding=2" in mixed.url
    assert (mixed.input_value("#rule"), names(mixed)) == ("wrong-default", ["Deck.deal"])


def test_a_link_to_a_fixed_finding_says_so_beside_those_that_remain(mixed):
    mixed.evaluate("location.hash = 'at=src/cards.py:40&finding=gone'")
    assert "may have been fixed" in mixed.inner_text(".note")
    assert texts(mixed, "h2") == ["Deck.deal"]


@pytest.mark.parametrize("control", ["#theme", ".total.suspected", "[value=proved]"])
def test_the_focus_follows_the_selection(mixed, control):
    mixed.click(control)
    mixed.keyboard.press("j")
    assert (texts(mixed, "h2"), focused(mixed)) == (["Deck.deal"], "list")


def test_in_a_narrow_window_the_header_leaves_room(page):
    page.set_viewport_size({"width": 420, "height": 700})
    page.wait_for_selector("#notes", state="hidden")
    assert page.locator("header").bounding_box()["height"] < 80
    page.click("#headline")
    assert "could not be checked" in page.inner_text("#notes")


def test_search_reaches_other_statuses_and_callees(page):
    page.fill("#search", "deck.sort")
    assert names(page) == ["Deck.sort"]
    page.fill("#search", "piles.find")
    assert names(page) == ["Deck.take"]
    page.fill("#search", "deck")
    page.click("text=2 more of other statuses")
    assert len(names(page)) == 4


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("src/cards.py:58", ["Deck.take"]),
        ("cards.py:44:9:", ["Deck.deal"]),
        ("piles.py:9", ["Deck.take"]),
        ("game.py:", ["play", "score"]),
        ("cards.py:5", []),
    ],
)
def test_the_path_filter_takes_a_place_as_the_page_prints_it(page, typed, found):
    page.fill("#path", typed)
    assert names(page) == found


def test_printing_gives_every_result_that_the_filters_show(page, emulated_media):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    assert texts(page, "h2:visible") == ["Deck.deal", "Deck.take", "play", "score", "old.py"]


def test_a_document_with_its_wrong_side_test_and_repair(show):
    extras = {"doc_quote": "<i>to 5", "repair": "<b id=injected>to 7", "test": "assert '<img>'\n"}
    found = finding(source="model", wrong_side="docs", **extras)
    document = DocumentResult(kind="help", **dict(function(findings=[found])))
    page = show(render(report_of(function()).model_copy(update={"documents": [document]}), "html"))
    page.click("text=Deck.deal (help)")
    page.reload()
    assert texts(page, ".pane.docstring figcaption") == ["Help text"]
    assert texts(page, ".side") == ["wrong side: docs"]
    assert texts(page, ".repair pre > *") == ["- <i>to 5", "+ <b id=injected>to 7"]
    assert texts(page, ".step.test pre") == ["assert '<img>'"]
    assert page.locator("img, #injected").count() == 0


def test_a_notebooks_lines_count_in_their_cells(show, tmp_path, capsys, monkeypatch):
    sources = ["x = 1\ny = 2", FAULTY, FAULTY.replace("deal", "cut")]
    cells = [{"cell_type": "code", "source": source} for source in sources]
    (tmp_path / "cards.ipynb").write_text(json.dumps({"cells": cells}))
    monkeypatch.chdir(tmp_path)
    main(["scan", "--format=html", "--no-cache"])
    page = show(capsys.readouterr().out)
    page.fill("#path", "cards.ipynb:cell 3:1")
    assert (names(page), texts(page, ".marked .number")) == (["cut"], ["5", "1"])
    assert "return count" in page.inner_text(".pane.code")
