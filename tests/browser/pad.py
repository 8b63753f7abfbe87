"""Drives the pad as a finger does, and counts the taps."""

from playwright.sync_api import expect


class Finger:
    """Taps only what is wholly on screen, so a test fails where a player would have to scroll."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, selector):
        target = self.page.locator(selector).locator("visible=true")
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 44, f"{selector} is too small: {box}"
        x, top, bottom = box["x"] + box["width"] / 2, box["y"] + 2, box["y"] + box["height"] - 2
        is_at = "(target, [x, ...ys]) => ys.every((y) => target.contains(document.elementFromPoint(x, y)))"
        assert target.evaluate(is_at, [x, top, bottom]), f"{selector} is not wholly on screen"
        self.page.touchscreen.tap(x, (top + bottom) / 2)
        self.taps += 1

    def open_pad(self):
        self.tap("#score-hand")
        self.page.wait_for_selector(".cell.active")

    def keys(self, keys):
        for key in keys:
            self.tap(f'.keys [value="{key}"]')

    def cell(self, name):
        if not self.page.locator(f'.cell.active[name="{name}"]').count():
            self.tap(f'.cell[name="{name}"]')

    def enter(self, side, entry):
        choices = {f"canastas.{kind}": count for kind, count in entry.get("canastas", {}).items()}
        choices |= {key: entry[key] for key in ("red_threes", "black_threes", "out") if key in entry}
        for key, value in choices.items():
            self.tap(f'[type=radio][name="s{side}.{key}"][value="{value}"]')
        for key in ("melded", "in_hand"):
            if isinstance(entry.get(key), dict):
                self.cell(f"s{side}.{key}.50")
                self.keys(entry[key].get(value, 0) for value in ("50", "20", "10", "5"))
            elif key in entry:
                self.cell(f"s{side}.{key}")
                self.keys(str(entry[key]))

    def fill(self, hand):
        self.open_pad()
        for side, entry in enumerate(hand):
            if side:
                self.tap("#next")
            self.enter(side, entry)

    def score(self, hand):
        self.fill(hand)
        self.tap("#save")
        self.page.wait_for_selector(".standings")


def at_scoreboard(page, server, match):
    page.goto(server.url + match["url"])
    return Finger(page)


def expect_totals(page, *totals):
    expect(page.locator(".total")).to_have_text(list(totals), timeout=15_000)
