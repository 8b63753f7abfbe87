"""The app factory."""

from pathlib import Path

from flask import Flask
from flask_compress import Compress

from ..storage.database import Store
from ..storage.groups import cookie_key
from . import api, groups, history, match, pad, players, referee, rules, setup, transfer
from .plumbing import access, assets, errors, formats, offline, security
from .plumbing.folders import RESOURCES, data_folder

SUBJECTS = (groups, setup, match, pad, rules, referee, history, players, transfer, api)


def create_app(data: Path | None = None, public_url: str = "", lan_address: str = "") -> Flask:
    """Shared links use `public_url` if given. `lan_address` stands in for a loopback host."""
    app = Flask(
        "scorekeeper",
        root_path=str(RESOURCES),
        static_url_path=f"/static/{assets.BUILD}",
    )
    store = app.extensions["store"] = Store(data or data_folder())
    app.config.update(
        SECRET_KEY=cookie_key(store.db),
        PUBLIC_URL=public_url.rstrip("/"),
        LAN_ADDRESS=lan_address,
        COMPRESS_ALGORITHM="gzip",  # browsers offer nothing better over plain http
        COMPRESS_ALGORITHM_STREAMING="gzip",
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    Compress(app)
    app.jinja_env.globals["served"] = True  # other phones can reach it
    for part in (security, access, assets, formats, errors):
        part.install(app)
    for blueprint in [offline.blueprint, *(each for subject in SUBJECTS for each in subject.BLUEPRINTS)]:
        app.register_blueprint(blueprint)
    return app


def compile_templates(app: Flask) -> None:
    """Otherwise the first visit to each page waits for it."""
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
