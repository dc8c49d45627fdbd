"""Nothing that is tapped or typed is dropped, or taken for something else."""

import re

import pytest
from table_kit import Played

HALF = ("Pim", "Brandt", "Warrior 1", "Warrior 2")
LEFT = ("Captain Orsolya", "Tilde", "Marksman 1", "Marksman 2")


@pytest.fixture
def panicking(early):
    """Four panic tests are asked, needing 3+, 4+, 4+ and 4+."""
    early.lose(*HALF)
    for name, bravery in zip(LEFT, (3, 4, 4, 4), strict=True):
        early.do("edit", fighter=name, bravery=bravery)
    early.do("onward")
    early.done("failed")
    return early


def panic_tests(played):
    return {who: (roll, passed) for _, kind, who, roll, passed in played.tests if kind == "panic"}


def test_done_takes_the_dice_that_were_typed(panicking):
    panicking.rolled(dict(zip(LEFT, (1, 2, 1, 6), strict=True)))
    assert list(panic_tests(panicking).values()) == [(1, False), (2, False), (1, False), (6, True)]
    assert [name for name in LEFT if panicking.fighter(name).has("panicked")] == list(LEFT[:3])


def test_taps_and_dice_count_together(panicking):
    panicking.dice({"Captain Orsolya": 3, "Marksman 1": 3, "Marksman 2": 4})
    panicking.tap("Tilde")
    panicking.done()
    assert list(panic_tests(panicking).values()) == [(3, True), (None, False), (3, False), (4, True)]


def test_a_blank_among_dice_is_asked_again_and_not_passed(panicking):
    panicking.rolled({"Captain Orsolya": 3, "Tilde": 1})
    assert ([row.who for row in panicking.rows], panic_tests(panicking)) == (["Marksman 1", "Marksman 2"], {})


def test_a_mistyped_die_keeps_its_field_the_other_dice_and_the_offer_to_withdraw(panicking):
    panicking.rolled(dict(zip(LEFT, (1, 44, 1, 6), strict=True)))
    assert 'value="44"' in panicking.client.get(panicking.path).text
    assert "A D6 has no 44" in panicking.page()
    assert "may withdraw now" in panicking.page()
    panicking.rolled(4)
    assert [roll for roll, _ in panic_tests(panicking).values()] == [1, 4, 1, 6]


def test_a_mistyped_die_can_be_skipped(panicking):
    panicking.rolled(dict(zip(LEFT, (1, 44, 1, 6), strict=True)))
    panicking.do("skip")
    assert (panicking.clock.round, len(panic_tests(panicking))) == (2, 3)
    assert "Skipped: Tilde's panic test, mistyped as 44" in panicking.page("/log")


@pytest.mark.parametrize(
    ("face", "logged"), [(9, "Skipped: the roll for what drink does to Ewald, mistyped as 9"), (6, "Ewald is drunken")]
)
def test_a_roll_is_logged_when_the_clock_jumps_past_it(mordheim, face, logged):
    mordheim.do("edit", fighter="Ewald", ld=7, traits=["drunken"])
    mordheim.do("due", side=0)
    mordheim.dice(face)
    mordheim.do("jump", round=2, side=1)
    assert logged in mordheim.page("/log")


@pytest.mark.parametrize(("said", "face"), [("passed", 1), ("failed", 6)])
def test_a_verdict_that_the_dice_gainsay_is_asked_again(early, said, face):
    early.lose(*HALF)
    early.do("onward")
    early.dice(face)
    early.done(said)
    assert early.tests == []
    assert f"This is tapped as {said}, but {face}" in early.page()


def test_a_test_is_not_closed_by_an_answer_to_another_kind_of_question(early):
    early.lose(*HALF)
    early.do("onward")
    assert early.attempt("answer", said="yes").status_code == 422


def test_skipping_a_distance_keeps_the_die_that_had_failed(coreheim):
    coreheim.do("onward")
    coreheim.rolled({"Wim": 8, "Marksman 1": 1})  # Wim needs 9+, or the Captain's 4+
    coreheim.do("skip")
    assert coreheim.tests == [(1, "fear", "Marksman 1", 1, False)]
    assert "Wim rolled 8 for fear" in coreheim.page("/log")


def test_a_tapped_distance_outlasts_a_question_that_comes_between(coreheim):
    coreheim.do("onward")
    coreheim.rolled({"Wim": 8})
    coreheim.tap("Wim")  # he is near
    coreheim.do("add", side=0, name="Latecomer", ld=9)
    coreheim.done()
    coreheim.done("yes")
    assert coreheim.tests == [(1, "fear", "Wim", 8, True)]


def test_rolling_the_blank_ones_rolls_every_compulsory_test(panicking):
    panicking.dice({"Tilde": 2})
    panicking.do("answer", roll=1)
    rolls = panic_tests(panicking)
    assert (list(rolls), rolls["Tilde"]) == (list(LEFT), (2, False))
    assert all(roll in range(1, 7) for roll, _ in rolls.values())


def test_no_pass_is_recorded_for_a_test_that_nobody_said_was_due(coreheim):
    coreheim.do("onward")
    assert "Roll the blank ones" not in coreheim.page()
    coreheim.do("answer", roll=1)
    assert coreheim.tests == []


def test_two_fear_tests_for_one_fighter_are_taken_with_dice(coreheim):
    coreheim.do("onward")
    coreheim.enter("Wim", "more", 1)
    coreheim.rolled({"Wim": 2, "Wim, test 2": 11})
    assert coreheim.tests == [(1, "fear", "Wim", 2, False), (1, "fear", "Wim", 11, True)]


def test_a_die_counts_though_the_players_end_the_battle_first(panicking):
    panicking.dice({"Tilde": 2})
    panicking.do("end", side=1)
    assert panicking.tests[-1][1:] == ("panic", "Tilde", 2, False)
    assert "Skipped: the panic tests of" in panicking.page()


@pytest.mark.parametrize(
    ("action", "fields"), [("leave", {"side": 0}), ("warband_condition", {"side": 0, "condition": "withdrawn"})]
)
def test_a_die_is_logged_though_the_battle_ends_before_it_is_used(panicking, action, fields):
    panicking.dice({"Tilde": 2})
    panicking.do(action, **fields)
    assert "For Tilde, the roll of 2 was entered, but was not used" in panicking.page("/log")


@pytest.mark.parametrize("action", ["remove", "absent"])
def test_a_die_is_logged_against_a_fighter_who_has_left_the_roster(panicking, action):
    panicking.dice({"Tilde": 2})
    panicking.do(action, fighter="Tilde")
    panicking.done()
    assert "For Tilde, the roll of 2 was entered" in panicking.page("/log")


def test_dice_count_though_a_missing_number_is_skipped(panicking):
    panicking.dice({"Tilde": 2})
    panicking.do("add", side=0, name="Stray")
    panicking.do("skip")
    assert panic_tests(panicking) == {"Tilde": (2, False)}


def redo_is_off(played):
    return "disabled" in re.search(r"<button([^>]*)>(?:(?!</button>).)*Redo</", played.client.get(played.path).text)[1]


def test_redo_does_not_throw_away_a_corrected_die(early):
    early.lose(*HALF)
    early.do("onward")
    early.rolled(1)
    early.do("undo")
    assert not redo_is_off(early)
    early.dice(6)
    assert redo_is_off(early)
    assert early.attempt("redo").status_code == 422
    early.done()
    assert early.tests == [(1, "morale", "Captain Orsolya", 6, True)]


def test_a_house_rule_and_a_ruling_are_both_played(club):
    played = Played(club, "coreheim", "river-watch", "grave-shift", start=False)
    played.agree(highest="biggest")
    start = played.tap_on_this_page("start", side=0)
    played.agree(rout_at="1")
    assert played.send(start).status_code == 409  # it was tapped without that in sight
    played.do("start", side=0)
    assert played.match.position.rulings == {"highest": "biggest", "rout_at": 1}


def test_an_accepted_paste_can_be_had_back(club):
    played = Played(club, "mordheim")
    played.do("upload", side=0, pasted="Name,Ld\nOdo the Odd,8\nPip,6\n")
    played.do("upload", side=1, example="tallow-court")
    assert "Name,Ld\nOdo the Odd,8" in played.client.get(played.path).text


def test_four_taps_on_one_page_add_four_of_that_kind(club):
    played = Played(club, "coreheim")
    played.do("faction", side=0, faction="night-goblins")
    for _ in range(4):
        played.do("add", side=0, profile="runt")
    assert [entry.profile for entry in played.match.position.rosters[0].fighters] == ["runt"] * 4


def test_it_is_the_corrected_die_that_is_logged_as_unused(panicking):
    panicking.rolled(dict(zip(LEFT, (1, 44, 1, 6), strict=True)))
    panicking.dice(4)
    panicking.lose("Tilde")
    panicking.done()
    assert "For Tilde, the roll of 4 was entered" in panicking.page("/log")


@pytest.mark.parametrize("others", [{"Tilde": 2}, {"Tilde": 8}])
def test_after_undo_no_old_problem_stands_over_corrected_dice(panicking, others):
    panicking.rolled({"Captain Orsolya": 9, "Marksman 1": 1, "Marksman 2": 6, **others})
    assert "A D6 has no 9" in panicking.page()
    panicking.rolled({row.who: 4 for row in panicking.rows})
    panicking.do("undo")
    assert "A D6 has no" not in panicking.page()
    panicking.dice({"Captain Orsolya": 9})
    assert "A D6 has no 9" in panicking.page()


def test_a_corrected_roll_loses_its_problem_too(wyrdcry):
    wyrdcry.do("jump", round=5, side=0)
    wyrdcry.rolled(9)
    wyrdcry.dice(4)
    assert "A D6 has no" not in wyrdcry.page()


def test_a_clash_goes_when_the_tap_is_taken_back(panicking):
    panicking.tap("Tilde")
    panicking.rolled({"Tilde": 6})
    assert "This is tapped as failed, but 6 passes" in panicking.page()
    panicking.enter("Tilde", "tap", "")
    assert "This is tapped as" not in panicking.page()


@pytest.mark.parametrize("stray", ["1", "9", "x"])
@pytest.mark.parametrize("said", ["passed", "failed"])
def test_a_verdict_stands_over_an_unfinished_roll_which_is_logged(mordheim, stray, said):
    mordheim.lose("Gateman 1", "Gateman 2", "Gateman 3")
    mordheim.do("due", side=0)
    mordheim.dice(stray)
    mordheim.done(said)
    assert [test[1:] for test in mordheim.tests] == [("rout", "Captain Roswitha", None, said == "passed")]
    assert mordheim.page("/log").count(f"the roll of {stray} was entered, but was not used") == 1
    mordheim.do("undo")
    assert mordheim.rows and not any(mordheim.match.entries.values())


def test_a_winner_is_not_named_over_a_die_that_routs(coreheim):
    coreheim.lose("Wim", "Griet", "Marksman 1", "Marksman 2")
    coreheim.do("due", side=0)
    coreheim.dice(1)
    assert "ends the battle by itself" in coreheim.attempt("end", side=0).text
    coreheim.done()
    assert coreheim.battle.winner == "The Grave Shift"
