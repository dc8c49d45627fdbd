"""A fighter's row: what is left of him, his numbers, and his activation."""

import pytest
from table_kit import Played

from wavering.companion.views.board import panels

WYRDCRY = {
    "wyrdcry-1": ("ferrymen", "pale-household"),
    "wyrdcry": ("lamplighters", "barrow-court"),
    "wyrdcry-early": ("lamplighters", "barrow-court"),
}


def begun(club, game):
    return Played(club, game, *WYRDCRY[game])


def card(played, name):
    return next(
        c for panel in panels(played.match, played.battle) for c in panel.cards if name in (f.name for f in c.members)
    )


@pytest.mark.parametrize("game", WYRDCRY)
def test_an_activation_lasts_the_round(club, game):
    played = begun(club, game)
    played.do("activate", fighter="Warrior 1")
    assert (card(played, "Warrior 1").activated, card(played, "Warrior 2").activated) == (True, False)
    assert played.attempt("activate", fighter="Warrior 1").status_code == 422 and not played.clock.asking
    played.do("onward")
    while played.clock.asking:
        played.done()
    assert (played.clock.round, played.battle.marked("activated")) == (2, [])


def test_nobody_activates_in_mordheim(mordheim):
    assert mordheim.attempt("activate", fighter="Liesl").status_code == 422


def test_a_wavering_fighter_tests_on_activating_and_a_slip_takes_that_back(club):
    played = begun(club, "wyrdcry")
    played.do("warband_condition", side=0, condition="wavering")
    played.do("activate", fighter="Pim")
    assert [row.who for row in played.rows] == ["Pim"]
    played.done("failed")
    assert played.fighter("Pim").conditions == ["activated", "panicked"]
    played.do("activate", fighter="Pim", off=1)
    assert played.fighter("Pim").conditions == []
    played.do("activate", fighter="Pim")
    played.do("activate", fighter="Pim", off=1)
    assert not played.clock.asking


def test_damage_taken_since_stays_when_an_activation_is_taken_off(club):
    played = begun(club, "wyrdcry-1")
    played.do("activate", fighter="Osric")
    played.do("damage", fighter="Osric", damage=3)
    played.do("activate", fighter="Osric", off=1)
    assert (played.fighter("Osric").damage, played.fighter("Osric").conditions) == (3, [])


def test_poison_and_stupidity_are_asked_on_activating(club):
    played = begun(club, "wyrdcry-1")
    for condition in ("poisoned", "mad-capped"):
        played.do("condition", fighter="Osric", condition=condition)
    played.do("activate", fighter="Osric")
    played.rolled("4")
    played.done("no")
    played.rolled("4")
    assert (played.fighter("Osric").damage, played.fighter("Osric").has("idle"), played.clock.asking) == (2, True, "")


def test_the_numbers_include_what_changes_them(club):
    played = begun(club, "wyrdcry-1")
    played.do("edit", fighter="Osric", name="Osric", fight=3, shoot=1, health=9, bravery=4, traits=["nervous-tick"])
    for condition in ("panicked", "mad-capped"):
        played.do("condition", fighter="Osric", condition=condition)
    assert card(played, "Osric").numbers == {"fight": 5, "shoot": 1, "health": 9, "bravery": 5}


def test_a_mutation_that_is_ticked_changes_the_numbers(mordheim):
    def edit(*traits):
        mordheim.do("edit", fighter="Liesl", name="Liesl", **mordheim.fighter("Liesl").stats, traits=traits)
        return [card(mordheim, "Liesl").numbers[key] for key in "mtwa"]

    m, t, w, a = edit()
    assert edit("bloated-foulness", "frenzy") == [m - 1, t + 1, w + 1, 2 * a]
    assert edit() == [m, t, w, a]


def test_wounds_are_counted_down_but_do_not_fell(mordheim):
    mordheim.do("edit", fighter="Liesl", name="Liesl", ld=7, w=3)
    mordheim.do("damage", fighter="Liesl", damage=2)
    assert list(card(mordheim, "Liesl").health.values()) == [("Wounds", 1, 3)]
    mordheim.do("damage", fighter="Liesl", damage=3)
    assert mordheim.fighter("Liesl").standing and "Liesl has 0 of 3 Wounds left" in mordheim.page("/log")


@pytest.mark.parametrize("game", ["mordheim", "coreheim", "wyrdcry", "early"])
def test_no_skill_needs_a_tape_measure_to_give_the_numbers(request, game):
    played = request.getfixturevalue(game)
    lists, fighter = played.battle.lists, played.battle.warbands[0].fighters[1]
    played.do("edit", fighter=fighter.name, name=fighter.name, **fighter.stats, traits=list(lists.traits)[:199])
    assert card(played, fighter.name).numbers.keys() == fighter.stats.keys()
