import logging
import re
import time
from urllib.parse import urlsplit

import pytest

from scorekeeper.storage import groups
from scorekeeper.web.app import create_app

from ...clients import Phone, Script, form_in, words
from ...hands import BY_POINTS


def addresses_of(app, match):
    """Every method and address that names a match."""
    for rule in app.url_map.iter_rules():
        if "match_id" in rule.arguments:
            path = rule.build(dict.fromkeys(rule.arguments, 1) | {"match_id": match["id"]})[1]
            yield from ((method, path) for method in rule.methods - {"HEAD", "OPTIONS"})


def test_neither_another_group_nor_a_watcher_reaches_any_address_of_a_match(app, api):
    match = api.match(BY_POINTS)
    outsider = Script(app)
    watcher = Phone(app, outsider.link)
    assert "1,355" in words(watcher.get(urlsplit(match["watch_link"]).path))
    for method, path in addresses_of(app, match):
        if path.startswith("/api/"):
            assert outsider.client.open(path, method=method).status_code == 404, path
        else:
            assert (watcher.get if method == "GET" else watcher.post)(path).status_code == 404, path
    assert api.read(match) == match


def test_a_watcher_sees_one_match_and_no_key(api, stranger):
    match, other = api.match(BY_POINTS, rules={"red_three": 200}), api.match()
    watch = urlsplit(match["watch_link"]).path
    for path in (watch, f"{watch}/table", f"{watch}/hands/1", f"/our-rules?match={match['id']}"):
        page = stranger.get(path)
        assert (page.status_code, api.key in page.text, "<form" in page.text) == (200, False, False)
    assert stranger.get(f"/our-rules?match={other['id']}").status_code == 404


def test_a_new_link_shuts_out_the_old_one_and_its_watch_links(app, api, phone):
    match, other_phone = api.match(), Phone(app, api.link)
    link = re.search(r"http://\S+/join/\S+", words(phone.post("/groups/2/link")))[0]
    assert api.get("/api/matches").status_code == 401
    assert [each.get(match["url"]).status_code for each in (other_phone, phone, Phone(app, link))] == [404, 200, 200]
    assert phone.get(urlsplit(match["watch_link"]).path).status_code == 404


def test_a_form_left_open_all_evening_still_saves(api, phone, monkeypatch):
    pad = f"{api.match()['url']}/pad/1"
    form, later = form_in(phone.get(pad)), time.time() + 9 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert phone.client.post(pad, data=form | {"s0.total": "5", "s1.total": "0"}).status_code == 303


def test_a_stale_token_keeps_what_was_typed_unless_another_site_sent_it(api, phone):
    match = api.match()
    pad, form = f"{match['url']}/pad/1", {"s0.total": "755", "s1.total": "0", "csrf_token": "stale"}
    assert "755" not in phone.client.post(pad, data=form, headers={"Origin": "http://other.test"}).text
    again = phone.client.post(pad, data=form, headers={"Origin": "http://localhost"})
    assert api.read(match)["hands"] == []
    phone.client.post(pad, data=form_in(again))
    assert api.read(match)["sides"][0]["total"] == 755


def test_the_cookie_lasts_400_days_and_polls_leave_it_alone(api, phone):
    url = api.match()["url"]
    assert "HttpOnly" in phone.get(url).headers["Set-Cookie"]
    assert round((phone.client.get_cookie("canasta").expires.timestamp() - time.time()) / 86400) == 400
    poll = phone.get(f"{url}?since=7", headers={"Accept": "*/*"})
    assert (poll.status_code, "Set-Cookie" in poll.headers) == (200, False)


def test_pages_are_private_and_names_stay_text(api, phone):
    page = phone.get(api.match(sides=[{"name": '"><script>x</script>'}, {}])["url"])
    assert "<script>x" not in page.text
    assert page.headers["Cache-Control"].startswith("private")
    assert page.headers["Referrer-Policy"] == "same-origin"
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]


def test_a_crash_logs_no_secret_link(app, api, stranger, monkeypatch, caplog):
    app.testing = False
    monkeypatch.setattr(groups, "with_key", lambda *_: 1 / 0)
    with caplog.at_level(logging.ERROR):
        assert stranger.get(urlsplit(api.link).path).status_code == 500
    assert "/join/…" in caplog.text
    assert api.key not in caplog.text


@pytest.mark.parametrize(
    ("settings", "host", "start"),
    [
        ({}, "pi.local:8000", "http://pi.local:8000/join/"),
        ({"lan_addresses": ["192.0.2.7"]}, "localhost:8000", "http://192.0.2.7:8000/join/"),
        ({"lan_addresses": ["192.0.2.7"]}, "pi.local:8000", "http://pi.local:8000/join/"),
        ({"public_url": "https://canasta.example.org"}, "127.0.0.1:8000", "https://canasta.example.org/join/"),
    ],
)
def test_shared_links_work_on_another_phone(tmp_path, settings, host, start):
    client = create_app(tmp_path, **settings).test_client()
    assert client.post("/api/groups", headers={"Host": host}).json["link"].startswith(start)


def test_an_erased_match_leaves_nothing_on_the_disk(app, api, phone):
    url = api.match(sides=[{"players": ["Rumpelstiltskin"]}, {}])["url"]
    phone.post(f"{url}/delete")
    phone.post(f"{url}/erase")
    assert not any(b"umpelstiltskin" in path.read_bytes() for path in app.extensions["store"].folder.iterdir())
