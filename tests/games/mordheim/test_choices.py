"""Where a file leaves something to common sense."""

import pytest
from kit import band, fighter, resolve, rolled, situation

import wavering

from .scenes import CAPTAIN, GAME, GHOUL, HANS, THUG, duel, marks, men, scene, status


@pytest.mark.rule("melee.parry")
def test_a_dagger_listed_first_does_not_cost_the_parry():
    # A hit on 4, and a parry on 5: no wound die follows.
    assert status(duel(4, 5, thug={"gear": ["dagger", "sword", "shield"]})) == "standing"


def test_a_rosters_free_dagger_is_not_its_main_weapon():
    sheet = "Name\tLd\tEquipment\nHans\t7\tDagger, Halberd"
    assert wavering.parse_roster(sheet, GAME).fighters[0].gear == ("halberd", "dagger")


@pytest.mark.rule("flee.rally", "leader.aura")
def test_a_leader_who_has_just_rallied_lends_his_ld():
    fleeing = {"conditions": ["fleeing"]}
    result = resolve(scene("recovery", [CAPTAIN | fleeing, HANS | fleeing], near=[["Captain", "Hans", 2]]), 1, 1, 4, 4)
    assert (rolled(result), marks(result)) == ([("rally", "Captain", 8), ("rally", "Hans", 8)], ["rallied"])


def test_a_leader_out_of_range_needs_no_ld():
    watch = [fighter("Captain", role="leader"), HANS]
    charge = scene("charge", watch, [GHOUL], [["Hans", "Ghoul", 0]], charges=[{"by": "Hans", "on": "Ghoul"}])
    assert rolled(resolve(charge, 3, 4)) == [("fear", "Hans", 7)]


@pytest.mark.rule("leader.succession")
@pytest.mark.parametrize(("leader", "heir"), [("undead", "necromancer"), ("vampire", "wizard")])
def test_the_necromancer_follows_however_the_undead_are_written(leader, heir):
    dead = CAPTAIN | {"traits": [leader], "status": "dead"}
    heroes = [fighter("Dreg", role="hero", ld=8), fighter("Wick", role="hero", ld=7, traits=[heir])]
    assert resolve(scene("succession", [dead, *heroes]))["warbands"]["Watch"]["leader"] == "Wick"


@pytest.mark.rule("animosity")
def test_a_stunned_orc_rushes_nobody():
    assert (
        marks(resolve(scene("recovery", [HANS | {"traits": ["animosity"], "status": "stunned"}, *men(3)]), 1, 6)) == []
    )


@pytest.mark.rule("rout.count")
def test_a_warrior_whom_the_roster_marks_absent_is_not_counted(tmp_path):
    rows = ["Name,Count,Ld,Rules,Absent", "Captain,1,8,Leader,", "Man,7,7,,", "Sick,1,7,,yes"]
    (tmp_path / "watch.csv").write_text("\n".join(rows))
    watch = band("Watch", *(fighter(f"Man {n}", status="out") for n in (1, 2)), roster=str(tmp_path / "watch.csv"))
    # Two of eight is a quarter; two of nine would not be.
    assert rolled(resolve(situation(GAME, "recovery", watch, band("Crypt", THUG)), 4, 4)) == [("rout", "Captain", 8)]
