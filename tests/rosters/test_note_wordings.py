"""Notes and sheets in the wordings of chats, forums and campaign diaries."""

import pytest

from wavering import parse_roster
from wavering.rosters.doubts import EACH_HAS_ALL, FOR_ALL, MAY_BE_A_WARRIOR, MAY_BE_SHARED, UNCOUNTED

START = "Reikland\nCaptain Odo - sword\n"


def read(text):
    return parse_roster(text, "mordheim")


def after_the_captain(lines):
    return read(START + lines).fielded[1:]


@pytest.mark.parametrize(
    ("text", "types"),
    [
        ("I'm running Orcs: Boss, 2 Boyz and a Troll.", "orc-boss orc-boy orc-boy troll"),
        ("I think I'll be taking a Vampire, a Dreg and two Ghouls. Wish me luck.", "vampire dreg ghoul ghoul"),
        ("undead - vamp, necro, dreg, 2 ghouls", "vampire necromancer dreg ghoul ghoul"),
        ("[19:02, 12/03/2024] Dave: vampire w halberd\n[19:03, 12/03/2024] Dave: 2 dregs", "vampire dreg dreg"),
        ("12/03/2024, 19:02 - Ann: Vampire\nGhoul and 2 dire wolves", "vampire ghoul dire-wolf dire-wolf"),
        ('[quote="Bob"]Take these:\n3 Ghouls[/quote]\nVampire\nDreg', "vampire dreg"),
        ('[quote="Bob"]Vampire\nDreg[/quote]', "vampire dreg"),
        ("The Night Shift (Undead) - after game 4\nVampire\nDreg", "vampire dreg"),
        ("Undead\n\nRetired:\nVampire Hans\n\nVampire Kurt\nDreg", "vampire dreg"),
        ("Undead \U0001f480\n\U0001f480 Vampire\n\U0001f480 Dreg", "vampire dreg"),
        ("Sisters\nMatriarch\nSisters Superior (Anna, Eva)", "sigmarite-matriarch sister-superior sister-superior"),
        ("Undead list v2 (dropped the ghoul)\nVampire\nDreg", "vampire dreg"),
        ("Middenheim lads\ncapt - axe\nchamp 1 - axe\nYB - axe", "mercenary-captain champion youngblood"),
        ("Middenheim\nWolf (Captain)\nChampion (Wolf)", "mercenary-captain champion"),
        ("Undead\n1) Vampire. Sword. Ld 9.\n2) Zombies. 2 of them.", "vampire zombie zombie"),
        ("Name: Odo\nType: Vampire\n\nName: Lads\nNumber: 2\nType: Dregs", "vampire dreg dreg"),
        ("Name,Type,#\nOdo,Vampire,1\nLads,Dreg,2", "vampire dreg dreg"),
        ("No.,Name,Type\n1,Odo,Vampire\n2,Lad,Dreg", "vampire dreg"),
        ("Name,Type,Notes\nOdo,Vampire,killed 3 orcs\nA,Dreg,DEAD\nB,Dreg,miss 2 games", "vampire"),
    ],
)
def test_who_is_fielded(text, types):
    assert [entry.profile for entry in read(text).fielded] == types.split()


@pytest.mark.parametrize(
    "lines",
    [
        "[s]Champion - axe[/s]",
        "~Champion - axe~",
        "Champion - axe \U0001f480",
        "Champion (died game 3)",
        "Champion - captured!",
        "Champion - out for 2 games",
        "Champion - can't play this week",
        "Champion\nStatus: Misses next game",
        "Champion Uwe\nMissing next game: Uwe",
        "Champion Uwe\nDead: Uwe, 2 Warriors",
        "\nGraveyard\nChampion Uwe\n2 Warriors",
        "to buy next: 2 warriors, elf ranger",
        "\nAlternatively:\n2 Warriors",
        "Champion: none yet",
    ],
)
def test_some_who_are_named_are_not_fielded(lines):
    assert [entry.name for entry in read(START + lines).fielded] == ["Captain Odo"]


@pytest.mark.parametrize(
    ("lines", "gear"),
    [
        ("Champion - axe (x2)", ["axe axe"]),
        ("Champions - axe (x2)", ["axe", "axe"]),
        ("Warrior + spear x3", ["spear"] * 3),
        ("Warriors 1-3, spears", ["spear"] * 3),
        ("Warriors 3x: spear", ["spear"] * 3),
        ("Warriors: three, spears", ["spear"] * 3),
        ("Warriors x4 (1 dead) - spears", ["spear"] * 3),
        ("Warriors 4 -> 3 - spears", ["spear"] * 3),
        ("4 Warriors - spears (one is missing next game)", ["spear"] * 3),
        ("3 Warriors, each with a spear", ["spear"] * 3),
        ("Group B: 2 Warriors / spears", ["spear"] * 2),
        ("Henchman Group 1 - Warriors - Qty: 2 - spears", ["spear"] * 2),
        ("3 Marksmen (2 bows, 1 crossbow)", ["bow", "bow", "crossbow"]),
        ("Warriors x3\n  1 with spear\n  2 with bows", ["spear", "bow", "bow"]),
        ("2 Warriors - spears - one has a shield", ["spear", "spear shield"]),
        ("Champions: Olaf (axe), Sven (sword)", ["axe", "sword"]),
        ("Olaf & Sven (Champions) - axes", ["axe", "axe"]),
        ("Both Champions carry axes.", ["axe", "axe"]),
        ("The Captain has a sword because it parries.", []),
        ("Champion & Youngblood, both with spears", ["spear", "spear"]),
        ("Champion (axe), 2 Warriors, all with spears", ["axe", "spear", "spear"]),
        ("Warriors x2 \U0001f3f9 bows", ["bow", "bow"]),
        ("2 WARRIORS W BOWS", ["bow", "bow"]),
        ("Spare weapons\n2 Warriors - axes", ["axe", "axe"]),
        ("3 Warriors - sword + shield (2), bow (1)", ["sword shield", "sword shield", "bow"]),
        ("Champions: Olaf, Sven - axes", ["axe", "axe"]),
        ("Champion - same", ["sword"]),
        ("Champion on a Warhorse, LA", ["warhorse light-armour"]),
        ("Henchmen (all with shields):\n2 Warriors - axes", ["axe shield"] * 2),
        ("- [x] Champion - axe. Skills: Step Aside - Injuries: Leg Wound", ["axe"]),
    ],
)
def test_each_has_his_own_gear(lines, gear):
    assert [" ".join(entry.gear) for entry in after_the_captain(lines)] == gear


@pytest.mark.parametrize("wounds", ["Chest wound x2", "chest wound (x2)", "2 Chest Wounds"])
def test_an_injury_may_be_suffered_twice(wounds):
    assert after_the_captain(f"Champion - {wounds}")[0].stats["t"] == 3 - 2


def test_roles_in_a_campaigns_words():
    roster = read("Reikland\nChampion (new leader)\nWarrior (Lad's Got Talent)\nHalfling Cook (HS)")
    assert [entry.role for entry in roster.fighters] == ["leader", "hero", "hired"]


def test_numbered_columns_and_remarks_that_are_rules_are_read():
    [odo] = read('Type,Weapon 1,Weapon 2,Notes\nCaptain,Sword,Axe,"+1 A, Frenzy"').fighters
    assert (odo.gear, odo.stats["a"], "frenzy" in odo.traits) == (("sword", "axe"), 2, True)


@pytest.mark.parametrize(("lines", "doubt"), [("Warriors - axes", UNCOUNTED), ("Everyone gets a sling.", FOR_ALL)])
def test_what_is_left_open_is_said(lines, doubt):
    assert any(note.endswith(doubt) for note in read(START + lines).notes)


def test_a_sheets_gear_that_may_be_shared_out_is_named():
    assert any(note.endswith(EACH_HAS_ALL) for note in read('Type,Count,Gear\nWarrior,3,"2 spears, 1 bow"').notes)


def test_an_advance_may_be_gained_twice():
    assert read("Type,Skills\nCaptain,+1 WS x2").fighters[0].stats["ws"] == 4 + 2


@pytest.mark.parametrize(
    ("lines", "gear"),
    [
        ("2 Warriors 50gc\n2 Flails 30gc", [("flail",)] * 2),
        ("2 Warriors - 2 swords, 2 shields", [("sword", "shield")] * 2),
        ("2 Marksmen\n2x Crossbow", [("crossbow",)] * 2),
        ("2 Warriors - 2 axes each", [("axe", "axe")] * 2),
        ("2 Warriors - 4 axes", [("axe", "axe")] * 2),
        ("3 Warriors - one with a spear, the others with axes", [("spear",), ("axe",), ("axe",)]),
        ("2 Warriors: one has a spear and the other has an axe", [("spear",), ("axe",)]),
        ("champ sword\nChamp axe", [("sword",), ("axe",)]),
        ("Champion\nwar axe", [("war axe",)]),
        ("2 champs swords", [("sword",)] * 2),
        ("2 Warriors - two flails", [("flail",)] * 2),
        ("2 Warriors - 2 H weapons", [("double-handed",)] * 2),
        ("3 Warriors - 3 axes\n2 Marksmen - same", [("axe",)] * 5),
        ("4 Warriors, 4 axes, 1 dead", [("axe",)] * 3),
        ("Warriors: Al, Bo, Cy - 3 spears", [("spear",)] * 3),
        ("3 Warriors (3 axes): 1 with bow, 2 with shields", [("axe", "bow"), *[("axe", "shield")] * 2]),
        ("3 Warriors\n1 with spear\nthe rest with axes", [("spear",), ("axe",), ("axe",)]),
    ],
)
def test_who_carries_what(lines, gear):
    assert [f.gear for f in after_the_captain(lines)] == gear


def test_a_sheet_may_count_gear_for_the_whole_group():
    assert [f.gear for f in read("Type,Count,Gear\nFlagellant,2,2 flails").fighters] == [("flail",)] * 2


def test_two_axes_for_two_warriors_is_a_doubt():
    assert any(note.endswith(MAY_BE_SHARED) for note in read(START + "2 Warriors\n2 Axes").notes)


def test_an_afterthought_is_a_doubt_and_no_warrior():
    roster = read(START + "Champion\n\nEdit: forgot the 2 Marksmen with bows")
    assert len(roster.fighters) == 2
    assert any(note.endswith(MAY_BE_A_WARRIOR) for note in roster.notes)


def test_a_type_under_the_warbands_name_is_its_type():
    assert read("Warband: The Tollmen\nType: Middenheim\nCaptain\nChampion").notes == ()


@pytest.mark.parametrize(
    ("other", "name", "skills"), [("Dreg", "Necromancer", ("Grave Chill",)), ("Dreg (Igor)", "Grave Chill", ())]
)
def test_a_wizards_brackets_hold_a_spell_unless_others_hold_names(other, name, skills):
    wizard = read(f"Undead\nVampire\nNecromancer (Grave Chill) - sword\n{other}").fighters[1]
    assert (wizard.name, wizard.skills) == (name, skills)


@pytest.mark.parametrize(
    ("text", "arms"),
    [
        ("Possessed\nMagister\nMutant - 2x extra arm, axe", 2),
        ("Possessed\nMagister\nMutant - extra arm, extra arm", 2),
        ("Type,Gear,Rules\nMutant,,Extra arm x2", 2),
        ("Type,Gear,Rules\nMutant,Extra arm,Extra arm", 1),
    ],
)
def test_a_mutation_counts_as_often_as_it_is_bought(text, arms):
    assert read(text).fighters[-1].traits.count("extra-arm") == arms


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("champion named Mabb with axe", ["Mabb"]),
        ("a champion called Mabb, axe", ["Mabb"]),
        ("1 champion known as Mabb - axe", ["Mabb"]),
        ("Champion, called Mabb - axe", ["Mabb"]),
        ("champion (named Mabb) axe", ["Mabb"]),
        ("2 champions called Mabb and Igor, axes", ["Mabb", "Igor"]),
    ],
)
def test_a_type_may_be_followed_by_what_he_is_called(line, names):
    assert [(e.name, e.profile, e.gear) for e in after_the_captain(line)] == [(n, "champion", ("axe",)) for n in names]


@pytest.mark.parametrize(("first", "models"), [("Rats", 2), ("2 Rats", 4)])
def test_a_bare_plural_above_the_leader_is_the_warbands_name(first, models):
    roster = read(f"{first}\nAssassin Adept - sword\nBlack Skaven")
    assert (len(roster.fighters), roster.name == "Rats") == (models, models == 2)
