"""The main journeys, in a real Chromium with JavaScript turned off."""

import os
import re
import shutil
import tomllib

import pytest

pytestmark = pytest.mark.slow

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
expect = playwright.expect

QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
).split()
PAGES = [
    "lexicon",
    "verbs?class=other",
    "verb/cut?where=folder=home",
    "verb/depend?q=depend+on",
    "constructions?q=obj+obl:from=PERSON",
    "distribution/cut?by=year",
    "subcorpus",
    "verb/buyy",
    "concordance/buy?slot=obj&view=kwic",
    "classes",
    "compare?first=buy&second=sell",
    "check?text=It+depends+of+the+weather.",
    "distribution?query=obj&by=year",
    "dictionary",
]
EDITED_PAGES = ["verb/cut", "concordance/cut?unsure=1", "review"]
# The least contrast of any text with the nearest opaque background behind it, by WCAG's formula.
CONTRAST = """() => {
    const light = colour => {
        const [r, g, b] = colour.match(/[\\d.]+/g).map(v => v / 255)
            .map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const behind = element => {
        const colour = getComputedStyle(element).backgroundColor;
        return colour.startsWith("rgb(") ? colour : behind(element.parentElement);
    };
    const written = [...document.querySelectorAll("body *")].filter(element =>
        [...element.childNodes].some(node => node.nodeType == 3 && node.data.trim()));
    return Math.min(...written.map(element => {
        const style = getComputedStyle(element);
        const a = light(element.tagName == "text" ? style.fill : style.color);
        const b = light(behind(element));
        return Math.max(a / b, b / a);
    }));
}"""


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = os.environ.get("LEXBUILD_CHROMIUM") or next(
        filter(None, map(shutil.which, names)), ""
    )
    if not program:
        pytest.skip("Chromium is not on PATH, and LEXBUILD_CHROMIUM is not set")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser, served):
    """The home page. A test fails if a page asks another host for anything, or logs an error."""
    origin, faults = served.removesuffix("/lexicon/-/lexicon"), []
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("request", lambda r: r.url.startswith(origin) or faults.append(r.url))
        page.on("console", lambda m: "status of 4" in m.text or faults.append(m.text))
        page.goto(served)
        yield page
    assert not faults


@pytest.fixture
def editor(browser, serving, library_db, tmp_path):
    """The page of *cut*, in a copy of the library that can be corrected."""
    db = shutil.copy(library_db, tmp_path / "lexicon.db")
    with serving(db, "--edit") as home, browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(home.removesuffix("lexicon") + "verb/cut")
        yield page


def tab_to(page, selector, most):
    """Fails if it takes more presses, or if the focus cannot be seen on the way."""
    for _ in range(most):
        page.keyboard.press("Tab")
        expect(page.locator(":focus")).to_have_css("outline-style", "solid")
        if page.locator(":focus").and_(page.locator(selector)).count():
            return
    pytest.fail(f"{selector} is more than {most} presses of Tab away")


def test_from_a_search_to_the_sentences_by_keyboard(page):
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("Bought\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("buy")
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text("Skip to the content")
    page.keyboard.press("Enter")
    first = page.locator(".structures a").first
    structure = first.locator(".notation").inner_text()
    tab_to(page, "a[href='#structures']", 10)
    page.keyboard.press("Enter")
    tab_to(page, ".structures a", 3)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(structure)
    expect(page.locator(".concordance .source").first).to_have_text(re.compile(r"\.txt:\d+"))


def test_a_slots_first_word_is_a_few_keys_away(page, served):
    page.goto(served.removesuffix("lexicon") + "verb/buy")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    tab_to(page, "a[href='#argument-obj']", 15)
    page.keyboard.press("Enter")
    tab_to(page, ".column.obj .words a", 10)


def test_a_sense_is_split_off_by_mouse_and_the_entry_is_done(editor, tmp_path):
    editor.locator("#sense-2").get_by_role("link", name="Split, move lines").click()
    for line in (1, 2, 3):
        editor.get_by_label(f"Line {line}", exact=True).check()
    editor.get_by_label("or to a new one, named").fill("cheapen")
    editor.get_by_role("button", name="Move", exact=True).click()
    expect(editor.get_by_role("status")).to_contain_text(re.compile(r"cheapen \d+ \(\+\d+\)"))
    expect(editor.locator("#unsure h2")).to_be_in_viewport()
    editor.locator("#unsure fieldset").first.get_by_label("cheapen").check()
    editor.get_by_role("button", name="Save, and offer more").click()
    editor.get_by_role("button", name="Mark as done").click()
    expect(editor.get_by_role("button", name="Done: reopen")).to_be_visible()
    stored = tomllib.loads((tmp_path / "edits" / "cut.toml").read_text("utf-8"))
    assert stored["done"] and len(stored["sense"][-1]["sentences"]) == 4


def test_a_sense_is_named_by_keyboard_and_the_act_is_undone(editor):
    editor.keyboard.press("Tab")
    editor.keyboard.press("Enter")
    tab_to(editor, "a[href='#senses']", 10)
    editor.keyboard.press("Enter")
    tab_to(editor, "#sense-1 summary", 25)
    editor.keyboard.press("Enter")
    editor.keyboard.press("Tab")
    editor.keyboard.type("carve up\n")
    expect(editor.locator("#sense-1")).to_contain_text("carve up")
    expect(editor.locator("#sense-1")).to_be_in_viewport()
    editor.get_by_role("button", name="Undo").press("Enter")
    expect(editor.locator("#sense-1")).not_to_contain_text("carve up")


def test_from_a_filler_to_its_sentences_and_on_through_the_pages(page):
    page.get_by_role("link", name="buy", exact=True).first.click()
    word = page.locator(".column.obj .words a").first
    count = int(word.locator(".count").first.inner_text())
    word.click()
    expect(page.locator(".concordance .hit")).to_have_count(count)
    page.get_by_role("link", name="All uses").click()
    page.get_by_role("link", name="Aligned").click()
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_role("spinbutton", name="Page")).to_have_value("2")
    boxes = [verb.bounding_box() for verb in page.locator(".concordance .verb").all()]
    middles = [box["x"] + box["width"] / 2 for box in boxes]
    assert len(middles) == 25 and max(middles) - min(middles) < 1


def test_from_the_plot_to_a_verb_and_a_comparison(page):
    page.get_by_role("link", name="Classes", exact=True).click()
    page.get_by_role("combobox", name="Up", exact=True).select_option("PASS")
    page.get_by_label("Mark a verb").fill("bought")
    page.get_by_role("button", name="Plot").click()
    expect(page.locator(".sought text")).to_have_text("buy")
    expect(page.locator("figcaption")).to_contain_text("passive")
    point = page.locator(".plot a").last
    lemma = point.locator("text").text_content()
    point.locator("circle").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(lemma)
    page.get_by_label("A verb to compare with").fill("sold")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".versus h2")).to_have_text([lemma, "sell"])


def test_checking_a_text(page):
    page.get_by_role("link", name="Check", exact=True).click()
    text = "\nShe bought <b>a house</b>.\nHe sold a car."
    page.get_by_label("Text, up to").fill(text)
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".checked")).to_contain_text("<b>a house</b>")
    expect(page.get_by_label("Text, up to")).to_have_value(text)
    page.get_by_label("Text, up to").fill("😀" * 30_000)
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("alert")).to_contain_text("up to 20,000 characters")


@pytest.mark.parametrize("padding", [0, 400], ids=["short", "long"])
def test_back_shows_the_findings_again(page, padding):
    page.get_by_role("link", name="Check", exact=True).click()
    page.get_by_label("Text, up to").fill("It depends of the weather. " + "She ate it. " * padding)
    page.get_by_role("button", name="Check").click()
    assert ("text=" in page.url) != bool(padding)
    page.get_by_role("link", name="Verbs", exact=True).click()
    page.go_back()
    expect(page.locator(".corrected")).to_contain_text("It depends on the weather.")


def test_a_page_of_a_concordance_is_reached_by_number_and_kept_when_aligned(page, served):
    page.goto(served.removesuffix("lexicon") + "concordance/cut")
    page.get_by_role("spinbutton", name="Page").fill("5")
    page.keyboard.press("Enter")
    expect(page.locator(".concordance")).to_have_attribute("start", "101")
    lines = page.locator(".concordance .source").all_inner_texts()
    page.get_by_role("link", name="Aligned").click()
    expect(page.locator(".aligned .source")).to_have_text(lines)
    expect(page.locator(".context").first).to_be_hidden()
    page.locator("summary").first.press("Enter")
    expect(page.locator(".context").first.get_by_text("year")).to_be_visible()


@pytest.mark.parametrize("asked", ["slot=obl:to&word=mayor", "query=obl:to=mayor+adjuncts"])
def test_an_aligned_line_shows_the_filler_that_was_asked_for(page, served, asked):
    page.set_viewport_size({"width": 980, "height": 640})
    page.goto(served.removesuffix("lexicon") + f"concordance/send?view=kwic&{asked}")
    hit, room = (page.locator(name).first.bounding_box() for name in (".hit", ".after"))
    assert hit["x"] + hit["width"] < room["x"] + room["width"] - 24
    assert len(page.locator(".concordance .after").first.text_content()) > 70


def test_from_a_subcorpus_through_a_construction_to_a_sample(page):
    page.get_by_role("link", name="Constructions", exact=True).click()
    page.get_by_role("link", name="Subcorpus", exact=True).click()
    page.get_by_role("checkbox", name=re.compile(r"^work \d")).check()
    page.get_by_label("From").fill("1995")
    page.get_by_role("button", name="Use this subcorpus").click()
    page.get_by_label("Slot 1").select_option(label="object")
    page.get_by_label("Slot 2").select_option(label="from phrase")
    page.get_by_label("Type 2").select_option("PERSON")
    page.get_by_role("button", name="Search").click()
    expect(page.get_by_label("As a query")).to_have_value("obj obl:from=PERSON")
    expect(page.locator("li.attracted .lemma").first).to_have_text("buy")
    page.get_by_role("link", name="A random sample").click()
    page.get_by_label("Random lines").fill("3")
    page.get_by_role("button", name="Draw").click()
    expect(page.locator(".source")).to_have_text([re.compile("market.txt")] * 3)
    expect(page.locator(".scope")).to_contain_text("folder=work, year>=1995")
    page.get_by_role("link", name="Whole corpus").click()
    expect(page.locator(".scope")).to_have_count(0)
    expect(page.locator(".source")).to_have_count(3)


def test_from_a_verb_to_datasettes_tables_and_back(page, served):
    page.goto(served.removesuffix("lexicon") + "verb/buy")
    page.get_by_role("link", name="structures", exact=True).click()
    expect(page.locator("table")).to_contain_text("buy(PERSON")
    page.locator("td").get_by_role("link", name="buy").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("buy")


@pytest.mark.parametrize("path", PAGES)
def test_a_page_fits_a_phone_and_is_legible_by_day_and_night(page, served, path):
    assert_fits_and_is_legible(page, served.removesuffix("lexicon") + path)


def test_so_do_the_editors_pages(editor):
    pages = editor.url.removesuffix("verb/cut")
    for path in EDITED_PAGES:
        assert_fits_and_is_legible(editor, pages + path)


def assert_fits_and_is_legible(page, address):
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.goto(address).status in (200, 404)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    backgrounds = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert page.evaluate(CONTRAST) >= 4.5
    assert len(backgrounds) == 2
