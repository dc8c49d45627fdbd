import pytest
from games.coreheim.scenes import BRUTE, CAPTAIN, DOWN, HANS, THUG, duel, has, hits_on, scene
from kit import fighter, resolve, rolled

BESET = [["Hans", "Thug", 1], ["Hans", "Brute", 1]]
OTTO = HANS | {"name": "Otto"}
TESTS = [("panic", "Hans", 8)]


def panic(*dice, watch=(HANS,), crypt=(THUG, BRUTE), near=BESET, **top):
    return resolve(scene("panic", watch, crypt, near, **top), *dice)


@pytest.mark.rule("panic.trigger", "panic.when", "panic.fail")
@pytest.mark.parametrize(("face", "conditions"), [(7, ["panicked"]), (8, [])])
def test_a_warrior_alone_against_two_tests_and_stays_put(face, conditions):
    result = panic(face)
    assert rolled(result) == TESTS
    assert (result["fighters"]["Hans"]["status"], result["fighters"]["Hans"]["conditions"]) == ("standing", conditions)


@pytest.mark.rule("panic.trigger", "melee.engaged")
def test_an_enemy_beyond_an_inch_or_out_of_action_is_not_a_second_foe():
    assert panic(near=[["Hans", "Thug", 1], ["Hans", "Brute", 1.1]])["tests"] == []
    assert panic(crypt=[THUG, BRUTE | {"status": "out"}])["tests"] == []


@pytest.mark.rule("panic.active", "turn.combat")
def test_only_the_active_warband_tests():
    assert panic(active="Crypt")["tests"] == []


@pytest.mark.rule("panic.trigger")
def test_a_friend_helps_only_if_engaged_in_the_same_combat():
    assert panic(watch=[HANS, OTTO], near=[*BESET, ["Otto", "Brute", 1]])["tests"] == []
    beside = panic(1, watch=[HANS, OTTO], near=[*BESET, ["Otto", "Hans", 0]])
    assert rolled(beside) == TESTS
    assert "open.panic-scope" in beside["rulings"]


@pytest.mark.rule("panic.trigger", "leader.aura")
def test_the_leaders_ld_serves_for_panic():
    assert rolled(panic(4, watch=[HANS, CAPTAIN], near=[*BESET, ["Hans", "Captain", 7]])) == [("panic", "Hans", 4)]


@pytest.mark.rule("panic.trigger")
@pytest.mark.parametrize("status", DOWN)
@pytest.mark.parametrize("count", [True, False])
def test_downed_foes_and_friends_count_unless_switched(status, count):
    rulings, down = {"downed_count_for_panic": count}, {"status": status}
    foe = panic(*[1] * count, crypt=[THUG, BRUTE | down], rulings=rulings)
    friend = panic(*[1] * (not count), watch=[HANS, OTTO | down], near=[*BESET, ["Otto", "Thug", 1]], rulings=rulings)
    assert (rolled(foe), rolled(friend)) == ((TESTS, []) if count else ([], TESTS))
    assert "open.panic-down" in foe["rulings"].keys() & friend["rulings"].keys()


@pytest.mark.rule("panic.trigger", "mount.rider")
@pytest.mark.parametrize(("rulings", "tests"), [({}, []), ({"mounts": "always-two"}, TESTS)])
def test_a_mounted_foe_is_one_enemy_unless_switched(rulings, tests):
    result = panic(*[1] * len(tests), crypt=[THUG | {"gear": ["horse"]}, BRUTE], near=BESET[:1], rulings=rulings)
    assert rolled(result) == tests
    assert "open.mounts" in result["rulings"]


@pytest.mark.rule("panic.trigger", "mount.rider")
@pytest.mark.parametrize(("rulings", "tests"), [({}, TESTS), ({"mounts": "always-two"}, [])])
def test_a_mount_is_no_company_unless_switched(rulings, tests):
    result = panic(*[1] * len(tests), watch=[HANS | {"gear": ["horse"]}], rulings=rulings)
    assert rolled(result) == tests
    assert "open.mounts" in result["rulings"]


@pytest.mark.rule("panic.trigger", "monster.traits")
@pytest.mark.parametrize(
    ("keys", "dice"),
    [
        ({"ld": 8, "status": "stunned"}, []),
        ({"ld": 8, "gear": ["mad-mushrooms"]}, []),
        ({"ld": 8, "role": "monster"}, [1]),
        ({"profile": "river-troll"}, []),
        ({"profile": "rat-ogre"}, []),
        ({"profile": "skeleton"}, []),
        ({"profile": "crypt-ghoul"}, [1]),
        ({"profile": "possessed"}, [1]),
    ],
)
def test_only_the_downed_and_the_immune_are_spared(keys, dice):
    assert has(panic(*dice, watch=[fighter("Hans", **keys)]), "panicked") == ["Hans"] * len(dice)


@pytest.mark.rule("panic.fail", "panic.expires")
@pytest.mark.parametrize(("active", "need"), [("Watch", 13), ("Crypt", 8)])
def test_panic_costs_the_attacks_of_his_own_turn_only(active, need):
    assert hits_on(duel({"conditions": ["panicked", "charged"]}, active=active)) == need


@pytest.mark.rule("panic.expires")
def test_panic_is_gone_by_the_opponents_close_combat_phase():
    assert has(panic(watch=[HANS | {"conditions": ["panicked"]}], active="Crypt"), "panicked") == []
