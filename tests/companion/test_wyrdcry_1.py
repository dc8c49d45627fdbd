"""Wyrdcry 1.0 at the table and on the shelf."""

import json
import re

import pytest
from shelf_kit import Home
from table_kit import Played, visitor, words

from wavering.catalogue import game_named
from wavering.companion.aftermath import verdict_on
from wavering.companion.entries import standing_notes
from wavering.companion.shelf.homecoming import check_fates
from wavering.model.roster import Entry, Roster
from wavering.reading import files

FERRYMEN, HOUSEHOLD = "The Ferrymen", "The Pale Household"
FIVE = ("Warrior 1", "Warrior 2", "Marksman 1", "Marksman 2", "Nip")


def wavering_in(club, scenario, **marks):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    played.agree(scenario=scenario)
    for name, condition in marks.items():
        played.do("condition", fighter=name, condition=condition, on=True)
    played.lose(*FIVE)
    played.do("onward")
    return played


def test_a_wavering_side_tests_in_the_phase_in_which_it_begins_to(club):
    played = wavering_in(club, "unnamed")
    assert [row.who for row in played.rows] == ["Captain Marit", "Osric", "Liesl"]
    played.tap("Osric")
    played.done()
    assert (played.clock.round, [f.name for f in played.battle.marked("panicked")]) == (2, ["Osric"])


@pytest.mark.parametrize(("scenario", "winner"), [("unnamed", None), ("occupy", HOUSEHOLD), ("defend", None)])
def test_withdrawing_loses_only_on_the_score(club, scenario, winner):
    played = wavering_in(club, scenario, Mould="holds-marker")
    assert "Withdraw and lose" not in played.page()
    played.do("leave", side=0)
    assert (played.battle.winner, played.match.position.over) == (winner, bool(winner))
    assert played.page()


def test_a_withdrawing_carrier_is_asked_about_before_the_verdict(club):
    played = wavering_in(club, "hunt", Osric="wyrdstone", Mould="wyrdstone")
    assert f"{FERRYMEN} Osric 1" in played.page() and f"{HOUSEHOLD} Mould 1" in played.page()
    played.do("leave", side=0)
    assert [row.who for row in played.rows] == ["Osric"]
    played.done("yes")
    assert played.battle.winner == HOUSEHOLD


def test_taking_the_tests_ends_the_offer_to_withdraw(club):
    played = wavering_in(club, "occupy")
    assert "may withdraw now" in played.page()
    played.done()
    assert played.clock.round == 2 and "may withdraw now" not in played.page()


def test_a_side_with_no_test_to_take_withdraws_as_the_next_round_opens(club):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    played.agree(scenario="occupy")
    played.lose(*(f.name for f in played.battle.warband(HOUSEHOLD).fighters if not f.counts_as("thrall")))
    played.do("onward")
    played.done()  # the thralls crumble
    for _ in range(2):
        played.do("onward")
    assert played.clock.round == 4 and "unless The Ferrymen plays on" in played.page()  # from round 3
    played.do("leave", side=1)
    assert played.clock.round == 4 and "It may play on" in played.page()


@pytest.mark.parametrize(
    ("scenario", "buttons", "score"),
    [
        ("occupy", ["Holding a marker"], "Occupy Markers held"),
        ("escape", ["Wyrdstone", "Escaped"], "Escape Tokens out: 3 needed"),
        ("defend", ["Wyrdstone"], "Defend the Find Tokens carried: 3 needed"),
        ("vault", ["Holding a marker"], "Hidden Vault Holds the vault"),
    ],
)
def test_the_board_keeps_the_score_of_its_own_scenario(club, scenario, buttons, score):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    played.agree(scenario=scenario)
    page = played.page()
    assert score in page and [each for each in ("Wyrdstone", "Holding a marker", "Escaped") if each in page] == buttons


def test_the_sheet_has_the_test_for_wavering(club):
    sheet = Played(club, "wyrdcry-1", "ferrymen", "ferrymen").page("/sheet")
    assert "5+ (33%), or 4+ within 6 inches of Captain Marit" in sheet and "is wavering" in sheet


def test_a_fallen_vampire_is_not_asked_for_his_fate(club):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    played.lose("Baron Veit")
    played.do("end", side=0)
    assert "makes no injury roll" in played.page() and "Mark " not in played.page()
    check_fates(played.match.position, 1)


def test_the_offer_gives_the_score_once(club):
    assert wavering_in(club, "occupy", Mould="holds-marker").page().count("markers held") == 1


def test_one_who_escaped_is_no_casualty(club):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    played.do("condition", fighter="Captain Marit", condition="escaped", on=True)
    played.lose("Nip")
    played.do("end", side=0)
    assert f"{FERRYMEN} 1 casualty" in played.page() and "Settle what becomes" not in played.page()
    check_fates(played.match.position, 0)  # raises for a leader who fell


def test_the_vampires_fall_shows_at_once(club):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    played.lose("Baron Veit")
    assert played.battle.warband(HOUSEHOLD).conditions == ("wavering",)
    assert "Wavering after 5 more losses" in played.page() and "Baron Veit" in played.page("/sheet")


def test_the_shelf_asks_which_edition_an_export_is_for(club):
    client, plain = visitor(club), json.dumps({"name": "Tollmen", "fighters": [{"fighterId": "captain"}]})
    path = client.post("/shelve", json={"pasted": plain}).headers["Location"]
    asked = words(client.get(path))
    assert re.search("Wyrdcry 1.0 Its cards show Armour.* Armour ?0 .* Wyrdcry 0.5 Its .* Defense ?3 ", asked)
    assert "probably" not in asked
    older = path.rpartition(".")[2]
    assert Home(club, client.post(path, json={"do": "choose", "reading": older})).roster.game == "wyrdcry"
    assert "dealt with already" in words(client.get(path))
    plain = plain.replace("Tollmen", "Others").replace("captain", "vampire")
    assert Home(club, client.post("/shelve", json={"pasted": plain, "game": "wyrdcry-1"})).roster.game == "wyrdcry-1"


@pytest.mark.parametrize(("defense", "telling"), [(4, True), (1, False)])
def test_the_edition_question_points_to_an_override_that_only_one_edition_would_have(club, defense, telling):
    captain = {"fighterId": "captain", "equipment": ["heavy-armour"], "statOverrides": {"defense": defense}}
    client, export = visitor(club), json.dumps({"name": "Tollmen", "fighters": [captain]})
    asked = words(client.get(client.post("/shelve", json={"pasted": export}).headers["Location"]))
    assert ("probably for Wyrdcry 0.5. The file sets Captain's defense to 4." in asked) == telling
    assert ("probably" in asked) == telling


@pytest.mark.parametrize(
    ("defense", "talents", "armour"), [(4, [], 3), (4, ["mutation-daemonic-chitin"], 4), (1, [], 4)]
)
def test_an_override_beyond_any_armour_is_not_played_unasked(club, defense, talents, armour):
    row = {"fighterId": "captain", "equipment": ["heavy-armour"], "statOverrides": {"defense": defense}}
    export = json.dumps({"name": "Tollmen", "fighters": [row | {"talents": talents}]})
    played = Played(club, "wyrdcry-1")
    played.do("upload", side=0, pasted=export)
    assert played.fighter("Captain").stats["armour"] == armour
    assert (f"Captain is given Armour {armour}, by type and gear." in played.page()) == (defense == 4)
    shelved = Home(club, visitor(club).post("/shelve", json={"pasted": export})).roster
    assert shelved.fighters[0].stats["armour"] == armour


def test_the_log_tells_of_a_scenario_and_a_token_in_plain_words(club):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    played.agree(scenario="hunt")
    played.do("condition", fighter="Nip", condition="wyrdstone", on=True)
    titles = [moment.event.title for moment in played.match.done]
    assert titles[-2:] == ["Agreed: The scenario is Wyrdstone Hunt.", "Nip is carrying wyrdstone"]


def test_a_note_about_the_dead_alone_is_no_longer_shown():
    notes = ("Nip 1: unpaid.", "Nip 10: unpaid.", "Nip 1 and Nip 10 are Heroes.", "No faction.")
    roster = Roster("wyrdcry-1", "Tollmen", fighters=(Entry("Nip 10"),), dead=(Entry("Nip 1"),), notes=notes)
    assert standing_notes(roster, game_named("wyrdcry-1")) == list(notes[1:])


def test_a_shelved_warband_is_carried_over_and_the_old_one_stays(club):
    client = visitor(club)
    old = Home(club, client.post("/shelve", json={"pasted": files.examples()["barrow-court"].read_text()}), client)
    assert "Countess Ysolde: Armour 1 in place of Defense 5; Health from 20 to 18" in old.page()
    new = Home(club, client.post(f"{old.path}/carry", json={}), client)
    assert (old.roster.game, new.roster.game, new.leaders) == ("wyrdcry", "wyrdcry-1", ["Countess Ysolde"])
    assert "unbending-will" in new.fighters["Countess Ysolde"].traits and "Carry over" not in new.page()
    assert client.post(f"{new.path}/carry", json={}).status_code == 400


def test_only_the_distances_that_could_change_a_roll_are_asked_for(club):
    """A Warrior needs 5+, or 4+ by the Captain or by Nip's lantern, or 3+ by the Captain if she is by it."""

    def asked_after(roll):
        played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
        played.do("call", fighter="Warrior 1", test="terrifying.test")
        played.rolled(roll)
        return played, {(row.who, row.why, row.rolled.faces) for row in played.rows}

    lantern, captain = "is within 3 inches of Nip", "is within 6 inches of Captain Marit"
    assert asked_after(3)[1] == {("Captain Marit", lantern, ()), ("Warrior 1", captain, (3,))}
    played, rows = asked_after(4)
    assert rows == {("Warrior 1", lantern, (4,)), ("Warrior 1", captain, (4,))}
    played.done()
    assert played.tests == [(1, "bravery", "Warrior 1", 4, False)]
    assert "nothing was measured" not in played.page()


@pytest.mark.parametrize("ticked", [[], ["attacker-steeled"], ["failed-terrifying"]])
def test_an_attack_marked_with_no_word_of_its_terrifying_test_names_it_as_skipped(club, ticked):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    by, on = (played.fighter(name).id for name in ("Nip", "Baron Veit"))
    played.do("mark_attack", by=by, on=on, lost=2, ticked=ticked, unticked=[])
    assert ("Skipped: the test that Nip had to take before attacking, on 5+." in played.page()) == (not ticked)


def test_a_new_round_offers_the_initiative_to_the_other_side_until_play_goes_on(club):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    assert "Give the initiative" not in played.page()
    played.do("onward")
    assert f"Give the initiative to {HOUSEHOLD}" in played.page()
    played.do("activate", fighter="Nip")
    assert "Give the initiative" not in played.page()


def test_the_board_and_the_rules_use_the_games_own_words(club):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    played.agree(scenario="hunt")
    assert "Or at once, if Baron Veit falls." in played.page()
    assert "Which scenario is played? Wyrdstone Hunt." in played.page("/rules")
    assert "Vampire · Terrifying" in played.page("/sides")


def test_reckoning_is_judged_by_the_losses_that_the_round_will_count(club):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    played.agree(scenario="reckoning")
    played.lose(*FIVE[:4])
    assert "As it stands, it is a draw." in played.page()
    played.lose(FIVE[4])
    assert f"As it stands, {HOUSEHOLD} wins." in played.page()


def test_the_board_says_why_a_wavering_sides_thralls_are_not_asked_to_roll(club):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    assert "Thralls never roll" not in played.page()
    played.lose("Baron Veit")
    assert "Thralls never roll, but take 2 damage on activating." in played.page()


def test_a_fighters_own_distance_is_said_before_the_leaders(club):
    page = Played(club, "wyrdcry-1", "ferrymen", "pale-household").page()
    assert "within 6 inches of Captain Marit, with Captain Marit within 3 inches of Nip" in page


def test_each_die_of_an_injury_roll_is_in_the_log(club):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    played.lose("Osric")
    played.do("end", side=1)
    key = verdict_on(played.match.position, played.fighter("Osric"), {}).asked.key
    for answer in ("3", "3 2"):
        played.do("injury", fighter="Osric", key=key, answer=answer)
    log = played.page("/log")
    assert "Osric: a roll begun (rolled 3)" in log and "Osric: Hallucinations (rolled 3 and 2)" in log


def test_a_side_that_withdrew_while_ahead_can_be_named_the_winner(club):
    played = wavering_in(club, "hunt", Osric="wyrdstone")
    played.do("leave", side=0)
    played.done("no")
    assert not played.match.position.over
    assert f"{FERRYMEN} won" in played.page() and "Or end the battle now" in played.page()
    played.do("end", side=0)
    assert played.battle.winner == FERRYMEN


def test_a_failure_ticked_after_a_pass_takes_its_place(club):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    by, on = (played.fighter(name).id for name in ("Nip", "Baron Veit"))
    played.do("mark_attack", by=by, on=on, lost=2, ticked=["attacker-steeled", "failed-terrifying"], unticked=[])
    assert played.fighter("Nip").conditions == ["activated", "panicked"]


def test_a_token_that_may_yet_be_dropped_is_not_passed_over_in_silence(club):
    played = wavering_in(club, "hunt", Osric="wyrdstone")
    played.do("leave", side=0)
    assert "Or end the battle now" not in played.page() and "Osric may yet drop a token" in played.page()
    played.do("end", side=0)
    assert "Not settled, as the battle was ended first: the question about Osric." in played.page()


def test_tokens_that_are_ticked_as_dropped_do_not_count_if_the_battle_is_then_ended(club):
    played = wavering_in(club, "hunt", Osric="wyrdstone", Liesl="wyrdstone")
    played.do("leave", side=0)
    played.tap("Osric")
    played.do("end", side=1)
    summary = played.page().partition("Copy the summary")[2]
    assert f"Tokens carried: {FERRYMEN} 1 (Liesl)" in summary
    assert "Skipped: whether Liesl withdrew with an enemy within 1 inch." in summary


def test_a_side_that_has_left_is_not_said_to_have_the_initiative(club):
    played = wavering_in(club, "hunt", Osric="wyrdstone")
    played.do("leave", side=0)
    played.done("no")
    assert played.match.position.time() == "Round 2" and "Give the initiative" not in played.page()


def test_the_button_that_ends_a_round_says_if_that_brings_tests(club):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    assert "End round \u203a" in played.page()
    played.lose(*FIVE)
    assert "End round: bravery tests \u203a" in played.page()


def test_searches_for_the_vault_are_counted(club):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    played.agree(scenario="vault")
    for name, place in (("Osric", "marker 1"), ("Osric", "marker 2"), ("Liesl", "marker 2")):
        played.do("search", fighter=name, place=place)
    played.lose("Liesl")
    assert "A search finds the vault on 6+" in played.page()
    played.do("search", fighter="Baron Veit", place="marker 2")
    assert "A search finds the vault on 5+" in played.page() and "Marker 2 Searched out 3 of 3" in played.page()
    assert played.attempt("search", fighter="Nip", place="marker 2").status_code == 422
    played.do("search", fighter="Osric", place="marker 2", off=1)
    assert "on 6+" in played.page() and "Marker 1 Osric 1 of 3" in played.page()
    played.do("condition", fighter="Nip", condition="holds-marker")
    assert "Marker 1" not in played.page()


def test_the_offer_to_withdraw_gives_each_case_in_a_word(club):
    page = wavering_in(club, "hunt", Osric="wyrdstone", Liesl="wyrdstone").page()
    assert "Wins if it drops none Draws if the foe gets 2 more tokens. Loses if the foe gets 3 more tokens." in page
    assert "Draws if it drops all Loses if the foe gets 1 more token." in page
