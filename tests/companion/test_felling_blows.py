"""Wyrdcry 1.0: what can come between a fighter and the blow that would fell him, when the players roll the dice."""

import pytest
from test_attacks import declared, duel, offered, settle

from wavering.companion.views.chances import chances_of

LOYAL = {"skills": ["undying-loyalty"]}
CAT = "Undying Loyalty: Cat"


def one(name, **more):
    return {"name": name, "move": 5, "fight": 3, "shoot": 3, "armour": 0, "health": 12, "bravery": 4, **more}


def household(club, **cat):
    """Bob, the Vampire, has 3 Health, and each of his Dregs has 5."""
    undead = [
        one("Bob", health=3, traits=["vampire"]),
        one("Cat", health=5, **LOYAL, **cat),
        one("Dan", health=5, **LOYAL),
    ]
    return duel(club, "wyrdcry-1", [one("Ann", gear=["halberd"])], undead)


def health(played):
    left = [each.stat("health") - each.damage for each in map(played.fighter, ("Bob", "Cat", "Dan"))]
    assert [played.fighter(name).out for name in ("Bob", "Cat", "Dan")] == [not each for each in left]
    return left


@pytest.mark.parametrize(
    ("result", "vampire", "dreg"),
    [({"lost": 2}, 1, 5), ({"lost": 3}, 3, 2), ({"lost": 5}, 3, 0), ({"lost": 7}, 1, 0), ({"status": "out"}, 0, 0)],
)
def test_a_loyal_dreg_takes_a_felling_blow_as_far_as_he_can(club, result, vampire, dreg):
    played = household(club)
    settle(played, declared(played, CAT), **result)
    assert health(played) == [vampire, dreg, 5]
    assert not played.fighter("Cat").has("undying-loyalty")


def test_the_players_choose_the_dreg_and_only_for_a_vampire(club):
    played = household(club)
    attack = declared(played, "Undying Loyalty: Dan")
    (dan,) = (toggle for toggle in attack.on if toggle.one_of)
    assert [toggle.words for toggle in attack.toggles if toggle.name in attack.rivals(dan)] == [CAT]
    assert not [words for words in offered(declared(played, on="Cat")) if "Loyalty" in words]
    settle(played, attack, lost=4)
    assert health(played) == [3, 5, 1]


def test_a_dreg_who_has_fallen_is_not_offered(club):
    played = household(club)
    played.lose("Dan")
    assert [words for words in offered(declared(played)) if "Loyalty" in words] == [CAT]


@pytest.mark.parametrize(("die", "left"), [(4, [3, 1, 5]), (3, [1, 0, 5])])
def test_the_rest_reaches_the_vampire_only_if_the_dreg_falls(club, die, left):
    played = household(club, gear=["phylactery"])
    settle(played, declared(played, CAT), lost=7, die1=str(die))
    assert health(played) == left


@pytest.mark.parametrize(("die", "out"), [(3, True), (4, False)])
def test_a_phylactery_asks_for_its_die_before_anything_is_marked(club, die, out):
    played = household(club, gear=["phylactery"])
    attack, number = declared(played, on="Cat"), played.match.number
    asked = played.attempt("mark_attack", **attack.said._asdict(), status="out")
    assert (asked.status_code, asked.json()["choices"], played.match.number) == (300, list("123456"), number)
    settle(played, attack, status="out", **{asked.json()["field"]: str(die)})
    cat = played.fighter("Cat")
    assert (cat.out, cat.has("warded"), cat.has("phylactery-used")) == (out, not out, True)
    assert ("Ann attacks Cat: out of action" in played.page()) == out


def test_one_who_is_warded_takes_no_damage_that_is_tapped(club):
    played = household(club)
    played.do("condition", fighter="Cat", condition="warded")
    settle(played, declared(played, on="Cat"), lost=2)
    assert health(played) == [3, 5, 5]


@pytest.mark.parametrize(("dealt", "left"), [("3", [3, 5, 2]), ("7", [1, 5, 0]), ("8 or more", [0, 5, 0])])
def test_a_vampire_felled_on_his_card_asks_for_a_dreg_and_the_damage(club, dealt, left):
    played, tap = household(club), {"fighter": "Bob", "status": "out"}
    assert played.attempt("status", **tap).json()["choices"] == ["No", "Cat does", "Dan does"]
    amounts = played.attempt("status", **tap, stand_in="Dan does").json()["choices"]
    assert amounts == ["3", "4", "5", "6", "7", "8 or more"]
    played.do("status", **tap, stand_in="Dan does", dealt=dealt)
    assert health(played) == left


def test_no_dreg_is_asked_about_for_a_lesser_blow_or_once_they_have_fallen(club):
    played = household(club)
    assert played.attempt("damage", fighter="Bob", damage=2).status_code == 204
    played.lose("Cat", "Dan")
    assert played.attempt("status", fighter="Bob", status="out").status_code == 204


def test_no_dreg_is_asked_about_when_the_fallen_vampires_damage_is_put_right(club):
    played = household(club)
    played.lose("Bob")
    assert played.attempt("damage", fighter="Bob", damage=3).status_code == 204


def test_no_dreg_is_offered_against_an_attack_that_could_not_fell(club):
    undead = [one("Bob", health=40, traits=["vampire"]), one("Cat", **LOYAL)]
    assert CAT not in offered(declared(duel(club, "wyrdcry-1", [one("Ann", gear=["halberd"])], undead)))


@pytest.mark.parametrize(("die", "left"), [(3, 0), (4, 1)])
@pytest.mark.parametrize("tap", [{"action": "status", "status": "out"}, {"action": "damage", "damage": 5}])
def test_a_fall_that_is_marked_on_the_card_asks_for_the_phylactery_too(club, tap, die, left):
    played = household(club, gear=["phylactery"])
    assert "Phylactery: once" in played.page() and played.attempt(fighter="Cat", **tap).status_code == 300
    played.do(fighter="Cat", die1=str(die), **tap)
    assert (played.fighter("Cat").out, played.fighter("Cat").has("phylactery-used")) == (not left, True)
    if left:
        played.do(fighter="Cat", **tap)
        assert health(played) == [3, 1, 5] and "Cat can take no damage in this round" in played.page()


def test_the_odds_allow_that_the_dreg_takes_the_blow(club):
    shares = chances_of(declared(household(club), CAT)).shares
    assert [share.words for share in shares if share.kind == "unharmed"] == ["No effect, or Cat takes it"]


@pytest.mark.parametrize(
    ("answers", "left"), [({"stand_in": "No"}, [0, 5, 5]), ({"stand_in": "Cat does", "dealt": "6"}, [2, 0, 5])]
)
def test_a_felling_result_with_no_dreg_ticked_asks_for_one(club, answers, left):
    played = household(club)
    attack = declared(played)
    assert played.attempt("mark_attack", **attack.said._asdict(), status="out").json()["field"] == "stand_in"
    settle(played, attack, status="out", **answers)
    assert health(played) == left and not any(each.has("undying-loyalty") for each in played.battle.fighters.values())


def test_a_felling_blow_that_is_rolled_for_the_players_asks_for_a_dreg_and_keeps_its_dice(club):
    played = household(club)
    played.do("damage", fighter="Bob", damage=2)
    for _ in range(60):  # any hit fells him, and most attacks hit
        attack = declared(played)
        if played.attempt("roll_attack", **attack.said._asdict()).status_code == 300:
            break
    assert health(played) == [1, 5, 5]
    settle(played, attack, "roll_attack", stand_in="Dan does")
    assert health(played)[1] == 5 and health(played)[2] < 5 and "Dan takes the blow" in played.page()
