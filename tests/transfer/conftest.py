import pytest

from ..clients import Script


@pytest.fixture
def db(app):
    return app.extensions["store"].db


@pytest.fixture
def other(app):
    return Script(app, "Empty")
