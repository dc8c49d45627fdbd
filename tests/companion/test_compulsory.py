"""No compulsory test is passed over in silence, or asked twice."""

import pytest
from compulsory import check_activations
from table_kit import Played

from wavering.model.words import whose

WATCH = ("Wim", "Griet", "Marksman 1", "Marksman 2")
SHIFT = ("Nits", "Scab", "Zombie 1", "Zombie 2")
HALF = ("Pim", "Brandt", "Warrior 1", "Warrior 2")
GATEMEN = ("Gateman 1", "Gateman 2", "Gateman 3")


@pytest.fixture
def three(club):
    return Played(club, "mordheim", "ash-wardens", "tallow-court", "ash-wardens")


def asked(played):
    return [(played.clock.round, row.test.kind, row.warband) for row in played.rows]


def test_the_shortcut_stops_at_the_other_sides_test(coreheim):
    coreheim.lose(*WATCH, *SHIFT)
    coreheim.do("due", side=1)
    coreheim.done("passed")
    assert "Passed its rout test in round 1" in coreheim.page()
    coreheim.lose("Joost", status="stunned")
    coreheim.do("due", side=1)
    assert asked(coreheim) == [(2, "rout", "The River Watch")]
    coreheim.done("passed")
    assert coreheim.fighter("Joost").status == "knocked-down"


def test_the_shortcut_stops_at_a_third_warbands_test(three):
    three.lose(*GATEMEN, *(f"{name} (2)" for name in GATEMEN))
    three.do("due", side=0)
    assert asked(three) == [(1, "rout", "The Ash Wardens 2")]


def test_the_shortcut_ends_if_its_warband_is_gone_on_the_way(three):
    three.agree(flight="gradual")
    three.do("warband_condition", side=2, condition="broken")
    three.lose(*(fighter.name for fighter in three.battle.warbands[2].fighters))
    assert "Round 1" in three.page()
    three.do("due", side=2)
    assert (three.clock.active, three.battle.warbands[2].left) == (1, True)


def test_catching_up_ends_if_the_typed_dice_rout_the_side_whose_turn_is_wanted(three):
    three.lose(*GATEMEN)
    three.do("due", side=0)
    three.dice("6 6")
    three.do("jump", round=3, side=0)
    assert (three.clock.round, three.clock.active, three.battle.warbands[0].left) == (3, 1, True)


def test_catching_up_asks_who_is_still_down(coreheim):
    coreheim.lose("Captain Aldert", status="stunned")
    coreheim.lose(*WATCH)
    coreheim.do("jump", round=4, side=0)
    assert "Who is still down?" in coreheim.page()
    assert coreheim.attempt("onward").status_code == 422
    coreheim.do("caught_up")
    assert [row.who for row in coreheim.rows] == ["Captain Aldert"]  # two Recoveries have stood him up


def test_catching_up_names_the_tests_that_it_passes_over(coreheim):
    coreheim.lose(*WATCH)
    coreheim.do("jump", round=4, side=0)
    assert coreheim.page("/log").count("Skipped: the rout test of Captain Aldert") == 2
    assert asked(coreheim) == [(4, "rout", "The River Watch")]


def test_a_relic_goes_on_the_first_test_that_catching_up_passes_over(mordheim):
    mordheim.do("edit", fighter="Captain Roswitha", ld=8, gear="holy relic")
    mordheim.lose(*GATEMEN)
    mordheim.do("jump", round=4, side=0)
    log = mordheim.page("/log")
    assert (log.count("need not roll for rout"), log.count("Skipped: the rout test")) == (1, 1)
    assert mordheim.fighter("Captain Roswitha").has("relic-spent")
    assert asked(mordheim) == [(4, "rout", "The Ash Wardens")]


def test_a_relic_goes_on_a_flight_test_that_catching_up_passes_over(mordheim):
    mordheim.do("edit", fighter="Ewald", ld=7, gear="holy relic")
    mordheim.do("warband_condition", side=0, condition="broken")
    mordheim.do("jump", round=2, side=1)
    assert "Ewald need not roll for flight" in mordheim.page("/log")
    assert mordheim.fighter("Ewald").has("relic-spent")


def test_a_relic_goes_on_a_compulsory_test_in_a_list_that_is_skipped(mordheim):
    mordheim.do("edit", fighter="Ewald", ld=7, gear="holy relic")
    mordheim.do("warband_condition", side=0, condition="broken")
    mordheim.do("due", side=0)
    mordheim.do("skip")
    assert mordheim.fighter("Ewald").has("relic-spent")


@pytest.mark.parametrize(("game", "lost", "kind"), [("coreheim", WATCH, "panic"), ("mordheim", GATEMEN, "all alone")])
def test_the_shortcut_names_the_tests_that_it_does_not_offer(request, game, lost, kind):
    played = request.getfixturevalue(game)
    played.do("onward", quiet=1)
    assert "Skipped" not in played.page("/log")  # the players said that there were none
    played.lose(*lost)
    played.do("onward")
    played.done()
    played.do("due", side=0)
    assert played.rows[0].test.kind == "rout"
    assert f"Skipped: any {kind} tests in {whose(played.battle.warbands[1].name)} turn." in played.page()


@pytest.mark.parametrize(("game", "lost"), [("coreheim", WATCH), ("mordheim", GATEMEN)])
def test_the_clock_names_the_same_tests_as_the_shortcut(request, game, lost):
    played = request.getfixturevalue(game)
    played.lose(*lost)
    named = []
    for action, fields in (("due", {}), ("jump", {"round": 2})):
        played.do(action, side=0, **fields)
        named.append([fact.text for fact in played.match.events[-1].facts if fact.text.startswith("Skipped")])
        played.do("undo")
    assert named[0] == named[1] and named[0][0].startswith("Skipped: any fear or ")


def test_a_fleeing_warrior_who_is_down_is_told_why_there_is_no_rally_test(mordheim):
    mordheim.do("condition", fighter="Ewald", condition="fleeing")
    mordheim.lose("Ewald", status="knocked-down")
    mordheim.do("due", side=0)
    page = mordheim.page()
    assert "takes no rally test while knocked down. No 2D6 run this turn: half a move at most." in page
    assert "runs 2D6" not in page
    mordheim.do("due", side=0)
    assert asked(mordheim) == [(3, "rally", "The Ash Wardens")]


def test_casualties_marked_after_catching_up_bring_this_turns_test(coreheim):
    coreheim.do("jump", round=4, side=0)
    coreheim.lose(*WATCH)
    assert coreheim.attempt("onward").status_code == 422
    coreheim.do("late", side=0)
    coreheim.done("passed")
    assert coreheim.tests == [(4, "rout", "Captain Aldert", None, True)]
    assert coreheim.attempt("late", side=0).status_code == 422


def test_a_late_test_that_is_left_open_names_only_what_was_not_taken(early):
    early.do("warband_condition", side=0, condition="wavering")
    early.do("onward")
    early.done()
    early.lose(*(fighter.name for fighter in early.battle.warbands[1].fighters[1:]))
    early.do("late", side=1)
    early.do("jump", round=3, side=0)
    assert "Skipped: the morale test" in early.page("/log")
    assert "Skipped: the panic" not in early.page("/log")


def test_correcting_the_rounds_number_asks_nothing_again(coreheim):
    coreheim.lose(*WATCH)
    coreheim.do("due", side=0)
    coreheim.done("passed")
    coreheim.do("renumber", round=5)
    assert (coreheim.clock.round, coreheim.clock.asking, len(coreheim.tests)) == (5, "", 1)


@pytest.mark.parametrize("round_", [2, 6])
def test_going_back_into_a_shortcut_takes_back_the_recovery_that_is_to_come(coreheim, round_):
    coreheim.lose("Wim", "Nits", status="stunned")
    coreheim.do("due", side=0)
    coreheim.attempt("renumber", round=round_)
    coreheim.do("jump", round=round_ - 1, side=1)
    assert [coreheim.fighter(name).status for name in ("Wim", "Nits")] == ["stunned", "knocked-down"]
    coreheim.do("onward", quiet=1)
    assert (coreheim.clock.round, coreheim.fighter("Wim").status) == (round_, "knocked-down")


def passes_in_round_2(coreheim):
    coreheim.lose("Wim", "Griet", "Marksman 1", "Marksman 2")
    coreheim.do("due", side=0)
    coreheim.done("passed")
    assert "Passed its rout test in round 2" in coreheim.page()


def test_a_test_that_was_taken_back_with_its_turn_is_not_shown_as_passed(coreheim):
    passes_in_round_2(coreheim)
    coreheim.do("jump", round=1, side=1)
    assert "Passed its rout test" not in coreheim.page()
    coreheim.do("due", side=0)
    assert "Passed its rout test" not in coreheim.page()
    assert [row.test.kind for row in coreheim.rows] == ["rout"]


@pytest.mark.parametrize("round_", [1, 5])
def test_a_passed_test_follows_its_rounds_corrected_number(coreheim, round_):
    passes_in_round_2(coreheim)
    coreheim.do("renumber", round=round_)
    assert f"Passed its rout test in round {round_}" in coreheim.page()


def test_going_back_twice_takes_back_both_recoveries(coreheim):
    coreheim.lose("Wim", "Nits", status="stunned")
    coreheim.do("onward", quiet=1)
    coreheim.do("onward", quiet=1)
    coreheim.do("jump", round=1, side=1)
    coreheim.do("jump", round=1, side=0)
    assert [coreheim.fighter(name).status for name in ("Wim", "Nits")] == ["stunned", "stunned"]


def test_skipping_the_roll_for_a_fifth_round_keeps_the_offer_to_withdraw(wyrdcry):
    wyrdcry.lose(*HALF)
    wyrdcry.do("jump", round=5, side=0)
    wyrdcry.do("skip")
    assert "may withdraw now" in wyrdcry.page()
    assert "Skipped: the roll for a fifth round" in wyrdcry.page("/log")


def test_a_withdrawal_after_a_passed_test_is_dated_to_that_round(club):
    played = Played(club, "wyrdcry-early", "lamplighters", "lamplighters")
    played.lose(*HALF)
    played.do("onward")
    played.done("passed")
    played.do("leave", side=0)
    assert (played.clock.round, played.match.events[-1].passages[0].round) == (1, 1)


def test_a_missing_number_brings_no_test_and_bars_no_rout_by_choice(club):
    played = Played(club, "coreheim", "river-watch", start=False)
    played.do("sketch", side=1, models=9, leader=5)
    played.do("start", side=0)
    played.lose("Leader", "Fighter 1", "Fighter 2")  # a test takes four
    played.do("due", side=1)
    assert (played.clock.active, played.clock.asking) == (1, "")
    assert "3 of 9 lost" in played.page()
    played.do("leave", side=1)
    assert played.battle.winner == "The River Watch"


def test_skipping_who_was_near_a_fear_causer_spares_nobody_the_tests_of_late_wavering(early):
    early.do("onward")
    early.do("skip")
    early.lose(*HALF)
    early.do("late", side=0)
    early.done("failed")
    assert asked(early) == [(2, "panic", "The Lamplighters")] * 4


def test_each_first_activation_of_a_wavering_warband_is_tested_or_named_as_skipped(wyrdcry):
    wyrdcry.do("warband_condition", side=0, condition="wavering")
    for name, action, fields in (("Tilde", "answer", {"said": "passed"}), ("Pim", "skip", {})):
        wyrdcry.do("activate", fighter=name)
        wyrdcry.do(action, **fields)
    assert check_activations(wyrdcry.match) == 2


def test_catching_up_shows_that_one_has_fled(mordheim):
    mordheim.do("condition", fighter="Ewald", condition="fleeing")
    mordheim.do("jump", round=4, side=0)
    mordheim.do("condition", fighter="Ewald", condition="fled")
    row = mordheim.client.get(mordheim.path).text.partition('class="doubted"')[2].partition("</div>")[0]
    pressed = [button for button in row.split("</button>") if 'aria-pressed="true"' in button]
    assert [button.rpartition(">")[2] for button in pressed] == ["Fled"]
