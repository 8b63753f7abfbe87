"""Where the templates and the data are, in a checkout and when installed."""

import os
from pathlib import Path

import click

PACKAGE = Path(__file__).resolve().parents[2]
_INSTALLED = (PACKAGE / "templates").is_dir()
RESOURCES = PACKAGE if _INSTALLED else PACKAGE.parent


def data_folder() -> Path:
    # Flask's own instance folder would be inside the virtual environment, which a reinstall deletes.
    usual = click.get_app_dir("scorekeeper") if _INSTALLED else RESOURCES / "instance"
    return Path(os.environ.get("SCOREKEEPER_DATA") or usual)
