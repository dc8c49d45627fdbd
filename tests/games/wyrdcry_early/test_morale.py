import pytest
from games.wyrdcry_early.scenes import CAPTAIN, GAME, HANS, THUG, morale
from kit import band, fighter, lost, odds, resolve, rolled, situation

FALLEN = CAPTAIN | {"status": "out"}


@pytest.mark.rule("morale.count", "morale.trigger")
@pytest.mark.parametrize(
    ("size", "out", "due"), [(8, 3, False), (8, 4, True), (9, 4, False), (9, 5, True), (2, 1, True), (1, 0, False)]
)
def test_a_warband_tests_from_half_losses_rounded_up(size, out, due):
    rest = [fighter(f"Guard {n}", bravery=5) for n in range(size - out - 1)]
    chances = odds(morale(CAPTAIN, *rest, *lost(out)))
    assert chances["warbands"]["Watch"]["conditions"] == ({"wavering": "1/2"} if due else {})


@pytest.mark.rule("morale.test", "morale.pass")
def test_rolling_the_leaders_bravery_holds_the_warband():
    result = resolve(morale(HANS | {"role": "hero", "bravery": 2}, CAPTAIN, *lost(2)), 4)
    assert rolled(result) == [("morale", "Captain", 4)]
    assert result["warbands"]["Watch"]["conditions"] == []


@pytest.mark.rule("morale.fail")
def test_rolling_under_it_leaves_the_warband_wavering():
    result = resolve(morale(CAPTAIN, *lost(1)), 3, 6)
    assert result["warbands"]["Watch"]["conditions"] == ["wavering"]
    assert result["winner"] is None


@pytest.mark.rule("morale.test")
@pytest.mark.parametrize(("bravery", "conditions"), [(1, {}), (7, {"wavering": "1"})])
def test_no_face_passes_or_fails_of_itself(bravery, conditions):
    chances = odds(morale(CAPTAIN | {"bravery": bravery}, *lost(1)))
    assert chances["warbands"]["Watch"]["conditions"] == conditions


@pytest.mark.rule("morale.test")
def test_a_six_that_fails_names_its_ruling():
    assert "open.natural" in resolve(morale(CAPTAIN | {"bravery": 7}, *lost(1)), 6, 6)["rulings"]


@pytest.mark.rule("morale.once", "morale.fail")
def test_a_wavering_warband_neither_tests_again_nor_rallies():
    result = resolve(morale(CAPTAIN, *lost(1), keys={"conditions": ["wavering"]}), 6)
    assert rolled(result) == [("panic", "Captain", 4)]
    assert result["warbands"]["Watch"]["conditions"] == ["wavering"]


@pytest.mark.rule("morale.leaderless")
@pytest.mark.parametrize(("rulings", "roller"), [({}, ("Bold", 3)), ({"highest": "biggest"}, ("Timid", 5))])
def test_the_highest_hero_stands_in_for_the_leader(rulings, roller):
    heroes = fighter("Timid", role="hero", bravery=5), fighter("Bold", role="hero", bravery=3)
    result = resolve(morale(FALLEN, *heroes, HANS | {"bravery": 2}, *lost(2), rulings=rulings), 6)
    assert rolled(result) == [("morale", *roller)]
    assert "open.highest" in result["rulings"]


@pytest.mark.rule("morale.leaderless")
def test_equal_heroes_go_by_file_order_and_need_no_ruling():
    result = resolve(morale(FALLEN, *(fighter(name, role="hero", bravery=4) for name in "BA"), *lost(1)), 6)
    assert rolled(result) == [("morale", "B", 4)]
    assert "open.highest" not in result["rulings"]


@pytest.mark.rule("morale.no-heroes")
@pytest.mark.parametrize("role", ["henchman", "hired"])
def test_with_no_hero_the_warband_wavers_without_a_roll(role):
    result = resolve(morale(FALLEN, HANS | {"role": role}), 6)
    assert rolled(result) == [("panic", "Hans", 5)]
    assert result["warbands"]["Watch"]["conditions"] == ["wavering"]


@pytest.mark.rule("morale.no-heroes")
def test_losing_every_hero_is_harmless_below_half():
    assert resolve(morale(FALLEN, HANS, HANS | {"name": "Otto"}))["warbands"]["Watch"]["conditions"] == []


@pytest.mark.rule("morale.count")
@pytest.mark.parametrize(("rulings", "dice"), [({}, [6]), ({"hired_swords_count": False}, [])])
def test_a_lost_hired_sword_counts_unless_switched_off(rulings, dice):
    result = resolve(morale(CAPTAIN, fighter("Ogre", role="hired", status="out"), rulings=rulings), *dice)
    assert len(result["tests"]) == len(dice)
    assert "open.count" in result["rulings"]


@pytest.mark.rule("early.round", "morale.trigger")
def test_the_phase_is_both_morale_tests_then_panic_with_the_initiative_first():
    watch, crypt = band("Watch", CAPTAIN, *lost(1)), band("Crypt", THUG | {"role": "leader"}, *lost(1, "Gone"))
    result = resolve(situation(GAME, "morale", watch, crypt, active="Crypt"), 1, 1, 6, 6)
    order = [("morale", "Thug", 5), ("morale", "Captain", 4), ("panic", "Thug", 5), ("panic", "Captain", 4)]
    assert rolled(result) == order
    assert "open.order" in result["rulings"]
