"""Numbers that the rosters lack are asked for in one form."""

import re

import pytest
from table_kit import Played
from test_attacks import declared, duel, settle, warrior

GAMES = ("mordheim", "coreheim", "wyrdcry-1", "wyrdcry", "wyrdcry-early")


def fields(played, tail=""):
    return re.findall(r'<input name="(\w+ \w+)" type="number"', played.client.get(played.path + tail).text)


def named(played, asked):
    return [(played.match.position.names.fighter(key), stat) for key, stat in map(str.split, asked)]


def counted(club, game):
    played = Played(club, game)
    for side in (0, 1):
        played.do("sketch", side=side, models=4, leader=5)
    played.do("start", side=0)
    return played, f"by={played.fighter('Fighter 2').id}&on={played.fighter('Leader (2)').id}"


@pytest.mark.parametrize("game", GAMES)
def test_one_form_serves_a_whole_attack_between_two_counts(club, game):
    played, pair = counted(club, game)
    played.do("numbers", **dict.fromkeys(fields(played, f"/attack?{pair}"), "3"))
    assert "The numbers" in played.client.get(f"{played.path}/attack?{pair}").text
    assert "needed first" not in played.page(f"/work?work=attack&{pair}")
    settle(played, declared(played, by="Fighter 3", on="Leader (2)"), "roll_attack")


def test_an_attack_asks_for_no_more_than_it_reads_and_again_for_what_is_left_blank(club):
    played, pair = counted(club, "mordheim")
    asked = fields(played, f"/attack?{pair}")
    his, theirs = ("ws", "s"), ("ws", "t")  # with nothing to parry with, his Strength does not matter
    assert named(played, asked) == [*(("Fighter 1", key) for key in his), *(("Leader (2)", key) for key in theirs)]
    played.do("numbers", **dict(zip(asked, ("4", "", "3", "4"), strict=True)))
    assert played.match.events[-1].title == "Fighter: WS 4. Leader (2): WS 3, T 4"
    assert fields(played, f"/attack?{pair}") == asked[1:2]
    for refused in ({asked[1]: "11"}, {asked[1]: ""}, {asked[0]: "5"}):
        assert played.attempt("numbers", **refused).status_code == 422
    played.do("numbers", **{asked[1]: "3"})
    assert "Hit 3+ Wound 5+" in played.page(f"/attack?{pair}")


def test_a_batch_asks_once_for_each_hero_and_each_group(club):
    heroes = [{"name": "Ann", "role": "leader"}, *({"name": f"Cousin {n}", "role": "hero"} for n in (1, 2))]
    porters = [{"name": f"Porter {n}", "role": "henchman", "gear": [gear]} for n, gear in ((1, "axe"), (2, "bow"))]
    played = duel(club, "mordheim", heroes + porters, [warrior("Bob", traits=["fear"])])
    played.do("onward")
    asked = fields(played)
    assert named(played, asked) == [(name, "ld") for name in ("Ann", "Cousin 1", "Cousin 2", "Porter 1")]
    played.do("numbers", **dict(zip(asked, "8765", strict=True)))
    assert [row.needs[0] for row in played.rows] == list("87655")
