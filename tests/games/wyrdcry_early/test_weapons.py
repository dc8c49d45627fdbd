import pytest
from games.wyrdcry_early.scenes import cited, damage, duel, faces
from kit import fighter, resolve


@pytest.mark.rule("attack.dice", "attack.damage", "weapon.mighty")
@pytest.mark.parametrize(
    ("weapon", "reach", "dice", "hit", "critical", "mighty"),
    [
        ("axe", 1, 3, 2, 4, 0),
        ("club", 1, 3, 2, 3, 0),
        ("dagger", 1, 3, 1, 3, 0),
        ("fighting-claws", 1, 4, 2, 4, 0),
        ("flail", 2, 3, 2, 3, 1),
        ("great-weapon", 1, 2, 4, 7, 2),
        ("halberd", 2, 3, 2, 4, 0),
        ("sigmarite-warhammer", 1, 2, 3, 5, 2),
        ("spear", 2, 3, 2, 3, 0),
        ("steel-whip", 3, 3, 1, 4, 0),
        ("sword", 1, 3, 2, 3, 0),
        ("warhammer", 1, 2, 3, 4, 2),
        ("weeping-blades", 1, 4, 3, 5, 0),
        ("blunderbuss", 6, 6, 2, 3, 0),
        ("bow", 18, 3, 2, 3, 0),
        ("crossbow", 24, 2, 3, 5, 1),
        ("crossbow-pistol", 6, 2, 3, 5, 1),
        ("handgun", 24, 2, 4, 8, 2),
        ("pistol", 6, 2, 4, 6, 2),
        ("sling", 12, 3, 2, 3, 0),
        ("throwing-stars", 6, 3, 2, 4, 0),
        ("warplock-pistol", 6, 2, 4, 7, 2),
    ],
)
def test_the_weapon_table(weapon, reach, dice, hit, critical, mighty):
    level = duel(thug={"defense": 3 + mighty}, weapon=weapon, distances=[["Hans", "Thug", reach]])
    assert faces(level, dice) == [0, 0, 0, hit, hit, critical]
    assert damage(duel(weapon=weapon, distances=[["Hans", "Thug", reach + 0.1]])) == 0


@pytest.mark.rule("weapon.parry")
@pytest.mark.parametrize(("weapon", "dealt"), [("axe", 0), ("throwing-stars", 2)])
def test_a_sword_parries_blows_but_not_shots(weapon, dealt):
    assert damage(duel(thug={"gear": ["sword"]}, weapon=weapon), 4, 1, 1) == dealt


@pytest.mark.rule("weapon.parry")
@pytest.mark.parametrize(("rulings", "dealt"), [({}, 2), ({"parries_stack": True}, 0)])
def test_two_swords_parry_once_unless_switched(rulings, dealt):
    result = resolve(duel({"fight": 4}, {"gear": ["sword", "sword"]}, rulings=rulings), 4, 1, 1)
    assert result["fighters"]["Thug"]["damage"] == dealt
    assert "open.parry" in result["rulings"]


@pytest.mark.rule("weapon.blessed")
@pytest.mark.parametrize(("trait", "dealt"), [("vampire", 3), ("daemon", 3), ("thrall", 3), ("ghoul", 0)])
def test_a_blessed_weapon_adds_one_fight_against_the_unholy(trait, dealt):
    assert damage(duel(thug={"defense": 5, "traits": [trait]}, weapon="sigmarite-warhammer"), 3, 1) == dealt


@pytest.mark.rule("weapon.reload")
@pytest.mark.parametrize("pistols", [1, 2])
def test_each_pistol_fires_once_until_reloaded(pistols):
    result = resolve(
        duel({"gear": ["pistol"] * pistols}, weapon="pistol", times=3, rulings={"second_attack": True}),
        *[3, 2] * pistols,
    )
    assert result["fighters"]["Thug"]["damage"] == 4 * pistols
    assert "weapon.reload" in cited(result)


@pytest.mark.rule("weapon.unreliable")
@pytest.mark.parametrize(("conditions", "dice", "dealt"), [([], (6, 1), 0), ([], (6, 2), 6), (["panicked"], (6, 2), 4)])
def test_only_a_natural_one_spoils_an_unreliable_attack(conditions, dice, dealt):
    assert damage(duel({"conditions": conditions}, weapon="pistol"), *dice) == dealt


@pytest.mark.rule("weapon.blast")
@pytest.mark.parametrize(("conditions", "gap", "caught"), [([], 1, 4), (["panicked"], 1, 4), ([], 1.1, 0)])
def test_each_natural_six_of_a_blast_wounds_a_bystander(conditions, gap, caught):
    near, brute = [["Hans", "Thug", 5], ["Thug", "Brute", gap]], fighter("Brute", health=10)
    scene = duel({"conditions": conditions}, weapon="blunderbuss", foes=[brute], distances=near)
    assert resolve(scene, 6, 6, 5, 1, 1, 1)["fighters"]["Brute"]["damage"] == caught


@pytest.mark.rule("weapon.one-use")
def test_a_blunderbuss_fires_once():
    result = resolve(duel(weapon="blunderbuss", times=2), *[4] * 6)
    assert result["fighters"]["Thug"]["damage"] == 12
    assert "weapon.one-use" in cited(result)
