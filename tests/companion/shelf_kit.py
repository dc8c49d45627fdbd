"""Tends a shelf without a browser."""

import html
import json
import re
import tomllib
from dataclasses import dataclass, replace

import tomli_w
from starlette.responses import Response
from table_kit import Played, visitor, words

from wavering.catalogue import game_named
from wavering.companion.aftermath import verdicts

# The types of a leader, a hero and a henchman.
_TYPES = {"coreheim": ("Captain", "Sergeant", "Marksman")}
_ROLES = ("leader", "hero", "henchman")
PAPERS = [
    ("wyrdcry", "builder"),
    ("wyrdcry", "csv"),
    ("wyrdcry-early", "builder"),
    ("coreheim", "markdown"),
    ("mordheim", "builder"),
    ("mordheim", "csv"),
]


@dataclass(frozen=True)
class Row:
    name: str  # empty for a group of henchmen
    rank: int
    key: str
    count: int = 1
    gear: str = "sword"


class Paper:
    """The roster that a player keeps elsewhere: in a builder, which has ids, or on a sheet, which has none."""

    def __init__(self, game, kind, name="The Tanners", people=("Aldous", "Berthe", "Conrad")):
        self.game, self.kind, self.name, self.key = game, kind, name, people[0]
        self.rows = [Row(each, min(rank, 1), each) for rank, each in enumerate(people)]
        self.leaders_numbers = {}  # where they are not his type's
        self.rows.append(Row("", 2, f"{people[0]}-men", 3, "bow"))

    def change(self, name, /, **fields):
        self.rows = [replace(row, **fields) if row.name == name else row for row in self.rows]
        return self

    def drop(self, name):
        return self.change(name, count=0)

    def marksmen(self, count):
        return self.change("", count=count)

    def hire(self, name, rank=1):
        self.rows.insert(-1, Row(name, rank, f"hired-{name}"))
        return self

    def __str__(self):
        types = _TYPES.get(self.game, ("Captain", "Champion", "Marksman"))
        rows = [(row, types[row.rank]) for row in self.rows if row.count]
        if self.kind == "markdown":
            head = f"#### Warband Name: {self.name}\n#### Warband Type: Mercenaries\n\n"
            lines = (f"| {row.name} | {row.count} | {kind} | {row.gear} |\n" for row, kind in rows)
            return head + "| Name | Count | Type | Equipment |\n|-|-|-|-|\n" + "".join(lines)
        if self.kind == "csv":
            more = ",Role,Ld" * (self.game == "mordheim")
            lines = (
                f"{row.name},{row.count},{kind},{row.gear}"
                + (more and f",{_ROLES[row.rank]},{8 - row.rank}")
                + "".join(f",{'' if row.rank else number}" for number in self.leaders_numbers.values())
                + "\n"
                for row, kind in rows
            )
            columns = more + "".join(f",{key}" for key in self.leaders_numbers)
            return f"Game,{self.game}\nWarband Name,{self.name}\nName,Count,Type,Equipment{columns}\n" + "".join(lines)
        if self.game == "mordheim":
            warriors = [
                {"id": row.key, "name": row.name, "type": kind, "count": row.count, "Ld": 8 - row.rank}
                | {"hero": row.rank < 2, "rules": ["Leader"] * (not row.rank), "weapons": [row.gear]}
                | ({} if row.rank else self.leaders_numbers)
                for row, kind in rows
            ]
            return json.dumps({"id": self.key, "name": self.name, "warriors": warriors})
        fighters = [
            {"instanceId": f"{row.key}-{n}", "fighterId": kind.lower(), "customName": row.name, "equipment": [row.gear]}
            | ({"statOverrides": self.leaders_numbers} if self.leaders_numbers and not row.rank else {})
            for row, kind in rows
            for n in range(row.count)
        ]
        about = {"id": self.key, "edition": "0.5", "name": self.name, "factionId": "mercenaries"}
        return json.dumps(about | {"fighters": fighters})


def as_released(text):
    """One of our own files as the first release wrote it: with no ids, and no word of the dead."""
    if not text.startswith("#"):
        return "".join(line.rpartition(",")[0] + "\r\n" for line in text.splitlines())
    data = {
        key: value
        for key, value in tomllib.loads(text).items()
        if key not in ("id", "dead", "made", "ends_with", "formerly")
    }
    data["fighters"] = [
        {key: value for key, value in row.items() if key not in ("id", "injuries")} for row in data["fighters"]
    ]
    return tomli_w.dumps(data | {"wavering_roster": 1})


def profile_form(entry, **changes):
    """What the page sends when a fighter is saved."""
    fields = {"role": entry.role, **entry.stats, "traits": entry.traits, "gear": ", ".join(entry.gear)}
    return {"name": entry.name, "hates": ", ".join(entry.hates), **fields, **changes}


def hiring_form(game, name, rank=1):
    kind = _TYPES.get(game, ("Captain", "Champion", "Marksman"))[rank]
    return {"name": name, "profile": game_named(game).lists.find_type(kind, "mercenaries")}


class Home:
    """A shelved warband, and any roster that is waiting to hear whether it is the same."""

    def __init__(self, club, response, client=None):
        self.club, self.client = club, client or visitor(club)
        self._follow(response)

    @classmethod
    def at(cls, club, listing, client):
        return cls(club, Response(status_code=204, headers={"location": f"/w/{listing.id}"}), client)

    def _follow(self, response):
        assert response.status_code in (200, 204), response.text
        self.place = response.headers["location"]
        if self.place.startswith("/w/"):
            self.path = self.place.partition("/arrival/")[0]
        return self

    @property
    def asks(self):
        return "/arrival/" in self.place

    @property
    def history(self):
        return self.club.store.history(self.club.store.listing(self.path.removeprefix("/w/")))

    @property
    def roster(self):
        return self.history.now.settled().roster

    @property
    def fighters(self):
        return {entry.name: entry for entry in self.roster.fighters}

    @property
    def leaders(self):
        return [entry.name for entry in self.roster.leaders]

    def page(self):
        return words(self.client.get(self.place))

    def do(self, action, status=204, **fields):
        fields |= {"fighter": self.fighters[fields["fighter"]].id} if "fighter" in fields else {}
        response = self.client.post(f"{self.path}/do", json={"do": action, "number": self.history.number, **fields})
        assert response.status_code == (200 if action == "undo" else status), response.text

    def edit(self, fighter, **changes):
        self.do("edit", fighter=fighter, **profile_form(self.fighters[fighter], **changes))

    def hire(self, name, rank=1):
        self.do("add", **hiring_form(self.roster.game, name, rank))

    @property
    def marksmen(self):
        return sum(name.startswith("Marksman") for name in self.fighters)

    @property
    def nerve(self):
        return game_named(self.roster.game).morale_stat.key

    def exported(self, kind="toml"):
        text = self.client.get(f"{self.path}/export?as={kind.split()[-1]}").text
        return as_released(text) if kind.startswith("released") else text

    def doubts(self):
        """The question of who is who: each row's field, and its answers by their words."""
        page = self.client.get(self.place).text if self.asks else ""
        return {
            field: {html.unescape(said): value for value, said in re.findall(r'value="(\w+)"[^>]*>([^<]*)', options)}
            for field, options in re.findall(r'<select name="(row-\d+)">(.*?)</select>', page, re.DOTALL)
        }

    def offer(self, text):
        return self._follow(self.client.post(f"{self.path}/newer", json={"pasted": str(text)}))

    def decide(self, choice, query=""):
        """Tap that button of the question, as it stands with these answers to who is who."""
        buttons = re.findall(r'data-do="([^"]*)"', self.client.get(self.place + query).text)
        (sent,) = {button for button in buttons if json.loads(html.unescape(button)).get("do") == choice}
        fields = json.loads(html.unescape(sent)) | {"number": self.history.number}
        return self._follow(self.client.post(self.place, json=fields))

    def agreed(self):
        return self.decide("merge") if self.asks else self

    def take_in(self, text):
        return self.offer(text).agreed()


def shelve(club, text, client=None):
    client, game = client or visitor(club), text.game if isinstance(text, Paper) else ""
    return Home(club, client.post("/shelve", json={"pasted": str(text), "game": game}), client)


def shelf(club):
    return [listing for listing in club.store.listings("warband", None) if not listing.deleted]


def set_up(club, game, *sides, client=None):
    """A battle that has not begun. A side is a shelved warband or a file; the second may be left to a count."""
    played = Played(club, game, client=client)
    for side, source in enumerate(sides):
        if isinstance(source, Home):
            played.do("from_shelf", side=side, warband=source.path.removeprefix("/w/"))
        else:
            played.do("upload", side=side, pasted=str(source))
    if len(sides) < 2:
        played.do("sketch", side=1, name="Foes", models=9, leader=5, others=5)
    return played


def fought(played, *dead):
    played.do("start", side=0)
    played.do("end", side=1)
    for name in dead:
        played.do("fate", fighter=name, fate="dead")
    return played


def kept(played, side=0):
    return Home(played.club, played.client.post(f"{played.path}/keep", json={"side": side}), played.client)


def keep(played, *dead):
    played.lose(*dead)
    played.do("end", side=1)
    for name in dead:
        played.do("fate", fighter=name, fate="dead")
    return kept(played)


def roll(played, name, *answers):
    """Tap a casualty's dice one at a time, and his choices."""
    for answer in answers:
        asked = verdicts(played.match.position)[played.fighter(name).id].asked
        said = " ".join(map(str, (*asked.faces, answer)))
        played.do("injury", fighter=name, key=asked.key, answer=said)


def take_back(played, name):
    """Tap the pencil beside his first roll."""
    verdict = verdicts(played.match.position)[played.fighter(name).id]
    played.do("injury", fighter=name, key=(verdict.lines[0] if verdict.lines else verdict.asked).key, answer="")


def ended(played, *fallen):
    if not played.match.position.started:
        played.do("start", side=0)
    played.lose(*fallen)
    played.do("end", side=1)
    return played
