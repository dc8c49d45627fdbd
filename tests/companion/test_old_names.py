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


def test_a_name_that_another_has_taken_is_his_alone(club):
    mob = shelve(club, MOB)
    mob.edit("Grukk", name="Old Grukk")
    mob.edit("Morg", name="Grukk")
    assert hated(club, "Grukk", mob) == ["Grukk"]
