import io
import threading

import pytest
from playwright.sync_api import expect

from scorekeeper.web.transfer import pages as transfer
from scorekeeper.web.transfer import uploads

from ..hands import BY_COUNTS
from ..transfer.sheets import RUNNING, by_rows
from .chromium import PHONE, assert_accessible


def choose(page, server, sheet):
    page.goto(f"{server.url}/transfer")
    page.get_by_label("An export, or your own").set_input_files(
        {"name": "Friday.csv", "mimeType": "text/csv", "buffer": sheet.encode()}
    )
    page.get_by_role("button", name="See what is in it").click()


@pytest.mark.parametrize("javascript", [True, False])
def test_a_sheet_is_asked_about_shown_and_imported(new_phone, server, javascript):
    page = new_phone(java_script_enabled=javascript)
    choose(page, server, by_rows("Date,Hand,Side,Bonus,Score", "03/04/2026,{hand},{side},300,{rest}"))
    page.get_by_label("Day first").check()
    page.get_by_label("Bonus").select_option("score")
    page.get_by_role("button", name="Continue").click()
    expect(page.locator("tfoot")).to_contain_text("5,070")
    expect(page.locator("article")).to_contain_text("3 Apr 2026")
    page.get_by_role("button", name="Import 1 match").click()
    expect(page.get_by_text("Imported 1 match.")).to_be_visible()


def test_a_download_comes_back_as_matches_already_here(page, server):
    server.match(BY_COUNTS)
    page.goto(f"{server.url}/transfer")
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a spreadsheet").click()
    choose(page, server, download.value.path().read_text("utf-8"))
    expect(page.get_by_text("1 match is here already")).to_be_visible()


def test_every_state_of_the_preview_is_accessible(page, server):
    choose(page, server, RUNNING.replace("Ann", "Wilhelmina Featherstonehaugh"))
    page.get_by_label("Running totals").check()
    assert_accessible(page)
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("button", name="Import 1 match")).to_be_visible()
    assert_accessible(page)
    choose(page, server, RUNNING.replace("3280", "lots"))
    expect(page.get_by_role("alert")).to_contain_text("Row 4")
    assert_accessible(page)


def test_the_progress_page_is_accessible(browser, phone, monkeypatch):
    """Held still, since the real one reloads itself."""
    finish = threading.Event()
    monkeypatch.setattr(uploads, "preview", lambda *arguments: finish.wait(30))
    monkeypatch.setattr(transfer, "SECONDS_BEFORE_SHOWING_PROGRESS", 0)
    waiting = phone.post("/transfer/imports", {"file": (io.BytesIO(b"..."), "Friday.csv")})
    finish.set()
    with browser.new_page(viewport=PHONE) as page:
        page.set_content(waiting.text)
        expect(page.get_by_role("progressbar")).to_be_visible()
        assert_accessible(page)
