"""How a question is headed and grouped, and which rounds can be picked."""

import re

import pytest
from table_kit import Played

from wavering.companion.views.needs import needs
from wavering.companion.views.question import asked


def drawn(played):
    return asked(played.match.position, played.rows, played.match.entries)


def numbers(band):
    return [([need.number for need in group.needs], [chip.label for chip in group.chips]) for group in band.groups]


def test_those_who_need_the_same_share_a_row_with_the_leaders_number_beside_it(mordheim):
    mordheim.do("onward")
    assert numbers(drawn(mordheim).bands[0]) == [
        (["\u22648"], ["Captain Roswitha"]),
        (["\u22647", "\u22648"], ["Ewald", "Old Benno", "Gateman 1", "Gateman 2", "Gateman 3", "Roofer 1", "Roofer 2"]),
        (["\u22646", "\u22648"], ["Liesl"]),
    ]


def test_rows_run_in_the_order_of_their_numbers(mordheim):
    mordheim.do("edit", fighter="Ewald", ld=4)
    mordheim.do("edit", fighter="Old Benno", ld=5)
    mordheim.do("onward")
    assert [needs[0][1:] for needs, _ in numbers(drawn(mordheim).bands[0])] == ["8", "7", "6", "5", "4"]


def test_a_relic_spares_only_the_first_of_two_tests(mordheim):
    mordheim.do("edit", fighter="Liesl", ld=6, gear="holy relic")
    mordheim.do("onward")
    mordheim.enter("Liesl", "more")
    assert numbers(drawn(mordheim).bands[0])[-2:] == [([""], ["Liesl"]), (["\u22646", "\u22648"], ["Liesl, test 2"])]


def test_a_band_that_would_not_fit_is_folded_until_something_is_entered_in_it(club):
    played = Played(club, "mordheim", "ash-wardens", "tallow-court", "ash-wardens", "ash-wardens")
    played.do("onward")
    assert [band.folded for band in drawn(played).bands] == [False, False, True]
    assert [chip.label for chip in drawn(played).bands[1].groups[1].chips][2:4] == ["Gateman 1 (2)", "2 (2)"]
    played.tap("Ewald (3)")
    assert not any(band.folded for band in drawn(played).bands)


def test_compulsory_tests_are_never_folded(early):
    for side in (0, 1):
        early.do("add", side=side, name=f"Mob{side}", count=30, bravery=4)
        early.do("warband_condition", side=side, condition="wavering")
    early.do("onward")
    assert [band.folded for band in drawn(early).bands if band.row.certain] == [False, False]


@pytest.mark.parametrize(
    ("game", "example", "trait", "titles"),
    [
        ("mordheim", "ash-wardens", "animosity", ["Animosity", "Animosity"]),
        ("mordheim", "ash-wardens", "drunken", ["Drink"]),
        ("coreheim", "river-watch", "stupid", ["Stupidity"]),
    ],
)
def test_a_question_is_headed_by_its_rule_and_not_its_phase(club, game, example, trait, titles):
    played = Played(club, game, example, example, start=False)
    played.do("add", side=0, name="Lout", traits=[trait], ld=5)
    played.do("start", side=0)
    for title in titles:
        assert drawn(played).title == title
        played.attempt("answer", said="yes")


def test_a_distance_is_headed_by_the_test_that_it_settles(coreheim):
    coreheim.do("onward")
    coreheim.rolled({"Wim": 8})
    assert (drawn(coreheim).title, coreheim.rows[0].rolled) == ("Fear test", (12, (8,)))


@pytest.mark.parametrize(
    ("game", "examples", "last"),
    [
        ("wyrdcry-1", ("ferrymen", "pale-household"), 5),
        ("wyrdcry", ("lamplighters", "barrow-court"), 5),
        ("coreheim", ("river-watch", "grave-shift"), 8),
    ],
)
def test_the_round_picker_stops_at_the_last_round(club, game, examples, last):
    played = Played(club, game, *examples)
    offered = re.findall(r'name="round" value="(\d+)"', played.client.get(played.path).text)
    assert offered == [str(n + 1) for n in range(last)]
    for action, fields in (("renumber", {"round": 6}), ("jump", {"round": 7, "side": 0})):
        assert played.attempt(action, **fields).status_code == (422 if last == 5 else 204)


def test_a_test_can_be_called_for_in_a_game_whose_step_has_several_rules(club):
    played = Played(club, "wyrdcry-1", "ferrymen", "pale-household")
    played.do("call", fighter="Osric")
    played.rolled(1)
    assert played.tests == [(1, "bravery", "Osric", 1, False)]


def test_dice_for_a_second_test_imply_the_first_which_a_relic_passed(mordheim):
    mordheim.do("edit", fighter="Liesl", ld=6, gear="holy relic")
    mordheim.do("onward")
    mordheim.enter("Liesl", "more")
    mordheim.rolled({"Liesl, test 2": "5 4"})
    assert mordheim.tests == [(1, "fear", "Liesl", 9, False)]
    assert "does not count" not in mordheim.page("/log")


@pytest.mark.parametrize("closed_by", ["answer", "skip", "jump", "end"])
@pytest.mark.parametrize("first", ["", "6 6", "77"])
@pytest.mark.parametrize("nth", [2, 3])
def test_a_relic_never_takes_the_place_of_a_later_tests_dice(mordheim, closed_by, first, nth):
    mordheim.do("edit", fighter="Liesl", ld=6, gear="holy relic")
    mordheim.do("onward")
    mordheim.enter("Liesl", "more", 2)
    mordheim.dice({"Liesl": first, f"Liesl, test {nth}": "5 4"})
    mordheim.do(closed_by, **{"jump": {"round": 2, "side": 0}}.get(closed_by, {}))
    assert mordheim.tests == [(1, "fear", "Liesl", 9, False)]
    assert mordheim.fighter("Liesl").has("relic-spent")
    assert re.findall(r"The roll of ([\d ]+) does not count", mordheim.page("/log"))[:1] == [first][: bool(first)]


def test_dice_that_were_typed_with_no_space_are_told_as_two(mordheim):
    mordheim.do("edit", fighter="Liesl", ld=6, gear="holy relic")
    mordheim.do("onward")
    mordheim.enter("Liesl", "more")
    mordheim.rolled({"Liesl": "34", "Liesl, test 2": "5 4"})
    assert mordheim.page("/log").count("The roll of 3 4 does not count") == 1


def test_further_tests_and_namesakes_keep_their_names_on_a_crowded_screen(club):
    played = Played(club, "mordheim", "ash-wardens", "tallow-court", "ash-wardens")
    played.do("onward")
    played.enter("Ewald (2)", "more", 2)
    labels = [chip.label for band in drawn(played).bands for group in band.groups for chip in group.chips]
    assert {"Ewald (2), test 2", "Ewald (2), test 3", "2 (2)"} <= {*labels}


@pytest.mark.parametrize("retyped", ["1 2", ""])
def test_a_tick_on_a_lone_question_gives_way_to_dice(club, retyped):
    played = Played(club, "mordheim", "ash-wardens", "ash-wardens", start=False)
    played.do("add", side=0, name="Lout", count=2, traits=["stupid"], ld=12)
    played.do("start", side=0)
    played.tap("Lout 1")
    played.rolled({"Lout 1": "1 1", "Lout 2": "2 2"})
    assert "This is tapped as failed, but 1 1 passes." in played.page()
    played.dice(retyped)
    played.do("answer", **{} if retyped else {"roll": 1})
    assert [(who, bool(roll), passed) for _, _, who, roll, passed in played.tests] == [
        ("Lout 1", True, True),
        ("Lout 2", True, True),
    ]


def test_distances_are_asked_in_the_order_of_the_tests(mordheim):
    mordheim.do("edit", fighter="Ewald", ld=4)
    mordheim.do("onward")
    mordheim.rolled(dict.fromkeys(("Ewald", "Liesl", "Roofer 1"), "4 4"))
    assert [row.who for row in drawn(mordheim).bands[0].rows] == ["Roofer 1", "Liesl", "Ewald"]


def test_undo_names_the_test_that_was_answered(mordheim):
    mordheim.lose("Gateman 1", "Gateman 2", "Gateman 3")
    mordheim.do("due", side=0)
    mordheim.done("passed")
    assert 'aria-label="Undo: Rout test"' in mordheim.client.get(mordheim.path).text


@pytest.mark.parametrize(("near", "idle"), [("yes", False), ("no", True)])
def test_heroes_who_would_each_spare_the_roll_are_one_tile_and_one_question(club, near, idle):
    played, heroes = Played(club, "mordheim"), ["Assassin Adept", "Black Skaven", "Eshin Sorcerer"]
    for name in (*heroes, "Rat Ogre"):
        played.do("add", side=0, name=name)
    played.do("sketch", side=1, name="Foes", models=9, leader=5, others=5)
    played.do("start", side=0)
    assert [need.number for need in needs(played.rows[0].test)] == ["\u22644", ""]
    played.rolled("6 6")
    (row,) = played.rows
    assert all(hero in row.why for hero in heroes)
    played.done(near)
    assert played.fighter("Rat Ogre").has("idle") == idle
