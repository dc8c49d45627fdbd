"""Plays the companion without a browser: through its HTTP app, as the page's script does."""

import html
import re

from starlette.testclient import TestClient

from wavering.companion.walk.questions import Question
from wavering.companion.walk.walk import numbers_awaited, open_question
from wavering.store.place import store_in
from wavering.web.club import Club
from wavering.web.server import served_app

LOOPBACK, LAN = "http://127.0.0.1:8765", "http://192.168.1.20:8765"


def club_in(folder):
    return Club(store_in(folder), lan=LAN)


def visitor(club, origin=LOOPBACK):
    return TestClient(served_app(club), origin)


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def imported(client, content):
    return client.post("/import", content=content, headers={"content-type": "application/json"})


class Played:
    """A battle. Tests name its fighters and warbands, and this sends their ids."""

    def __init__(self, club, game, *examples, start=True, client=None):
        self.club, self.client = club, client or visitor(club)
        self.path = game if game.startswith("/") else self.client.post("/new", json={"game": game}).headers["location"]
        for side, example in enumerate(examples):
            if side > 1:
                self.do("more_sides")
            self.do("upload", side=side, example=example)
        if examples and start:
            self.do("start", side=0)

    @property
    def listing(self):
        return self.club.store.listing(self.path.removeprefix("/b/"))

    @property
    def match(self):
        return self.club.store.match(self.listing)

    @property
    def clock(self):
        return self.match.position.clock

    @property
    def battle(self):
        return self.match.position.battle()

    @property
    def rows(self):
        stop = open_question(self.match.position)
        return stop.shown(self.match.entries) if isinstance(stop, Question) else []

    @property
    def missing(self):
        return numbers_awaited(self.match.position)

    @property
    def tests(self):
        """Every test that stands in the log: its round, kind, fighter, roll and result."""
        names, passages = self.match.position.names, (p for moment in self.match.done for p in moment.event.passages)
        tested = ((passage.round, fact.test) for passage in passages for fact in passage.facts if fact.test)
        return [(round_, test.kind, names.fighter(test.fighter), test.roll, test.passed) for round_, test in tested]

    def fighter(self, name):
        return self.battle.fighters[name]

    def tap_on_this_page(self, action, **fields):
        """What the page would send now. It may arrive later."""
        ids = self.match.position.ids
        fields |= {key: ids.fighter(fields[key]) for key in ("fighter", "bearer") if key in fields}
        fields |= {"with": ids.warband(fields["with"])} if "with" in fields else {}
        return {"do": action, "number": self.match.number, "asks": self.clock.question, **fields}

    def send(self, tap):
        return self.client.post(f"{self.path}/do", json=tap)

    def attempt(self, action, **fields):
        return self.send(self.tap_on_this_page(action, **fields))

    def do(self, action, **fields):
        response = self.attempt(action, **fields)
        if response.status_code == 300 and response.json()["field"] == "stand_in":
            response = self.attempt(action, **fields, stand_in="No")
        assert response.status_code == 204, response.text

    def agree(self, **rulings):
        self.do("rulings", entered=rulings)

    def lose(self, *names, status="out"):
        for name in names:
            self.do("status", fighter=name, status=status)

    def enter(self, who, field, value="1"):
        (row,) = (row for row in self.rows if row.who == who)
        self.do("enter", entered={f"{row.key}:{field}": str(value)})

    def tap(self, *names):
        for name in names:
            self.enter(name, "tap")

    def dice(self, rolls):
        """Type dice: for each fighter named, or for the lone row."""
        for who, faces in (rolls if isinstance(rolls, dict) else {self.rows[0].who: rolls}).items():
            self.enter(who, "dice", faces)

    def done(self, said=""):
        self.do("answer", said=said)

    def rolled(self, rolls):
        self.dice(rolls)
        self.done()

    def page(self, tail=""):
        response = self.client.get(self.path + tail)
        assert response.status_code == 200, response.text
        assert "cannot be shown" not in response.text
        return words(response)
