"""Playing short matches, and reading the pages about them."""

import re

from markupsafe import Markup

from ...hands import totals

WIN, LOSS = totals(5000, 100), totals(100, 5000)


def sides(*names):
    """sides("Ann,Bo", "Cy,Di")"""
    return [{"players": each.split(",")} for each in names]


def words(response):
    return Markup(response.text.partition("<main>")[2].partition("</main>")[0].replace("><", "> <")).striptags()


def listed(response):
    """The ids of the matches on a page of History."""
    return re.findall(r'class="card" href="/matches/(\w+)', response.text)


def older(response):
    found = re.search(r'rel="next" href="([^"]+)"', response.text)
    return found and Markup(found[1]).unescape()


def standings(api):
    return {each["name"]: (each["matches"], each["wins"]) for each in api.get("/api/players").json["players"]}
