"""What an attack owes and what a test offers. The numbers are from each game's reference."""

import re
from urllib.parse import urlencode

import pytest
from test_attacks import declared, duel, fighter, offered, settle, warrior

from wavering.companion.helps import helps
from wavering.companion.views.log import news
from wavering.companion.views.question import asked

HIDES = {"wyrdcry": {"defense": 3}, "wyrdcry-1": {"armour": 0}}
EDITIONS = pytest.mark.parametrize("game", HIDES)


def wyrdcry(club, game, *ours, foe=(), wavering=False):
    bob = fighter("Bob", health=40, gear=["club"], traits=[*foe])
    played = duel(club, game, [{"gear": ["club"], **row, **HIDES[game]} for row in ours], [bob | HIDES[game]])
    if wavering:
        played.do("warband_condition", side=0, condition="wavering")
    return played


def attack_page(played, attack):
    said = attack.said
    return played.page("/attack?" + urlencode({"by": said.by, "on": said.on, "so": said.ticked}, doseq=True))


def thralls(club):
    return wyrdcry(club, "wyrdcry-1", *(fighter(name, traits=["thrall"]) for name in ("Ann", "Cat")), wavering=True)


@pytest.mark.parametrize(("action", "result"), [("mark_attack", {"lost": 1}), ("roll_attack", {})])
def test_a_thrall_crumbles_once_before_its_attacks(club, action, result):
    played = thralls(club)
    assert "before the attack: 2 damage from crumbling" in attack_page(played, declared(played))
    for _ in range(2):
        settle(played, declared(played), action, **result)
        assert (played.fighter("Ann").damage, played.fighter("Ann").conditions) == (2, ["activated"])
    played.do("onward")
    assert [row.who for row in played.rows] == ["Cat"]


def damage(played):
    return [fighter.damage for fighter in played.battle.warbands[0].fighters]


def crumbling(club):
    """In round 2, which opened with the warband wavering. Both thralls have taken 2."""
    played = thralls(club)
    played.do("onward")
    played.done()
    return played


def test_thralls_who_may_have_activated_before_the_wavering_are_asked_about(club):
    played = thralls(club)
    played.do("onward")
    played.tap("Ann")
    played.done()
    assert (played.clock.round, damage(played)) == (2, [0, 2]) and "Skipped" not in played.page()
    played.do("undo")
    played.do("skip")
    assert damage(played) == [0, 0]
    assert "Skipped: 2 damage from crumbling, for Cat, who was not marked as activated." in played.page()


def test_thralls_who_wavered_all_round_crumble_as_it_ends_and_only_once(club):
    played = crumbling(club)
    played.do("activate", fighter="Ann")
    played.do("onward")
    assert (played.clock.round, damage(played)) == (3, [4, 4])
    assert "Applied: 2 damage from crumbling, for Cat, who was not marked as activated." in played.page()


def test_crumbling_that_was_marked_by_hand_is_not_doubled(club):
    played = crumbling(club)
    played.do("damage", fighter="Cat", damage=4)
    played.do("onward")
    played.done("yes")
    assert (played.clock.round, damage(played)) == (3, [4, 4])


def test_catching_up_applies_the_crumbling_of_each_round_that_is_known(club):
    played = crumbling(club)
    played.do("activate", fighter="Ann")
    played.do("jump", round=4, side=0)
    assert (played.clock.round, damage(played)) == (4, [6, 6])


def test_the_news_does_not_hide_this_rounds_crumbling_under_the_last_rounds_date(club):
    played = wyrdcry(club, "wyrdcry-1", fighter("Ann", traits=["thrall"]), fighter("Cat"), wavering=True)
    played.do("onward")
    played.done("no")
    played.done("passed")
    played.do("jump", round=4, side=0)
    assert [each.when for each in news(played.match).outcomes if "crumbling" in each.words] == ["Round 2", ""]


def test_catching_up_does_not_date_a_wavering_that_was_only_just_marked(club):
    played = thralls(club)
    played.do("jump", round=4, side=0)
    assert damage(played) == [0, 0] and "Rounds 1 and 2 Skipped: 2 damage from crumbling" in played.page()
    played.done()
    assert (played.clock.round, damage(played)) == (4, [2, 2])


@pytest.mark.parametrize("ticked", [False, True])
def test_a_thrall_that_crumbles_away_holds_no_marker(club, ticked):
    played = thralls(club)
    played.agree(scenario="occupy")
    played.do("damage", fighter="Ann", damage=10)
    played.do("condition", fighter="Ann", condition="holds-marker")
    if ticked:
        played.do("activate", fighter="Ann")
    else:
        played.do("onward")
        played.done()
    assert played.fighter("Ann").out and not played.fighter("Ann").has("holds-marker")


def test_unticking_an_attacker_takes_back_the_crumbling_and_leaves_the_attack(club):
    played = thralls(club)
    settle(played, declared(played), lost=3)
    played.do("activate", fighter="Ann", off=1)
    assert (played.fighter("Ann").state[1:], played.fighter("Bob").damage) == (((), 0), 3)


def test_a_thrall_that_crumbles_away_makes_no_attack(club):
    played = thralls(club)
    played.do("damage", fighter="Ann", damage=10)
    assert "Activate first" in attack_page(played, attack := declared(played))
    assert played.attempt("mark_attack", **attack.said._asdict(), lost=1).status_code == 422


@pytest.mark.parametrize(
    ("game", "traits", "wavering", "owed"),
    [
        ("wyrdcry", [], True, "the Bravery test"),
        *((game, ["stupid"], False, "the check for stupidity") for game in HIDES),
    ],
)
def test_a_roll_owed_on_activating_is_offered_and_else_named_as_skipped(club, game, traits, wavering, owed):
    played = wyrdcry(club, game, fighter("Ann", traits=traits), fighter("Cat", traits=traits), wavering=wavering)
    page = attack_page(played, declared(played))
    assert f"before the attack: {owed}" in page and "Activate first" in page
    settle(played, declared(played), lost=1)
    assert re.search(r"Skipped: [^.]*Ann", played.page()) and played.fighter("Ann").has("activated")
    played.do("onward")
    assert re.search(rf"Skipped: {owed}[^.]*, for Cat, who was", played.page())


@EDITIONS
def test_those_who_owe_nothing_are_never_named(club, game):
    played = wyrdcry(club, game, fighter("Ann"), fighter("Cat"))
    assert "On activating" not in attack_page(played, declared(played))
    settle(played, declared(played), lost=1)
    played.do("onward")
    assert played.clock.round == 2 and "Skipped" not in played.page("/log")


def test_a_wavering_test_taken_from_the_card_is_not_owed_again(club):
    played = wyrdcry(club, "wyrdcry", fighter("Ann"), wavering=True)
    played.do("call", fighter="Ann", test="waver.test")
    played.done("passed")
    settle(played, declared(played), lost=1)
    played.do("onward")
    assert len(played.tests) == 1 and "Skipped" not in played.page("/log")


@pytest.mark.parametrize(("leader", "numbers"), [(3, {"5+", "4+", "3+", "2+"}), (5, {"5+", "4+"})])
def test_every_screen_offers_the_leaders_bravery_by_lantern_light(club, leader, numbers):
    ours = fighter("Cat", role="leader", bravery=leader), fighter("Ann"), fighter("Wim", gear=["club", "lantern"])
    played = wyrdcry(club, "wyrdcry-1", *ours, foe=["fear"])

    def numbers_in(text):
        return set(re.findall(r"\d\+", text))

    ticks = "Within 6 inches of Cat", "Within 3 inches of Wim", "Cat within 3 inches of Wim"
    page = {declared(played, *some).numbers.first.shown for some in ((), ticks[:1], ticks[1:2], ticks[::2])}
    card, sheet = (
        numbers_in(re.search(r" Ann .*?(?:in melee|Bravery): (\d\+.*?%\))(?!,)", played.page(tail))[1])
        for tail in ("", "/sheet")
    )
    settle(played, declared(played, *ticks), "roll_attack")
    rolled_on = next(fact.test.target for fact in played.match.events[-1].facts if fact.test)
    assert f"{rolled_on}+" == min(numbers)
    played.do("undo")
    played.do("call", fighter="Ann", test="terrifying.test")
    question = numbers_in(played.page().split("If it fails")[0].split("Read the rule")[-1])
    played.done("passed")
    played.do("warband_condition", side=0, condition="wavering")
    played.do("onward")
    (band,) = asked(played.match.position, played.rows, {}).bands
    (group,) = (group for group in band.groups if "Ann" in (chip.row.who for chip in group.chips))
    listed = {need.number for need in (group.needs[0], *group.distinct)}
    assert page == card == sheet == question == listed == numbers


def sisters(club, game, **more):
    ours = (fighter(name, traits=["hearts-of-steel"]) for name in ("Ann", "Cat"))
    return wyrdcry(club, game, *ours, foe=["fear"], **more)


@EDITIONS
def test_a_wyrd_die_passes_the_open_test_in_one_tap(club, game):
    played = sisters(club, game)
    played.do("call", fighter="Ann", test="terrifying.test")
    assert "Spend a wyrd die" in played.page()
    played.do("spend", fighter="Ann", condition="wyrd-die")
    assert (played.clock.asking, played.fighter("Ann").conditions) == ("", ["steeled"])
    assert "a wyrd die is spent" in played.page()


def test_a_wyrd_die_marked_by_hand_says_what_it_settled(club):
    played = sisters(club, "wyrdcry-1")
    played.do("call", fighter="Ann", test="terrifying.test")
    played.do("condition", fighter="Ann", condition="wyrd-die")
    assert re.search(r"Ann need not roll [^.]*a wyrd die is spent to pass it\..*Nothing is left", played.page())


def test_a_wyrd_die_passes_one_test_of_a_list(club):
    played = sisters(club, "wyrdcry-1", wavering=True)
    played.do("onward")
    played.tap("Cat")
    played.do("spend", fighter="Ann", condition="wyrd-die")
    assert [row.who for row in played.rows] == ["Cat"] and "Ann need not roll" in played.page()
    played.done("failed")
    assert [played.fighter(name).conditions for name in ("Ann", "Cat")] == [[], ["panicked"]]


@EDITIONS
@pytest.mark.parametrize(("action", "result"), [("mark_attack", {"lost": 1}), ("roll_attack", {})])
def test_a_wyrd_die_is_spent_from_the_attack_page(club, game, action, result):
    played = sisters(club, game)
    attack = declared(played, "Spend a wyrd die")
    assert attack.numbers.first is None and "a wyrd die is spent to pass it" in attack_page(played, attack)
    settle(played, attack, action, **result)
    assert (played.tests, played.fighter("Ann").conditions) == ([], ["activated", "steeled"])
    assert "a wyrd die is spent" in played.page() and "Skipped" not in played.page()


def test_a_war_horn_and_a_rabbits_foot_are_offered_for_a_rout_test(club):
    ours = [warrior("Ann", role="leader", gear=["war-horn", "rabbits-foot"]), warrior("Cat"), warrior("Di")]
    played = duel(club, "mordheim", ours, [warrior("Bob")])
    played.lose("Cat")
    played.do("due", side=0)
    offers = {help_.words: help_.condition for help_ in helps(played.match.position, played.rows)}
    assert offers.keys() == {"Use the war horn", "Use the rabbit's foot"}
    played.do("spend", fighter="Ann", condition=offers["Use the war horn"])
    played.rolled("4 4")
    assert [test[1:] for test in played.tests] == [("rout", "Ann", 8, True)]  # Ld 7, and 1 for the horn


def test_the_attack_page_shows_the_reroll_of_prayer_beads_until_it_is_used(club):
    played = wyrdcry(club, "wyrdcry-1", fighter("Ann", gear=["club", "prayer-beads"]), foe=["fear"])
    assert "first test Bravery Re-roll a failure: prayer beads 5+" in attack_page(played, declared(played))
    settle(played, declared(played, "Prayer beads used", "Failed Terrifying"), lost=1)
    assert "first test Bravery 5+" in attack_page(played, declared(played))


def test_a_lucky_charm_is_shown_until_it_is_ticked_as_used(club):
    played = duel(club, "mordheim", [warrior("Ann", gear=["club"])], [warrior("Bob", gear=["lucky-charm"])])
    assert "Lucky charm 4+" in attack_page(played, declared(played))
    used = declared(played, "Lucky charm used")
    assert "Lucky charm 4+" not in attack_page(played, used)
    settle(played, used, lost=0)
    assert played.fighter("Bob").has("charm-spent") and "Lucky charm used" in offered(declared(played))


def test_mordheim_recalls_bloodgreed_and_blackblood_in_melee_alone(club):
    ann = warrior("Ann", gear=["club", "bow"], traits=["bloodgreed"])
    played = duel(club, "mordheim", [ann], [warrior("Bob", traits=["blackblood"])])
    page = attack_page(played, declared(played))
    assert "Bloodgreed frenzied on 4+" in page and "roll to wound at Strength 3" in page
    shot = declared(played, weapon="bow").numbers
    assert not {"Bloodgreed", "Blackblood"} & {need.step for need in (*shot.also, *shot.lines[0].also)}


def test_coreheim_recalls_blackblood(coreheim):
    coreheim.do("edit", fighter="Nits", traits=["blackblood"])
    assert "Blackblood if out, attacks all within 1 inch" in attack_page(
        coreheim, declared(coreheim, by="Griet", on="Nits")
    )


def test_one_who_is_put_back_on_his_feet_has_not_just_gone_down(club):
    played = duel(club, "mordheim", [warrior("Ann", gear=["club"])], [warrior("Bob")])
    settle(played, declared(played), status="stunned")
    assert played.fighter("Bob").conditions == ["felled"]
    played.lose("Bob", status="standing")
    assert played.fighter("Bob").conditions == []


def chosen(played):
    return re.findall(r'name="said" value="(\w+)" aria-pressed="true"', played.client.get(played.path).text)


@pytest.mark.parametrize("said", ["failed", "passed"])
@pytest.mark.parametrize(("action", "fields"), [("spend", {"condition": "wyrd-die"}), ("status", {"status": "out"})])
def test_a_tick_stays_chosen_when_its_list_shrinks_to_one(club, action, fields, said):
    played = sisters(club, "wyrdcry-1", wavering=True)
    played.do("onward")
    played.tap("Cat")
    played.do(action, fighter="Ann", **fields)
    assert chosen(played) == ["failed"]
    played.done(said)
    assert [test[2:] for test in played.tests] == [("Cat", None, said == "passed")]
    played.do("undo")
    assert chosen(played) == ["failed"] * (said == "failed")


def test_a_tapped_result_does_not_seem_to_share_the_next_ones_die(club):
    played = sisters(club, "wyrdcry-1", wavering=True)
    played.do("onward")
    played.tap("Ann")
    played.rolled({"Cat": 1})
    assert "Ann no dice entered ; Cat rolled" in played.page()


@pytest.mark.parametrize(
    ("action", "fields", "button"),
    [("onward", {}, "End round: bravery tests"), ("due", {"side": 0}, "End round: may withdraw")],
)
def test_undo_names_the_button_that_opened_a_question(club, action, fields, button):
    played = sisters(club, "wyrdcry-1", wavering=True)
    assert button in played.page()
    played.do(action, **fields)
    assert f'aria-label="Undo: {button}"' in played.client.get(played.path).text
    played.do("undo")
    assert f"Undone: {button}" in played.page()
