"""A warband whose leader is dead, and which seems to have nobody to follow."""

import pytest
from shelf_kit import Paper, ended, fought, kept, set_up, shelve
from table_kit import Played, club_in

from wavering.catalogue import game_named
from wavering.companion.treating import questions

CASES = [
    ("mordheim", "Vampire", "hero", "the Necromancer"),
    ("mordheim", "Aldous", "henchman", "a Hero"),
    ("coreheim", "Aldous", "henchman", "a Hero"),
    ("wyrdcry", "Aldous", "henchman", "a Hero"),
]


def bereaved(club, game, leader, role):
    played, nerve = Played(club, game), {game_named(game).morale_stat.key: 6}
    played.do("add", side=0, name=leader, role="leader", **nerve)
    played.do("add", side=0, name="Mordred", role=role, **nerve)
    played.do("sketch", side=1, name="Foes", models=9, leader=5, others=5)
    return fought(played, leader)


@pytest.mark.parametrize(("game", "leader", "role", "wanted"), CASES)
def test_the_result_asks_whether_one_who_was_typed_in_is_the_heir(club, game, leader, role, wanted):
    played = bereaved(club, game, leader, role)
    assert f"Mordred is {wanted}" in played.page()
    played.do("identify", fighter="Mordred")
    assert "Mordred now leads" in played.page()
    assert kept(played).leaders == ["Mordred"]


@pytest.mark.parametrize(("game", "leader", "role", "wanted"), CASES)
def test_the_shelf_asks_too(club, game, leader, role, wanted):
    home = kept(bereaved(club, game, leader, role))
    assert home.leaders == [] and f"Mordred is {wanted}" in home.page()
    home.do("identify", fighter="Mordred")
    assert home.leaders == ["Mordred"]
    home.do("identify", 422, fighter="Mordred")


def test_the_next_set_up_repeats_the_verdict_until_it_is_overruled(club):
    played = set_up(club, "mordheim", kept(bereaved(club, "mordheim", "Vampire", "hero")))
    assert "no Necromancer, so it disbands" in played.page()
    played.do("lead", fighter="Mordred")
    assert "disbands" not in played.page()


def test_zombies_show_that_a_warband_typed_in_is_undead(club):
    played = Played(club, "mordheim")
    played.do("add", side=0, name="Vlad", role="leader", ld=8)
    played.do("add", side=0, name="Igor", role="hero", ld=8)
    played.do("add", side=0, name="Zombie", count=2)
    played.do("sketch", side=1, name="Foes", models=9, leader=5, others=5)
    page = fought(played, "Vlad").page()
    assert "Igor is the Necromancer" in page and "Igor now leads" not in page


def test_a_type_beside_the_name_brings_its_rules(club):
    played = Played(club, "mordheim")
    played.do("add", side=0, name="Vlad", kind="vampire", role="leader", ld=9)
    played.do("add", side=0, name="Igor", kind="Dreg", role="hero", ld=8)
    played.do("add", side=0, name="Mort", kind="Necromancer", role="hero")
    played.do("sketch", side=1, name="Foes", models=9, leader=5, others=5)
    vlad = played.match.position.battle().fighters["Vlad"]
    assert vlad.counts_as("fear") and (vlad.stats["ld"], vlad.stats["m"]) == (9, 6)
    assert "Mort now leads" in fought(played, "Vlad").page()


@pytest.mark.parametrize(
    ("typed", "asked"),
    [
        ({"name": "Vlad the Vampire"}, ["Vampire"]),
        ({"name": "Mort (Dreg)"}, ["Dreg"]),
        ({"name": "Vlad", "kind": "Bloodsucker"}, ["Bloodsucker"]),
        ({"name": "Otto the Bold"}, []),
    ],
)
def test_a_type_in_doubt_is_asked_about(club, typed, asked):
    played = Played(club, "mordheim")
    played.do("add", side=0, role="leader", ld=8, **typed)
    assert [unknown.text for unknown in questions(played.match.position.rosters[0])] == asked


def test_a_vampire_who_is_hired_under_his_own_name_takes_over(club):
    played = Played(club, "mordheim")
    played.do("add", side=0, name="Orlok", kind="Vampire")
    played.do("add", side=0, name="Grell", kind="Necromancer")
    played.do("sketch", side=1, name="Foes", models=9, leader=5, others=5)
    home = kept(fought(played, "Orlok"))
    home.do("lead", fighter="Grell")
    home.do("add", name="Krell", kind="Vampire", role="", in_time="Yes")
    assert home.leaders == ["Krell"]


def test_the_result_says_who_was_hired_for_this_battle_only(club):
    played = Played(club, "wyrdcry-1")
    played.do("add", side=0, name="Orlok", kind="Vampire")
    played.do("add", side=0, name="Old Mort", kind="Necromancer")
    played.do("sketch", side=1, name="Foes", models=9, leader=5, others=5)
    page = fought(played).page()
    assert "Old Mort is a Hired Sword for this battle only" in page and "Orlok is a Hired" not in page


def test_the_result_and_its_summary_say_that_a_hired_sword_on_the_roster_is_not_struck_off(club):
    home = shelve(club, Paper("wyrdcry", "csv"))
    home.do("add", name="Bruno", role="hired", bravery=4)
    played = fought(set_up(club, "wyrdcry", home))
    assert played.page().count("Bruno is a Hired Sword for this battle only, but stays on the roster") == 2
    assert "Bruno" in kept(played).fighters


@pytest.mark.parametrize(
    ("heir", "kind", "leader"), [("Necromancer", "vampire", "Krell"), ("Champion", "mercenary captain", "Grell")]
)
@pytest.mark.parametrize("typed_later", [False, True])
def test_only_a_vampire_takes_over_at_a_set_up_as_on_the_shelf(club, heir, kind, leader, typed_later):
    played = Played(club, "mordheim")
    played.do("add", side=0, name="Orlok", kind=kind)
    played.do("add", side=0, name="Grell", kind=heir)
    played.do("sketch", side=1, name="Foes", models=9, leader=5, others=5)
    (home := kept(fought(played, "Orlok"))).do("lead", fighter="Grell")
    following = set_up(club, "mordheim", home)
    for place in (following, home):
        hire = {"side": 0, "name": "Krell", "kind": "" if typed_later else kind, "ld": 8}
        if leader == "Krell" and not typed_later:  # the Necromancer must lead for one battle first
            page = {"do": "add", "number": home.history.number if place is home else following.match.number}
            assert "has led in a battle" in place.client.post(f"{place.path}/do", json=page | hire).json()["question"]
        place.do("add", **hire, in_time="Yes")
        if typed_later:
            place.do("retype", fighter="Krell", profile=home.history.now.roster.dead[0].profile)
    assert [each.name for each in following.match.position.rosters[0].leaders] == home.leaders == [leader]


@pytest.mark.parametrize(("fallen", "waits"), [("Dreg", False), ("Necromancer", True)])
def test_only_the_roll_of_one_who_could_lead_holds_up_the_succession(club, fallen, waits):
    played = Played(club, "mordheim")
    for name in ("Vampire", "Necromancer", "Dreg"):
        played.do("add", side=0, name=name)
    played.do("sketch", side=1, name="Foes", models=9, leader=5, others=5)
    played.do("start", side=0)
    ended(played, "Vampire", fallen).do("fate", fighter="Vampire", fate="dead")
    assert ("Settle what becomes" in played.page()) == waits


DWARFS = (
    "Game,mordheim\nName,Type,XP\nThorek,Dwarf Noble,20\nBardin,Dwarf Troll Slayer,10\nSnorri,Dwarf Troll Slayer,8\n"
)


@pytest.mark.parametrize("has_a_copy", [False, True])
@pytest.mark.parametrize("confirmed", [False, True])
def test_a_succession_that_advances_may_change_is_still_open_on_another_phone(club, tmp_path, has_a_copy, confirmed):
    here, elsewhere = shelve(club, DWARFS), club_in(tmp_path / "elsewhere")
    there = shelve(elsewhere, here.exported()) if has_a_copy else None
    here = kept(fought(set_up(club, "mordheim", here), "Thorek"))
    if confirmed:
        here.do("lead", fighter="Bardin")
    there = there.take_in(here.exported()) if there else shelve(elsewhere, here.exported())
    assert there.leaders == ["Bardin"]
    there.edit("Snorri", xp=13)
    assert there.leaders == ["Bardin" if confirmed else "Snorri"]
