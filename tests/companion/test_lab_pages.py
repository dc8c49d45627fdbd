"""The lab's pages, with the battles played in this process, as on a phone alone."""

import html
import json
import re
from dataclasses import replace
from urllib.parse import urlencode

import pytest
from starlette.testclient import TestClient
from table_kit import club_in, words

from wavering import catalogue, lab
from wavering.cli import main
from wavering.companion.lab.choices import Choices
from wavering.lab.alteration import altered
from wavering.rosters.reader import read_roster
from wavering.situations.club_rules import parse_club_rules
from wavering.store.club_rules import Rulesets
from wavering.store.records import HOST
from wavering.store.shelf import Shelf
from wavering.web.app import make_app

PAIR = ["example:river-watch", "example:grave-shift"]
QUICK = {"game": "coreheim", "terrain": "open", "tactic": "rush", "scenario": "skirmish", "within": "10", "seed": "7"}
FLAGS = ["--terrain", "open", "--tactics", "rush", "--scenario", "skirmish", "--within", "10", "--seed", "7"]
FLAGS += ["--tactic-check"]
THURSDAY = """name = "Thursday"
game = "coreheim"
leader_range = 9
[[effects]]
name = "banner"
does = "reroll"
on = ["panic"]
"""


class Organiser:
    def __init__(self, folder):
        self.folder, self.club, self.news = folder, club_in(folder), []
        self.club.served, app = False, make_app(self.club)

        async def telling(scope, receive, send):
            await app(scope | {"tell": lambda line: self.news.append(json.loads(line))}, receive, send)

        self.client = TestClient(telling)

    def get(self, path, **asked):
        return self.client.get(f"{path}?{urlencode(asked, doseq=True)}")

    def work(self, **asked):
        self.client.post(f"/lab/work?{urlencode(asked, doseq=True)}", headers={"content-type": "application/json"})
        return self.news[-1]

    def shelve(self, text):
        assert self.client.post("/shelve", json={"game": "coreheim", "pasted": text}).is_success
        return Shelf(self.club.store, HOST).all()[0].listing.id

    def shelve_trio(self, name, ld):
        """A warband of three, whose battles are soon over: its key on the shelf, and its file."""
        roles = {"Boss": "leader", "Hand": "henchman", "Lad": "henchman"}
        rows = (f"{name} {who},{role},{name},7,8+,7+,{ld}+\n" for who, role in roles.items())
        file = self.folder / f"{name}.csv"
        file.write_text(f"name,role,warband,m,ws,i,ld\n{''.join(rows)}")
        return self.shelve(file.read_text()), str(file)


@pytest.fixture
def organiser(tmp_path):
    return Organiser(tmp_path)


def choices(saved=None, **asked):
    pairs = [(key, each) for key, value in asked.items() for each in (value if isinstance(value, list) else [value])]
    return Choices(pairs, {}, saved or {})


def figures(text):
    return re.findall(r"[-+]?\d+\.\d+", re.sub(r"<style>.*</style>|<[^>]*>", " ", text, flags=re.DOTALL))


@pytest.mark.parametrize(
    ("warbands", "asked", "flags"),
    [
        (2, {"ask": "wins", "rule.psychology": "False"}, ["--house-rules", "psychology=false"]),
        (3, {"ask": "fair", "rule.flight": "gradual"}, ["--compare", "flight=gradual"]),
        (2, {"ask": "worth", "who": "Ash Boss", "change": "ld+1"}, ["--worth", "Ash Boss:ld+1"]),
    ],
)
def test_a_seed_gives_the_commands_answer(organiser, warbands, asked, flags):
    keys, files = zip(*map(organiser.shelve_trio, ("Ash", "Birch", "Cedar")[:warbands], (5, 7, 9)), strict=True)
    report = organiser.folder / "report.html"
    main(["simulate", *files, "--game", "coreheim", *FLAGS, *flags, "--jobs", "1", "--report", str(report)])
    last = organiser.work(w=keys, **QUICK, **asked)
    assert last["done"] and figures(last["page"]) == figures(report.read_text(encoding="utf-8")) != []
    assert "still unplayed" in "".join(n.get("html", "") for n in organiser.news)
    assert "still unplayed" not in last["html"] and " = " not in last["html"]


def test_a_replay_is_the_battle_that_its_pair_played(organiser):
    keys, files = zip(*map(organiser.shelve_trio, ("Ash", "Birch", "Cedar"), (5, 7, 9)), strict=True)
    shown = organiser.work(w=keys, ask="fair", pair=2, version=1, number=3, **QUICK, **{"rule.flight": "gradual"})
    rosters = [read_roster(file, "coreheim") for file in files[1:]]
    match = lab.Matchup(rosters, {"flight": "gradual"}, ("rush", "rush"), scenario="skirmish", terrain="open")
    log = [line for turn in lab.replay(match, 7 + 2, 3).turns for line in turn.log]
    assert re.findall("<li>(.*?)</li>", html.unescape(shown["html"]))[: len(log)] == log
    assert "no such battle" in organiser.work(w=keys, pair=3, number=1, **QUICK)["refused"]


def test_saved_rules_are_tried_against_the_book_or_other_saved_rules(organiser):
    thursday = parse_club_rules(THURSDAY)
    key = Rulesets(organiser.club.store, HOST).keep(thursday).listing.id
    assert f'value="{key}" selected>Thursday' in organiser.get("/lab", game="coreheim", ask="fair").text
    saved = {"t": thursday, "f": parse_club_rules('name = "Friday"\nrout_at = 2', "coreheim")}
    before, after = choices(saved, ask="fair", **QUICK).enquiry().rules
    assert (before.options, before.effects) == ({}, ())
    assert (after.options, after.effects, after.called) == ({"leader_range": 9}, thursday.effects, "Thursday")
    before, after = (
        choices(saved, ask="fair", rules="t", tried="f", **QUICK, **{"rule.flight": "gradual"}).enquiry().rules
    )
    assert (before.options, after.options) == ({"leader_range": 9}, {"rout_at": 2, "flight": "gradual"})
    before, after = (
        choices(saved, ask="fair", rules="t", tried="here", **QUICK, **{"rule.leader_range": "7"}).enquiry().rules
    )
    assert (after.options, after.effects, after.called) == ({}, thursday.effects, "a leader's range of 7 inches")


@pytest.mark.parametrize("game", catalogue.NAMES)
def test_every_house_rule_has_a_players_name_at_every_value(game):
    for option in (option for option in catalogue.game_named(game).switches.values() if option.house):
        names = [option.called(value) for value in option.values if value != option.default]
        assert len(set(names)) == len(names)
        assert not [name for name in names if re.search(r"[_?{=]", name)]


def test_a_report_calls_a_rule_by_what_it_does():
    _, tried = choices({}, ask="fair", **QUICK, **{"rule.break_at": "25", "rule.psychology": "False"}).enquiry().rules
    assert tried.called == "rout tests from 25% lost and no psychology"


def test_an_effect_on_trial_is_not_called_unknown_and_is_said_to_be_idle():
    rules = choices({"t": parse_club_rules(THURSDAY.replace("leader_range = 9", ""))}, ask="fair", **QUICK).enquiry()
    idle, _ = replace(rules, battles=4).answer()
    assert lab.doubts(idle)[0].startswith("With Thursday, no battle went differently")
    watch, shift = rules.rosters
    bearing = replace(watch, fighters=tuple(replace(e, traits=(*e.traits, "banner")) for e in watch.fighters))
    borne, _ = replace(rules, rosters=[bearing, shift], battles=20).answer()
    assert not [line for line in lab.doubts(borne) if "banner" in line or "Thursday" in line]


def test_a_warband_with_too_few_numbers_is_named_before_anything_is_played(organiser):
    key = organiser.shelve("name,role,warband,ld\nOtto,leader,The Thin,7\nWim,henchman,The Thin,8")
    assert "Some of The Thin have no M, WS or I." in words(organiser.get("/lab", w=[key, PAIR[0]], **QUICK))


def test_an_edition_is_tried_against_another():
    enquiry = choices(game="wyrdcry-early", ask="fair", tried="wyrdcry", seed="1").enquiry()
    assert [matchup.game.name for matchup in enquiry.rules] == ["wyrdcry-early", "wyrdcry"]


@pytest.mark.parametrize("game", catalogue.NAMES)
def test_every_change_on_offer_can_be_priced(organiser, game):
    first = choices(game=game, ask="worth", seed="1")
    for who in ("henchmen", first.picked["who"]):
        picked = choices(game=game, ask="worth", seed="1", who=who)
        enquiry = picked.enquiry()
        for change in picked.offered["change"]:
            assert altered(enquiry.rosters[0], f"{who}:{change}", enquiry.rules[0])[0] != enquiry.rosters[0]
    for question in ("wins", "worth"):
        assert "Play the battles" in words(organiser.get("/lab", game=game, ask=question))


def test_the_address_holds_every_choice():
    picked = choices(w=PAIR[::-1], ask="worth", ours=PAIR[0], who="heroes", change="+fear", quits="no", **QUICK)
    assert Choices(picked.address, {}, {}).enquiry() == picked.enquiry()
    assert [roster.name for roster in picked.enquiry().rosters] == ["The River Watch", "The Grave Shift"]


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"w": [*PAIR, "gone"]}, "no longer here"),
        ({"w": [PAIR[0], "example:ash-wardens"]}, "no longer here"),
        ({"rules": "gone"}, "no longer here"),
        ({"rule.leader_range": "999"}, "no longer here"),
        ({"w": PAIR[0]}, "Tick two warbands or more."),
        ({"ask": "fair", "rule.leader_range": "7"}, "Set a house rule to try."),
        ({"seed": "-1"}, "does not hold a whole question"),
    ],
)
def test_an_address_that_no_longer_fits_is_never_answered_as_another_question(organiser, asked, said):
    refused = organiser.get("/lab/answer", **QUICK | asked)
    assert refused.status_code == 422 and said in words(refused) and "data-work" not in refused.text
    assert organiser.get("/lab", **QUICK | asked).status_code == 200
