import pytest
from games.coreheim.scenes import CAPTAIN, DOWN, GAME, HANS, THUG, guards, scene
from kit import band, fighter, lost, odds, resolve, rolled, situation

from wavering import BadInput

LEAVES = {"withdraw": True}


def routs(*watch, **top):
    return odds(scene("recovery", watch, **top))["warbands"]["Watch"]["conditions"].get("routed", "0")


@pytest.mark.rule("rout.trigger", "rout.threshold")
@pytest.mark.parametrize(
    ("left", "out", "threshold", "chance"),
    [(4, 3, 4, "0"), (4, 4, 4, "1/4"), (4, 4, 5, "0"), (4, 5, 5, "1/4"), (3, 1, 5, "1/4")],
)
def test_losses_at_the_threshold_or_three_left_bring_a_test(left, out, threshold, chance):
    assert routs(CAPTAIN, *guards(left - 1), *lost(out), keys={"rout_threshold": threshold}) == chance


@pytest.mark.rule("rout.trigger", "rout.count")
@pytest.mark.parametrize("fourth", [{"status": "stunned"}, {"role": "animal"}, {"role": "hired"}])
def test_the_downed_animals_and_hired_swords_are_on_the_table(fourth):
    assert routs(CAPTAIN, *guards(2), HANS | fourth) == "0"


@pytest.mark.rule("rout.count")
@pytest.mark.parametrize("role", ["animal", "hired"])
def test_animals_and_hired_swords_are_losses(role):
    assert routs(CAPTAIN, *guards(3), *lost(3), HANS | {"role": role, "status": "out"}) == "1/4"


@pytest.mark.rule("rout.count", "mount.rider")
@pytest.mark.parametrize(("mounts", "dice"), [("two-for-rout", [12]), ("always-two", [12]), ("always-one", [])])
def test_a_fallen_rider_is_two_losses_unless_switched(mounts, dice):
    watch = [CAPTAIN, *guards(3), *lost(2), HANS | {"gear": ["horse"], "status": "out"}]
    result = resolve(scene("recovery", watch, rulings={"mounts": mounts}), *dice)
    assert len(result["tests"]) == len(dice)
    assert "open.mounts" in result["rulings"]


@pytest.mark.rule("rout.roller")
def test_a_standing_leader_rolls_even_if_another_is_braver():
    assert rolled(resolve(scene("recovery", [HANS | {"ld": 2}, CAPTAIN]), 4)) == [("rout", "Captain", 4)]


@pytest.mark.rule("rout.roller", "rout.count", "dice.best")
@pytest.mark.parametrize("highest", ["bravest", "biggest"])
@pytest.mark.parametrize("status", [*DOWN, "out"])
def test_else_the_bravest_standing_warrior_who_is_not_hired(status, highest):
    braver = fighter("Ogre", role="hired", ld=2), fighter("Otto", ld=3, status="knocked-down")
    watch = [CAPTAIN | {"status": status}, *guards(1), *braver, HANS, *lost(4)]
    result = resolve(scene("recovery", watch, rulings={"highest": highest}), 8)
    assert rolled(result) == [("rout", "Hans", 8)]


@pytest.mark.rule("rout.roller")
def test_with_nobody_fit_to_roll_the_warband_routs():
    result = resolve(scene("recovery", [CAPTAIN | {"status": "stunned"}, HANS | {"role": "hired"}]))
    assert result["winner"] == "Crypt"
    assert "open.rout-roller" in result["rulings"]


@pytest.mark.rule("rout.result")
@pytest.mark.parametrize(("face", "conditions", "winner"), [(3, ["routed"], "Crypt"), (4, [], None)])
def test_a_failed_test_loses_the_battle(face, conditions, winner):
    result = resolve(scene("recovery", [CAPTAIN]), face)
    assert (result["warbands"]["Watch"]["conditions"], result["winner"]) == (conditions, winner)


@pytest.mark.rule("rout.result")
@pytest.mark.parametrize(("third", "winner"), [([], None), (["routed"], "Crypt")])
def test_the_last_unrouted_warband_wins(third, winner):
    bands = band("Watch", CAPTAIN), band("Crypt", THUG), band("Cult", HANS, conditions=third)
    assert resolve(situation(GAME, "recovery", *bands), 1)["winner"] == winner


@pytest.mark.rule("rout.voluntary")
def test_three_losses_allow_a_rout_by_choice_whatever_the_threshold():
    assert routs(CAPTAIN, *guards(5), *lost(3), keys=LEAVES | {"rout_threshold": 5}) == "1"
    with pytest.raises(BadInput, match="withdraw"):
        routs(CAPTAIN, *guards(5), *lost(2), keys=LEAVES)


@pytest.mark.rule("rout.voluntary")
def test_with_fewer_losses_a_warband_may_leave_after_passing():
    result = resolve(scene("recovery", [CAPTAIN, *lost(2)], keys=LEAVES), 12)
    assert (result["tests"][0]["passed"], result["winner"]) == (True, "Crypt")
