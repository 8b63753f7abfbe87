from functools import partial

import pytest
from flask.templating import Environment
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from scorekeeper.web.app import create_app

from .clients import Phone, Script
from .server import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def templates_compiled_once(tmp_path_factory):
    """Each test has an app of its own, and compiling its templates takes longer than most tests."""
    environment = partial(Environment, bytecode_cache=FileSystemBytecodeCache(tmp_path_factory.mktemp("templates")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("flask.Flask.jinja_environment", environment)
        yield


@pytest.fixture
def app(tmp_path):
    app = create_app(tmp_path / "data")
    app.testing = True
    return app


@pytest.fixture
def api(app):
    return Script(app)


@pytest.fixture
def phone(app, api):
    """In the same group as `api`."""
    return Phone(app, api.link)


@pytest.fixture
def stranger(app):
    return Phone(app)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "served") as server:
        yield server
