"""Who is asked about fear, and how several tests, free passes and lent numbers are told."""

import pytest
from test_attacks import declared, duel, glance, warrior

from wavering.companion.views.cards import cards
from wavering.companion.views.log import news


def listed(played):
    return [row.who for row in played.rows]


def test_a_rout_test_that_a_relic_passed_shows_on_the_morale_card(club):
    ours = [warrior("Ann", role="leader", gear=["holy-relic"]), warrior("Cat"), warrior("Eve")]
    played = duel(club, "mordheim", ours, [warrior("Bob")])
    played.lose("Cat")
    played.do("due", side=0)
    assert played.fighter("Ann").has("relic-spent")
    assert "Passed its rout test in round 2, without a roll. A rout test is due again" in played.page()


def test_only_the_bearer_of_a_relic_has_a_button_to_spend_it(club):
    played = duel(club, "mordheim", [warrior("Ann", gear=["holy-relic"]), warrior("Cat")], [warrior("Bob")])
    assert played.page().count("Relic spent") == 1


@pytest.mark.parametrize(("game", "who"), [("mordheim", "Liesl"), ("coreheim", "Griet")])
def test_the_fear_list_opens_again_for_a_forgotten_charger(request, game, who):
    played = request.getfixturevalue(game)
    assert played.attempt("again", phase="fear").status_code == 422
    played.do("onward")
    everyone = listed(played)
    played.done()
    phase = played.clock.phase
    assert "More fear tests" in played.page()
    played.do("again", phase="fear")
    assert listed(played) == everyone
    played.tap(who)
    played.done()
    assert played.tests == [(1, "fear", who, None, False)]
    assert (played.clock.turn, played.clock.phase, played.clock.asking) == (1, phase, "")
    played.do("onward", quiet=1)
    assert "More fear tests" not in played.page()


@pytest.mark.parametrize(
    ("game", "who", "condition"),
    [
        *(("mordheim", "Liesl", condition) for condition in ("rallied", "idle", "stood-up", "balked")),
        *(("coreheim", "Griet", condition) for condition in ("idle", "stood-up")),
    ],
)
def test_one_who_cannot_charge_is_listed_only_when_he_can_be_charged(request, game, who, condition):
    played = request.getfixturevalue(game)
    played.do("condition", fighter=who, condition=condition)
    played.do("onward")
    assert listed(played)
    assert who not in listed(played)
    played.do("jump", round=1, side=1)
    if not played.fighter(who).has(condition):
        played.do("condition", fighter=who, condition=condition)
    played.do("onward")
    assert who in listed(played)


def test_a_fighters_tests_are_told_in_their_order(mordheim):
    mordheim.do("edit", fighter="Liesl", ld=6, gear="holy relic")
    mordheim.do("onward")
    mordheim.enter("Liesl", "more")
    mordheim.tap("Ewald", "Liesl, test 2")
    mordheim.done()
    assert [(each.nth, each.verdict) for each in news(mordheim.match).outcomes] == [
        (0, "failed"),
        (1, ""),
        (2, "failed"),
    ]
    assert "Test 1 Liesl need not roll for fear" in mordheim.page()


def test_coreheims_failures_are_added_up(coreheim):
    coreheim.do("onward")
    coreheim.enter("Griet", "more", 2)
    coreheim.tap("Griet", "Griet, test 2", "Griet, test 3")
    coreheim.done()
    assert "Griet, in all: -6 to hit this round." in coreheim.page()
    battle = coreheim.battle
    (card,) = (card for card in cards(coreheim.match.game, battle, battle.warbands[0]) if card.name == "Griet")
    assert card.meanings == ["-6 to hit this round"]


def reiklanders(club, second_sergeants):
    def man(name, ld, **more):
        return {"name": name, "ld": ld, **more}

    ours = [man("Ann", 4, role="leader"), man("Cat", 4, role="hero", traits=["officer"]), man("Wim", 8)]
    ours.append(man("Eve", second_sergeants, role="hero", traits=["officer"]))
    played = duel(club, "coreheim", ours, [man("Bob", 7, traits=["fear"])])
    played.do("onward")
    played.rolled({"Wim": "6"})
    return played


@pytest.mark.parametrize(("said", "passed"), [("yes", True), ("no", False)])
def test_three_who_lend_the_same_number_share_one_question(club, said, passed):
    played = reiklanders(club, 4)
    assert [row.why for row in played.rows] == ["is within 7 inches of Ann, Cat or Eve"]
    played.done(said)
    assert played.tests == [(1, "fear", "Wim", 6, passed)]
    assert ("Wim is within 7 inches of Ann, Cat or Eve." in played.page("/log")) is passed


def test_one_who_lends_another_number_is_asked_about_apart_and_both_can_be_skipped(club):
    played = reiklanders(club, 5)
    assert [row.why for row in played.rows] == ["is within 7 inches of Ann or Cat", "is within 7 inches of Eve"]
    played.do("skip")
    assert (played.tests, played.rows) == ([], [])


def test_one_fighters_tests_stay_together(mordheim):
    mordheim.do("onward")
    for who in ("Liesl", "Ewald"):
        mordheim.enter(who, "more")
    mordheim.rolled({"Liesl": "1 1", "Liesl, test 2": "1 2", "Ewald": "1 1", "Ewald, test 2": "6 6"})
    told = [(result.who, outcome.nth) for outcome in news(mordheim.match).outcomes for result in outcome.results]
    assert told == [("Ewald", 1), ("Ewald", 2), ("Liesl", 1), ("Liesl", 2)]


def test_a_relics_pass_is_among_what_has_been_entered(mordheim):
    mordheim.do("edit", fighter="Liesl", ld=6, gear="holy relic")
    mordheim.do("onward")
    mordheim.enter("Liesl", "more")
    mordheim.rolled({"Liesl, test 2": "6 6", "Ewald": "7 7"})
    so_far = mordheim.page().partition("Entered so far")[2]
    assert so_far.index("Test 1") < so_far.index("need not roll") < so_far.index("Test 2")


def charger_and_horror(game):
    profile = warrior if game == "mordheim" else lambda name, **more: warrior(name, t=0, **more)
    ours, theirs = ([profile(f"{name} {n}") for n in range(1, 5)] for name in ("Cat", "Dog"))
    return [profile("Ann", gear=["flail"]), *ours], [profile("Bob", traits=["fear"]), *theirs]


def ticked(attack):
    return {toggle.words for toggle in attack.on}


@pytest.mark.parametrize(
    ("game", "dice", "charges"),
    [("mordheim", "1 1", True), ("mordheim", "6 6", False), ("mordheim", "", False), ("coreheim", "1", True)],
)
def test_a_test_for_charging_ticks_charging_for_that_turn(club, game, dice, charges):
    """In Coreheim, one who fails charges all the same."""
    played = duel(club, game, *charger_and_horror(game))
    played.do("onward")
    played.rolled({"Ann": dice})
    assert ("Charging" in ticked(declared(played))) == charges
    played.do("onward", quiet=1)
    assert "Charging" not in ticked(declared(played))


@pytest.mark.parametrize("game", ["mordheim", "coreheim"])
def test_a_test_for_being_charged_does_not_tick_charging(club, game):
    played = duel(club, game, *reversed(charger_and_horror(game)))
    played.do("onward")
    played.rolled({"Ann": "1 1" if game == "mordheim" else "1"})
    assert "Charging" not in ticked(declared(played))


def test_the_free_hit_is_ticked_only_in_the_turn_of_breaking_off(club):
    played = duel(club, "mordheim", [warrior("Bob")], [warrior("Ann"), warrior("Cat")])
    played.do("onward")
    played.tap("Bob")
    played.done()
    assert glance(declared(played))[0].startswith("1 · Hit auto")
    assert declared(played, "Free hit, as the foe breaks off").numbers.barred
    played.do("onward", quiet=1)
    assert declared(played).numbers.barred
