"""What a warrior's type brings, who is fielded, and the slips of a sheet that must not pass in silence."""

import json

import pytest
from rosters.helpers import models, refusal, said

from wavering import game_named, parse_roster
from wavering.cli import main

LISTS = game_named("mordheim").lists


def read(text):
    return parse_roster(text, "mordheim")


def one(rules="", gear="", kind="Champion"):
    return read(f'Name,Type,Equipment,Rules\nAda,{kind},"{gear}","{rules}"').fighters[0]


def test_a_note_of_types_brings_numbers_and_psychology():
    roster = read("Undead\nVampire\nNecromancer\n2 Dregs\n3x Zombie - club\nGhouls x2")
    vampire, *_, zombie, _, ghoul = roster.fighters
    assert (len(roster.fighters), vampire.role, vampire.stats["ld"], vampire.stats["w"]) == (9, "leader", 8, 2)
    assert zombie.gear == ("club",) and "fear" in LISTS.traits_of(ghoul)


@pytest.mark.parametrize("written", ["Ghoul", "GHOULS", "Ghoul 2", "Ghouls (the pale ones)"])
@pytest.mark.parametrize("heading", ["Name", "Type"])
def test_a_type_is_known_under_either_heading(heading, written):
    assert read(f"{heading},Count\n{written},1").fighters[0].profile == "ghoul"


def test_a_misspelt_type_is_taken_with_a_note():
    assert "'Necromacer' is taken to mean Necromancer" in said("Type,Count\nNecromacer,1", "mordheim")


@pytest.mark.parametrize(("band", "role"), [("Averlanders", "henchman"), ("Marienburg", "hired")])
def test_a_type_is_a_warrior_in_its_own_list_and_a_hired_sword_in_any_other(band, role):
    assert read(f"Warband Type,{band}\nName,Type\nCrumb,Halfling Scout").fighters[0].role == role


@pytest.mark.parametrize("kind", ["Shaman", "Shadestalker"])
@pytest.mark.parametrize("band", ["Undead", "Eel Folk"])
def test_a_short_or_distant_name_is_not_borrowed_from_another_list(band, kind):
    assert read(f"Warband Type,{band}\nType,Ld\n{kind},7\nEel,5").fighters[0].profile is None


def test_the_rosters_own_numbers_rules_and_leader_win():
    roster = read("Type,Role,Ld,Rules\nOrc Boss,,6,\nOrc Shaman,,,Leader\nTroll,,,Stupidity (cured)\nOrc Boy,Hero,,")
    boss, _, troll, _ = roster.fighters
    assert ([f.role for f in roster.fighters if f is not troll], boss.stats["ld"]) == (["hero", "leader", "hero"], 6)
    assert {*LISTS.traits_of(troll)} & {"stupid", "fear", "regeneration"} == {"fear", "regeneration"}


@pytest.mark.parametrize(
    ("rules", "traits"),
    [
        ("Causes Fear but is not a Large Target", {"fear"}),
        ("Large Target, but does not cause fear", {"large"}),
        ("Not large but causes fear", {"fear"}),
        ("Frenzy though not immune to psychology", {"frenzy"}),
        ("Madness: Stupidity", {"stupid"}),
    ],
)
def test_a_denial_reaches_only_its_own_clause(rules, traits):
    assert {*one(rules).traits} == traits


@pytest.mark.parametrize(
    ("cell", "gear"),
    [
        ("2xDagger", ("dagger", "dagger")),
        ("Axe x2", ("axe", "axe")),
        ("T. Leathers, Hvy. Armour. Bow", ("toughened-leathers", "heavy-armour", "bow")),
        ("L. Armor and a Sword", ("light-armour", "sword")),
        ("2H Axe, no shield", ("double-handed",)),
        ("2 handed sword", ("double-handed",)),
        ("Ball and Chain", ("ball-and-chain",)),
        ("Groril Axe", ("gromril-axe",)),
        ("Eel Tickler", ("Eel Tickler",)),
    ],
)
def test_gear_is_read_as_players_write_it(cell, gear):
    assert one(gear=cell).gear == gear


BAND = "heros:\n  - hero: Odo (Captain)\n    stats: Ld8\nhenchmen:\n  - group: Lad (2 {})\n    {}\n"


@pytest.mark.parametrize(
    ("kind", "line", "fielded", "absent"),
    [
        ("Steed", "mount: true", 1, 0),
        ("Warhorse", "stats: Ld5", 1, 0),
        ("Warrior", "weapons: Warhorse", 3, 0),
        ("Warrior", "weapons: Sword, Wardog", 5, 0),
        ("Warrior", "injuries: Leg Wound, Misses next game", 1, 2),
        ("Warrior", "injuries: Deep wound (miss 2 games)", 1, 2),
        ("Warrior", "injuries: Old wound (misses the game on a 1)", 3, 0),
        ("Warrior", "rules: MNG\n    weapons: Wardog", 1, 4),
        ("Warrior", "status: Dead", 1, 0),
        ("Warrior", "injuries: Dead", 1, 0),
    ],
)
def test_mounts_animals_absentees_and_the_dead_are_counted_as_the_rules_say(kind, line, fielded, absent):
    roster = read(BAND.format(kind, line))
    assert (len(roster.fielded), len(roster.absent)) == (fielded, absent)


def test_large_may_be_a_key_and_a_handler_is_no_animal():
    assert "large" in read(BAND.format("Warrior", "large: true")).fighters[1].traits
    assert one("Animal/Beast handler (Hound)").role == "hero"


def test_a_count_beside_the_type_is_a_count():
    assert len(read("Name,Ld\nCaptain,8\n2 Champions,7\n4x Warrior,7\nSwordsmen x2,7").fighters) == 9


@pytest.mark.parametrize(
    "text",
    [
        "Name,Role,Count,Ld\nOdo,Leader,1,8\nHans,Hero,7",
        "Name,Role,Count,Ld,Rules\nOdo,Leader,1,8,\nHans,Hero,7,",
        "| Name | Count | Ld |\n|-|-|-|\n| Hans | 7 |",
    ],
)
def test_a_row_whose_numbers_may_have_slid_is_refused_with_its_line(text):
    assert refusal(text, "mordheim").startswith("line 3: The row of 'Hans'")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Nmae,Role,Ld\nOdo,Leader,8", "'Nmae', at line 1, is taken to mean name"),
        ("Name,Role,Leadrship\nOdo,Leader,8", "'Leadrship', at line 1, is taken to mean ld"),
        ("Name,Role,Ld\nOdo,Laeder,8", "'Laeder', at line 2, is taken to mean leader"),
        ("Name,Role,Ld,Rules\nOdo,Leader,8", "has 3 of the 4 cells, at line 2"),
        ("Name,Role,Ld,Rules\nOdo,Chief,8,Leader", "'Chief', at line 2, is not understood"),
    ],
)
def test_a_slip_is_named_with_its_line(text, note):
    assert models(text, "mordheim") == [("Odo", "leader", 8)] and note in said(text, "mordheim")


def test_a_title_with_a_remark_beside_it_is_still_a_title():
    text = "Heroes,,,\nName,Count,Ld,Remarks\nOdo,1,8,painted\nHenchmen,,,to paint\nLad,1,7,"
    assert models(text, "mordheim") == [("Odo", "hero", 8), ("Lad", "henchman", 7)]


@pytest.mark.parametrize("game", ["mordheim", "coreheim"])
@pytest.mark.parametrize(
    "text",
    [
        "| Name | Ld |\n|-|-|\n| Odo | 4 |",
        "heros:\n  - hero: Odo\n    stats: Ld4",
        json.dumps({"warriors": [{"name": "Odo", "Ld": 4}]}),
        "Odo - Ld 4",
    ],
)
def test_any_layout_may_be_for_any_game(text, game):
    roster = parse_roster(text, game)
    assert (roster.game, roster.fighters[0].stats["ld"]) == (game, 4)


def test_the_content_overrules_a_builders_layout():
    assert parse_roster("heros:\n  - hero: Odo\n    stats: Ld4+").game == "coreheim"


@pytest.mark.parametrize(("name", "page"), [("Łukasz", "1250"), ("Søren", "1252"), ("Иван", "1251")])
def test_a_windows_code_page_is_told_from_the_names_and_named(name, page):
    content = f"Name,Role,Ld\r\n{name},Leader,8\r\n".encode(f"cp{page}")
    assert models(content, "mordheim") == [(name, "leader", 8)]
    assert f"read as Windows-{page}" in said(content, "mordheim")


def test_the_limit_on_a_name_leaves_out_its_number():
    name = "N" * 100
    assert [f.name for f in read(f"Name,Ld\n{name} 1,7\n{name} 2,7").fighters] == [f"{name} 1", f"{name} 2"]
    assert "over 100" in refusal(f"Name,Ld\n{name}N,7", "mordheim")


def test_the_command_line_warns_above_its_answer(tmp_path, capsys):
    (tmp_path / "ours.txt").write_text("Odo (Eel Catcher) - Ld 8, tickler, fear of eels")
    (tmp_path / "test.toml").write_text(
        'game = "mordheim"\nstep = "test"\nfighter = "Odo"\n[[warbands]]\nroster = "ours.txt"\n'
        '[[warbands]]\nname = "Theirs"\nfighters = [{ name = "Foe", ld = 7 }]'
    )
    assert main(["odds", str(tmp_path / "test.toml")]) == 0
    above = " ".join(capsys.readouterr().out.partition("\n\n")[0].split())
    assert all(word in above for word in ("'Eel Catcher'", "'tickler'", "plain hand weapon", "'fear of eels'"))


@pytest.mark.parametrize("top", ["Warband Type,Reikland\nName,Ld\n", "Name,Ld\nCaptain,8\nChampion,7\nMarksman,7\n"])
def test_a_name_is_no_type_of_another_list(top):
    wight, dog, hired = read(f"{top}Wight,7\nWardog,5\nOgre Bodyguard,7").fighters[-3:]
    assert (wight.profile, LISTS.traits_of(wight).count("fear")) == (None, 0)
    assert (dog.role, hired.role) == ("animal", "hired")


def test_one_name_that_is_a_type_is_pointed_out_and_makes_no_faction():
    roster = read("Name,Ld\nOdo,8\nWight,7\nHans,7")
    assert roster.faction is None and "Wight: the name is taken as the type" in "\n".join(roster.notes)


@pytest.mark.parametrize("leader", ["Otto", "Lord"])
def test_names_that_are_only_the_ends_of_types_make_nobody_undead(leader):
    rows = f"Name,Ld\n{leader},8\nGuard 1,7\nGuard 2,7"
    roster = read(rows)
    assert roster.faction is None and not any(fighter.traits for fighter in roster.fighters)
    assert read(f"{rows}\nLiche Priest,7").faction == "tomb-guardians"


@pytest.mark.parametrize(
    ("types", "faction"),
    [(("Marauder Chieftain", "Seer", "Condemned"), "marauders-of-chaos"), (("Jarl", "Bondsman"), "norse-explorers")],
)
def test_the_warriors_say_which_norse_are_meant(types, faction):
    band = {"warbandId": "the-norse", "heroes": [{"name": "Ulf", "typeName": kind} for kind in types]}
    assert parse_roster(json.dumps(band)).faction == faction


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("Warband Type: Undead\n\n| Type | Count |\n|-|-|\n| Vampire | 1 |\n| Crypt Ghoul | 2 |", "coreheim"),
        ("Captain\n2 State Troops\n3 Free Company Militia", "coreheim"),
        ("Orc Mob\nBoss\n3 Boyz", "mordheim"),
        ("Undead\nVampire - gromril sword, lucky charm\n2 Dregs\n3 Zombies", "mordheim"),
    ],
)
def test_without_numbers_the_words_that_only_one_game_has_settle_it(text, game):
    assert parse_roster(text).game == game


def test_words_that_games_share_settle_nothing():
    assert "--game" in refusal("Undead\nVampire - sword\n2 Dregs\n3 Ghouls")
