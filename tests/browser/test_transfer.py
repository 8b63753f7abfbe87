import io
import re
import threading

import pytest
from playwright.sync_api import expect

from scorekeeper.transfer.importing import Importing
from scorekeeper.web.transfer import preview

from ..hands import BY_COUNTS
from ..transfer.sheets import COLUMNS, FILES, RUNNING, by_rows
from .chromium import PHONE, assert_accessible

AN_IPHONE_APP = "Object.defineProperty(navigator, 'standalone', {value: true});"
SHARING_AT_THE_SECOND_TAP = """navigator.canShare = () => true;
navigator.share = async ({files}) => {
  if (!window.tried) throw (window.tried = new DOMException("", "NotAllowedError"));
  document.title = `${files[0].name} ${(await files[0].text()).slice(0, 31)}`;
};"""


def choose(page, server, sheet):
    page.goto(f"{server.url}/transfer")
    page.get_by_label("A backup, or your own").set_input_files(
        {"name": "Friday", "mimeType": "text/csv", "buffer": sheet if isinstance(sheet, bytes) else sheet.encode()}
    )
    page.get_by_role("button", name="See what is in it").click()


@pytest.mark.parametrize("javascript", [True, False])
def test_a_sheet_is_asked_about_shown_imported_and_undone(new_phone, server, javascript):
    page = new_phone(java_script_enabled=javascript)
    choose(page, server, by_rows("Date,Hand,Side,Bonus,Score", "03/04/2026,{hand},{side},300,{rest}"))
    page.get_by_label("Day first").check()
    page.get_by_label("Column 4: Bonus").select_option("plus")
    if not javascript:
        page.get_by_role("button", name="Show it with my changes").click()
    expect(page.locator(".result")).to_contain_text("5,070")
    expect(page.locator(".result time")).to_have_attribute("datetime", "2026-04-03")
    page.get_by_role("button", name="Import 1 match").click()
    expect(page.get_by_text("Imported 1 match.")).to_be_visible()
    page.get_by_role("link", name="Undo this import").click()
    page.get_by_role("button", name="Undo the import").click()
    expect(page.get_by_text("The import is undone.")).to_be_visible()
    assert server.api("GET", "/matches")["matches"] == []


def test_a_row_is_changed_in_a_tap_and_the_page_stays_where_it_is(page, server):
    choose(page, server, COLUMNS + "Stakes,10,5\n")
    row = page.get_by_label("Row 5")
    row.scroll_into_view_if_needed()
    top = row.bounding_box()["y"]
    row.select_option(label="Leave this row out")
    expect(page.locator(".left-out")).to_contain_text("Row 5")
    expect(page.locator(".result")).to_contain_text("3,280")
    assert abs(row.bounding_box()["y"] - top) < 2


def test_typing_a_second_name_survives_the_first_ones_update_and_enter_does_not_import(page, server):
    choose(page, server, "Hand,We,They\n1,2600,700\n2,2500,900\n")
    page.get_by_label("Name for We").fill("Al & Bea")
    page.get_by_label("Name for They").fill("Cal")
    expect(page.locator(".result")).to_contain_text("Al & Bea")
    page.keyboard.type(" & Dee\n")
    expect(page.locator(".result")).to_contain_text("Cal & Dee")
    assert server.api("GET", "/matches")["matches"] == []


def test_a_tab_of_a_workbook_is_left_out(page, server):
    choose(page, server, (FILES / "two-sheets.xlsx").read_bytes())
    page.get_by_label("April", exact=True).uncheck()
    page.get_by_role("button", name="Import 1 match").click()
    expect(page.get_by_text("Imported 1 match.")).to_be_visible()


def test_a_change_to_a_long_sheet_shows_after_its_progress(page, server):
    rows = (f"{match},{hand},2600,{700 + 5 * hand}\n" for match in range(1, 4001) for hand in (1, 2))
    choose(page, server, "Match,Hand,We,They\n" + "".join(rows))
    page.get_by_label("Name for We").fill("Al & Bea")
    page.keyboard.press("Tab")
    expect(page.locator(".result").first).to_contain_text("Al & Bea")


def test_a_download_comes_back_as_matches_already_here(page, server):
    server.match(BY_COUNTS)
    page.goto(f"{server.url}/transfer")
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a spreadsheet").click()
    choose(page, server, download.value.path().read_text("utf-8"))
    expect(page.get_by_text("already here: 1")).to_be_visible()


def test_a_home_screen_app_is_never_sent_to_a_download(page, server):
    page.on("download", lambda download: pytest.fail("it would have no way back"))
    page.add_init_script(AN_IPHONE_APP)
    page.goto(f"{server.url}/transfer")
    page.get_by_role("link", name="Download everything").click()
    expect(page.get_by_text("in Safari")).to_be_visible()
    page.add_init_script(SHARING_AT_THE_SECOND_TAP)
    page.reload()
    page.get_by_role("link", name="Download everything").click()
    expect(page.get_by_text("Tap the button again")).to_be_visible()
    page.route("**/export*", lambda route: route.abort())  # the second tap shares the file that the first one fetched
    page.get_by_role("link", name="Download everything").click()
    expect(page).to_have_title(re.compile(r'canasta-[\d-]+\.json {"format":"canasta-scorekeeper"'))


def test_a_chosen_file_that_has_gone_is_asked_for_again(page, server, tmp_path):
    (file := tmp_path / "Friday.csv").write_text(COLUMNS)
    page.goto(f"{server.url}/transfer")
    page.set_input_files("#file", file)
    file.unlink()
    page.click("#upload button")
    expect(page.get_by_text("could not be opened")).to_be_visible()


def test_every_state_of_the_preview_is_accessible(page, server):
    sheet = RUNNING.replace("Ann", "Wilhelmina Featherstonehaugh") + "Stakes,10,5\n"
    choose(page, server, "3/4/2026\n" + sheet)
    expect(page.get_by_label("Running totals")).to_be_checked()
    assert_accessible(page)
    page.get_by_label("Month first").check()
    expect(page.get_by_role("button", name="Import 1 match")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Import 1 match").click()
    expect(page.get_by_text("Imported 1 match.")).to_be_visible()
    assert_accessible(page)


def test_the_progress_page_is_accessible(browser, phone, monkeypatch):
    """Held still, since the real one reloads itself."""
    finish = threading.Event()
    monkeypatch.setattr(Importing, "preview", lambda *arguments: finish.wait(30))
    monkeypatch.setattr(preview, "SECONDS_BEFORE_SHOWING_PROGRESS", 0)
    waiting = phone.post("/transfer/imports", {"file": (io.BytesIO(b"..."), "Friday.csv")})
    finish.set()
    with browser.new_page(viewport=PHONE) as page:
        page.set_content(waiting.text)
        expect(page.get_by_role("progressbar")).to_be_visible()
        assert_accessible(page)
