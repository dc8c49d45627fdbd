"""Wyrdcry's injuries that hang on where a fighter stands, which only the players can see."""

import pytest
from test_attacks import declared, duel, glance, offered, settle

EDITIONS = [("wyrdcry-1", "claustrophobia", "paranoia"), ("wyrdcry", "claustrophobic", "paranoid")]
every_edition = pytest.mark.parametrize(("game", "claustrophobia", "paranoia"), EDITIONS)
NEAR = "Paranoia: a friend within 1 inch"


def pair(club, game, *traits):
    """Ann has the traits. Both have Fight 3, against Fight or Defense 3."""
    numbers = {"move": 5, "fight": 3, "shoot": 3, "health": 12, "bravery": 4, "gear": ["axe"]}
    numbers |= {"armour": 0} if game == "wyrdcry-1" else {"defense": 3}
    return duel(club, game, [{"name": "Ann", "traits": traits, **numbers}], [{"name": "Bob", **numbers}])


@every_edition
def test_paranoia_panics_for_one_attack_if_a_friend_is_near(club, game, claustrophobia, paranoia):
    played = pair(club, game, paranoia)
    assert "Hit 4+" in glance(declared(played))[0] and "Hit 5+" in glance(declared(played, NEAR))[0]
    assert NEAR not in offered(declared(played, by="Bob", on="Ann"))
    settle(played, declared(played, NEAR), lost=1)
    assert played.fighter("Ann").conditions == ["activated"]


def test_a_paranoid_target_is_easier_to_hit(club):
    attack = declared(
        pair(club, "wyrdcry-1", "paranoia"), "Target's paranoia: a friend within 1 inch", by="Bob", on="Ann"
    )
    assert "Hit 3+" in glance(attack)[0]


@every_edition
@pytest.mark.parametrize("there", [False, True])
def test_a_claustrophobic_fighter_is_asked_where_he_stands(club, game, claustrophobia, paranoia, there):
    played = pair(club, game, claustrophobia)
    played.do("activate", fighter="Bob")
    assert not played.rows
    played.do("activate", fighter="Ann")
    played.done("yes" if there else "no")
    if there:
        played.done("failed")
    assert (played.rows, played.fighter("Ann").conditions) == ([], ["activated", *["panicked"] * there])


@every_edition
def test_that_check_is_named_if_it_is_passed_over_and_not_made_without_psychology(club, game, claustrophobia, paranoia):
    played = pair(club, game, claustrophobia)
    assert declared(played).owed == ["the check for claustrophobia"] and declared(played).asks_first
    played.agree(psychology="false")
    assert not declared(played).owed


def test_the_roll_for_stupidity_says_what_it_needs(club):
    played = pair(club, "wyrdcry-1", "stupid")
    played.do("activate", fighter="Ann")
    played.done("no")
    assert "Roll a D6 for Ann's stupidity (5+ to act)" in played.page()
