import os
import pty
import shutil
import sqlite3
import stat
import subprocess
import sys

import pytest
from click.testing import CliRunner
from sqlite_utils import Migrations

from scorekeeper.cli import main
from scorekeeper.storage import database, groups
from scorekeeper.storage.database import FILE_NAME, Store
from scorekeeper.storage.migrations import migrations

from .hands import BY_POINTS
from .server import ROOT, Server

APP = [sys.executable, str(ROOT / "app.py")]


def run(*args):
    return CliRunner().invoke(main, [str(arg) for arg in args])


def is_one_sentence(result, about):
    return result.exit_code == 1 and len(result.output.splitlines()) == 1 and about in result.output


def started_with(stdout, data):
    settings = {"SCOREKEEPER_HOST": "127.0.0.1", "SCOREKEEPER_PORT": "0", "SCOREKEEPER_DATA": str(data)}
    return subprocess.Popen(APP, stdout=stdout, stderr=subprocess.STDOUT, env=os.environ | settings)


def test_a_terminal_gets_the_link_and_its_code(tmp_path):
    screen, terminal = pty.openpty()
    with started_with(terminal, tmp_path) as process:
        os.close(terminal)
        shown = b""
        while b"Ctrl+C" not in shown:
            shown += os.read(screen, 4096)
        process.kill()
    assert f"/join/{groups.home(Store(tmp_path).db).key}" in shown.decode()
    assert "█" in shown.decode()


def test_a_pipe_gets_no_secret(tmp_path):
    with started_with(subprocess.PIPE, tmp_path) as process:
        piped = process.stdout.readline() + process.stdout.readline()
        process.kill()
        piped += process.stdout.read()
    assert b"http://127.0.0.1:" in piped
    assert groups.home(Store(tmp_path).db).key not in piped.decode()


def test_a_port_in_use_gets_one_sentence(server, tmp_path):
    result = subprocess.run([*server.command, "--port", str(server.port)], capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert f"Port {server.port} is already in use" in result.stderr


def test_an_unusable_folder_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    assert is_one_sentence(run("--host", "127.0.0.1", "--data", tmp_path / "file" / "data"), "Cannot keep scores in")
    assert is_one_sentence(run("groups", "--data", tmp_path), "no scores")


def test_groups_lists_the_links(server):
    link = server.link
    listed = run("groups", "--data", server.data, "--host", "table.test", "--port", server.port).output.splitlines()
    assert (listed[0].startswith("Our table (home)"), listed[1]) == (True, f"Friday table\t{link}")


def test_a_backup_taken_while_serving_restores(server, tmp_path):
    match = server.match(BY_POINTS)
    copy = tmp_path / "copy.db"
    assert run("backup", copy, "--data", server.data).exit_code == 0
    assert is_one_sentence(run("backup", server.data / FILE_NAME, "--data", server.data), "the database itself")
    assert is_one_sentence(run("backup", tmp_path / "no" / "copy.db", "--data", server.data), "Cannot write")
    for path in (copy, server.data, *server.data.iterdir()):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path
    (tmp_path / "restored").mkdir()
    shutil.copy(copy, tmp_path / "restored" / FILE_NAME)
    with Server(tmp_path / "restored") as restored:
        restored.key = server.key
        assert restored.read(match)["hands"] == match["hands"]


@pytest.fixture
def next_release(monkeypatch):
    later = Migrations(migrations.name)
    for migration in migrations.pending(database.Database(memory=True)):
        later(name=migration.name)(migration.fn)

    @later()
    def rebuild_groups(db):
        db.table("groups").transform(rename={"name": "title"})

    return lambda: monkeypatch.setattr(database, "migrations", later)


def test_an_upgrade_backs_up_first_and_keeps_every_match(app, api, next_release):
    api.match(BY_POINTS)
    folder = app.extensions["store"].folder
    next_release()
    assert Store(folder).db.table("matches").count == 1
    (backup,) = folder.glob("before-upgrade-*.db")
    assert sqlite3.connect(backup).execute("SELECT name FROM groups WHERE NOT home").fetchall() == [("Friday table",)]


def test_an_older_release_refuses_a_newer_database(tmp_path, next_release, monkeypatch):
    next_release()
    Store(tmp_path)
    monkeypatch.undo()
    assert is_one_sentence(run("groups", "--data", tmp_path), "newer scorekeeper")
