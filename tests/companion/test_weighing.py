from urllib.parse import urlencode

from table_kit import Played

FOUR = ("Wim", "Griet", "Marksman 1", "Marksman 2")


def worked(played, **asked):
    return played.page(f"/work?{urlencode(asked, doseq=True)}")


def test_the_offer_to_rout_shows_the_chance_of_holding(coreheim):
    coreheim.lose(*FOUR)
    coreheim.do("due", side=0)
    assert "holds 75% this turn 56% the next too" in coreheim.page()  # Ld 4+ on a D12, twice
    coreheim.done("passed")
    assert "holds 100% this turn 75% the next too" in coreheim.page()


def test_a_melee_is_fought_as_the_fighters_now_stand(coreheim):
    coreheim.lose("Nits", status="stunned")
    # The Dreg is stunned, and the first blow needs no roll.
    assert "The River Watch 100%" in worked(coreheim, work="melee", **{"in": ["Griet", "Nits"]})


def test_a_melee_needs_two_sides(coreheim):
    assert "Pick fighters from two warbands" in worked(coreheim, work="melee", **{"in": ["Griet", "Wim"]})


def test_a_house_rule_set_in_the_form_holds_at_the_table(club):
    played = Played(club, "coreheim", "river-watch", "grave-shift")
    played.agree(highest="biggest")
    played.agree(leader_range="12")
    assert played.match.position.rulings == {"highest": "biggest", "leader_range": 12}
    assert "within 12 inches of Captain Aldert" in played.page()


def test_wavering_at_once_comes_with_the_casualty(club):
    played = Played(club, "wyrdcry", "lamplighters", "barrow-court")
    played.agree(wavers="at-once")
    played.lose("Pim", "Brandt", "Warrior 1")
    assert played.battle.warband("The Lamplighters").conditions == ()
    played.lose("Warrior 2")
    assert played.battle.warband("The Lamplighters").conditions == ("wavering",)
