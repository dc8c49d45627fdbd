import pytest
from games.coreheim.scenes import CAPTAIN, DOWN, GAME, GHOUL, HANS, pair, scene
from kit import band, fighter, odds, resolve, situation

SERGEANT = fighter("Sergeant", role="hero", ld=5)
BOLD, TIMID = fighter("Bold", role="hero", ld=6), fighter("Timid", role="hero", ld=9)
DEAD = CAPTAIN | {"status": "dead"}


def charge(hans=HANS, friend=CAPTAIN, gap=7, more=()):
    near = [["Hans", "Ghoul", 0], ["Hans", friend["name"], gap]]
    return scene("charge", [hans, friend, *more], [GHOUL], near, charges=[pair("Hans", "Ghoul")])


def number(scene):
    (test,) = resolve(scene, 6)["tests"]
    return test["target"], test["using"]


def after(*fighters, rulings=None, **keys):
    return resolve(situation(GAME, "succession", band("Watch", *fighters, **keys), rulings=rulings or {}))


@pytest.mark.rule("dice.test")
@pytest.mark.parametrize(("ld", "fails"), [(1, "1/12"), (2, "1/12"), (8, "7/12"), (12, "11/12"), (15, "11/12")])
def test_a_test_needs_the_number_but_one_always_fails_and_twelve_passes(ld, fails):
    assert odds(charge(HANS | {"ld": ld}, gap=8))["fighters"]["Hans"]["conditions"]["afraid"] == fails


@pytest.mark.rule("leader.aura")
@pytest.mark.parametrize(
    ("ld", "gap", "used"), [(8, 7, (4, "Captain")), (8, 7.1, (8, "Hans")), (4, 1, (4, "Hans")), (3, 1, (3, "Hans"))]
)
def test_a_better_ld_is_borrowed_within_seven_inches(ld, gap, used):
    assert number(charge(HANS | {"ld": ld}, gap=gap)) == used


@pytest.mark.rule("leader.aura")
def test_an_enemy_leader_lends_nothing():
    ghoul, near = GHOUL | {"role": "leader", "ld": 2}, [["Hans", "Ghoul", 0]]
    assert number(scene("charge", [HANS], [ghoul], near, charges=[pair("Hans", "Ghoul")])) == (8, "Hans")


@pytest.mark.rule("leader.down")
@pytest.mark.parametrize("status", DOWN)
def test_a_downed_leader_lends_nothing(status):
    assert number(charge(friend=CAPTAIN | {"status": status})) == (8, "Hans")


@pytest.mark.rule("leader.animals")
@pytest.mark.parametrize(("role", "used"), [("animal", (8, "Hans")), ("hired", (4, "Captain"))])
def test_animals_alone_cannot_borrow(role, used):
    assert number(charge(HANS | {"role": role}, gap=0)) == used


@pytest.mark.rule("leader.lost")
def test_nobody_replaces_the_leader_during_the_battle():
    leaderless = charge(friend=SERGEANT, more=[CAPTAIN | {"status": "out"}])
    assert number(leaderless) == (8, "Hans")
    assert resolve(leaderless, 6)["warbands"]["Watch"]["leader"] is None


@pytest.mark.rule("reikland.officers")
@pytest.mark.parametrize(("gap", "used"), [(7, (5, "Sergeant")), (7.1, (8, "Hans"))])
def test_an_officer_lends_his_ld_even_without_the_captain(gap, used):
    officered = charge(friend=SERGEANT | {"traits": ["officer"]}, gap=gap, more=[CAPTAIN | {"status": "out"}])
    assert number(officered) == used
    assert ("open.officers" in resolve(officered, 6)["rulings"]) == (gap == 7)


@pytest.mark.rule("augur.sight")
def test_the_augur_keeps_the_better_of_two_dice_for_ld():
    augur = charge(fighter("Hans", profile="augur"), gap=8)
    assert resolve(augur, 1, 9)["tests"][0]["passed"]
    assert odds(augur)["fighters"]["Hans"]["conditions"]["afraid"] == "4/9"


@pytest.mark.rule("leader.succession", "dice.best")
@pytest.mark.parametrize(
    ("rulings", "heir", "said"), [({}, "Bold", "best Ld"), ({"highest": "biggest"}, "Timid", "biggest Ld")]
)
def test_the_hero_with_the_best_ld_succeeds(rulings, heir, said):
    others = HANS | {"ld": 2}, fighter("Ogre", role="hired", ld=2), fighter("Late", role="hero", ld=2, status="dead")
    result = after(DEAD, TIMID, BOLD, *others, rulings=rulings)
    assert result["warbands"]["Watch"]["leader"] == heir
    assert "open.best-ld" in result["rulings"]
    assert f"the Hero with the {said} follows" in str(result)


@pytest.mark.rule("leader.succession")
@pytest.mark.parametrize(("status", "leader"), [("standing", "Captain"), ("stunned", "Captain"), ("out", "Bold")])
def test_a_leader_who_is_still_out_is_replaced(status, leader):
    result = after(CAPTAIN | {"status": status}, BOLD)
    assert result["warbands"]["Watch"]["leader"] == leader
    assert ("open.succession" in result["rulings"]) == (status == "out")


@pytest.mark.rule("leader.tie")
def test_the_player_breaks_a_tie():
    heroes = BOLD, TIMID, BOLD | {"name": "Twin"}
    tied = after(DEAD, *heroes)["warbands"]["Watch"]
    assert (tied["leader"], tied["candidates"]) == (None, ["Bold", "Twin"])
    assert after(DEAD, *heroes, heir="Twin")["warbands"]["Watch"]["leader"] == "Twin"


@pytest.mark.rule("leader.rehire")
def test_a_rehired_leader_takes_command_whatever_his_ld():
    assert after(DEAD, BOLD, TIMID, rehired="Timid")["warbands"]["Watch"]["leader"] == "Timid"
