"""Typed dice that fail, when a re-roll is due. Each fighter here needs 7 or less on two dice."""

import pytest
from table_kit import Played

from wavering.companion.walk.typed_dice import dice_in


def asked_of(club, *names):
    played = Played(club, "mordheim")
    played.do("effect", name="Tonic", does="reroll", on="stupidity")
    rows = "".join(f"{name},hero,7\n" for name in names)
    played.do("upload", side=0, pasted=f"Game,mordheim\nName,Role,Ld\n{rows}")
    played.do("sketch", side=1, name="Foes", models=9, leader=5, others=5)
    for name in names:
        played.do("edit", fighter=name, ld=7, traits=["stupid", "Tonic"])
    played.do("start", side=0)
    assert [row.who for row in played.rows] == [*names]
    return played


def thrown(played):
    """The faces of each test in the log, and whether it passed."""
    facts = (fact for moment in played.match.done for passage in moment.event.passages for fact in passage.facts)
    return [(dice_in(fact).faces, fact.test.passed) for fact in facts if fact.test]


@pytest.mark.parametrize("sent_first", [True, False])
def test_roll_for_me_keeps_the_typed_dice_and_rolls_the_reroll(club, sent_first):
    played = asked_of(club, "Ada")
    played.dice("56")
    if sent_first:
        played.done()
        assert "That roll failed. Now make the re-roll. Tap what each die shows." in played.page()
    played.do("answer", roll=1)
    ((faces, passed),) = first = thrown(played)
    assert (faces[:2], len(faces), passed) == ((5, 6), 4, sum(faces[2:]) <= 7)
    played.do("undo")
    played.do("answer", roll=1)
    assert thrown(played) == first


def test_among_several_only_what_is_lacking_is_rolled(club):
    played = asked_of(club, "Ada", "Bo", "Cy")
    played.dice({"Ada": "6 6", "Bo": "1 2", "Cy": "6 5 4 4"})
    played.do("answer", roll=1)
    (ada, _), *others = thrown(played)
    assert (ada[:2], len(ada), others) == ((6, 6), 4, [((1, 2), True), ((6, 5, 4, 4), False)])


@pytest.mark.parametrize(("typed", "said"), [("1 2 3 4", "takes 2 dice, and 4 were typed"), ("5 9", "D6 has no 9")])
def test_a_slip_in_the_typed_dice_is_not_rolled_over(club, typed, said):
    played = asked_of(club, "Ada")
    played.dice(typed)
    played.do("answer", roll=1)
    assert said in played.page() and thrown(played) == []


def test_a_row_tapped_as_failed_with_its_dice_has_its_reroll_rolled(club):
    names = "Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal"  # so that some re-roll is all but sure to pass
    played = asked_of(club, *names)
    played.tap(*names)
    played.dice(dict.fromkeys(names, "6 5"))
    played.do("answer", roll=1)
    assert [(faces[:2], len(faces), passed == (sum(faces[2:]) <= 7)) for faces, passed in thrown(played)] == [
        ((6, 5), 4, True)
    ] * len(names)


def test_a_list_asks_for_a_reroll_and_for_a_missing_die_in_different_words(club):
    played = asked_of(club, "Ada", "Bo")
    played.rolled({"Ada": "6 6", "Bo": "6 6 1"})
    assert played.page().count("That roll failed. Now make the re-roll. Type the new dice after these.") == 2
    played.rolled({"Bo": "6*"})
    assert played.page().count("That roll failed.") == 1
