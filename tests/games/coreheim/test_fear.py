import pytest
from games.coreheim.scenes import BRUTE, DOWN, GHOUL, HANS, THUG, duel, has, hits_on, pair, scene
from kit import fighter, resolve, rolled

WIGHT = GHOUL | {"name": "Wight"}
CHARGE = [pair("Hans", "Ghoul")]


def meet(*dice, hans=HANS, ghoul=GHOUL, charges=CHARGE, **top):
    return resolve(scene("charge", [hans], [ghoul], [["Hans", "Ghoul", 0]], charges=charges, **top), *dice)


@pytest.mark.rule("fear.test")
@pytest.mark.parametrize(("active", "charge"), [("Watch", pair("Hans", "Ghoul")), ("Crypt", pair("Ghoul", "Hans"))])
@pytest.mark.parametrize(("face", "afraid"), [(7, ["Hans"]), (8, [])])
def test_charging_or_being_charged_by_a_fear_causer_brings_a_test(active, charge, face, afraid):
    result = meet(face, charges=[charge], active=active)
    assert has(result, "afraid") == afraid
    assert has(result, "charged") == [charge["by"]]


@pytest.mark.rule("fear.penalty", "fear.stacks")
@pytest.mark.parametrize(("failures", "need"), [(0, 4), (1, 6), (2, 8), (3, 10)])
def test_each_failure_takes_two_off_ws_rolls(failures, need):
    assert hits_on(duel({"ws": 4, "conditions": ["afraid"] * failures})) == need


@pytest.mark.rule("fear.penalty")
def test_fear_leaves_shooting_alone():
    assert hits_on(duel({"conditions": ["afraid"]}, weapon="bow")) == 8


@pytest.mark.rule("fear.stacks")
def test_each_fear_causer_brings_its_own_test():
    charges, near = [pair("Ghoul", "Hans"), pair("Wight", "Hans")], [["Hans", "Ghoul", 0], ["Hans", "Wight", 0]]
    result = resolve(scene("charge", [HANS], [GHOUL, WIGHT], near, charges=charges, active="Crypt"), 1, 1)
    assert has(result, "afraid") == ["Hans", "Hans"]
    assert "open.fear-count" in result["rulings"]


@pytest.mark.rule("fear.penalty", "fear.down")
@pytest.mark.parametrize(("rulings", "dice"), [({}, [9]), ({"fear_outlasts_causer": False}, [9, 9])])
def test_the_penalty_outlasts_its_causer_unless_switched(rulings, dice):
    near = [["Hans", "Ghoul", 0], ["Otto", "Ghoul", 0], ["Hans", "Thug", 0]]
    orders = {"charges": CHARGE, "attacks": [pair("Otto", "Ghoul"), pair("Hans", "Thug")], "rulings": rulings}
    # Hans fails his test, Otto takes the Ghoul out, and then Hans rolls a 9.
    result = resolve(scene("attack", [HANS, HANS | {"name": "Otto"}], [GHOUL, THUG], near, **orders), 1, 8, 9, *dice)
    assert result["fighters"]["Thug"]["status"] == ("out" if rulings else "standing")
    assert "open.fear-down" in result["rulings"]


@pytest.mark.rule("fear.immune")
@pytest.mark.parametrize(
    "keys",
    [
        {"traits": ["fear"]},
        {"traits": ["immune-to-fear"]},
        {"traits": ["unbreakable"]},
        {"gear": ["dwarven-ale"]},
        {"gear": ["mad-mushrooms"]},
    ],
)
def test_fear_causers_and_the_immune_do_not_test(keys):
    assert meet(hans=HANS | keys)["tests"] == []


@pytest.mark.rule("monster.traits")
def test_a_monster_causes_fear():
    assert rolled(meet(1, ghoul=fighter("Ghoul", role="monster"))) == [("fear", "Hans", 8)]


@pytest.mark.rule("fear.down")
@pytest.mark.parametrize("status", DOWN)
def test_a_downed_fear_causer_frightens_nobody(status):
    assert meet(ghoul=GHOUL | {"status": status})["tests"] == []


@pytest.mark.rule("fear.test")
@pytest.mark.parametrize("status", DOWN)
def test_a_downed_warrior_takes_no_test(status):
    result = meet(hans=HANS | {"status": status}, charges=[pair("Ghoul", "Hans")], active="Crypt")
    assert result["tests"] == []
    assert "open.moot" in result["rulings"]


@pytest.mark.rule("fear.test", "fear.immune")
def test_elves_frighten_goblins_only_and_are_not_immune():
    elf = fighter("Ghoul", profile="elven-ranger")
    assert meet(ghoul=elf)["tests"] == []
    assert rolled(meet(1, hans=fighter("Hans", profile="runt"), ghoul=elf)) == [("fear", "Hans", 9)]
    assert rolled(meet(1, hans=HANS | {"traits": ["elf"]})) == [("fear", "Hans", 8)]


@pytest.mark.rule("fear.intercept", "turn.intercept")
@pytest.mark.parametrize("written", [("Hans", "Ghoul"), ("Ghoul", "Hans")])
@pytest.mark.parametrize(("active", "mover"), [("Watch", "Hans"), ("Crypt", "Ghoul")])
def test_an_interception_brings_a_test_and_the_mover_is_the_charger(written, active, mover):
    result = meet(1, charges=[pair(*written, intercept=True)], active=active)
    assert (has(result, "afraid"), has(result, "charged")) == (["Hans"], [mover])


@pytest.mark.rule("turn.intercept", "stupid.idle")
@pytest.mark.parametrize("keys", [{"conditions": ["idle"]}, {"status": "knocked-down"}])
def test_the_idle_and_the_downed_cannot_intercept(keys):
    result = meet(ghoul=GHOUL | keys, charges=[pair("Hans", "Ghoul", intercept=True)])
    assert has(result, "charged") == []


@pytest.mark.rule("turn.intercept")
def test_only_one_warrior_may_intercept_each_enemy():
    charges = [pair("Hans", foe, intercept=True) for foe in ("Brute", "Ghoul")]
    assert resolve(scene("charge", [HANS], [BRUTE, GHOUL], [["Hans", "Brute", 0]], charges=charges))["tests"] == []


@pytest.mark.rule("turn.intercept")
def test_an_engaged_warrior_cannot_intercept():
    near, charges = [["Otto", "Ghoul", 0]], [pair("Hans", "Ghoul", intercept=True)]
    result = resolve(scene("charge", [HANS, HANS | {"name": "Otto"}], [GHOUL], near, charges=charges))
    assert has(result, "charged") == []


@pytest.mark.rule("turn.intercept", "fear.test")
def test_an_intercepted_charger_does_not_test_for_the_foe_he_never_reached():
    charges, near = [*CHARGE, pair("Hans", "Thug", intercept=True)], [["Hans", "Thug", 0], ["Hans", "Ghoul", 4]]
    assert resolve(scene("charge", [HANS], [THUG, GHOUL], near, charges=charges))["tests"] == []


@pytest.mark.rule("turn.order")
def test_a_hidden_enemy_cannot_be_charged():
    assert has(meet(ghoul=GHOUL | {"conditions": ["hidden"]}), "charged") == []


@pytest.mark.rule("injury.kd")
@pytest.mark.parametrize("keys", [{"status": "knocked-down"}, {"conditions": ["stood-up"]}])
def test_nobody_charges_while_down_or_in_the_turn_that_he_stands(keys):
    assert has(meet(hans=HANS | keys), "charged") == []
