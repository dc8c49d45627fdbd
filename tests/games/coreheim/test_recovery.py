import pytest
from games.coreheim.scenes import CAPTAIN, DOWN, HANS, THUG, duel, guards, has, hits_on, pair, saves_on, scene
from kit import fighter, lost, resolve, rolled

OAF = fighter("Oaf", ld=11, traits=["stupid"])
IDLE = {"conditions": ["idle"]}


def recovery(*watch, crypt=(THUG,), near=(), dice=()):
    return resolve(scene("recovery", [*watch, *guards(4)], crypt, near), *dice)


@pytest.mark.rule("stupid.check")
@pytest.mark.parametrize(
    ("minder", "gap", "idle"),
    [
        ({"role": "hero"}, 7, False),
        ({"role": "leader"}, 7, False),
        ({"role": "hero"}, 7.1, True),
        ({"role": "henchman"}, 1, True),
        ({"role": "hired"}, 1, True),
        ({"role": "hero", "traits": ["stupid"]}, 1, True),
    ],
)
def test_a_stupid_warrior_needs_a_clever_hero_within_seven_inches(minder, gap, idle):
    assert ("Oaf" in has(recovery(OAF, HANS | minder, near=[["Oaf", "Hans", gap]]), "idle")) == idle


@pytest.mark.rule("stupid.check")
def test_only_the_active_warband_checks_and_an_enemy_hero_is_no_minder():
    crypt = [THUG | {"role": "hero"}, OAF | {"name": "Dolt"}]
    assert has(recovery(OAF, crypt=crypt, near=[["Oaf", "Thug", 2]]), "idle") == ["Oaf"]


@pytest.mark.rule("stupid.minder-down", "turn.recovery")
@pytest.mark.parametrize("status", DOWN)
def test_a_hero_who_starts_the_turn_down_is_no_minder(status):
    assert has(recovery(CAPTAIN | {"status": status}, OAF, near=[["Oaf", "Captain", 1]]), "idle") == ["Oaf"]


@pytest.mark.rule("stupid.idle")
@pytest.mark.parametrize(("gap", "idle"), [(7, []), (8, ["Oaf"])])
def test_idleness_lasts_until_a_turn_opens_with_a_minder(gap, idle):
    assert has(recovery(CAPTAIN, OAF | IDLE, near=[["Oaf", "Captain", gap]]), "idle") == idle


@pytest.mark.rule("stupid.idle")
def test_an_idle_warrior_neither_charges_nor_shoots():
    assert has(resolve(scene("charge", [HANS | IDLE], charges=[pair("Hans", "Thug")])), "charged") == []
    assert hits_on(duel(IDLE, weapon="bow")) == 13


@pytest.mark.rule("stupid.strikes", "stupid.saves")
def test_an_idle_warrior_strikes_and_saves_as_usual():
    assert hits_on(duel(IDLE)) == 8
    assert saves_on(IDLE | {"gear": ["heavy-armour"]}) == 9


@pytest.mark.rule("monster.traits")
def test_a_monster_is_stupid():
    assert has(recovery(fighter("Beast", role="monster")), "idle") == ["Beast"]


@pytest.mark.rule("turn.recovery", "injury.kd", "injury.stunned")
def test_the_active_warbands_fallen_each_improve_one_step():
    watch = CAPTAIN | {"status": "stunned"}, OAF | {"status": "knocked-down"}
    fighters = recovery(*watch, crypt=[THUG | {"status": "knocked-down"}])["fighters"]
    states = [fighters[name]["status"] for name in ("Captain", "Oaf", "Thug")]
    assert states == ["knocked-down", "standing", "knocked-down"]


@pytest.mark.rule("turn.recovery")
def test_the_rout_test_comes_before_anyone_stands():
    result = recovery(CAPTAIN | {"status": "knocked-down"}, HANS, *lost(4), dice=[7])
    assert rolled(result) == [("rout", "Hans", 8)]
    assert result["fighters"]["Captain"]["status"] == "knocked-down"


@pytest.mark.rule("turn.order", "panic.expires", "fear.penalty")
def test_a_new_turn_ends_the_last_turns_fear_panic_and_charges():
    spent = {"conditions": ["afraid", "afraid", "panicked", "charged", "moved"]}
    fighters = recovery(HANS | spent, crypt=[THUG | spent])["fighters"]
    assert fighters["Hans"]["conditions"] == fighters["Thug"]["conditions"] == []


@pytest.mark.rule("gear.net")
@pytest.mark.parametrize(
    ("netter", "gap", "after"),
    [("standing", 1, "stunned"), ("standing", 1.1, "knocked-down"), ("knocked-down", 1, "knocked-down")],
)
def test_a_standing_enemys_net_keeps_a_warrior_stunned(netter, gap, after):
    thug = THUG | {"gear": ["net"], "status": netter}
    result = recovery(HANS | {"status": "stunned"}, crypt=[thug], near=[["Hans", "Thug", gap]])
    assert result["fighters"]["Hans"]["status"] == after
