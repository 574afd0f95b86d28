"""The three tabs in headless Chromium, as visitors use them."""

import json
import zipfile

import pytest
from playwright.sync_api import expect

from slotscribe import read_tables
from slotscribe.scripts import train_writer, write
from slotscribe.space.tables import SHARED_EXAMPLES

PATIENCE = 180_000  # milliseconds; only a failure waits this long
MARKUP = "<img src=x>${1+1}{{value}}"

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:gradio")


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    from slotscribe.space import build_app

    folder, cafes = tmp_path_factory.mktemp("space"), SHARED_EXAMPLES / "cafes.csv"
    write(SHARED_EXAMPLES / "cafe_templates.yaml", cafes, folder / "texts.jsonl", per_table=2)
    train_writer(read_tables(cafes, texts=folder / "texts.jsonl"), folder / "writer", steps=100, width=32)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRADIO_TEMP_DIR", str(folder / "cache"))
        patch.setattr("slotscribe.space.tagger_training.QUICK_STEPS", 40)
        app = build_app(folder / "writer", SHARED_EXAMPLES / "new_cafes.csv")
        _, url, _ = app.launch(prevent_thread_lock=True, quiet=True)
        assert url.startswith("http://127.0.0.1:")
        assert not app.analytics_enabled
        yield url
        app.close()
    assert not {file.name for file in (folder / "cache").rglob("*")} & {"tagger.zip", "pets.yaml", "trees.csv"}


@pytest.fixture
def visit(browser, address):
    """Open a tab as a new visitor. No page may ask another host for anything, raise, or be wider than its window."""
    pages, requests, errors = [], [], []
    expect.set_options(timeout=PATIENCE)

    def open_tab(name, width=1280):
        pages.append(page := browser.new_page(viewport={"width": width, "height": 900}, reduced_motion="reduce"))
        page.set_default_timeout(PATIENCE)
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        page.get_by_role("tab", name=name).click()
        return page

    yield open_tab
    for page in pages:
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.close()
    assert [url for url in requests if not url.startswith((address, "data:", "blob:"))] == []
    assert errors == []


def upload(page, button, name, text):
    with page.expect_file_chooser() as chooser:
        page.click(button)
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def download(page, button):
    with page.expect_download() as started:
        page.click(button)
    return started.value.path()


def test_building_a_tagger(visit):
    page = visit("Build a tagger")
    expect(page.locator("#samples")).to_contain_text("destination")
    upload(page, "#tagger-upload", "pets.yaml", "templates: ['feed the {pet}']\nlists:\n  pet: {file: pets.txt}")
    expect(page.get_by_role("alert")).to_contain_text("Line 3: the list 'pet' names a file")

    page.locator("#grammar .cm-content").fill("{templates: ['feed the {pet} now'], lists: {pet: [okapi, tapir]}}")
    page.fill("#sentences textarea", f"feed the okapi now\n{MARKUP}")
    page.click("#train")
    expect(page.locator("#status")).to_contain_text("Trained for 40 steps")
    expect(page.locator("#tagged li").first.locator("mark")).to_have_text("okapipet")
    rows = map(json.loads, download(page, "#data").read_text().splitlines())
    assert {row["text"] for row in rows} == {"feed the okapi now", "feed the tapir now"}
    assert "tagger/model.safetensors" in zipfile.ZipFile(download(page, "#model")).namelist()

    page.fill("#sentences textarea", "feed the tapir now")
    page.click("#tag")
    expect(page.locator("#tagged mark")).to_have_text("tapirpet")

    other = visit("Build a tagger", width=390)
    other.click("#tag")
    expect(other.get_by_role("alert")).to_contain_text("Train a tagger first")
    expect(other.locator("#model")).to_be_disabled()
    assert "okapi" not in other.content()


def test_writing_from_a_table(visit):
    page = visit("Write from a table")
    expect(page.locator("#written .looked-at")).to_be_visible()
    expect(page.locator("#templates")).to_be_hidden()
    page.get_by_role("button", name="Edit the table").click()
    expect(page.locator("#write-editor .table-wrap:visible")).to_have_count(1)
    page.get_by_role("radio", name="Sentence templates").click()
    expect(page.locator("#written .text")).to_contain_text("Paper Moon has the highest seats, 104.")
    expect(page.locator("#templates")).to_contain_text("{highest: seats}")

    page.click("#write-table input")
    page.get_by_role("option", name="row 2: Paper Moon").click()
    expect(page.locator("#written tr")).to_have_count(2)
    page.locator("#written .text mark", has_text="Paper Moon").first.hover()
    expect(page.locator("#written td.lit")).to_have_text("Paper Moon")
    expect(page.locator("#written .readout")).to_contain_text("Attention for “Paper Moon”")
    assert page.locator('#written td[style*="--look"]').count()

    upload(page, "#write-upload", "trees.csv", f"tree,height\n{MARKUP},12\nElm,007\n")
    expect(page.locator("#written .text")).to_contain_text(f"{MARKUP} has the highest height, 12.")
    page.locator('#write-editor [data-row="1"][data-col="1"]').last.dblclick()
    page.locator("#write-editor textarea:focus").fill("031")
    page.click("#write")
    expect(page.locator("#written .text")).to_contain_text("Elm has the highest height, 031.")
    page.locator("#written .text mark", has_text="12").hover()
    expect(page.locator("#written td.lit")).to_have_text("12")
    assert page.locator("img[src=x]").count() == 0


def test_checking_a_text_on_a_phone(visit):
    page = visit("Check a text", width=390)
    page.click("#check-table input")
    page.get_by_role("option", name="basketball").click()
    expect(page.locator("#checked .text .unverifiable")).to_have_text("five straight")
    page.get_by_role("button", name="Edit the table").click()
    expect(page.locator("#check-editor .table-wrap:visible")).to_have_count(3)
    page.fill("#text textarea", f"Dario Whitlow scored 31 points and had 4 rebounds. {MARKUP}")
    page.click("#check")
    expect(page.locator("#checked .text")).to_contain_text(MARKUP)
    expect(page.locator("#checked .text .supported")).to_have_text("4")
    page.locator("#checked .text .contradicted").click()
    expect(page.locator("#checked td.lit")).to_have_text("28")
    expect(page.locator("#checked .readout")).to_have_text("“31” is contradicted: Dario Whitlow PTS is 28")
