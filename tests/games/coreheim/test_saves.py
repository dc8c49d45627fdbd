import pytest
from games.coreheim.scenes import duel, saves_on
from kit import odds, resolve

TROLL = {"traits": ["regeneration"]}


@pytest.mark.rule("save.roll")
@pytest.mark.parametrize(
    ("gear", "weapon", "need"),
    [
        ([], "sword", None),
        (["light-armour"], "sword", 11),
        (["heavy-armour"], "sword", 9),
        (["ithilmar-armour"], "sword", 9),
        (["gromril-armour"], "sword", 9),
        (["shield"], "sword", 11),
        (["light-armour", "shield"], "sword", 9),
        (["heavy-armour", "shield"], "sword", 7),
        (["scales", "light-armour"], "sword", 9),
        (["heavy-armour"], "axe", 11),
        (["light-armour"], "axe", None),
        (["heavy-armour", "shield"], "gromril-axe", 11),
        (["scales", "heavy-armour", "shield", "sword"], "sword", 5),
        (["scales", "heavy-armour", "shield", "sword"], "axe", 7),
    ],
)
def test_armour_adds_up_to_at_best_five_before_ap(gear, weapon, need):
    assert saves_on({"gear": gear}, weapon) == need


@pytest.mark.rule("save.roll")
@pytest.mark.parametrize(
    ("hans", "weapon", "need"),
    [
        ({"profile": "pit-hound"}, "unarmed", 11),
        ({"traits": ["armour-piercing-2"]}, "unarmed", 11),
        ({}, "fighting-claw", 9),
        ({"conditions": ["charged"]}, "fighting-claw", 10),
    ],
)
def test_claws_pierce_armour(hans, weapon, need):
    assert saves_on({"gear": ["heavy-armour"]}, weapon, hans) == need


@pytest.mark.rule("gear.shield")
@pytest.mark.parametrize(
    ("held", "melee", "shot"),
    [
        (["spear"], 11, 11),
        (["club"], 9, 9),
        (["axe"], 9, 9),
        (["sword"], 9, 9),
        (["weeping-blade"], 9, 9),
        (["lance"], 9, 9),
        (["sword", "bow"], 9, None),
        (["great-weapon"], None, 11),
        (["sword", "pistol"], None, None),
    ],
)
def test_what_a_shield_is_worth_depends_on_what_else_is_carried(held, melee, shot):
    assert [saves_on({"gear": [*held, "shield"]}, weapon) for weapon in ("sword", "bow")] == [melee, shot]


@pytest.mark.rule("save.roll")
@pytest.mark.parametrize(("rulings", "need"), [({}, 11), ({"daemon_robes": "6+"}, 6)])
def test_daemon_robes_save_on_eleven_unless_switched(rulings, need):
    robed = {"gear": ["daemon-robes"]}
    assert saves_on(robed, rulings=rulings) == need
    assert "open.robes" in odds(duel(thug=robed, rulings=rulings))["rulings"]


@pytest.mark.rule("regen.save", "regen.modified")
@pytest.mark.parametrize(("weapon", "need"), [("sword", 7), ("axe", 9), ("rifle", 11), ("warplock-pistol", None)])
def test_regeneration_is_a_save_of_seven_that_ap_worsens(weapon, need):
    assert saves_on(TROLL, weapon) == need


@pytest.mark.rule("regen.save")
def test_regeneration_replaces_armour_and_restores_nothing():
    assert saves_on({"gear": ["troll-hide", "heavy-armour", "shield", "sword"]}) == 7
    assert resolve(duel(thug=TROLL | {"w": 3, "damage": 1}), 8, 12)["fighters"]["Thug"]["damage"] == 1


@pytest.mark.rule("regen.flaming", "flaming.sources")
@pytest.mark.parametrize(
    ("weapon", "attack"), [("sword", {"flaming": True}), ("sigmarite-hammer", {}), ("sigmarite-great-hammer", {})]
)
def test_fire_leaves_a_regenerator_no_save_but_does_not_harm_armour(weapon, attack):
    armoured = {"gear": ["heavy-armour"]}
    assert saves_on(TROLL | armoured, weapon, attack=attack) is None
    assert saves_on(armoured, weapon, attack=attack) == 9


@pytest.mark.rule("flaming.sources")
@pytest.mark.parametrize(("rulings", "need"), [({}, 7), ({"untagged_fire_flaming": True}, None)])
def test_untagged_fire_is_not_flaming_unless_switched(rulings, need):
    keys = {"attack": {"flaming": "untagged"}, "rulings": rulings}
    assert saves_on(TROLL, **keys) == need
    assert "open.flaming" in odds(duel(thug=TROLL, **keys))["rulings"]


@pytest.mark.rule("regen.flaming")
def test_only_the_flaming_weapon_of_two_denies_the_save():
    scene = duel({"gear": ["sigmarite-hammer", "club"]}, TROLL | {"w": 3})
    assert resolve(scene, 9, 9, 7)["fighters"]["Thug"]["damage"] == 1
