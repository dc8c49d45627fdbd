from fractions import Fraction

import pytest
from games.coreheim.scenes import BRUTE, HANS, THUG, duel, felled, hits_on, pair, saves_on, scene, status
from kit import resolve

CHARGED = {"conditions": ["charged"]}
RIDING = CHARGED | {"traits": ["mounted"]}


def wounds(hans, *dice, thug=None, **top):
    return resolve(duel(hans, {"w": 20} | (thug or {}), **top), *dice)["fighters"]["Thug"]["damage"]


@pytest.mark.rule("melee.hit")
@pytest.mark.parametrize(
    ("weapon", "need"),
    [
        ("dagger", 9),
        ("club", 8),
        ("axe", 8),
        ("sword", 8),
        ("spear", 8),
        ("net", 8),
        ("halberd", 7),
        ("great-weapon", 7),
        ("sigmarite-hammer", 7),
        ("sigmarite-great-hammer", 6),
    ],
)
def test_weapon_modifiers(weapon, need):
    assert hits_on(duel(weapon=weapon)) == need


@pytest.mark.rule("melee.hit", "dice.signs", "dice.test")
@pytest.mark.parametrize(
    ("hans", "thug", "need"),
    [
        ({}, {"t": -2}, 10),
        ({}, {"t": 1}, 7),
        ({}, {"t": -6}, 12),
        ({"ws": 2}, {"t": 2}, 2),
        ({}, {"conditions": ["in-cover"]}, 8),
        ({"hates": ["Thug"]}, {}, 8),
        ({"conditions": ["charged", "diving"]}, {}, 7),
        ({"gear": []}, {}, 10),
        ({"gear": [], "role": "animal"}, {}, 8),
        ({"gear": [], "role": "monster"}, {}, 8),
        ({"gear": [], "profile": "zombie"}, {}, 8),
    ],
)
def test_other_modifiers(hans, thug, need):
    assert hits_on(duel(hans, thug)) == need


@pytest.mark.rule("melee.attacks", "melee.hit")
@pytest.mark.parametrize(
    ("hans", "dice", "dealt"),
    [
        ({"a": 3}, [8, 8, 7], 2),
        ({"a": 2, "gear": ["axe", "club"]}, [9, 8, 9], 2),
        ({"gear": ["fighting-claw", "fighting-claw"]}, [8, 8], 2),
        ({"gear": ["sword", "dagger"]}, [8], 1),
        ({"gear": ["spear", "club"]}, [8], 1),
        ({"gear": ["halberd", "club"]}, [7], 1),
        ({"gear": ["steel-whip"]}, [8], 1),
        ({"gear": ["steel-whip"]} | CHARGED, [8, 8], 2),
    ],
)
def test_a_second_weapon_adds_an_attack_and_hampers_them_all(hans, dice, dealt):
    assert wounds(hans, *dice) == dealt


@pytest.mark.rule("melee.attacks")
def test_a_warrior_may_leave_his_second_weapon_sheathed():
    assert hits_on(duel({"gear": ["axe", "club"]}, attack={"extra": False})) == 8


@pytest.mark.rule("melee.attacks")
def test_a_second_order_brings_no_more_attacks():
    twice = scene("attack", [HANS], near=[["Hans", "Thug", 1]], attacks=[pair("Hans", "Thug")] * 2)
    assert felled(twice) == Fraction(5, 12)


@pytest.mark.rule("melee.attacks")
def test_assigned_attacks_go_ahead_once_the_target_falls():
    hans, near = HANS | {"gear": ["sword", "axe"]}, [["Hans", "Thug", 1], ["Hans", "Brute", 1]]
    # The sword knocks him down, and the slower axe then keeps the better of two dice.
    assert status(scene("attack", [hans], [THUG, BRUTE], near, attacks=[pair("Hans", "Thug")]), 9, 1, 1, 9) == "out"


@pytest.mark.rule("wound.crit")
@pytest.mark.parametrize(
    ("ws", "face", "traits", "dealt"), [(11, 12, [], 2), (2, 11, [], 1), (12, 12, [], 1), (8, 12, ["gritbastard"], 1)]
)
def test_a_natural_twelve_is_two_wounds_unless_it_was_needed(ws, face, traits, dealt):
    assert wounds({"ws": ws}, face, thug={"traits": traits}) == dealt


@pytest.mark.rule("wound.crit", "save.roll")
def test_each_wound_of_a_critical_is_saved_separately():
    assert wounds({}, 12, 9, 8, thug={"gear": ["heavy-armour"]}) == 1


@pytest.mark.rule("wound.poison")
@pytest.mark.parametrize(
    ("traits", "dice", "dealt"),
    [([], [1, 8], 1), ([], [2, 12], 2), ([], [1, 1], 0), ([], [3], 0), (["undead"], [1], 0)],
)
def test_a_weeping_blade_rerolls_a_one_or_two_once(traits, dice, dealt):
    assert wounds({"gear": ["weeping-blade"]}, *dice, thug={"traits": traits}) == dealt


@pytest.mark.rule("augur.sight")
@pytest.mark.parametrize("weapon", ["sword", "bow"])
def test_the_augur_keeps_the_better_of_two_dice_to_hit(weapon):
    assert felled(duel({"traits": ["blessed-sight"]}, weapon=weapon)) == 1 - Fraction(7, 12) ** 2


@pytest.mark.rule("gear.lance")
@pytest.mark.parametrize(("hans", "need", "save"), [(RIDING, 5, 11), (CHARGED, 8, 5), ({"traits": ["mounted"]}, 8, 5)])
def test_a_lance_needs_a_mounted_charge(hans, need, save):
    assert hits_on(duel(hans, weapon="lance")) == need
    assert saves_on({"gear": ["heavy-armour", "sword", "shield"]}, "lance", hans) == save


@pytest.mark.rule("melee.hit")
def test_a_spear_adds_one_on_a_mounted_charge():
    assert hits_on(duel(RIDING, weapon="spear")) == 7


@pytest.mark.rule("gear.flail")
def test_a_flail_is_rolled_against_everyone_within_an_inch():
    watch = [HANS | {"gear": ["flail"]}, HANS | {"name": "Otto"}]
    near = [["Hans", "Thug", 1], ["Hans", "Otto", 1], ["Hans", "Brute", 1.1]]
    fighters = resolve(scene("attack", watch, [THUG, BRUTE], near, attacks=[pair("Hans", "Thug")]), 7, 8, 9)["fighters"]
    assert [name for name, state in fighters.items() if state["status"] != "standing"] == ["Otto"]
