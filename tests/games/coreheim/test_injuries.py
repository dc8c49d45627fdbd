import pytest
from games.coreheim.scenes import duel, status
from kit import odds, resolve

KD, STUNNED, OUT = "knocked-down", "stunned", "out"
ARMOURED = {"gear": ["heavy-armour"]}


@pytest.mark.rule("injury.roll")
@pytest.mark.parametrize(("weapon", "bonus"), [("sword", 0), ("sigmarite-hammer", 1), ("sigmarite-great-hammer", 2)])
def test_the_injury_table(weapon, bonus):
    scene = duel(weapon=weapon)
    results = [status(scene, 8, face) for face in range(1, 13)]
    assert results == [KD] * (4 - bonus) + [STUNNED] * 4 + [OUT] * (4 + bonus)


@pytest.mark.rule("injury.roll")
@pytest.mark.parametrize(
    ("thug", "injuries", "result"),
    [
        ({"w": 4}, [], "standing"),
        ({"w": 3}, [5], STUNNED),
        ({"w": 4, "damage": 2}, [1, 9], OUT),
        ({"w": 1}, [1, 8, 4], STUNNED),
        ({"w": 2, "damage": 2}, [1, 1, 1], KD),
    ],
)
def test_a_die_for_the_last_wound_and_each_beyond_keeping_the_highest(thug, injuries, result):
    assert status(duel({"a": 3}, thug), 8, 8, 8, *injuries) == result


@pytest.mark.rule("injury.roll", "melee.attacks")
@pytest.mark.parametrize(
    ("wounds_land", "gear", "dice", "result"),
    [
        ("by-initiative", ["axe", "axe"], [9, 9, 1, 1], KD),
        ("by-initiative", ["axe", "sword"], [9, 1, 9, 1], OUT),
        ("together", ["axe", "sword"], [9, 9, 1, 1], KD),
        ("singly", ["axe", "axe"], [9, 1, 9, 1], OUT),
    ],
)
def test_attacks_at_one_initiative_land_together_unless_switched(wounds_land, gear, dice, result):
    answer = resolve(duel({"gear": gear}, rulings={"wounds_land": wounds_land}), *dice)
    assert answer["fighters"]["Thug"]["status"] == result
    assert "open.batch" in answer["rulings"]


@pytest.mark.rule("injury.kd")
@pytest.mark.parametrize(("weapon", "out"), [("sword", "95/144"), ("club", "3/4"), ("bow", "5/12")])
def test_blows_at_the_knocked_down_keep_the_better_die_and_any_wound_is_out(weapon, out):
    assert odds(duel(thug={"status": KD}, weapon=weapon))["fighters"]["Thug"]["status"][OUT] == out


@pytest.mark.rule("injury.kd")
@pytest.mark.parametrize(("save", "result"), [(9, KD), (8, OUT)])
def test_the_knocked_down_keep_their_save(save, result):
    assert status(duel(thug=ARMOURED | {"status": KD}), 1, 8, save) == result


@pytest.mark.rule("injury.stunned")
@pytest.mark.parametrize("protection", [ARMOURED, {"traits": ["regeneration"]}])
@pytest.mark.parametrize(("weapon", "out"), [("sword", "1"), ("bow", "5/12")])
def test_the_stunned_have_no_save_and_blows_need_no_roll(protection, weapon, out):
    assert odds(duel(thug=protection | {"status": STUNNED}, weapon=weapon))["fighters"]["Thug"]["status"][OUT] == out


@pytest.mark.rule("injury.kd", "injury.stunned")
@pytest.mark.parametrize("down", [KD, STUNNED])
def test_the_downed_make_no_attacks(down):
    assert status(duel({"status": down})) == "standing"


@pytest.mark.rule("injury.no-pain")
@pytest.mark.parametrize(
    ("thug", "face", "result"), [({}, 8, KD), ({}, 9, OUT), ({"gear": ["horse"], "damage": 1}, 8, STUNNED)]
)
def test_no_pain_turns_a_stun_into_a_knock_down_on_foot(thug, face, result):
    assert status(duel(thug={"traits": ["no-pain"]} | thug), 8, face) == result


@pytest.mark.rule("injury.concussion")
@pytest.mark.parametrize("weapon", ["gromril-axe", "lance", "rifle", "long-rifle"])
def test_concussion_cancels_no_pain(weapon):
    assert status(duel(thug={"traits": ["no-pain"]}, weapon=weapon), 8, 5) == STUNNED


@pytest.mark.rule("mount.rider")
def test_a_rider_has_one_more_wound():
    rider = duel(thug={"gear": ["horse"]})
    assert [status(rider, 8), status(rider, 12, 9)] == ["standing", OUT]
