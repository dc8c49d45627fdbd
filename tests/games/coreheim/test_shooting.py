from fractions import Fraction

import pytest
from games.coreheim.scenes import BRUTE, HANS, THUG, duel, felled, hits_on, pair, saves_on, scene, status
from kit import resolve

NO_SHOT = 13


@pytest.mark.rule("shoot.hit", "shoot.allowed", "save.roll")
@pytest.mark.parametrize(
    ("weapon", "reach", "need", "ap", "moved", "ran"),
    [
        ("short-bow", 14, 8, 0, 9, NO_SHOT),
        ("bow", 18, 8, 0, 9, NO_SHOT),
        ("long-bow", 24, 8, 0, 9, NO_SHOT),
        ("elf-bow", 30, 8, 0, 9, NO_SHOT),
        ("crossbow", 24, 7, 2, NO_SHOT, NO_SHOT),
        ("throwing-knives", 5, 9, 0, 10, 10),
        ("pistol", 5, 7, 2, 8, 8),
        ("duelling-pistol", 5, 6, 2, 7, 7),
        ("warplock-pistol", 5, 7, 6, 8, 8),
        ("blunderbuss", 8.25, 6, 0, 7, 7),
        ("rifle", 18, 6, 4, NO_SHOT, NO_SHOT),
        ("long-rifle", 24, 5, 4, NO_SHOT, NO_SHOT),
    ],
)
def test_the_missile_table(weapon, reach, need, ap, moved, ran):
    ranges = [hits_on(duel(weapon=weapon, distances=[["Hans", "Thug", gap]])) for gap in (reach, reach + 0.1)]
    assert ranges == [need, NO_SHOT]
    assert [hits_on(duel({"conditions": [move]}, weapon=weapon)) for move in ("moved", "ran")] == [moved, ran]
    assert saves_on({"gear": ["heavy-armour", "sword", "shield"]}, weapon) == 5 + ap


@pytest.mark.rule("shoot.hit", "shoot.allowed", "turn.order")
@pytest.mark.parametrize(
    ("hans", "thug", "need"),
    [
        ({"a": 3, "ws": 2}, {}, 8),
        ({"conditions": ["stood-up"]}, {}, 8),
        ({"conditions": ["moved"]}, {"conditions": ["in-cover"], "t": -1}, 11),
        ({"conditions": ["charged"]}, {}, NO_SHOT),
        ({"status": "knocked-down"}, {}, NO_SHOT),
    ],
)
def test_one_shot_on_bs_with_its_modifiers(hans, thug, need):
    assert hits_on(duel(hans, thug, weapon="bow")) == need


@pytest.mark.rule("shoot.allowed")
def test_a_warrior_shoots_once_in_a_turn():
    shots = [pair("Hans", "Thug", **{"with": "bow"})] * 2
    twice = scene("attack", [HANS | {"gear": ["bow"]}], near=[["Hans", "Thug", 5]], attacks=shots)
    assert felled(twice) == Fraction(5, 12)


@pytest.mark.rule("shoot.hit")
def test_knives_may_be_thrown_twice_at_a_further_penalty():
    assert felled(duel(weapon="throwing-knives", attack={"extra": True})) == 1 - Fraction(9, 12) ** 2


@pytest.mark.rule("gear.blunderbuss")
def test_a_blunderbuss_rolls_for_each_under_it_even_into_a_friends_combat():
    watch = [HANS | {"gear": ["blunderbuss"]}, HANS | {"name": "Otto"}]
    near = [["Hans", "Thug", 5], ["Hans", "Otto", 4], ["Otto", "Thug", 0]]
    shot = pair("Hans", "Thug", also=["Otto"], **{"with": "blunderbuss"})
    fighters = resolve(scene("attack", watch, [THUG, BRUTE], near, attacks=[shot]), 5, 6, 9)["fighters"]
    assert (fighters["Thug"]["status"], fighters["Otto"]["status"]) == ("standing", "out")
    assert fighters["Hans"]["conditions"] == ["spent"]


@pytest.mark.rule("gear.blunderbuss")
def test_nobody_beyond_the_templates_reach_is_under_it():
    shot, near = (
        pair("Hans", "Brute", also=["Thug"], **{"with": "blunderbuss"}),
        [["Hans", "Brute", 3], ["Hans", "Thug", 30]],
    )
    assert felled(scene("attack", [HANS | {"gear": ["blunderbuss"]}], [THUG, BRUTE], near, attacks=[shot])) == 0


@pytest.mark.rule("gear.blunderbuss")
def test_a_spent_blunderbuss_does_not_fire():
    assert hits_on(duel({"conditions": ["spent"]}, weapon="blunderbuss")) == NO_SHOT


@pytest.mark.rule("injury.zombies")
@pytest.mark.parametrize(
    ("weapon", "result"),
    [("bow", "knocked-down"), ("pistol", "knocked-down"), ("rifle", "out"), ("long-rifle", "out"), ("sword", "out")],
)
def test_of_all_shots_only_a_rifles_removes_a_zombie(weapon, result):
    assert status(duel(thug={"profile": "zombie"}, weapon=weapon), 8, 12) == result


@pytest.mark.rule("injury.zombies")
def test_an_arrow_does_not_finish_a_fallen_zombie():
    assert status(duel(thug={"profile": "zombie", "status": "knocked-down"}, weapon="bow"), 8) == "knocked-down"
