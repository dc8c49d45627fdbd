"""A hatred outlasts the renaming of whomever it is for, on any phone."""

import pytest
from shelf_kit import set_up, shelve
from table_kit import club_in

HATER = "Game,mordheim\nWarband Name,Avengers\nName,Type,Hates\nAkara,Mercenary Captain,{}\n"
MOB = "Game,mordheim\nWarband Name,Gitz\nName,Type\nGrukk,Orc Boss\nMorg,Orc Shaman\n"


def hated(club, whom, mob):
    battle = set_up(club, "mordheim", HATER.format(whom), mob).battle
    return [foe.name for foe in battle.warbands[1].fighters if battle.fighters["Akara"].hates(foe)]


@pytest.mark.parametrize(
    ("whom", "now"), [("Gitz", ["Old Grukk", "Morg"]), ("Grukk", ["Old Grukk"]), ("Grukk of Gitz", ["Old Grukk"])]
)
def test_a_hatred_follows_its_object_through_renamings_and_a_file(club, tmp_path, whom, now):
    mob = shelve(club, MOB)
    for band, boss in (("Ladz", "Big Grukk"), ("Boyz", "Old Grukk")):
        mob.do("rename", name=band)
        mob.edit(mob.leaders[0], name=boss)
    assert hated(club, whom, mob) == now
    elsewhere = club_in(tmp_path / "elsewhere")
    assert hated(elsewhere, whom, shelve(elsewhere, mob.exported())) == now


def test_the_set_up_says_who_is_hated_under_an_old_name(club):
    mob = shelve(club, MOB)
    mob.edit("Grukk", name="Old Grukk")
    mob.edit("Morg", name="Big Morg")
    page = set_up(club, "mordheim", HATER.format("Grukk of Gitz"), mob).page()
    assert "Old Grukk used to be called Grukk, and is still hated" in page and "called Morg" not in page


@pytest.mark.parametrize("at_the_set_up", [False, True])
@pytest.mark.parametrize("fate", ["renamed", "dead"])
def test_a_recruit_is_not_given_a_name_that_is_hated(club, fate, at_the_set_up):
    mob = shelve(club, MOB + ",Orc Boy\n,Orc Boy\n")
    mob.edit("Orc Boy 2", name="Snag") if fate == "renamed" else mob.do("bury", fighter="Orc Boy 2")
    if not at_the_set_up:
        mob.do("add", profile="orc-boy")
    played = set_up(club, "mordheim", HATER.format("Orc Boy 2 of Gitz"), mob)
    if at_the_set_up:
        played.do("add", side=1, profile="orc-boy")
    foes = played.battle.warbands[1].fighters
    assert "Orc Boy 3" in [foe.name for foe in foes]
    assert [foe.name for foe in foes if foe.battle.fighters["Akara"].hates(foe)] == ["Snag"] * (fate == "renamed")
