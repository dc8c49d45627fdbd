import pytest
from games.wyrdcry_early.scenes import CAPTAIN, GAME, GHOUL, HANS, THUG, morale, panicked
from kit import band, fighter, lost, odds, resolve, rolled, situation

from wavering import NotMeasured

WAVERING = {"conditions": ["wavering"]}
TOUCHING = [["Hans", "Ghoul", 0]]


@pytest.mark.rule("panic.test", "panic.pass", "panic.fail")
@pytest.mark.parametrize(("face", "tokens"), [(4, ["Hans"]), (5, [])])
def test_a_fighter_needs_his_own_bravery(face, tokens):
    assert panicked(resolve(morale(HANS, keys=WAVERING), face)) == tokens


@pytest.mark.rule("panic.wavering")
def test_everyone_left_tests_in_the_phase_that_the_warband_wavers():
    result = resolve(morale(CAPTAIN, HANS, *lost(2)), 1, 4, 4)
    assert rolled(result) == [("morale", "Captain", 4), ("panic", "Captain", 4), ("panic", "Hans", 5)]
    assert panicked(result) == ["Hans"]


@pytest.mark.rule("panic.order")
@pytest.mark.parametrize(("active", "first"), [("Watch", "Hans"), ("Crypt", "Thug")])
def test_the_initiative_holder_rolls_first(active, first):
    bands = band("Watch", HANS, **WAVERING), band("Crypt", THUG, **WAVERING)
    assert panicked(resolve(situation(GAME, "morale", *bands, active=active), 1, 6)) == [first]


@pytest.mark.rule("panic.fear", "measure.bases")
@pytest.mark.parametrize(("x", "base", "dice"), [(2, 25.4, [1]), (2.01, 25.4, []), (2.5, 50.8, [1]), (2.51, 50.8, [])])
def test_fear_reaches_exactly_one_inch_between_base_edges(x, base, dice):
    hans, ghoul = HANS | {"at": [0, 0], "base": 25.4}, GHOUL | {"at": [x, 0], "base": base}
    assert panicked(resolve(morale(hans, foes=[ghoul]), *dice)) == ["Hans"] * len(dice)


@pytest.mark.rule("measure.bases")
def test_a_distance_that_matters_is_never_guessed():
    with pytest.raises(NotMeasured):
        odds(situation(GAME, "morale", band("Watch", HANS), band("Crypt", GHOUL)))


@pytest.mark.rule("panic.fear")
def test_neither_a_friend_nor_a_casualty_causes_fear():
    foes = [GHOUL | {"status": "out"}, THUG, THUG | {"name": "Brute"}]
    near = [*TOUCHING, ["Hans", "Pet", 0]]
    assert resolve(morale(HANS, GHOUL | {"name": "Pet"}, foes=foes, distances=near))["tests"] == []


@pytest.mark.rule("panic.fear", "panic.wavering")
@pytest.mark.parametrize("keys", [WAVERING, {}])
def test_several_causes_bring_one_test(keys):
    near = [*TOUCHING, ["Hans", "Wight", 1]]
    result = resolve(morale(HANS, foes=[GHOUL, GHOUL | {"name": "Wight"}], keys=keys, distances=near), 1)
    assert rolled(result) == [("panic", "Hans", 5)]
    assert "open.twice" in result["rulings"]


@pytest.mark.rule("panic.fear")
@pytest.mark.parametrize(("rulings", "tokens"), [({}, ["Hans", "Ghoul"]), ({"fear_causers_immune": True}, [])])
def test_fear_causers_frighten_each_other_unless_switched(rulings, tokens):
    scene = morale(HANS | {"traits": ["fear"]}, foes=[GHOUL], distances=TOUCHING, rulings=rulings)
    result = resolve(scene, *[1] * len(tokens))
    assert panicked(result) == tokens
    assert "open.immune" in result["rulings"]


@pytest.mark.rule("panic.fear", "profile.lists")
@pytest.mark.parametrize(("rulings", "tokens"), [({}, ["Hans"]), ({"fearsome_causes_fear": False}, [])])
def test_the_rat_ogre_causes_fear_unless_switched(rulings, tokens):
    scene = morale(HANS, foes=[fighter("Rat", profile="rat-ogre")], distances=[["Hans", "Rat", 1]], rulings=rulings)
    result = resolve(scene, *[1] * len(tokens))
    assert panicked(result) == tokens
    assert "open.data" in result["rulings"]


@pytest.mark.rule("bravery.leader", "panic.test")
@pytest.mark.parametrize(("rulings", "target"), [({}, 5), ({"leader_aura": True}, 4)])
def test_the_leader_lends_his_bravery_only_by_agreement(rulings, target):
    near = [*TOUCHING, ["Hans", "Captain", 6]]
    result = resolve(morale(CAPTAIN, HANS, foes=[GHOUL], distances=near, rulings=rulings), 4)
    assert rolled(result) == [("panic", "Hans", target)]
    assert "open.no-aura" in result["rulings"]


@pytest.mark.rule("bravery.leader")
@pytest.mark.parametrize(("gap", "status"), [(6.1, "standing"), (1, "out")])
def test_an_agreed_aura_needs_the_leader_on_the_table_within_six_inches(gap, status):
    watch, near = (CAPTAIN | {"status": status}, HANS, fighter("Otto")), [*TOUCHING, ["Hans", "Captain", gap]]
    result = resolve(morale(*watch, foes=[GHOUL], distances=near, rulings={"leader_aura": True}), 4)
    assert rolled(result) == [("panic", "Hans", 5)]


@pytest.mark.rule("immune.tests")
@pytest.mark.parametrize(
    ("trait", "wavering"),
    [("thrall", {}), ("unbreakable", {}), ("immune-to-panic", {}), ("immune-to-fear", {"panicked": "2/3"})],
)
def test_immunities_spare_the_tests_that_they_name(trait, wavering):
    hans = HANS | {"traits": [trait]}
    assert odds(morale(hans, foes=[GHOUL], distances=TOUCHING))["fighters"]["Hans"]["conditions"] == {}
    assert odds(morale(hans, keys=WAVERING))["fighters"]["Hans"]["conditions"] == wavering


@pytest.mark.rule("immune.tests")
def test_an_unbreakable_leader_can_still_fail_the_morale_test():
    result = resolve(morale(CAPTAIN | {"traits": ["unbreakable"]}, *lost(1)), 1)
    assert result["warbands"]["Watch"]["conditions"] == ["wavering"]
    assert "open.auto-pass" in result["rulings"]


@pytest.mark.rule("panic.clear")
def test_old_tokens_go_before_anyone_tests():
    token = {"conditions": ["panicked"]}
    result = resolve(morale(HANS | token, CAPTAIN | token, foes=[THUG | token], keys=WAVERING), 1, 6)
    assert panicked(result) == ["Hans"]
    assert result["fighters"]["Hans"]["conditions"] == ["panicked"]


@pytest.mark.rule("item.lantern")
def test_a_lantern_rerolls_panic_but_not_morale():
    watch = CAPTAIN, HANS | {"gear": ["lantern"]}, *lost(2)
    result = resolve(morale(*watch, distances=[["Captain", "Hans", 3]]), 1, 1, 4, 1)
    assert panicked(result) == ["Hans"]
