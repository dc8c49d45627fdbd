"""A random campaign on two devices, against a plain account of what the player entered."""

import os
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from shelf_kit import PAPERS, Home, Paper, ended, kept, profile_form, roll, set_up, shelf, shelve, take_back
from table_kit import club_in, imported, visitor

from wavering.store.records import APART

LEADER, VETERAN = "Aldous", "Marksman 1"  # these two never die
# By game: a characteristic, the D66 that takes 1 from it however often it is rolled, and the dice that cost a battle.
CHARTS = {"mordheim": ("m", (2, 2), (2, 3, 4)), "coreheim": ("m", (2, 5), (4, 2))}
WYRDCRY = ("bravery", (6, 4), (1, 5))
MOST_MAIMINGS = 2  # so that no number reaches its floor


@dataclass(frozen=True)
class Account:
    """One version of the warband. People go by the names that they were hired under."""

    people: dict  # each one's present name, and what he has been told to hate
    dead: frozenset = frozenset()
    marksmen: int = 3
    listed: frozenset = frozenset()  # on the paper, when it was last taken in
    battles: dict = field(default_factory=dict)  # the dead of each, when it was last kept
    rolls: dict = field(default_factory=dict)  # and what the leader had rolled in it
    injuries: dict = field(default_factory=dict)  # his, by battle: "maimed", "laid up" or "served"
    maimed_on_paper: int = 0

    def having(self, injury):
        return [battle for battle, each in self.injuries.items() if each == injury]

    @property
    def living(self):
        return sorted(self.people.keys() - self.dead)

    @property
    def mortals(self):
        return [key for key in self.living if key not in (LEADER, VETERAN)]

    def shown(self):
        others = [(f"Marksman {n}", []) for n in range(2, self.marksmen + 1)]
        return sorted([*((self.people[key][0], sorted(self.people[key][1])) for key in self.living), *others])

    def with_person(self, key, name=None, *hates):
        was, hated = self.people.get(key, (key, ()))
        return replace(self, people=self.people | {key: (name or was, (*hated, *hates))})


class Campaign:
    def __init__(self, folder, game, kind):
        self.clubs = [club_in(Path(folder, name)) for name in ("phone", "laptop")]
        self.clients = {id(club): visitor(club) for club in self.clubs}
        self.game, self.paper, self.numbers = game, Paper(game, kind), count()
        self.battles, self.files = [], []
        home = shelve(self.clubs[0], self.paper)
        self.stat, *dice = CHARTS.get(game, WYRDCRY)
        self.dice, self.maimings = dict(zip(("maimed", "laid up"), dice, strict=True)), set()
        self.unhurt = home.fighters[LEADER].stats[self.stat]
        first = Account({name: (name, ()) for name in (*self.on_paper(), VETERAN)}, listed=self.on_paper())
        self.undos = {self.log(home): (first,)}  # for each run of versions, the accounts that undo would go through
        self.logs = {id(self.clubs[0]): {self.log(home)}, id(self.clubs[1]): set()}

    def on_paper(self):
        return frozenset(row.name for row in self.paper.rows if row.name and row.count)

    def word(self):
        return "Q" + "".join(chr(ord("a") + int(digit)) * 3 for digit in f"{next(self.numbers):02}")

    @staticmethod
    def log(home):
        return tuple(version.id for version in home.history.events if not version.id.startswith(APART))

    def homes(self):
        found = [Home.at(club, each, self.clients[id(club)]) for club in self.clubs for each in shelf(club)]
        return sorted(found, key=lambda home: (self.clubs.index(home.club), [*self.undos].index(self.log(home))))

    def step(self, action, which, pick):
        homes = self.homes()
        home = homes[which % len(homes)]
        log = self.log(home)
        past = self.undos[log]
        self.past = past
        account = getattr(self, action)(home, past[-1], pick) or past[-1]
        if (new := self.log(home)) != log:
            self.undos[new] = past[:-1] if action == "undo" else (*past, account)
            self.logs[id(home.club)] ^= {log, new}
        else:
            assert account.shown() == past[-1].shown()
        self.check()

    def check(self):
        for club in self.clubs:
            homes = [Home.at(club, each, self.clients[id(club)]) for each in shelf(club)]
            assert sorted(map(self.log, homes)) == sorted(self.logs[id(club)])
            for home in homes:
                shown = sorted((name, sorted(entry.hates)) for name, entry in home.fighters.items())
                account = self.undos[self.log(home)][-1]
                assert shown == account.shown()
                leader = home.fighters[account.people[LEADER][0]]
                assert leader.stats[self.stat] == self.unhurt - len(account.having("maimed"))
                assert home.roster.absent == ((leader.name,) if account.having("laid up") else ())
                assert len(home.leaders) == 1

    def edit(self, home, account, pick):
        key = account.living[pick % len(account.living)]
        (name, hates), hated = account.people[key], self.word()
        nickname = self.word() if pick % 2 else name
        home.edit(name, name=nickname, hates=", ".join((*hates, hated)))
        return account.with_person(key, nickname, hated)

    def hire(self, home, account, pick):
        """Here alone, or on the paper too, where he may go by another name."""
        key = self.word()
        home.hire(name := self.word() if pick % 3 == 0 else key)
        if pick % 3 < 2:
            self.paper.hire(key)
        return account.with_person(key, name)

    def bury(self, home, account, pick):
        if pick % 2 and account.marksmen > 1:
            home.do("bury", fighter=f"Marksman {account.marksmen}")
            return replace(account, marksmen=account.marksmen - 1)
        for key in account.mortals[pick % 3 :][:1]:
            home.do("bury", fighter=account.people[key][0])
            account = replace(account, dead=account.dead | {key})
        return account

    def fight(self, home, account, pick):
        played, hated = set_up(home.club, self.game, home, client=home.client), self.word()
        name, hates = account.people[LEADER]
        played.do("edit", fighter=name, **profile_form(home.fighters[name], hates=", ".join((*hates, hated))))
        fallen = [] if account.having("laid up") else [name]
        self.battles.append((home.path, home.club, self.past, ended(played, *fallen), hated, set(), [None]))
        return self.keep(home, account, pick) if pick % 3 else None

    def keep(self, home, account, pick):
        """Correct one fate in any battle that this warband has fought, and keep it, perhaps not for the first time."""
        ours = [each for each in self.battles if each[:3] == (home.path, home.club, self.past[: len(each[2])])]
        if not ours:
            return None
        _, _, (*_, fielded), played, hated, dead, rolled = ours[-1 - pick // 4 % len(ours)]
        for key in fielded.mortals[pick % 4 :][:1]:
            dead ^= {key}
            played.do("fate", fighter=fielded.people[key][0], fate="dead" if key in dead else "recovered")
        if not fielded.having("laid up") and (pick % 2 or not rolled[0]):
            rolled[0] = self.roll_again(played, fielded.people[LEADER][0], hated, pick)
        assert kept(played).place == home.path
        account = self.with_injuries(account, fielded, hated, rolled[0])
        was = account.battles.get(hated)
        account = account.with_person(LEADER, None, hated) if was is None else account
        was = was or frozenset()
        now_dead = (account.dead | (dead - was)) - (was - dead)
        return replace(account, dead=now_dead, battles=account.battles | {hated: frozenset(dead)})

    def roll_again(self, played, name, battle, pick):
        injury = "maimed" if pick % 3 and len(self.maimings | {battle}) <= MOST_MAIMINGS else "laid up"
        self.maimings |= {battle} if injury == "maimed" else set()
        take_back(played, name)
        roll(played, name, *self.dice[injury])
        return injury

    @staticmethod
    def with_injuries(account, fielded, battle, rolled):
        """He has served what he sat out, when it is first kept, and has what he rolled, if that has changed."""
        injuries = dict(account.injuries)
        if battle not in account.rolls:
            injuries |= {key: "served" for key in fielded.having("laid up") if injuries.get(key) == "laid up"}
        if rolled != account.rolls.get(battle):
            injuries[battle] = rolled
        return replace(account, injuries=injuries, rolls=account.rolls | {battle: rolled})

    def heal(self, home, account, pick):
        name = account.people[LEADER][0]
        for injury in [each for each in home.fighters[name].injuries if not each.mended][pick % 2 :][:1]:
            home.do("heal", fighter=name, injury=injury.id)
            (battle,) = (
                each[4] for each in self.battles if injury.id.startswith(f"{each[3].match.position.aftermath.mark} ")
            )
            account = replace(account, injuries=account.injuries | {battle: None})
        return account

    def take_in(self, home, account, pick):
        """The paper, after the player has brought all, some or none of it up to date."""
        if pick & 1:
            self.paper.hire(self.word())
        for key in sorted(account.dead)[: pick >> 2]:
            self.paper.drop(key)
        if pick & 2:
            self.paper.marksmen(min(account.marksmen, self.paper.rows[-1].count))
        if pick % 3 and self.paper.kind != "markdown":
            account = replace(account, maimed_on_paper=len(account.having("maimed")))
        self.paper.leaders_numbers = (
            {self.stat: self.unhurt - account.maimed_on_paper} if account.maimed_on_paper else {}
        )
        rows, answers = [row.name for row in self.paper.rows for _ in range(row.count)], []
        for row, options in home.offer(self.paper).doubts().items():
            if key := rows[int(row.removeprefix("row-"))]:
                known = "the dead" if key in account.dead else "the same as"
                said = f"{known} {account.people[key][0]}" if key in account.people else "someone new"
                answers.append(f"{row}={options[said]}")
        if home.asks:
            home.decide("merge", "?" + "&".join(answers))
        for key in self.on_paper():
            account = account.with_person(key)
        dead, marksmen = account.dead | (account.listed - self.on_paper()), self.paper.rows[-1].count
        return replace(account, dead=dead, listed=self.on_paper(), marksmen=min(account.marksmen, marksmen))

    def own_file(self, home, account, pick):
        """Export it, and take in that file or an older one."""
        self.files.append((self.past, home.exported(("toml", "csv", "released toml", "released csv")[pick % 4])))
        ours = [text for past, text in self.files if self.past[: len(past)] == past]
        assert not home.offer(ours[pick // 4 % len(ours)]).asks, home.page()

    def undo(self, home, account, pick):
        if self.past[1:]:
            while home.history.events[home.history.before].id.startswith(APART):
                home.do("undo")
            home.do("undo")

    def delete(self, home, account, pick):
        saved, path = home.client.get("/backup").content, home.path.replace("/w/", "/r/")
        home.client.post(path, json={"do": "delete"})
        assert home.client.get(home.path).status_code == 422
        if pick % 2:
            home.client.post(path, json={"do": "bring_back"})
        else:
            imported(home.client, saved)

    def back_up(self, home, account, pick):
        """To the other device, which is left with the newest of each line of changes."""
        (other,) = (club for club in self.clubs if club is not home.club)
        saved = home.client.get("/backup").content
        for _ in range(1 + pick % 2):
            assert imported(self.clients[id(other)], saved).status_code == 200
        both = self.logs[id(other)] | self.logs[id(home.club)]
        self.logs[id(other)] = {log for log in both if not any(log == each[: len(log)] != each for each in both)}


ACTIONS = ["take_in", "edit", "hire", "bury", "fight", "keep", "take_in", "own_file", "undo", "delete", "back_up"]
ACTIONS += ["fight", "heal"]
STEPS = st.tuples(st.sampled_from(ACTIONS), st.integers(0, 3), st.integers(0, 15))


@settings(
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.generate],  # shrinking a campaign takes many minutes
    max_examples=int(os.environ.get("CAMPAIGNS", "40")),
    suppress_health_check=list(HealthCheck),
)
@given(st.sampled_from(PAPERS), st.lists(STEPS, min_size=20, max_size=30))
def test_nothing_that_the_player_entered_is_ever_gone_or_doubled(paper, steps):
    with TemporaryDirectory() as folder:
        campaign = Campaign(folder, *paper)
        for step in steps:
            campaign.step(*step)
