"""The app factory."""

from collections.abc import Sequence
from pathlib import Path

from flask import Flask

from ..storage.database import Store
from ..storage.groups import cookie_key
from . import api, events, groups, history, match, pad, players, referee, rules, setup, transfer
from .plumbing import access, assets, errors, formats, in_view, languages, offline, security, work_queue
from .plumbing.folders import RESOURCES, data_folder

SUBJECTS = (groups, setup, match, pad, rules, referee, history, players, events, transfer, api)


def create_app(
    data: Path | None = None, public_url: str = "", lan_addresses: Sequence[str] = (), served: bool = True
) -> Flask:
    """Build the app. Shared links use `public_url`, or else the first of `lan_addresses` in place of localhost.

    An app that is not `served` runs on a phone alone: no other phone reaches it, and it has no threads.
    """
    app = Flask(
        "scorekeeper",
        root_path=str(RESOURCES),
        static_url_path=f"/static/{assets.BUILD}",
    )
    store = app.extensions["store"] = Store(data or data_folder(), shared=served)
    app.config.update(
        SECRET_KEY=cookie_key(store.db),
        PUBLIC_URL=public_url.rstrip("/"),
        LAN_ADDRESSES=lan_addresses,
        SERVED=served,
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals["served"] = served
    if served:
        _compress(app)
    for part in (languages, security, access, assets, formats, errors, work_queue, in_view):
        part.install(app)
    for blueprint in [offline.blueprint, *(each for subject in SUBJECTS for each in subject.BLUEPRINTS)]:
        app.register_blueprint(blueprint)
    return app


def _compress(app: Flask) -> None:
    from flask_compress import Compress  # a phone alone does not have it

    # Browsers offer nothing better than gzip over plain http. A stream would hold a thread until it was read.
    app.config.update(COMPRESS_ALGORITHM="gzip", COMPRESS_LEVEL=7, COMPRESS_STREAMS=False)
    Compress(app)


def compile_templates(app: Flask) -> None:
    """Compile every template, so that the first visit to a page does not wait for that."""
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
