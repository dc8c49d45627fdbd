"""A result that is tapped leaves the board as a rolled attack with that result does."""

import json
from collections import defaultdict

import pytest
from test_attacks import declared, duel, fighter, glance, odds, settle, warrior

from wavering.companion.actions import event_of
from wavering.companion.actions.context import Context
from wavering.model.battle import Status
from wavering.reading.form import Form

_SEEDS = 200
_ENOUGH = 12  # rolls with one result, for what they share to be no accident


def melee(club, **bob):
    ours = [warrior("Ann", gear=["halberd", "bow"]), warrior("Cat", gear=["halberd"])]
    return duel(club, "mordheim", ours, [warrior("Bob", **{"gear": ["club"], **bob}), warrior("Dan")])


@pytest.mark.parametrize(
    ("status", "friends"), [("knocked-down", ["1 · Hit auto · Wound 3+ · Save none"]), ("stunned", [])]
)
def test_nobody_finishes_the_foe_he_has_just_felled_but_a_friend_may(club, status, friends):
    played = melee(club)
    settle(played, declared(played, weapon="halberd"), status=status)
    assert glance(declared(played, weapon="halberd")) == ["1 · Hit 4+ · Wound 3+ · Save none"]
    assert glance(declared(played, by="Cat")) == friends
    played.do("onward", quiet=1)
    assert not played.fighter("Bob").has("felled")


def test_a_foe_who_was_shot_down_is_helpless_to_everyone(club):
    played = melee(club)
    settle(played, declared(played, weapon="bow"), status="stunned")
    assert odds(declared(played, by="Cat")) == odds(declared(played, weapon="halberd")) == {"out": 1}


def test_a_wound_shows_that_the_parry_is_used_and_two_from_one_blow_that_the_critical_is(club):
    played = melee(club, w=4, gear=["sword"])
    settle(played, declared(played, by="Cat"), lost=0)
    assert played.fighter("Bob").conditions == []
    settle(played, declared(played, by="Cat"), lost=1)
    assert (played.fighter("Bob").conditions, played.fighter("Cat").conditions) == (["parried"], [])
    settle(played, declared(played, weapon="halberd"), lost=2)
    assert played.fighter("Ann").conditions == ["critical-used"]


def after(played, attack, action, seed="", **result):
    match, said = played.match, json.loads(json.dumps(attack.said._asdict()))
    do = Context(match, match.position, Form({**said, **result}), None, seed, [], None)
    return match.position.after(event_of(action, do, match.number)).battle()


def marks(battle):
    on_warbands = {(warband.name, name) for warband in battle.warbands for name in warband.conditions}
    return on_warbands | {(name, *mark) for name, each in battle.fighters.items() for mark in each.marks}


def core(name, **more):
    return {"name": name, "ws": 5, "bs": 5, "s": 3, "t": 1, "w": 1, "i": 5, "a": 1, "ld": 7, **more}


def cry(name, **more):
    return fighter(name, **{"defense": 3, "health": 4, **more})


def one(name, **more):
    return fighter(name, **{"armour": 0, "health": 4, **more})


_DUELS = {
    "parry, charm and frenzy": (
        "mordheim",
        warrior("Ann", ws=5, s=5, a=3, gear=["halberd"]),
        warrior("Bob", s=4, gear=["sword", "lucky-charm"], traits=["frenzy"]),
        "",
        "",
    ),
    "several Wounds": (
        "mordheim",
        warrior("Ann", ws=5, s=5, gear=["halberd"]),
        warrior("Bob", w=3, gear=["sword"]),
        "",
        "",
    ),
    "a second weapon taken up": (
        "mordheim",
        warrior("Ann", s=5, gear=["sword", "halberd"]),
        warrior("Bob"),
        "halberd",
        "",
    ),
    "a gun": (
        "mordheim",
        warrior("Ann", bs=5, gear=["club", "handgun"]),
        warrior("Bob", gear=["sword"]),
        "handgun",
        "",
    ),
    "a blunderbuss": (
        "mordheim",
        warrior("Ann", gear=["club", "blunderbuss"]),
        warrior("Bob", gear=["lucky-charm"]),
        "blunderbuss",
        "",
    ),
    "a pistol in a fight": (
        "mordheim",
        warrior("Ann", ws=5, gear=["club", "pistol"]),
        warrior("Bob"),
        "pistol",
        "In combat, first round",
    ),
    "a bull rush": (
        "mordheim",
        warrior("Ann", gear=["club"], traits=["bull-rush"]),
        warrior("Bob", w=2),
        "bull-rush",
        "Charging",
    ),
    "Coreheim's blow": ("coreheim", core("Ann", gear=["sword"]), core("Bob", w=2), "", ""),
    "Coreheim's blunderbuss": ("coreheim", core("Ann", gear=["blunderbuss"]), core("Bob"), "blunderbuss", ""),
    "the early edition": ("wyrdcry-early", cry("Ann", gear=["handgun"]), cry("Bob"), "handgun", ""),
    "edition 0.5": ("wyrdcry", cry("Ann", gear=["handgun"]), cry("Bob", role="leader"), "handgun", ""),
    "a phylactery": (
        "wyrdcry-1",
        one("Ann", gear=["halberd"]),
        one("Bob", health=3, gear=["phylactery"], traits=["unbending-will"]),
        "",
        "",
    ),
    "a Raider's fury": (
        "wyrdcry-1",
        one("Ann", gear=["handgun"]),
        one("Bob", health=8, traits=["primal-fury"]),
        "handgun",
        "",
    ),
}


@pytest.mark.parametrize(("game", "ann", "bob", "weapon", "toggle"), _DUELS.values(), ids=_DUELS)
def test_a_tap_changes_what_every_roll_with_its_result_does_and_no_more(club, game, ann, bob, weapon, toggle):
    played = duel(club, game, [ann], [bob, {**bob, "name": "Dan", "role": "henchman", "traits": []}])
    attack, rolled = declared(played, *filter(None, [toggle]), weapon=weapon), defaultdict(list)
    for seed in range(_SEEDS):
        battle = after(played, attack, "roll_attack", str(seed))
        rolled[battle.fighters["Bob"].status, battle.fighters["Bob"].damage].append(marks(battle))
    assert sum(len(rolls) >= _ENOUGH for rolls in rolled.values()) > 1
    for (status, damage), rolls in rolled.items():
        result = {"lost": damage} if status is Status.STANDING else {"status": str(status)}
        result |= {"die1": "1"} if "phylactery" in bob.get("gear", ()) and "status" in result else {}
        battle, always = after(played, attack, "mark_attack", **result), set.intersection(*rolls)
        assert (battle.fighters["Bob"].status, battle.fighters["Bob"].damage) == (status, damage)
        assert marks(battle) == always if len(rolls) >= _ENOUGH else marks(battle) <= always


@pytest.mark.parametrize(("result", "recalled"), [({"status": "stunned"}, True), ({"lost": 0}, False)])
def test_what_a_tapped_wound_does_to_others_is_left_to_the_players_in_so_many_words(club, result, recalled):
    played = melee(club, traits=["blackblood"])
    settle(played, declared(played, weapon="halberd"), **result)
    assert ("Left to you: Blackblood" in played.page()) == recalled


@pytest.mark.parametrize(
    ("game", "status", "recalled"),
    [
        ("mordheim", "stunned", True),
        ("mordheim", "out", True),
        ("coreheim", "stunned", False),
        ("coreheim", "out", True),
    ],
)
def test_harm_that_is_marked_on_a_card_recalls_blackblood(club, game, status, recalled):
    made = warrior if game == "mordheim" else core
    played = duel(club, game, [made("Ann")], [made("Bob", traits=["blackblood"]), made("Dan")])
    played.lose("Bob", status=status)
    assert ("Bob's Blackblood" in played.page()) == recalled
    played.lose("Bob", status="standing")
    assert "Bob's Blackblood" not in played.page()


def test_what_a_tentacle_takes_from_either_fighter_is_said(club):
    played = melee(club, traits=["tentacle"], gear=["sword", "shield"])
    blow, riposte = declared(played, weapon="halberd"), declared(played, by="Bob", on="Ann")
    said = [" ".join(f"{need.step} {need.shown}" for need in attack.numbers.also) for attack in (blow, riposte)]
    assert "no shield for Bob" in said[0]
    assert "no second weapon for Bob" in said[1]


def test_a_tentacle_is_kept_for_a_foe_who_has_an_attack_to_spare(club):
    played = duel(club, "mordheim", [warrior("Ann"), warrior("Cat", a=2)], [warrior("Bob", traits=["tentacle"])])
    assert not declared(played).numbers.also
    settle(played, declared(played), lost=0)
    numbers = declared(played, by="Cat").numbers
    assert (numbers.lines[0].dice, [need.step for need in numbers.also]) == (1, ["Tentacle"])


def test_the_weapon_that_a_tentacle_leaves_is_named(club):
    ann, bob = warrior("Ann", gear=["club", "dagger"]), warrior("Bob", traits=["tentacle"])
    played = duel(club, "mordheim", [ann], [bob])
    query = f"by={played.fighter('Ann').id}&on={played.fighter('Bob').id}"
    assert "<h2>Dagger</h2>" in played.client.get(f"{played.path}/attack?{query}").text


def test_a_tentacle_that_has_held_one_foe_is_shown_as_used_to_the_next(club):
    played = duel(club, "mordheim", [warrior("Ann", a=2), warrior("Cat", a=2)], [warrior("Bob", traits=["tentacle"])])
    settle(played, declared(played), lost=0)
    second = declared(played, by="Cat")
    assert second.numbers.lines[0].dice == 2
    assert [toggle.words for toggle in second.on if "grappling" in toggle.name] == ["Tentacle busy with another"]


def test_one_who_picks_a_fight_attacks_a_henchman_of_his_own_who_may_strike_back(club):
    orcs = [
        {"name": name, "type": kind} for name, kind in (("Boss", "Orc Boss"), ("Ann", "Orc Boy"), ("Cat", "Orc Boy"))
    ]
    played = duel(club, "mordheim", orcs, [warrior("Bob")])

    def targets(name):
        return [each.name for each in played.match.game.attacking.targets(played.fighter(name))]

    assert targets("Ann") == ["Bob"]
    played.do("condition", fighter="Ann", condition="infighting")
    assert [targets(name) for name in ("Ann", "Cat", "Boss")] == [["Cat", "Bob"], ["Ann", "Bob"], ["Bob"]]
    attack = declared(played, on="Cat")
    assert glance(attack) == ["1 · Hit 4+ · Wound 5+ · Save 6+"]  # a dagger, on T 4
    settle(played, attack, status="out")
    assert played.fighter("Cat").out


def test_the_board_says_what_a_goblins_fall_counts_as(club):
    kinds = (("Boss", "Orc Boss"), ("Ann", "Goblin Warrior"), ("Cat", "Orc Boy"))
    played = duel(club, "mordheim", [{"name": name, "type": kind} for name, kind in kinds], [warrior("Bob")])
    played.lose("Cat")
    assert "Counts as" not in played.page()
    played.lose("Ann")
    assert "2 of 3 lost Counts as 1.5" in played.page()


@pytest.mark.parametrize(("gear", "said"), [([], True), (["axe"], False)])
def test_weapons_that_are_taken_for_a_hired_sword_are_said_to_be(club, gear, said):
    played = duel(club, "mordheim", [{"name": "Ann", "type": "Ogre Bodyguard", "gear": gear}], [warrior("Bob")])
    assert any(need.step.startswith("No weapon") for need in declared(played).numbers.also) == said


def test_a_flail_recalls_its_first_round_until_that_is_ticked(club):
    played = duel(club, "mordheim", [warrior("Ann", gear=["flail"])], [warrior("Bob")])
    later, first = (declared(played, *ticks).numbers.lines[0] for ticks in ((), ("First round",)))
    assert ["Strength +2" in [need.step for need in line.also] for line in (later, first)] == [True, False]
