import pytest
from games.wyrdcry_early.scenes import CAPTAIN, GAME, HANS, THUG, morale
from kit import band, fighter, lost, odds, resolve, rolled, situation

from wavering import BadInput

LEAVES = {"withdraw": True}


@pytest.mark.rule("withdraw.allowed")
def test_three_losses_of_seven_are_too_few_to_withdraw():
    with pytest.raises(BadInput, match="withdraw"):
        morale(CAPTAIN, *(fighter(name) for name in "ABC"), *lost(3), keys=LEAVES)


@pytest.mark.rule("withdraw.allowed", "withdraw.loses")
def test_four_losses_of_seven_allow_it_and_the_other_side_wins():
    scene = morale(CAPTAIN, *(fighter(name, bravery=5) for name in "AB"), *lost(4), keys=LEAVES)
    assert odds(scene)["winner"] == {"Crypt": "1"}


@pytest.mark.rule("withdraw.allowed")
@pytest.mark.parametrize(("rulings", "dice"), [({}, [1]), ({"withdraw": "before-the-roll"}, [])])
def test_withdrawal_follows_the_morale_roll_unless_switched(rulings, dice):
    result = resolve(morale(CAPTAIN, *lost(1), keys=LEAVES, rulings=rulings), *dice)
    assert rolled(result) == [("morale", "Captain", 4)] * len(dice)
    assert "withdrawn" in result["warbands"]["Watch"]["conditions"]
    assert "open.withdraw" in result["rulings"]


@pytest.mark.rule("withdraw.remove", "withdraw.safe")
def test_those_who_leave_take_no_panic_test_hold_nothing_and_are_not_out():
    keys, near = LEAVES | {"conditions": ["wavering"]}, [["Hans", "Well", 0]]
    result = resolve(morale(CAPTAIN, HANS, *lost(2), keys=keys, objectives=[{"name": "Well"}], distances=near))
    assert result["objectives"] == {"Well": None}
    assert [result["fighters"][name]["status"] for name in ("Captain", "Hans")] == ["standing", "standing"]


@pytest.mark.rule("withdraw.loses")
def test_if_both_would_leave_the_initiative_holder_does_and_loses():
    keys = LEAVES | {"conditions": ["wavering"]}
    watch, crypt = band("Watch", CAPTAIN, *lost(1), **keys), band("Crypt", THUG, *lost(1, "Gone"), **keys)
    result = resolve(situation(GAME, "morale", watch, crypt, active="Crypt"))
    assert result["winner"] == "Watch"
    assert result["warbands"]["Watch"]["conditions"] == ["wavering"]


@pytest.mark.rule("withdraw.loses")
def test_a_warband_with_nobody_left_loses():
    result = resolve(morale(*lost(2)))
    assert result["winner"] == "Crypt"
    assert "open.wiped-out" in result["rulings"]
