"""The real server, in a process of its own on loopback."""

import json
import subprocess
import sys
import urllib.request
from pathlib import Path

from .hands import NAMED_SIDES, is_shorthand

ROOT = Path(__file__).parent.parent


class Server:
    def __init__(self, data, *options, command=(sys.executable, str(ROOT / "app.py"))):
        self.data, self.port, self.key = data, 0, ""
        self.command = [*command, "serve", "--host", "127.0.0.1", "--data", str(data), *options]

    def start(self):
        """On a free port the first time, and on the same one after that."""
        self.process = subprocess.Popen([*self.command, "--port", str(self.port)], stdout=subprocess.PIPE, text=True)
        announced = self.process.stdout.readline()
        assert announced, "the server did not start"
        self.port = self.port or int(announced.rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        if self.process.returncode is None:
            self.kill()

    @property
    def url(self):
        """Not a secure context, like home Wi-Fi. The tests' Chromium maps the name to loopback."""
        return f"http://table.test:{self.port}"

    def api(self, method, path, body=None):
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.port}/api{path}",
            body if body is None or isinstance(body, bytes) else json.dumps(body).encode(),
            {"Authorization": f"Bearer {self.key}"},
            method=method,
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return json.load(response)

    @property
    def link(self):
        self.key = self.key or self.api("POST", "/groups", {"name": "Friday table"})["key"]
        return f"{self.url}/join/{self.key}"

    def match(self, *hands, **setup):
        assert self.link
        match = self.api("POST", "/matches", {"sides": NAMED_SIDES, **setup})
        for number, sides in enumerate(hands, 1):
            match = self.api(
                "PUT", f"/matches/{match['id']}/hands/{number}", {"sides": sides, "anyway": is_shorthand(sides)}
            )
        return match

    def read(self, match):
        return self.api("GET", f"/matches/{match['id']}")
