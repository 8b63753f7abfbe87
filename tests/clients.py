"""A script and a phone, both without a real server."""

import re
from urllib.parse import urlsplit

from .hands import NAMED_SIDES


class Script:
    """A new group's user of the JSON API."""

    def __init__(self, app, name="Friday table"):
        self.client = app.test_client()
        group = self.client.post("/api/groups", json={"name": name}).json
        self.key, self.link = group["key"], group["link"]
        self.client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {self.key}"
        self.get, self.post = self.client.get, self.client.post
        self.put, self.delete = self.client.put, self.client.delete

    def match(self, *hands, **setup):
        """Starts a match (Ann & Bo against Cy & Di, unless `sides` says otherwise) and plays these hands."""
        response = self.post("/api/matches", json={"sides": NAMED_SIDES, **setup})
        for number, sides in enumerate(hands, 1):
            assert response.status_code == 201, response.json
            response = self.hand(response.json, number, sides)
        assert response.status_code == 201, response.json
        return response.json

    def hand(self, match, number, sides, **more):
        return self.put(f"/api/matches/{match['id']}/hands/{number}", json={"sides": sides, **more})

    def read(self, match):
        return self.get(f"/api/matches/{match['id']}").json


class Phone:
    """A browser with JavaScript off. Its posts carry a real CSRF token, and it follows redirects."""

    def __init__(self, app, link=None):
        self.client = app.test_client()
        self.client.environ_base["HTTP_ACCEPT"] = "text/html"
        if link:
            self.get(urlsplit(link).path)

    def get(self, path, **more):
        return self.client.get(path, follow_redirects=True, **more)

    def post(self, path, data=None, **more):
        token = re.search(r'name="csrf_token" value="([^"]+)"', self.get("/").text)[1]
        return self.client.post(path, data={"csrf_token": token, **(data or {})}, follow_redirects=True, **more)
