import json

import pytest
from games.wyrdcry_early.scenes import CAPTAIN, GAME, HANS, morale
from kit import band, fighter, odds, resolve, rolled, situation

from wavering.cli import main

DEAD = CAPTAIN | {"status": "dead"}
BOLD, TIMID = fighter("Bold", role="hero", bravery=3), fighter("Timid", role="hero", bravery=6)


def after(*fighters, **keys):
    return resolve(situation(GAME, "succession", band("Watch", *fighters, **keys)))["warbands"]["Watch"]


@pytest.mark.rule("leader.succession")
@pytest.mark.parametrize(
    ("fighters", "leader"),
    [
        ([CAPTAIN | {"status": "out"}, BOLD], "Captain"),
        ([DEAD, BOLD | {"status": "dead"}, TIMID, HANS], "Timid"),
        ([DEAD, HANS, BOLD | {"role": "hired"}], None),
    ],
)
def test_only_a_dead_leader_is_replaced_and_only_by_a_living_hero(fighters, leader):
    assert after(*fighters)["leader"] == leader


@pytest.mark.rule("leader.succession")
def test_the_player_may_name_any_hero():
    open_choice = after(DEAD, BOLD, TIMID)
    assert (open_choice["leader"], open_choice["candidates"]) == (None, ["Bold", "Timid"])
    assert after(DEAD, BOLD, TIMID, heir="Timid")["leader"] == "Timid"


@pytest.mark.rule("profile.lists")
@pytest.mark.parametrize(
    ("profile", "frightens"), [("vampire", True), ("ghoul", True), ("dire", True), ("zombie", True), ("dreg", False)]
)
def test_terrifying_profiles_cause_fear(profile, frightens):
    chances = odds(morale(HANS, foes=[fighter("Foe", profile=profile)], distances=[["Hans", "Foe", 1]]))
    assert chances["fighters"]["Hans"]["conditions"] == ({"panicked": "2/3"} if frightens else {})


@pytest.mark.rule("profile.lists", "immune.tests")
def test_profiles_supply_bravery_and_immunity():
    types = ["matriarch", "darksoul", "sister", "flagellant", "warrior", "zombie", "giant-rat"]
    scene = morale(*(fighter(kind, profile=kind) for kind in types), keys={"conditions": ["wavering"]})
    assert [target for _, _, target in rolled(resolve(scene, 1, 1, 1, 1))] == [3, 4, 5, 6]


@pytest.mark.rule("roster.export")
@pytest.mark.parametrize(
    ("written", "read"),
    [
        ({"fighterId": "captain", "statOverrides": {"defense": 4}, "equipment": ["heavy-armour"]}, {"defense": 6}),
        ({"fighterId": "warrior", "pendingEquipment": ["shield"]}, {"defense": 3, "gear": []}),
        ({"fighterId": "warrior", "isPending": True, "equipment": ["shield"]}, {"defense": 4}),
        ({"fighterId": "warrior", "renown": 3, "notes": "Terrifying"}, {"role": "henchman", "traits": []}),
        ({"fighterId": "warrior", "renown": 4}, {"role": "hero"}),
        ({"fighterId": "giant-rat"}, {"gear": ["vicious-teeth"]}),
        ({"fighterId": "freelance-knight"}, {"defense": 6}),
    ],
)
def test_an_export_is_read_as_the_builder_shows_it(written, read, tmp_path, capsys):
    file = tmp_path / "watch.json"
    file.write_text(json.dumps({"id": "w", "name": "Watch", "fighters": [written]}), encoding="utf-8")
    assert main(["roster", str(file), "--game", GAME, "--json"]) == 0
    (entry,) = json.loads(capsys.readouterr().out)["fighters"]
    assert {key: entry[key] for key in read} == read
