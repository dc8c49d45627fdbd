"""A fight typed on the command line."""

import json

import pytest

from wavering import quick_fight


def test_a_side_is_read_as_a_player_would_write_it():
    scene = quick_fight(
        "Two Novices with 2 clubs, greatsword ws7+ with great weapon and leader", "a troll", charged=True
    )
    novice, _, greatsword = scene.rosters[0].fighters
    assert (scene.game.name, scene.active, novice.name, novice.gear) == (
        "coreheim",
        "River Troll",
        "Novice 1",
        ("club",) * 2,
    )
    assert (greatsword.stats["ws"], greatsword.role, greatsword.gear) == (7, "leader", ("great-weapon", "heavy-armour"))
    assert [(charge.by, charge.on) for charge in scene.orders.charges] == [("River Troll", "Novice 1")]


def test_typed_numbers_give_the_worked_duel(run):
    sides = "hans ws8 i5 ld8 with club", "dreg ws=9 i=7 ld=8 with club"
    answer = json.loads(run("fight", *sides, "--game", "coreheim", "--json").out)
    assert answer["winner"] == pytest.approx({"Hans": 0.6584348625, "Dreg": 0.3415651375}, abs=1e-9)


def test_the_answer_has_bars_and_prices_psychology(run):
    out = run("fight", "2 novice with club", "ghoul", "--charge", "--psychology", "--game", "coreheim").out
    assert all(words in out for words in ("exact odds", "Who goes out", "Won in turn", "Fear costs", "\u2588"))


@pytest.mark.parametrize("command", ["odds", "resolve"])
def test_turns_stop_a_melee(run, command):
    out = run(command, "example:melee", "--turns", "1", *(["--seed", "3"] if command == "resolve" else [])).out
    assert "after 1 turn" in out and "Turn 2" not in out


def test_wyrdcry_says_how_many_attacks_it_takes(run):
    out = run("fight", "warrior with sword", "captain", "--game", "wyrdcry").out
    assert "Captain falls within" in out and "Damage from the first attack" in out


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (("fight", "novise", "river troll"), "Did you mean 'novice'?"),
        (("fight", "novice with clob", "river troll"), "Did you mean 'club'?"),
        (("fight", "novice with club, shield", "river troll"), 'Join gear with "and"'),
        (("fight", "novice", "zealot"), "Add --game"),
        (("fight", "man ws3 i3 ld7", "river troll"), "Add --game"),
        (("fight", "man", "orc", "--game", "mordheim"), "Type its numbers"),
        (("fight", "man ws3 s3 t3 i3", "orc ws3 s3 i3", "--game", "mordheim"), "needs t"),
        (("fight", "0 novice", "river troll"), "from 1 to 100"),
        (("fight", "novice", "2 zealot", "--game", "wyrdcry"), "one foe"),
        (("odds", "example:melee", "--turns", "0"), "from 1 to"),
        (("odds", "example:ghoul", "--psychology"), "for a melee"),
    ],
)
def test_a_slip_is_refused_with_its_fix(run, args, words):
    code, out, err = run(*args)
    assert (code, out) == (2, "") and words in err
