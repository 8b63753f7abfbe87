"""Styles go inside the page, so that it draws in one round trip. Scripts are cached until an upgrade."""

import base64
import hashlib
import re
from functools import cache

from flask import Flask, Response, abort, g, url_for
from markupsafe import Markup

from .folders import PACKAGE, RESOURCES


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for path in sorted([*RESOURCES.glob("static/**/*.*"), *RESOURCES.glob("templates/**/*.*"), *PACKAGE.rglob("*.py")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


# Part of every static address and of the offline cache's name, so an upgrade leaves nothing stale.
BUILD = _fingerprint()
_SCRIPTS = RESOURCES / "static" / "js"
_YEAR = 365 * 24 * 3600


@cache
def _sheet(names: tuple[str, ...]) -> tuple[str, str]:
    css = "".join((RESOURCES / "static" / "css" / f"{name}.css").read_text("utf-8") for name in names)
    css = re.sub(r"/\*.*?\*/|\n\s*", "", css, flags=re.DOTALL)
    return css, f"'sha256-{base64.b64encode(hashlib.sha256(css.encode()).digest()).decode()}'"


def styles(*names: str) -> Markup:
    """These files of static/css as one element, which the Content-Security-Policy then allows."""
    css, source = _sheet(names)
    g.setdefault("style_sources", []).append(source)
    return Markup(f"<style>{css}</style>")


def scripts(*names: str) -> Markup:
    tag = Markup('<script type="module" src="{}"></script>')
    return Markup().join(tag.format(url_for("script", name=name)) for name in names)


@cache
def _trimmed(name: str) -> str:
    """Without indents and whole-line comments. So no script may hold a string that spans lines."""
    return re.sub(r"(?m)^\s*//.*\n|^\s+", "", (_SCRIPTS / f"{name}.js").read_text("utf-8"))


def _script(name: str) -> Response:
    if name not in script_names():
        abort(404)
    return Response(_trimmed(name), mimetype="text/javascript", headers={"Cache-Control": f"public, max-age={_YEAR}"})


@cache
def script_names() -> list[str]:
    return sorted(path.stem for path in _SCRIPTS.glob("*.js"))


def install(app: Flask) -> None:
    app.add_url_rule(f"/static/{BUILD}/js/<name>.js", "script", _script)
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = _YEAR
    app.jinja_env.globals.update(styles=styles, scripts=scripts, build=BUILD)
