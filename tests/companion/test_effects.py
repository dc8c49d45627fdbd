from dataclasses import replace

from table_kit import Played


def test_a_spell_helps_until_its_caster_falls(coreheim):
    coreheim.do("condition", fighter="Captain Aldert", condition="halo-of-light")
    coreheim.do("onward")
    assert "no roll" in next(row for row in coreheim.rows if row.who == "Wim").needs
    coreheim.rolled({"Wim": 1})
    coreheim.done("yes")  # he is within 7 inches
    assert not coreheim.clock.asking and not coreheim.fighter("Wim").has("afraid")
    coreheim.lose("Captain Aldert", status="stunned")
    assert "no roll" not in coreheim.page()


def test_a_called_test_leaves_the_turn_where_it_was(coreheim):
    before = coreheim.clock
    coreheim.do("call", fighter="Zombie 1")
    assert coreheim.rows[0].needs.startswith("9+ (33%)")
    coreheim.done("failed")
    assert (replace(coreheim.clock, detours=0, failed=()), coreheim.match.events[-1].facts[0].test.passed) == (
        before,
        False,
    )


def test_three_warbands_take_turns_until_one_is_left(club):
    played = Played(club, "coreheim", "river-watch", "grave-shift", start=False)
    played.do("more_sides")
    played.do("upload", side=2, example="river-watch")
    played.do("start", side=0)
    played.do("ally", side=0, **{"with": "The Grave Shift"})
    played.do("onward")
    assert {row.warband for row in played.rows} == {"The River Watch 2"}  # an ally's Ghouls frighten nobody
    played.done()
    played.lose("Nits", "Scab", "Zombie 1", "Zombie 2")
    played.do("onward", quiet=1)
    played.done("failed")
    assert not played.match.position.over
    turns = []
    for _ in range(3):
        played.do("onward", quiet=1)
        turns.append((played.clock.round, played.clock.active))
    assert turns == [(1, 2), (2, 0), (2, 2)]


def test_a_battle_of_wyrdcry_ends_after_four_rounds_on_a_2(club):
    played = Played(club, "wyrdcry", "lamplighters", "barrow-court")
    for _ in range(4):
        played.do("onward")
    played.rolled(2)
    assert "Time is up" in played.page()
    played.do("end", side=0)
    assert played.battle.winner == "The Lamplighters"


def test_a_wyrdcry_province_is_marked_at_set_up(club):
    played = Played(club, "wyrdcry", "lamplighters", "barrow-court", start=False)
    assert "Unyielding: tests 1 better" in played.page()
    played.do("warband_condition", side=0, condition="unyielding")
    played.do("start", side=0)
    assert "Pim Bravery 4+" in played.page()
