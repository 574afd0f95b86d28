"""The report's page in headless Chromium."""

import pytest
from playwright.sync_api import expect

ROWS = "".join(
    f"Shop {chr(65 + at // 26)}{chr(97 + at % 26)}x,{100 + at},{at},{at},{at},{300 + at}\n" for at in range(50)
)
TEXT = "Shop Aax had sales of 100. Shop Bxx has 999 visitors. Total sales were 6,225. We hope for 7 new vans."


@pytest.fixture(params=[1280, 360], ids=["desktop", "phone"])
def page(request, browser, cli, tmp_path):
    (tmp_path / "shops.csv").write_text(f"Shop,Sales,Returns,Complaints,Deliveries,Visitors\n{ROWS}")
    (tmp_path / "note.md").write_text(TEXT)
    cli("check", tmp_path / "shops.csv", tmp_path / "note.md", "-o", tmp_path / "report.html")
    page = browser.new_page(viewport={"width": request.param, "height": 640})
    page.goto((tmp_path / "report.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= request.param
    yield page
    page.close()


def test_it_names_its_files_and_opens_on_the_problems(page):
    expect(page.get_by_text("note.md, checked against shops.csv")).to_be_in_viewport()
    expect(page.locator("#claims mark")).to_have_text(["999", "7"])
    expect(page.get_by_text("Shop Bxx Visitors is 349, not 999").first).to_be_in_viewport()


def test_a_verdict_can_be_hidden(page):
    page.get_by_label("unverifiable").uncheck()
    expect(page.locator("#claims mark:visible")).to_have_text(["999"])


def test_a_problem_scrolls_to_its_cell(page):
    cell = page.locator("td.contradicted")
    expect(cell).not_to_be_in_viewport()
    page.locator("#claims mark").first.click()
    expect(cell).to_be_in_viewport(ratio=0.9)


def test_a_sum_lights_every_operand(page):
    page.locator(".text mark", has_text="6,225").click()
    expect(page.locator("td.lit")).to_have_text([str(100 + at) for at in range(50)])
    expect(page.locator("#explanation")).to_contain_text("the sum of 50 cells")
