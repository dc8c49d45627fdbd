"""A club's own lists and gear, in its rules file."""

import json
from fractions import Fraction

import kit
import pytest
from club_kit import EELS, FENS

import wavering

SITUATION = """
game = "mordheim"
step = "charge"
{key} = "club.toml"
charges = [{{ by = "Wat", on = "Gnaw" }}]
distances = [["Wat", "Gnaw", 0]]
[[warbands]]
name = "Ours"
{ours}
[[warbands]]
name = "Theirs"
fighters = [{{ name = "Gnaw", profile = "ghoul" }}]
"""


@pytest.fixture(autouse=True)
def club(tmp_path):
    (tmp_path / "club.toml").write_text(FENS, encoding="utf-8")
    (tmp_path / "ours.csv").write_text(EELS.replace("Wader", "Waders"))
    return tmp_path / "club.toml"


@pytest.mark.parametrize("key", ["house_rules", "effects"])
@pytest.mark.parametrize(
    "ours", ['roster = "ours.csv"', 'faction = "Eel Catchers"\nfighters = [{ name = "Wat", profile = "Warrior" }]']
)
def test_a_situation_fields_the_clubs_type_with_its_factions_rule(run, club, key, ours):
    if key == "effects":
        club.write_text(FENS[FENS.index("[[effects]]") :])
    _, out, err = run("odds", "game.toml", "--json", file=SITUATION.format(key=key, ours=ours))
    assert not err
    answer = json.loads(out)
    assert Fraction(answer["fighters"]["Wat"]["conditions"]["balked"]) == Fraction(15, 36)  # over 5 + 2 on 2D6
    assert not any("fen" in name for name in answer["not_modelled"])


def test_a_fight_with_the_clubs_weapon_is_that_with_ours_of_the_same_numbers(run):
    def won(side):
        return json.loads(run("fight", side, "dreg with axe", "--house-rules", "club.toml", "--json").out)["winner"]

    # +2 Strength and concussion is a club in the hands of one with Strength 5.
    assert won("reeve") == won("reeve with eel spear") != won("reeve s1")
    assert won("reeve")["Reeve"] == won("lout ws4 s5 t3 i4 ld8 with club")["Lout"]


def test_the_lab_plays_the_clubs_list(run):
    args = "simulate", "ours.csv", "ours.csv", "--house-rules", "club.toml", "--seed", "1", "--json"
    code, out, err = run(*args, "-n", "4")
    assert (code, err) == (0, "") and "eel" not in json.dumps(json.loads(out)["not_modelled"])


@pytest.mark.parametrize("command", [("fight", "reeve", "dreg"), ("simulate", "ours.csv", "ours.csv", "-n", "2")])
def test_the_clubs_weapon_is_not_called_unknown(run, command):
    code, out, _ = run(*command, "--house-rules", "club.toml")
    assert code == 0 and "not known" not in out and "Not modelled" not in out


def test_the_clubs_list_is_gone_afterwards(club):
    wavering.quick_fight("reeve", "dreg", house_rules=club)
    assert wavering.game_named("mordheim").lists.find_type("reeve") is None


def test_a_comparison_may_not_change_the_lists(run, tmp_path):
    (tmp_path / "other.toml").write_text(FENS.replace("strength = 2", "strength = 1"))
    code, _, err = run("simulate", "ours.csv", "ours.csv", "--house-rules", "club.toml", "--compare", "other.toml")
    assert code == 2 and "Put them in --house-rules" in err


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("[profiles]", "[profile]", "Did you mean 'profiles'?"),
        ("reeve =", "vampire =", "already has 'vampire'"),
        ("eel-spear = {", "mace = {", "already has 'mace'"),
        ('kind = "melee", ', "", "kind is missing"),
        ('"melee"', '"ranged"', "reach is missing"),
        ("strength = 2", "strenght = 2", "Did you mean 'strength'?"),
        ("strength = 2", "strength = 20", "from -3 to 6"),
        ('"concussion"', '"concusion"', "Did you mean 'concussion'?"),
        ("4, 1, 8]", "4, 8]", "Write 9: M WS BS S T W I A Ld"),
        ("4, 1, 8]", "4, 1, 80]", "cannot be Ld"),
        ("ld = 5", "leadership = 5", "Unknown key 'leadership'"),
        ('traits = ["Fen Born"]', 'traits = ["Fen Barn"]', "Did you mean 'fen-born'?"),
        ('"Skaven"', '"Scaven"', "Did you mean 'skaven'?"),
        ('takes = ["fenmen"]', 'takes = ["fenfolk"]', "Unknown gear 'fenfolk'"),
        ('"leader"', '"boss"', "Unknown role 'boss'"),
        ('name = "Eel Catchers"', 'profiles = ["reve"]', "Did you mean 'reeve'?"),
        ('name = "Eel Catchers"', "changes = { reeve = { stats = { s = 11 } } }", "cannot be S"),
        ('name = "Eel Catchers"', "changes = { reeve = 4 }", "Write a table"),
        ("reeve = {", "reeve = 3\nother = {", "Write a table"),
        ('game = "mordheim"', 'game = "coreheim"', "strength"),
    ],
)
def test_a_mistake_is_named_with_its_fix(run, club, old, new, words):
    text = FENS.replace(old, new, 1)
    club.write_text(text.replace('on = ["fear"]', ""))
    code, out, err = run("fight", "dreg", "dreg", "--house-rules", "club.toml")
    assert (code, out) == (2, "") and words in err and "club.toml" in err


def _attack(run, club, game, item, weapon):
    club.write_text(f'game = "{game}"\n[gear]\neel-hook = {{ {item} }}\n')
    sides = {"Wat": ("captain", weapon), "Gnaw": ("vampire", "sword")}
    warbands = (kit.band(f"{n}'s", kit.fighter(n, profile=kind, gear=[gear])) for n, (kind, gear) in sides.items())
    apart = [["Wat", "Gnaw", 10 if "ranged" in item else 0]]
    attacks = [{"by": "Wat", "on": "Gnaw", "with": weapon}]
    text = kit.text(game, "attack", *warbands, house_rules="club.toml", attacks=attacks, distances=apart)
    return run("odds", "game.toml", "--json", file=text)


@pytest.mark.parametrize(
    ("game", "item", "same", "other"),
    [
        ("coreheim", 'kind = "melee", hit = 1, rules = ["two-handed"]', "great-weapon", "sword"),
        ("coreheim", 'kind = "ranged", reach = 24, hit = 1, ap = 2', "crossbow", "bow"),
        ("wyrdcry", 'kind = "melee", reach = 1, attacks = 2, damage = [3, 4], mighty = 2', "warhammer", "axe"),
        ("wyrdcry-early", 'kind = "ranged", reach = 12, attacks = 3, damage = [2, 3]', "sling", "handgun"),
        ("wyrdcry-1", 'kind = "melee", reach = 1, attacks = 3, damage = [2, 3], pierce = 1', "mace", "axe"),
    ],
)
def test_every_game_takes_a_clubs_weapon(run, club, game, item, same, other):
    def harm(weapon):
        _, out, err = _attack(run, club, game, item, weapon)
        assert not err
        return json.loads(out)["fighters"]["Gnaw"]

    assert harm("eel-hook") == harm(same) != harm(other)


@pytest.mark.parametrize("damage", ["", ", damage = 2", ", damage = [2, 99]", ', damage = [2, "x"]'])
def test_a_weapons_damage_is_two_numbers(run, club, damage):
    code, _, err = _attack(run, club, "wyrdcry-1", f'kind = "melee", reach = 1, attacks = 3{damage}', "axe")
    assert code == 2 and "2 numbers in square brackets" in " ".join(err.split())


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (["resolve", "game.toml", "--dice", "3,4"], "Wat"),
        (["odds", "game.toml"], "Wat"),
        (["fight", "reeve", "dreg with axe"], "Reeve"),
        (["simulate", "ours.csv", "ours.csv", "-n", "2", "--jobs", "1"], "leader_range = 9"),
        (["stay", "game.toml"], "Ours"),
        (["roster", "ours.csv"], "eel-spear"),
        (["rules", "fear"], "Fenland League"),
    ],
)
def test_every_command_takes_a_clubs_named_file(run, command, said):
    situation = SITUATION.format(key="#", ours='roster = "ours.csv"').replace("0]]", '0], ["Wat", "Odo", 20]]')
    code, out, err = run(*command, "--house-rules", "club.toml", file=situation)
    assert (code, err) == (0, "")
    assert said in out


def test_the_rules_looked_up_say_where_the_club_departs_from_them(run):
    answer = json.loads(run("rules", "leader", "--house-rules", "club.toml", "--json").out)
    assert list(answer) == ["mordheim", "club"]
    assert answer["club"]["rules"][0].endswith(" 9.")
    assert "not Coreheim" in run("rules", "coreheim", "--house-rules", "club.toml").err
