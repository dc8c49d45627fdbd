"""What followed at once from a mark goes when the mark is put right."""

import pytest
from table_kit import Played

from wavering.companion.groups import what_he_is
from wavering.model.roster import Entry

HOUSEHOLD = "The Pale Household"


def one(club, scenario="unnamed"):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    played.agree(scenario=scenario)
    return played


def test_a_vampire_who_is_stood_up_need_not_leave_his_warband_wavering(club):
    played = one(club)
    played.lose("Baron Veit")
    played.lose("Baron Veit", status="standing")
    assert "marked wavering on account of Baron Veit" in played.page()
    played.do("take_back", side=1)
    assert played.battle.warband(HOUSEHOLD).conditions == ()


def test_the_panic_and_the_crumbling_go_with_that_wavering(club):
    played = one(club)
    played.do("damage", fighter="Baron Veit", damage=18)
    played.do("onward")
    played.done()  # the thralls crumble
    played.tap("Mould")
    played.done()
    played.do("jump", round=4, side=0)
    played.done()
    played.do("damage", fighter="Zombie 1", damage=played.fighter("Zombie 1").stat("health") - 2)
    for name in ("Zombie 1", "Zombie 2"):
        played.do("activate", fighter=name)
    assert (played.fighter("Zombie 1").out, played.fighter("Zombie 2").damage) == (True, 8)
    played.do("damage", fighter="Baron Veit", damage=8)
    played.do("take_back", side=1)
    assert played.fighter("Zombie 1").standing and played.fighter("Zombie 2").damage == 0
    assert not played.fighter("Mould").has("panicked")


@pytest.mark.parametrize("scenario", ["reckoning", "occupy"])
def test_so_does_a_flight_or_a_withdrawal(club, scenario):
    played = one(club, scenario)
    played.do("condition", fighter="Osric", condition="holds-marker")
    played.lose("Baron Veit")
    played.do("onward")
    played.done()  # the thralls crumble
    played.done() if scenario == "reckoning" else played.do("leave", side=1)
    assert played.battle.winner == "The Ferrymen"
    played.lose("Baron Veit", status="standing")
    for condition in ("withdrawn", "wavering"):
        assert f"marked {condition} on account of Baron Veit" in played.page()
        played.do("take_back", side=1)
    assert (played.battle.warband(HOUSEHOLD).conditions, played.match.position.over) == ((), False)
    assert (played.clock.round, played.clock.asking) == (2, "")


def test_another_who_is_stood_up_casts_no_doubt_on_the_vampires_fall(club):
    played = one(club)
    played.lose("Mould", "Baron Veit")
    played.lose("Mould", status="standing")
    assert "on account of" not in played.page()


def test_a_spell_outlasts_a_casters_fall_that_was_a_slip(coreheim):
    coreheim.do("condition", fighter="Wim", condition="halo-of-light")
    for status in ("out", "stunned"):
        coreheim.lose("Wim", status=status)
        assert coreheim.fighter("Wim").conditions == []
        coreheim.lose("Wim", status="standing")
        assert coreheim.fighter("Wim").conditions == ["halo-of-light"]


def test_but_not_one_that_he_has_had_time_to_get_up_from(coreheim):
    coreheim.do("condition", fighter="Wim", condition="halo-of-light")
    coreheim.lose("Wim", status="knocked-down")
    coreheim.do("onward", quiet=1)
    coreheim.lose("Wim", status="standing")
    assert coreheim.fighter("Wim").conditions == []


def test_a_raider_is_wounded_no_more_once_his_damage_is_put_right(club):
    played = one(club)
    played.do("edit", fighter="Osric", name="Osric", health=10, bravery=4, traits=["primal-fury"])
    for total, wounded in ((5, True), (7, True), (6, True), (4, False)):
        played.do("damage", fighter="Osric", damage=total)
        assert played.fighter("Osric").has("wounded") is wounded


def test_panic_comes_back_if_the_warcry_was_a_slip(club):
    played = one(club)
    for condition in ("panicked", "warcry"):
        played.do("condition", fighter="Osric", condition=condition)
    played.do("condition", fighter="Osric", condition="warcry", off=1)
    assert played.fighter("Osric").conditions == ["panicked"]


def test_a_carrier_who_is_stood_up_has_his_token_unless_it_was_taken_up(club):
    played = one(club, "hunt")
    played.do("condition", fighter="Osric", condition="wyrdstone")
    played.lose("Osric")
    played.lose("Osric", status="standing")
    assert played.fighter("Osric").conditions == ["wyrdstone"]
    played.lose("Osric")
    played.do("condition", fighter="Mould", condition="wyrdstone")
    played.lose("Osric", status="standing")
    assert [fighter.name for fighter in played.battle.marked("wyrdstone")] == ["Mould"]


def test_fearsome_is_not_followed_by_fear(club):
    assert what_he_is(one(club).battle.lists, Entry("Brute", traits=("fearsome",))) == ["fearsome"]


def test_a_warband_left_alone_is_offered_the_end_until_the_withdrawal_is_undone(club):
    played = one(club)
    played.lose("Baron Veit")
    played.do("onward")
    played.done()  # the thralls crumble
    played.do("leave", side=1)
    assert "The Ferrymen has the table to itself Say who won" in played.page()
    played.do("end", side=0)
    assert "In round 1." in played.page() and "The Ferrymen won, in round 1." in played.page()
    for _ in range(2):
        played.do("undo")
    assert "has the table to itself" not in played.page()


@pytest.mark.parametrize(("scenario", "heading"), [("hunt", "A draw That is by the score"), ("unnamed", "Time is up")])
def test_level_scores_are_a_draw_until_the_players_say_otherwise(club, scenario, heading):
    played = one(club, scenario)
    played.do("jump", round=4, side=0)
    played.do("onward")
    played.rolled(1)
    assert heading in played.page()
    played.do("end", side=1)
    assert f"{HOUSEHOLD} wins" in played.page()


@pytest.mark.parametrize("scenario", ["reckoning", "occupy"])
def test_a_warband_that_wavers_in_a_reckoning_is_told_that_it_will_flee(club, scenario):
    played = one(club, scenario)
    played.lose("Baron Veit")
    assert ("flees as the round ends" in played.page()) == (scenario == "reckoning")
