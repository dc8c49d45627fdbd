"""A fighter's type is changed after he is added. The expected numbers are those of the Mordheim and Wyrdcry lists."""

import re

import pytest
from shelf_kit import Paper, ended, fought, kept, profile_form, roll, set_up, shelve
from table_kit import Played


def entry(played, name):
    return next(each for roster in played.match.position.rosters for each in roster.fighters if each.name == name)


def undead(club, **igor):
    played = Played(club, "mordheim")
    played.do("add", side=0, name="Vlad", kind="Vampire")
    played.do("add", side=0, name="Igor", **igor)
    played.do("sketch", side=1, name="Foes", models=9, leader=5, others=5)
    return played


def test_what_was_typed_outlasts_any_run_of_types(club):
    played = undead(club, ws=2, ld=9, gear="axe", hates="Foes", traits=["frenzy"])
    for kind in ("zombie", "dreg", "necromancer"):  # the first two have WS 2 themselves
        played.do("retype", fighter="Igor", profile=kind)
    igor = entry(played, "Igor")
    assert [igor.stats[key] for key in ("ws", "bs", "i", "ld")] == [2, 3, 3, 9]
    assert (igor.role, igor.traits, igor.gear, igor.hates) == ("hero", ("necromancer", "frenzy"), ("axe",), ("Foes",))
    played.do("retype", fighter="Igor")
    assert (entry(played, "Igor").stats, entry(played, "Igor").traits) == ({"ws": 2, "ld": 9}, ("frenzy",))


def test_a_number_that_was_changed_stays_and_the_others_follow(club):
    played = undead(club, kind="Dreg")
    played.do("edit", fighter="Igor", **profile_form(entry(played, "Igor"), ld=8))
    played.do("retype", fighter="Igor", profile="ghoul")
    igor = entry(played, "Igor")
    assert (igor.role, igor.stats["t"], igor.stats["ld"]) == ("henchman", 4, 8)
    assert played.fighter("Igor").counts_as("fear")


def test_an_injury_comes_off_the_new_types_number(club):
    played = ended(undead(club, kind="Dreg"), "Igor")
    roll(played, "Igor", 2, 2)  # a leg wound
    home = kept(played)
    home.do("retype", fighter="Igor", profile="dire-wolf")
    assert home.fighters["Igor"].stats["m"] == 9 - 1 and len(home.fighters["Igor"].injuries) == 1


def test_a_group_changes_its_name_and_its_own_weapons_with_its_type(club):
    played = Played(club, "wyrdcry-1")
    played.do("add", side=0, name="Zombie", count=2, gear="shield")
    played.do("absent", fighter="Zombie 2")
    played.do("retype", fighter="Zombie 1", profile="ghoul", group=1)
    roster = played.match.position.rosters[0]
    assert [(e.name, e.gear, e.skills) for e in roster.fighters] == [
        (f"Ghoul {n}", ("shield",), ("bloody-feast",)) for n in (1, 2)
    ]
    assert roster.absent == ("Ghoul 2",) and roster.fighters[0].stats["health"] == 12


def test_a_type_that_was_not_understood_is_neither_asked_about_nor_noted_once_it_is_set(club):
    played = set_up(club, "mordheim", "Name,Type\nOtto,Captain\nIgor,Mudlark\n")
    assert "Mudlark" in played.page()
    played.do("retype", fighter="Igor", profile="warrior")
    assert "'Mudlark'" not in played.page() and "Treat " not in played.page()


def test_a_second_of_the_leaders_type_does_not_lead(club):
    played = undead(club)
    played.do("retype", fighter="Igor", profile="vampire")
    assert [each.name for each in played.match.position.rosters[0].leaders] == ["Vlad"]


def test_a_files_numbers_stay_and_the_same_file_does_not_bring_the_old_type_back(club):
    home = shelve(club, paper := Paper("mordheim", "csv"))
    home.do("retype", fighter="Berthe", profile="youngblood")
    berthe = home.take_in(paper.hire("Dirk")).fighters["Berthe"]
    assert (berthe.profile, berthe.stats["ws"], berthe.stats["ld"]) == ("youngblood", 2, 7)


@pytest.mark.parametrize("confirmed", [False, True])
@pytest.mark.parametrize("kind", ["dreg", ""])
def test_a_slip_about_the_heir_is_corrected_from_the_result(club, kind, confirmed):
    played = ended(undead(club, role="hero", ld=7), "Vlad")
    played.do("fate", fighter="Vlad", fate="dead")
    played.do("identify", fighter="Igor")
    assert "Correct Igor's type or role" in played.page()
    home = kept(played)
    if confirmed:
        home.do("lead", fighter="Igor")
    played.do("retype", fighter="Igor", profile=kind)
    assert "no Necromancer" in kept(played).page() and "no Necromancer" in played.page()
    assert home.leaders == [] and home.fighters["Igor"].profile == (kind or None)


@pytest.mark.parametrize("confirmed", [False, True])
def test_a_slip_about_the_heir_is_corrected_on_the_shelf(club, confirmed):
    played = undead(club, role="hero", ld=7)
    played.do("add", side=0, name="Mort", role="hero", ld=7)
    home = kept(fought(played, "Vlad"))
    home.do("identify", fighter="Igor")
    assert "Correct Igor's type or role" in home.page()
    if confirmed:
        home.do("lead", fighter="Igor")
    home.do("retype", fighter="Igor", profile="dreg")
    assert home.leaders == [] and "Mort is the Necromancer" in home.page()
    home.do("retype", fighter="Mort", profile="necromancer")
    assert home.leaders == ["Mort"]


def test_one_who_is_no_hero_after_all_does_not_go_on_leading(club):
    played = Played(club, "mordheim")
    played.do("add", side=0, name="Otto", role="leader", ld=8)
    played.do("add", side=0, name="Igor", ld=7)
    played.do("sketch", side=1, name="Foes", models=9, leader=5, others=5)
    fought(played, "Otto").do("identify", fighter="Igor")
    (home := kept(played)).do("lead", fighter="Igor")
    played.do("edit", fighter="Igor", **profile_form(entry(played, "Igor"), role="henchman"))
    assert "Igor is a Hero" in kept(played).page() and home.leaders == []


def test_a_successor_whom_the_rules_still_allow_stays_the_leader(club):
    home = kept(fought(set_up(club, "mordheim", Paper("mordheim", "csv").drop("Conrad")), "Aldous"))
    home.do("lead", fighter="Berthe")
    home.do("retype", fighter="Berthe", profile="youngblood")
    assert [each.name for each in home.history.now.roster.leaders] == ["Berthe"]


def test_the_pick_lists_open_with_the_likeliest(club):
    played = undead(club, traits=["dodge"], ld=7)
    page = played.client.get(f"{played.path}/fighter?id={entry(played, 'Igor').id}").text
    traits = re.findall(r'name="traits" value="([^"]*)"', page)
    assert traits[:4] == ["dodge", "fear", "frenzy", "stupid"] and traits.count("dodge") == 1
    rest = re.findall(r'name="traits"[^>]*> ([^<]*)', page.partition("Other traits and skills")[2])
    assert len(rest) > 100 and rest == sorted(rest, key=str.lower)
    assert re.findall(r'<optgroup label="([^"]*)"', page)[:2] == ["Undead", "Hired Swords"]


def test_a_numbered_name_is_its_type_typed_in_or_in_a_sheet(club):
    played = set_up(club, "wyrdcry-1", "Name,Type\nKarl,Vampire\nZombie 1,\n")
    played.do("add", side=0, name="Zombie 2")
    assert [entry(played, f"Zombie {n}").profile for n in (1, 2)] == ["zombie", "zombie"]


@pytest.mark.parametrize(
    ("first", "short", "meant"),
    [
        ("Orc Boss", "Shaman", "orc-shaman"),
        ("Dwarf Noble", "Trollslayer", "dwarf-troll-slayer"),
        ("Flagellant", "Captain", "witch-hunter-captain"),
    ],
)
def test_a_short_type_is_that_of_the_list_which_the_others_show(club, first, short, meant):
    played = Played(club, "mordheim")
    for name, kind in (("Ann", first), ("Bob", short)):
        played.do("add", side=0, name=name, kind=kind)
    assert entry(played, "Bob").profile == meant


def test_a_short_type_that_nothing_settles_is_asked_about(club):
    played, typed = Played(club, "mordheim"), {"side": 0, "name": "Ann", "kind": "Captain"}
    assert {"Mercenary Captain", "Witch Hunter Captain"} <= {*played.attempt("add", **typed).json()["choices"]}
    played.do("add", **typed, which="Witch Hunter Captain")
    assert entry(played, "Ann").profile == "witch-hunter-captain"
