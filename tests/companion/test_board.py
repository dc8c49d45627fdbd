"""What the board, the result and the printable page say."""

import re

from table_kit import Played, club_in

from wavering.companion.views.board import panels


def card(played, name):
    return next(card for panel in panels(played.match, played.battle) for card in panel.cards if card.name == name)


def test_one_fleeing_henchman_of_a_group_has_his_own_test(mordheim):
    mordheim.do("condition", fighter="Gateman 2", condition="fleeing")
    faced = {faced.test.kind: faced.who for faced in card(mordheim, "Gateman").tests}
    assert (faced["rally"], faced["fear"]) == ("Gateman 2", "Gateman 1 and Gateman 3")


def test_a_card_shows_the_number_after_injuries(coreheim):
    coreheim.do("edit", fighter="Wim", ld=9, traits=["hysteria"])
    assert card(coreheim, "Wim").morale == 10  # one worse


def test_recruits_are_numbered_from_one(mordheim):
    mordheim.do("add", side=0, name="Boy", count=2)
    mordheim.do("add", side=0, name="Boy", count=2)
    assert [fighter.name for fighter in card(mordheim, "Boy").members] == ["Boy 1", "Boy 2", "Boy 3", "Boy 4"]


def test_the_news_outlasts_a_tick(early):
    early.lose("Pim", "Brandt", "Warrior 1", "Warrior 2")
    early.do("onward")
    early.done("failed")
    early.tap("Tilde")
    assert "Failed: The Lamplighters is wavering" in early.page()


def test_a_routed_warband_has_no_test_and_no_turn(club):
    played = Played(club, "mordheim", "ash-wardens", "tallow-court", start=False)
    played.do("more_sides")
    played.do("sketch", side=2, models=8, leader=8, others=7)
    played.do("start", side=1)
    played.lose("Gateman 1", "Gateman 2", "Gateman 3")
    played.do("due", side=0)
    played.done("failed")
    assert "is due" not in played.page()
    assert played.attempt("jump", round=3, side=0).status_code == 422
    played.do("onward")
    assert (played.clock.active, played.clock.asking) == (1, "")


def test_the_result_keeps_its_reason_and_takes_a_late_correction(mordheim):
    mordheim.lose("Captain Roswitha", "Ewald", "Liesl")
    mordheim.do("due", side=0)
    mordheim.done("failed")
    assert "Settle what becomes of Captain Roswitha" in mordheim.page()
    mordheim.do("fate", fighter="Captain Roswitha", fate="dead")
    assert "Old Benno tests for rout" in mordheim.page()
    mordheim.lose("Captain Roswitha", status="standing")
    assert "Captain Roswitha still leads" in mordheim.page()


def test_the_printable_page_has_both_sides_of_a_charge(mordheim):
    page = mordheim.page("/sheet")
    assert "charging a fear-causer" in page
    assert "charged by a fear-causer" in page
    assert "Nobody is fit" not in page


def test_the_printable_page_has_the_tests_of_a_wavering_warband(wyrdcry):
    page = wyrdcry.page("/sheet")
    assert "on first activating: wavering" in page
    assert "unyielding" not in page  # nobody has used it


def test_a_lone_die_is_tapped(wyrdcry):
    wyrdcry.do("jump", round=5, side=0)
    assert "Roll a D6 for a fifth round (3+)" in wyrdcry.page()
    wyrdcry.rolled(2)  # a fifth round needs a 3
    assert "Time is up" in wyrdcry.page()


def needs(played, name, kind):
    return next(faced.needs for faced in card(played, name).tests if faced.test.kind == kind)


def test_the_board_opens_after_a_failed_flight_test(coreheim):
    coreheim.agree(flight="gradual")
    coreheim.lose("Wim", "Griet", "Marksman 1", "Marksman 2")
    coreheim.do("due", side=0)
    coreheim.done("failed")
    coreheim.tap("Joost")
    coreheim.done()
    assert "5 of" in coreheim.page()
    assert coreheim.fighter("Joost").out


def test_a_relic_that_passes_a_fear_test_does_not_pass_the_rout_test(mordheim):
    mordheim.do("edit", fighter="Captain Roswitha", ld=8, gear="holy relic")
    mordheim.do("onward")
    mordheim.tap("Captain Roswitha")
    mordheim.done()
    mordheim.lose("Gateman 1", "Gateman 2", "Gateman 3")
    mordheim.do("due", side=0)
    assert [(row.test.kind, row.needs) for row in mordheim.rows] == [("rout", "8 or less (72%)")]


def test_a_wyrd_die_passes_one_test(wyrdcry):
    wyrdcry.do("condition", fighter="Pim", condition="wyrd-die")
    assert "after one free pass" in needs(wyrdcry, "Pim", "bravery")
    wyrdcry.do("call", fighter="Pim", test="terrifying.test")
    assert needs(wyrdcry, "Pim", "bravery").startswith("5+ (33%)")


def test_a_warcry_takes_the_panic_off_the_card(wyrdcry):
    for condition in ("panicked", "warcry"):
        wyrdcry.do("condition", fighter="Pim", condition=condition)
    assert wyrdcry.fighter("Pim").conditions == ["warcry"]


def test_hearts_of_steel_ends_when_its_caster_is_stunned(mordheim):
    mordheim.do("condition", fighter="Ewald", condition="hearts-of-steel")
    mordheim.lose("Ewald", status="stunned")
    assert mordheim.fighter("Ewald").conditions == []


def test_the_number_near_both_the_leader_and_a_banner_is_shown(mordheim):
    mordheim.do("effect", name="Standard", does="modify", amount=1, within=6, bearer="Ewald")
    assert re.search(r"9 or less.* of Captain Roswitha and .* of Ewald \(83%\)", needs(mordheim, "Gateman", "fear"))


def test_all_alone_does_not_offer_a_leader_who_would_be_company(mordheim):
    assert needs(mordheim, "Gateman", "alone") == "7 or less (58%)"


def test_the_printable_page_has_flight_only_when_it_is_played(mordheim):
    assert "Flight" not in mordheim.page("/sheet")
    mordheim.agree(flight="gradual")
    assert "Flight" in mordheim.page("/sheet")


def test_the_printable_page_has_rallying(mordheim):
    assert "Rally: fleeing" in mordheim.page("/sheet")


def test_the_printable_page_agrees_with_an_unyielding_card(wyrdcry):
    wyrdcry.do("warband_condition", side=0, condition="unyielding")
    assert needs(wyrdcry, "Pim", "bravery").startswith("4+, 1 better")  # his own is 5+
    assert needs(wyrdcry, "Pim", "bravery") in wyrdcry.page("/sheet")


def test_an_answer_about_a_melee_does_not_outlast_the_board(coreheim):
    def key():
        return re.search(r'class="answer"[^>]* data-key="([^"]*)"', coreheim.client.get(f"{coreheim.path}/melee").text)[
            1
        ]

    before = key()
    coreheim.lose("Nits", status="stunned")
    assert key() != before


def test_two_sides_that_are_only_counts_are_one_group_each(tmp_path):
    played = Played(club_in(tmp_path), "coreheim")
    played.do("sketch", side=0, models=3, leader=6)
    played.do("sketch", side=1, models=4, leader=6)
    assert [f.name for f in played.battle.warbands[1].fighters[1:]] == [f"Fighter {n} (2)" for n in (1, 2, 3)]


def test_a_fear_test_names_the_one_of_a_group_who_frightens(tmp_path):
    played = Played(club_in(tmp_path), "coreheim")
    played.do("upload", side=0, pasted="Name,Ld\nOdo,8\n")
    played.do("upload", side=1, pasted="Name,Ld,Rules\nBrute 1,8,Fear\nBrute 2,8,\n")
    played.do("start", side=0)
    battle = played.battle
    causes = [test.cause.words for test in played.match.game.guide.tests(battle, battle.fighters["Odo"])]
    assert "charging or charged by Brute 1" in causes


def test_a_row_names_its_psychology_while_it_lasts(mordheim):
    mordheim.do("edit", fighter="Liesl", traits=["frenzy", "fear"])
    assert card(mordheim, "Liesl").psychology == ["causes fear", "frenzied"]
    assert card(mordheim, "Gateman").psychology == []
    mordheim.do("status", fighter="Liesl", status="knocked-down")
    assert card(mordheim, "Liesl").psychology == ["causes fear"]
