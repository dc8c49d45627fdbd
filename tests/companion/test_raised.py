"""Zombies that Wyrdcry's Necromancer raises in a battle."""

import pytest
from shelf_kit import ended, kept
from table_kit import Played

EDITIONS = [("wyrdcry-1", "pale-household", "ferrymen"), ("wyrdcry", "barrow-court", "lamplighters")]


def with_a_necromancer(club, game, *sides):
    played = Played(club, game, *sides, start=False)
    played.do("add", side=0, profile="necromancer", name="Mordred")
    assert played.attempt("summon", fighter="Mordred", left=4).status_code == 422
    played.do("start", side=0)
    return played


def count(played):
    standing = played.match.game.guide.standing(played.battle, played.battle.warbands[0])
    return standing.out, standing.of, standing.to_go


@pytest.mark.parametrize("battle", EDITIONS)
def test_they_are_in_neither_figure_and_do_not_outlast_the_battle(club, battle):
    played = with_a_necromancer(club, *battle)
    before, own = count(played), {entry.name for entry in played.match.position.rosters[0].fighters} - {"Mordred"}
    foe = played.battle.warbands[1].fighters[0].name
    assert "Raise a Zombie" in played.page() and played.attempt("summon", fighter=foe, left=4).status_code == 422
    for _ in range(2):
        played.do("summon", fighter="Mordred", left=4)
    assert played.fighter("Mordred").has("activated")
    played.lose("Raised Zombie")
    assert count(played) == before and played.fighter("Raised Zombie 2").counts_as("thrall")
    assert played.fighter("Raised Zombie 2").stat("health") - played.fighter("Raised Zombie 2").damage == 4
    home = kept(ended(played))
    assert set(home.fighters) == own and not any(entry.owes_a_roll for entry in home.fighters.values())
    assert not [entry for entry in home.roster.dead if "Raised" in entry.name]


@pytest.mark.parametrize("battle", EDITIONS)
def test_one_who_was_left_off_the_roster_is_told_apart_and_counts(club, battle):
    played = with_a_necromancer(club, *battle)
    size = count(played)[1]
    assert "Raise a Zombie" in played.page("/sides") and "+ Zombie, not raised" in played.page("/sides")
    played.do("add", side=0, profile="zombie")
    assert count(played)[1] == size + 1


@pytest.mark.parametrize("battle", EDITIONS)
def test_they_are_not_among_the_number_of_casualties(club, battle):
    played = with_a_necromancer(club, *battle)
    played.do("summon", fighter="Mordred", left=4)
    page, name = ended(played, "Raised Zombie", "Mordred").page(), played.battle.warbands[0].name
    assert f"{name} 1 casualty" in page and f"{name}: 1 casualty" in page and "Raised Zombie Not counted" in page
