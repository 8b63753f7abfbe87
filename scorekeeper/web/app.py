"""The app factory."""

from pathlib import Path

from flask import Flask
from flask_compress import Compress

from ..storage import groups
from ..storage.database import Store
from . import (
    access,
    api,
    assets,
    corrections,
    errors,
    formats,
    group,
    history,
    home,
    house_rules,
    initial_meld,
    offline,
    pad,
    players,
    referee,
    review,
    scoreboard,
    security,
    setup,
    transfer,
    watch,
)
from .folders import RESOURCES, data_folder

SUBJECTS = (
    home,
    setup,
    scoreboard,
    pad,
    corrections,
    watch,
    group,
    house_rules,
    initial_meld,
    referee,
    history,
    review,
    players,
    transfer,
    offline,
    api,
)


def create_app(data: Path | None = None, public_url: str = "", lan_address: str = "") -> Flask:
    """Shared links use `public_url` if given. `lan_address` stands in for a loopback host."""
    app = Flask(
        "scorekeeper",
        root_path=str(RESOURCES),
        static_url_path=f"/static/{assets.BUILD}",
    )
    store = app.extensions["store"] = Store(data or data_folder())
    app.config.update(
        SECRET_KEY=groups.cookie_key(store.db),
        PUBLIC_URL=public_url.rstrip("/"),
        LAN_ADDRESS=lan_address,
        COMPRESS_ALGORITHM="gzip",  # browsers offer nothing better over plain http
        COMPRESS_ALGORITHM_STREAMING="gzip",
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    Compress(app)
    for part in (security, access, assets, formats, errors):
        part.install(app)
    for subject in SUBJECTS:
        app.register_blueprint(subject.blueprint)
    return app


def compile_templates(app: Flask) -> None:
    """Otherwise the first visit to each page waits for it."""
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
