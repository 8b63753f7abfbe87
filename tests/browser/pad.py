"""Drives the pad as a finger does, in either browser, and counts the taps."""

import math
import time

# "text=…" finds a control by its words. Any other selector is CSS. Only what is drawn counts.
_FIND = """(selector) => {
    const words = selector.startsWith("text=") && selector.slice(5);
    const found = [...document.querySelectorAll(words ? "a, button, summary" : selector)];
    return found.filter((each) => each.getClientRects().length && (!words || each.textContent.includes(words)));
}"""
_PLACE = f"""(selector) => {{
    const [target] = ({_FIND})(selector);
    const {{ x, y, width, height }} = target.getBoundingClientRect();
    const middle = x + width / 2;
    const inSight = [y + 2, y + height - 2].every((top) => target.contains(document.elementFromPoint(middle, top)));
    const turns = Boolean(target.closest("[data-turns]"));
    return {{ x: middle, y: y + height / 2, size: Math.min(width, height), inSight, turns }};
}}"""
_READY = f"""(selector) => document.readyState === "complete"
    && ({_FIND})(selector).some((each) => !each.closest(".settling"))"""
_TEXTS = f"""(selector) => ({_FIND})(selector)
    .map((each) => (each.matches("input") ? each.value : each.innerText).replace(/\\s+/g, " ").trim())"""


def texts(page, selector):
    return page.evaluate(_TEXTS, selector)


def _until(look, holds):
    end = time.monotonic() + 20
    while not holds(seen := look()):
        assert time.monotonic() < end, seen
        time.sleep(0.05)


def _quietly(page, selector):
    try:
        return texts(page, selector)
    except Exception as error:  # the page was between two addresses
        return [str(error)]


def expect_texts(page, selector, *wanted):
    _until(lambda: _quietly(page, selector), lambda seen: seen == list(wanted))


def expect_words(page, selector, wanted):
    _until(lambda: _quietly(page, selector), lambda seen: wanted in " ".join(seen))


def expect_totals(page, *totals):
    expect_texts(page, ".total", *totals)


class Finger:
    """Taps only what is wholly on screen, so a test fails where a player would have to scroll."""

    def __init__(self, page):
        self.page, self.taps, self.turned_at = page, 0, None

    def place(self, selector):
        self.page.wait_for_function(_READY, arg=selector)
        return self.page.evaluate(_PLACE, selector)

    def tap(self, selector):
        place = self.place(selector)
        assert place["size"] >= 43.9, f"{selector} is too small: {place}"
        assert place["inSight"], f"{selector} is not wholly on screen"
        if self.turned_at and math.dist(self.turned_at, (place["x"], place["y"])) < 30:
            time.sleep(0.45)  # or it would be the second half of a double tap
        self.page.touchscreen.tap(place["x"], place["y"])
        self.turned_at = place["turns"] and (place["x"], place["y"])
        self.taps += 1

    def scroll_and_tap(self, selector):
        self.page.wait_for_function(_READY, arg=selector)
        self.page.evaluate(f"(selector) => ({_FIND})(selector)[0].scrollIntoView({{ block: 'center' }})", selector)
        self.tap(selector)

    def open_pad(self):
        self.tap("#score-hand")
        self.place("#entry[data-screen]")

    def keys(self, keys):
        for key in keys:
            self.tap(f'.keys [value="{key}"]')

    def reach(self, selector):
        """On to the side's second step, or to the other way of counting, if that is where it is."""
        for button in ("text=Next: the cards", "#way"):
            if not texts(self.page, selector) and texts(self.page, button):
                self.tap(button)

    def cell(self, name):
        self.reach(f'.cell[name="{name}"]')
        if not texts(self.page, f'.cell.active[name="{name}"]'):
            self.tap(f'.cell[name="{name}"]')

    def enter(self, side, entry):
        choices = {f"canastas.{kind}": count for kind, count in entry.get("canastas", {}).items()}
        choices |= {key: entry[key] for key in ("red_threes", "black_threes", "out") if key in entry}
        for key, value in choices.items():
            self.reach(choice := f'[type=radio][name="s{side}.{key}"][value="{value}"]')
            self.tap(choice)
        for key in ("melded", "in_hand"):
            if isinstance(entry.get(key), dict):
                self.cell(f"s{side}.{key}.50")
                self.keys(entry[key].get(value, 0) for value in ("50", "20", "10", "5"))
            elif key in entry:
                self.cell(f"s{side}.{key}")
                self.keys(str(entry[key]))
        if "total" in entry:
            if not texts(self.page, ".signed.whole"):
                self.tap("#total" if texts(self.page, "#total") else "#more")
            self.tap(f'[name="s{side}.total.sign"][value={"minus" if entry["total"] < 0 else "plus"}]')
            self.keys(str(abs(entry["total"])))

    def fill(self, hand):
        self.open_pad()
        for side, entry in enumerate(hand):
            if side:
                self.tap("#next")
            self.enter(side, entry)

    def score(self, hand):
        """Says that it is a new hand, if it scores the same as the last."""
        self.fill(hand)
        self.tap("#save")
        self.page.wait_for_selector(".standings, .refusal [data-forget]")
        if texts(self.page, "[data-forget]"):
            self.tap("text=Yes, a new hand")
            self.page.wait_for_selector(".standings")


def at_scoreboard(page, server, match):
    page.goto(server.url + match["url"])
    return Finger(page)
