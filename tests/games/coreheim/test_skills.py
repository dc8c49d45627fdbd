from fractions import Fraction

import pytest
from games.coreheim.scenes import BRUTE, HANS, THUG, duel, felled, has, hits_on, pair, saves_on, scene, status
from kit import band, fighter, resolve, situation


@pytest.mark.rule("skill.hit", "skill.lapse", "spell.burning-iron")
@pytest.mark.parametrize(
    ("weapon", "hans", "thug", "need"),
    [
        ("sword", {}, {"skills": ["Sidestep"]}, 9),
        ("sword", {}, {"skills": ["dodge"]}, 8),
        ("bow", {}, {"skills": ["dodge", "hide-in-shadows"], "conditions": ["in-cover"]}, 10),
        ("bow", {}, {"skills": ["dodge"], "gear": ["horse"], "damage": 1}, 8),
        ("bow", {"skills": ["crack-shot"]}, {"skills": ["hide-in-shadows"]}, 8),
        ("dagger", {"skills": ["swashbuckler"]}, {}, 8),
        ("great-weapon", {"skills": ["two-hander"]}, {}, 6),
        ("bow", {"skills": ["yeoman"], "conditions": ["moved"]}, {}, 8),
        ("pistol", {"skills": ["gunslinger"], "conditions": ["moved"]}, {}, 7),
        ("crossbow", {"skills": ["tilean-marksman"], "conditions": ["moved"]}, {}, 7),
        ("short-bow", {"skills": ["snap-shot"]}, {}, 7),
        ("short-bow", {"skills": ["snap-shot"], "gear": ["short-bow", "gromril-armour"]}, {}, 8),
        ("sword", {"conditions": ["burning-iron"]}, {"traits": ["regeneration"]}, 7),
    ],
)
def test_the_roll_to_hit(weapon, hans, thug, need):
    assert hits_on(duel(hans, thug, weapon=weapon)) == need


def test_second_dice_and_rerolls():
    assert felled(duel({"skills": ["quick-shot"]}, weapon="bow", attack={"extra": True})) == 1 - Fraction(8, 12) ** 2
    assert felled(duel({"skills": ["swashbuckler"], "gear": ["sword", "dagger"]})) == 1 - Fraction(7, 12) ** 2
    assert felled(duel({"skills": ["poisoner"]})) == Fraction(5, 12) * Fraction(13, 12)
    watch = [HANS | {"role": "animal", "gear": []}, fighter("Ulf", skills=["animal-trainer"])]
    near = [["Hans", "Ulf", 7], ["Hans", "Thug", 0]]
    assert felled(scene("attack", watch, near=near, attacks=[pair("Hans", "Thug")])) == Fraction(5, 12) * Fraction(
        15, 12
    )


@pytest.mark.rule("skill.damage")
def test_skills_that_hurt():
    assert (status(duel(), 8, 7), status(duel({"skills": ["swordsman"]}), 8, 7)) == ("stunned", "out")
    assert status(duel({"skills": ["sniper"], "conditions": ["elevated"]}, weapon="bow"), 8, 7) == "out"
    assert status(duel({"skills": ["rageful-swing"]}, {"traits": ["no-pain"]}, weapon="flail"), 8, 5) == "stunned"
    for skill, weapon, face, wounds in (("decapitate", "great-weapon", 12, 3), ("backstab", "dagger", 9, 2)):
        assert resolve(duel({"skills": [skill]}, {"w": 5}, weapon=weapon), face)["fighters"]["Thug"]["damage"] == wounds
    armour, butcher = {"gear": ["heavy-armour", "shield"]}, {"skills": ["butchery"]}
    assert [saves_on(armour, weapon, butcher) for weapon in ("sword", "axe", "pistol")] == [7, 11, 9]


@pytest.mark.rule("skill.other")
def test_skills_that_protect():
    assert status(duel(thug={"skills": ["jump-up"]}), 8, 4) == "standing"
    assert status(duel(thug={"skills": ["jump-up"]}, weapon="gromril-axe"), 8, 4) == "knocked-down"
    assert status(duel(thug={"traits": ["no-pain", "unshakable"]}, weapon="gromril-axe"), 8, 5) == "knocked-down"
    assert saves_on({"gear": ["spear", "shield"], "skills": ["militiaman"]}) == 9


@pytest.mark.parametrize(
    ("skills", "first"), [([], "Thug"), (["whirlwind"], "Thug"), (["whirlwind", "pack-rat"], "Hans")]
)
def test_whirlwind_lets_the_quicker_strike_ahead_of_a_charger(skills, first):
    hans = HANS | {"i": 8, "gear": ["sword", "heavy-armour"], "skills": skills}
    order = scene("order", [hans], near=[["Hans", "Thug", 0]], charges=[pair("Thug", "Hans")], active="Crypt")
    assert resolve(order)["strike_order"]["Thug"][0] == first


def test_a_leap_cannot_be_intercepted():
    charges = [pair("Hans", "Thug"), pair("Brute", "Hans", intercept=True)]
    result = resolve(scene("charge", [HANS | {"skills": ["leap"]}], [THUG, BRUTE], charges=charges))
    assert has(result, "first-round") == ["Hans", "Thug"]


@pytest.mark.rule("skill.malice", "skill.rabble-rouser", "injury.enmity")
@pytest.mark.parametrize(
    ("hans", "thug", "dice"),
    [
        ({}, {}, 0),
        ({"skills": ["malice"]}, {}, 2),
        ({"skills": ["rabble-rouser"]}, {"conditions": ["rabble-roused"]}, 4),
        ({"traits": ["enmity"], "hates": ["Crypt"]}, {}, 4),
        ({"traits": ["enmity"], "hates": ["Crypt"]}, {"role": "hired"}, 0),
    ],
)
def test_who_may_strike_a_foe_who_is_down_while_another_stands(hans, thug, dice):
    crypt, near = [THUG | {"status": "knocked-down"} | thug, BRUTE], [["Hans", "Thug", 0], ["Hans", "Brute", 0]]
    assert status(scene("attack", [HANS | {"a": 2} | hans], crypt, near, attacks=[pair("Hans", "Thug")]), *[2] * dice)


@pytest.mark.rule("mount.squig")
def test_a_great_cave_squig_bites_too():
    assert felled(duel({"gear": ["sword", "great-cave-squig"]})) == 1 - Fraction(7, 12) * Fraction(5, 12)


@pytest.mark.rule("hide.never")
@pytest.mark.parametrize(
    ("thug", "need"),
    [({}, 13), ({"role": "animal"}, 8), ({"role": "monster"}, 8), ({"gear": ["horse"], "damage": 1}, 8)],
)
def test_beasts_and_riders_cannot_hide(thug, need):
    assert hits_on(duel(thug=thug | {"conditions": ["hidden"]}, weapon="bow")) == need


@pytest.mark.rule("multi.fight")
def test_a_shot_into_others_fight_finds_either():
    bands = band("Watch", HANS | {"gear": ["bow"]}, allies=["Cult"]), band("Crypt", THUG), band("Cult", BRUTE)
    near, attacks = [["Hans", "Thug", 9], ["Thug", "Brute", 0]], [pair("Hans", "Thug") | {"with": "bow"}]
    shot = situation("coreheim", "attack", *bands, distances=near, attacks=attacks)
    assert (felled(shot), status(shot, 2, 8, 9, of="Brute")) == (Fraction(5, 24), "out")


def test_a_poisoner_poisons_one_of_two_swords():
    # Each needs 9+; only the first rolls a 1 again.
    missed = (1 - Fraction(4, 12) * Fraction(13, 12)) * Fraction(8, 12)
    assert felled(duel({"skills": ["poisoner"], "gear": ["sword", "sword"]})) == 1 - missed
