"""Plays the companion without a browser: through its HTTP app, as the page's script does."""

import html
import re

from starlette.testclient import TestClient

from wavering.companion.walk import open_question
from wavering.store.battles import Battles
from wavering.store.database import Database
from wavering.web.club import Club
from wavering.web.server import served_app

LOOPBACK, LAN = "http://127.0.0.1:8765", "http://192.168.1.20:8765"


def club_in(folder):
    return Club(Battles(Database(folder / "wavering.sqlite")), lan=LAN)


def visitor(club, origin=LOOPBACK):
    return TestClient(served_app(club), origin)


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


class Played:
    def __init__(self, club, game, *examples, start=True):
        self.club, self.client = club, visitor(club)
        self.path = self.client.post("/new", json={"game": game}).headers["location"]
        for side, example in enumerate(examples):
            self.do("upload", side=side, example=example)
        if examples and start:
            self.do("start", side=0)

    @property
    def listing(self):
        return self.club.battles.database.listing(self.path.removeprefix("/b/"))

    @property
    def match(self):
        return self.club.battles.open(self.listing)

    @property
    def clock(self):
        return self.match.position.clock

    @property
    def rows(self):
        return open_question(self.match.position, self.listing.id).rows

    def fighter(self, name):
        return self.match.position.battle().fighters[name]

    def attempt(self, action, **fields):
        return self.client.post(f"{self.path}/do", json={"do": action, "number": self.match.number, **fields})

    def do(self, action, **fields):
        response = self.attempt(action, **fields)
        assert response.status_code == 204, response.text

    def lose(self, *names, status="out"):
        for name in names:
            self.do("status", fighter=name, status=status)

    def page(self, tail=""):
        response = self.client.get(self.path + tail)
        assert response.status_code == 200
        return words(response)
