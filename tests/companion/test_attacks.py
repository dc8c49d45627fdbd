"""An attack from the board. The numbers were worked out by hand from each game's reference."""

import json
from fractions import Fraction
from random import Random
from urllib.parse import urlencode

import pytest
from table_kit import Played

from wavering import resolve
from wavering.companion.aftermath import verdicts
from wavering.companion.attacks import Declaration, Declared, alike_as_one
from wavering.companion.views.chances import chances_of
from wavering.companion.walk.typed_dice import dice_in
from wavering.model.battle import Status
from wavering.referee.forecast import exact_odds


def duel(club, game, ours, theirs):
    """Each side is some rows of a roster. Ann is to attack Bob."""
    played = Played(club, game)
    for side, rows in enumerate((ours, theirs)):
        roster = {"game": game, "name": f"Side {'AB'[side]}", "fighters": rows}
        played.do("upload", side=side, pasted=json.dumps(roster))
    played.do("start", side=0)
    return played


def declared(played, *tapped, by="Ann", on="Bob", weapon=""):
    """With each of these toggles tapped, as the page would send it."""
    said = Declaration(played.fighter(by).id, played.fighter(on).id, weapon)
    for words in tapped:
        (toggle,) = (each for each in Declared(played.match.position, said).toggles if each.words == words)
        key = "unticked" if toggle.held else "ticked"
        said = said._replace(**{key: [*getattr(said, key), toggle.name]})
    return Declared(played.match.position, said)


def glance(attack):
    lines = alike_as_one(attack.numbers.lines)
    return [" · ".join((str(line.dice), *(f"{need.step} {need.shown}" for need in line.needs))) for line in lines]


def offered(attack):
    return [toggle.words for toggle in attack.toggles]


def odds(attack):
    return {share.kind: share.chance for share in chances_of(attack).shares}


def settle(played, attack, action="mark_attack", **result):
    played.do(action, **attack.said._asdict(), **result)


def warrior(name, **more):
    return {"name": name, "m": 4, "ws": 3, "bs": 3, "s": 3, "t": 3, "w": 1, "i": 3, "a": 1, "ld": 7, **more}


def fighter(name, **more):
    return {"name": name, "fight": 3, "shoot": 3, "health": 12, "bravery": 5, **more}


def test_mordheim_gives_each_weapon_that_differs_its_own_line(club):
    ann = warrior("Ann", ws=4, s=4, gear=["axe", "dagger"])
    played = duel(club, "mordheim", [ann], [warrior("Bob", gear=["club", "heavy-armour", "shield"])])
    # A 4+ save, 1 worse for Strength 4; then 1 worse for an axe, and 1 better for a dagger.
    assert glance(declared(played)) == ["1 · Hit 3+ · Wound 3+ · Save 6+", "1 · Hit 3+ · Wound 3+ · Save 4+"]
    assert offered(declared(played)) == ["Second weapon"]
    assert glance(declared(played, "Second weapon")) == ["1 · Hit 3+ · Wound 3+ · Save 6+"]


def test_mordheim_picks_out_frenzy_hatred_and_fear(club):
    ours = [warrior("Ann", a=2, gear=["club"], traits=["frenzy"]), warrior("Cat", gear=["club"], hates=["Bob"])]
    played = duel(club, "mordheim", ours, [warrior("Bob", t=4, gear=["club"], traits=["fear"])])
    frenzied = declared(played)
    assert (glance(frenzied), frenzied.numbers.minds) == (
        ["4 · Hit 4+ · Wound 5+ · Save none"],
        ("Frenzied: double Attacks",),
    )
    assert declared(played, by="Cat").numbers.minds == ("Hatred: re-rolls only if charging, or in the first round",)
    both = declared(played, "Charging", "Failed fear test", by="Cat")
    assert glance(both) == ["1 · Hit 6+ · Wound 5+ · Save none"]
    assert both.numbers.minds == ("Afraid: hits only on 6+", "Hatred: re-roll misses")
    assert odds(both)["unharmed"] == 1 - Fraction(11, 36) * Fraction(1, 3)


def test_a_mordheim_shot_asks_about_shots_alone(club):
    played = duel(club, "mordheim", [warrior("Ann", bs=4, gear=["club", "sling"])], [warrior("Bob", gear=["club"])])
    assert offered(declared(played, weapon="sling")) == ["Two shots", "Moved", "Long range", "In cover"]
    assert glance(declared(played, "Two shots", "In cover", weapon="sling")) == ["2 · Hit 5+ · Wound 4+ · Save none"]
    assert glance(declared(played, "Moved", "Long range", "In cover", weapon="sling"))[0].startswith("1 · Hit 6+")
    # A hit on 3+, then a plain wound (4 or 5) that fells on 5+, or a critical: two dice, and +2 a third of the time.
    critical = Fraction(2, 3) * Fraction(5, 9) + Fraction(1, 3) * Fraction(8, 9)
    assert odds(declared(played, weapon="sling"))["out"] == Fraction(2, 3) * (Fraction(1, 9) + critical / 6)


def test_a_gun_marked_by_hand_is_fired_until_the_players_say_otherwise(club):
    played = duel(club, "mordheim", [warrior("Ann", gear=["club", "handgun"])], [warrior("Bob", gear=["club"])])
    settle(played, declared(played, weapon="handgun"), lost=0)
    again = declared(played, weapon="handgun")
    assert "every other turn" in again.numbers.barred
    assert "may not attack" in played.attempt("roll_attack", **again.said._asdict()).text
    assert glance(declared(played, "Ann: fired", weapon="handgun")) == ["1 · Hit 4+ · Wound 3+ · Save none"]


def test_a_marked_result_brings_what_follows_and_can_be_undone(club):
    bob = warrior("Bob", w=2, gear=["club"], traits=["fear", "frenzy"])
    played = duel(club, "mordheim", [warrior("Ann", gear=["halberd"])], [bob])
    settle(played, declared(played, "Failed fear test"), lost=1)
    assert (played.fighter("Ann").conditions, played.fighter("Bob").damage) == (["afraid"], 1)
    assert played.attempt("mark_attack", **declared(played).said._asdict(), lost=1).status_code == 422
    settle(played, declared(played), status="knocked-down")
    assert played.fighter("Bob").conditions == ["felled", "frenzy-lost"]
    assert glance(declared(played)) == ["1 · Hit 6+ · Wound 3+ · Save none"]
    settle(played, declared(played), status="out")
    assert played.match.position.felled_by == {played.fighter("Bob").id: played.fighter("Ann").id}
    assert "Ann attacks Bob: out of action" in played.page("/log")
    played.do("undo")
    assert (played.match.position.felled_by, played.fighter("Bob").status) == ({}, Status.KNOCKED_DOWN)


def test_coreheim(coreheim):
    # WS 8+, +1 for a great weapon, -1 for Toughness, and -2 if afraid.
    ghoul = {"by": "Griet", "on": "Crypt Ghoul 1"}
    assert glance(declared(coreheim, **ghoul)) == ["1 · Hit 8+ · Save none"]
    afraid = declared(coreheim, "Failed fear test", **ghoul)
    assert (glance(afraid), afraid.numbers.minds) == (["1 · Hit 10+ · Save none"], ("Afraid: -2 to hit",))
    assert odds(afraid)["unharmed"] == Fraction(9, 12)
    assert "Failed fear test" not in offered(declared(coreheim, by="Griet", on="Nits"))
    coreheim.lose("Nits", status="stunned")
    assert odds(declared(coreheim, by="Griet", on="Nits")) == {"out": 1}


def test_wyrdcry_asks_for_the_leader_when_a_foe_is_terrifying(club):
    ours = [fighter("Cat", role="leader", bravery=3, defense=3), fighter("Ann", fight=4, defense=3, gear=["axe"])]
    played = duel(club, "wyrdcry", ours, [fighter("Bob", defense=4, gear=["club"], traits=["fear"])])
    assert (declared(played).numbers.first.shown, glance(declared(played))) == (
        "5+",
        ["3 · Hit 4+ · Critical 6+ · Damage 2/4"],
    )
    near = declared(played, "Within 6 inches of Cat")
    assert near.numbers.first.shown == "3+"
    assert odds(near)["unharmed"] == Fraction(2, 3) * Fraction(1, 2) ** 3 + Fraction(1, 3) * Fraction(2, 3) ** 3
    assert glance(declared(played, "Flanked"))[0].startswith("3 · Hit 3+")
    panicked = declared(played, "Failed Terrifying")
    assert (panicked.numbers.first, panicked.numbers.minds) == (None, ("Panicked: -1 Fight",))
    settle(played, declared(played, "Passed Terrifying", "Flanked"), lost=5)
    assert (played.fighter("Ann").conditions, played.fighter("Bob").state[1:]) == (["activated", "steeled"], ((), 5))


@pytest.mark.parametrize(("game", "hide"), [("wyrdcry", {"defense": 3}), ("wyrdcry-1", {"armour": 0})])
def test_a_terrifying_test_is_rolled_just_when_the_page_shows_it(club, game, hide):
    bob = fighter("Bob", health=40, gear=["club"], traits=["fear"], **hide)
    played = duel(club, game, [fighter("Ann", gear=["axe"], **hide)], [bob])
    assert declared(played, "Panicked").numbers.first.shown == "5+"
    failed = declared(played, "Failed Terrifying")
    assert (failed.numbers.first, failed.numbers.minds) == (None, ("Panicked: -1 Fight",))
    settle(played, failed, "roll_attack")
    assert (played.tests, played.fighter("Ann").conditions) == ([], ["activated", "panicked"])
    again = declared(played)
    assert again.numbers.first.shown == "5+" and {"Passed Terrifying", "Failed Terrifying"} <= {*offered(again)}
    settle(played, again, "roll_attack")
    assert len(played.tests) == 1


def test_a_barred_attacker_is_named_once(club):
    played = duel(club, "mordheim", [warrior("Ann", gear=["club"])], [warrior("Bob")])
    played.do("condition", fighter="Ann", condition="idle", on=True)
    assert declared(played).refusal == "Ann is idle, and so may not attack."
    assert [fact.text for fact in resolve(declared(played).situation()).facts] == [
        "Ann is idle, and so may not attack Bob."
    ]


def test_a_failed_test_goes_on_the_board_without_a_result(club):
    played = duel(club, "mordheim", [warrior("Ann", gear=["club"])], [warrior("Bob", traits=["fear"])])
    assert played.attempt("keep_ticks", **declared(played).said._asdict()).status_code == 422
    settle(played, declared(played, "Failed fear test"), "keep_ticks")
    assert played.fighter("Ann").conditions == ["afraid"] and "attacks Bob" not in played.page("/log")


def test_panic_lowers_the_dice_of_the_early_edition(club):
    played = duel(club, "wyrdcry-early", [fighter("Ann", defense=3, gear=["axe"])], [fighter("Bob", defense=3)])
    assert glance(declared(played, "Panicked"))[0].startswith("3 · Hit 5+")
    assert odds(declared(played, "Panicked"))["unharmed"] == Fraction(2, 3) ** 3


def test_wyrdcry_1(club):
    ann = fighter("Ann", shoot=4, armour=0, gear=["sword", "dagger", "pistol"])
    played = duel(club, "wyrdcry-1", [ann], [fighter("Bob", armour=1, gear=["club"])])
    assert glance(declared(played, "Flanked")) == [
        "3 · Hit 3+ · Critical 6+ · Damage 2/3 · Armour 1",
        "1 · Hit 3+ · Critical 6+ · Damage 1/3 · Armour 1",
    ]
    hits = [
        declared(played, *tapped, weapon="pistol").numbers.lines[0].needs[0].shown
        for tapped in ([], ["Within 1 inch"], ["In cover"], ["Another foe within 6 inches"])
    ]
    assert hits == ["3+", "4+", "4+", "5+"]
    settle(played, declared(played, weapon="pistol"), lost=0)
    assert "reloaded" in declared(played, weapon="pistol").numbers.barred


def test_undoing_a_roll_buys_no_fresh_dice(wyrdcry):
    attack = declared(wyrdcry, by="Brandt", on="Grub")
    settle(wyrdcry, attack, "roll_attack")
    first = wyrdcry.match.done[-1].event.facts
    (dice,) = (dice_in(fact) for fact in first if fact.rule == "attack.table")
    assert (dice.sides, len(dice.faces)) == (6, 2)  # a great weapon's
    wyrdcry.do("undo")
    settle(wyrdcry, attack, "roll_attack")
    assert wyrdcry.match.done[-1].event.facts == first


def test_a_rolled_casualty_is_put_down_to_the_attacker(coreheim):
    coreheim.lose("Nits", status="stunned")
    settle(coreheim, declared(coreheim, by="Griet", on="Nits"), "roll_attack")
    assert coreheim.match.position.felled_by == {coreheim.fighter("Nits").id: coreheim.fighter("Griet").id}


def test_a_result_is_refused_once_another_phone_has_changed_either_fighter(wyrdcry):
    tap = wyrdcry.tap_on_this_page("mark_attack", **declared(wyrdcry, by="Brandt", on="Grub").said._asdict(), lost=3)
    wyrdcry.lose("Pim")
    wyrdcry.do("damage", fighter="Grub", damage=2)
    assert wyrdcry.send(tap).status_code == 409
    wyrdcry.do("undo")
    assert wyrdcry.send(tap).status_code == 204


def test_a_missing_number_is_asked_for_once(club):
    bob = {key: value for key, value in warrior("Bob").items() if key != "t"}
    played = duel(club, "mordheim", [warrior("Ann")], [bob])
    asked = urlencode({"by": played.fighter("Ann").id, "on": played.fighter("Bob").id})
    for tail in (f"/attack?{asked}", "/work?work=melee&in=Ann&in=Bob"):
        assert "One number is needed first. Bob T" in played.page(tail)
    played.do("numbers", **{f"{played.fighter('Bob').id} t": 4})
    assert "Wound 5+" in played.page(f"/attack?{asked}")
    assert "No effect" in played.page(f"/work?work=attack&{asked}")


@pytest.mark.parametrize(
    ("game", "rosters", "wording"),
    [
        (
            "mordheim",
            ("ash-wardens", "tallow-court"),
            {"Hit": "Needs {}", "Wound": "wounds on {}", "Save": "saves on {}"},
        ),
        ("coreheim", ("river-watch", "grave-shift"), {"Hit": "Needs {}", "Save": "saves on {}"}),
        *(
            (game, ("lamplighters", "barrow-court"), {"Hit": "hits on {}", "Critical": "critical on {}"})
            for game in ("wyrdcry", "wyrdcry-early", "wyrdcry-1")
        ),
    ],
)
def test_the_numbers_are_those_that_the_referee_rolls_against(club, game, rosters, wording):
    played, chance, compared = Played(club, game, *rosters), Random(1), 0
    for _ in range(12):
        by, on = (chance.choice(warband.fighters) for warband in chance.sample(played.battle.warbands, 2))
        pair = {"by": by.name, "on": on.name, "weapon": chance.choice(played.match.game.attacking.arms(by)).id}
        tapped = [words for words in offered(declared(played, **pair)) if chance.random() < 0.4]
        attack = declared(played, *tapped, **pair)
        rulings = " ".join(fact.says for fact, _ in exact_odds(attack.situation()).chances.rulings)
        for line in attack.numbers.lines:
            for need in line.needs:
                if not need.shown.endswith("+"):
                    break
                if need.step in wording:
                    assert wording[need.step].format(need.shown) in rulings
                    compared += 1
    assert compared >= 12


def test_a_bull_rush_knocks_down_in_place_of_wounding(club):
    played = duel(club, "mordheim", [warrior("Ann", gear=["club"], traits=["bull-rush"])], [warrior("Bob")])
    assert "needs a charge" in declared(played, weapon="bull-rush").numbers.barred
    rush = declared(played, "Charging", weapon="bull-rush")
    assert (glance(rush), odds(rush)["knocked-down"]) == (["1 · Hit 3+"], Fraction(2, 3))


ADEPT = warrior("", ws=4, s=4, gear=["weeping-blades", "dagger"], traits=["perfect-killer"])
MAGISTER, POSSESSED = (
    warrior("", ws=4, gear=["dagger"]),
    warrior("", ws=4, s=4, t=4, w=2, a=2, traits=["natural-weapons"]),
)
CAPTAIN = {"ws": 8, "bs": 8, "t": 0, "w": 1, "a": 1, "i": 5, "gear": ["sword", "pistol"]}
SERGEANT = CAPTAIN | {"gear": ["axe", "shield"]}
HAUPTMANN = fighter("", fight=4, defense=7, gear=["sword", "shield", "heavy-armour"])
VAMPIRE = fighter("", fight=5, defense=6, gear=["sword", "shield", "light-armour"])
BRUTE = fighter("", fight=4, defense=3, gear=["great-weapon"])
KNIGHT = fighter("", fight=4, armour=3, gear=["sword", "shield", "heavy-armour"])
DUELLIST = fighter("", fight=4, armour=1, gear=["sword", "light-armour"])


@pytest.mark.parametrize(
    ("game", "by", "on", "weapon", "reads"),
    [
        ("mordheim", ADEPT, MAGISTER, "", "2 · Hit 4+ · Wound 3+ · Save none"),  # a pair of blades
        ("mordheim", MAGISTER, POSSESSED, "", "1 · Hit 4+ · Wound 5+ · Save 6+"),  # a dagger gives a save
        ("mordheim", POSSESSED, warrior("", ws=2), "", "2 · Hit 3+ · Wound 3+ · Save none"),
        ("coreheim", CAPTAIN, SERGEANT, "", "1 · Hit 8+ · Save 9+"),  # an axe is Nimble, so the shield gives 4
        ("coreheim", CAPTAIN, SERGEANT, "pistol", "1 · Hit 7+ · Save 11+"),  # +1 to hit, and AP 2
        ("wyrdcry", HAUPTMANN, VAMPIRE, "", "3 · Hit 5+ · Critical 6+ · Damage 2/3"),  # 4 against 6 and a parry
        ("wyrdcry", BRUTE, BRUTE, "", "2 · Hit 3+ · Critical 5+ · Damage 4/7"),  # Mighty 2 makes it double
        ("wyrdcry", fighter("", defense=3, gear=["axe"]), HAUPTMANN, "", "3 · Hit 5+ · Critical none · Damage 2"),
        ("wyrdcry-1", DUELLIST, KNIGHT, "", "3 · Hit 5+ · Critical 6+ · Damage 2/3 · Armour 3"),  # 4 against 6
    ],
)
def test_fighters_as_the_builders_write_them(club, game, by, on, weapon, reads):
    played = duel(club, game, [by | {"name": "Ann"}], [on | {"name": "Bob"}])
    assert glance(declared(played, weapon=weapon)) == [reads]


def test_one_process_answers_each_toggle_and_is_replaced_if_it_ends(coreheim):
    asked = urlencode({"by": coreheim.fighter("Griet").id, "on": coreheim.fighter("Crypt Ghoul 1").id})
    coreheim.page(f"/attack?{asked}")
    process = coreheim.club.calculators.ready.process
    assert "No effect 58%" in coreheim.page(f"/work?work=attack&{asked}")
    assert "No effect 75%" in coreheim.page(f"/work?work=attack&{asked}&so=attacker-afraid")
    assert coreheim.club.calculators.ready.process is process
    process.kill()
    process.wait()
    assert "No effect 58%" in coreheim.page(f"/work?work=attack&{asked}")


def test_a_warrior_who_breaks_off_takes_one_automatic_hit(club):
    ann = warrior("Ann", a=2, gear=["axe", "dagger"], traits=["frenzy"])
    played = duel(club, "mordheim", [ann], [warrior("Bob", gear=["sword", "heavy-armour"])])
    played.do("condition", fighter=played.fighter("Bob").id, condition="fleeing")
    assert declared(played).numbers.barred == "Bob runs before any blow"
    free = declared(played, "Free hit, as the foe breaks off")
    assert (glance(free), free.numbers.minds) == (["1 · Hit auto · Wound 4+ · Save 6+"], ())
    # No parry. A 4 or 5 wounds, unless saved; a 6 is a critical, which is saved only on a 1 or 2 and then a 6.
    assert 1 - odds(free)["unharmed"] == Fraction(1, 3) * Fraction(5, 6) + Fraction(1, 6) * Fraction(17, 18)
    settle(played, free, status="out")
    assert played.match.position.felled_by == {played.fighter("Bob").id: played.fighter("Ann").id}


def test_a_marksman_is_taken_to_shoot_in_his_own_turn(club):
    ours = [warrior("Ann", gear=["crossbow"]), warrior("Cat", gear=["sword", "bow"])]
    played = duel(club, "mordheim", ours, [warrior("Bob", gear=["crossbow"])])
    usual = [declared(played, by=by, on=on).arm.id for by, on in (("Ann", "Bob"), ("Cat", "Bob"), ("Bob", "Ann"))]
    assert usual == ["crossbow", "sword", "dagger"]


def test_a_coreheim_zombie_is_stunned_and_felled_by_a_rifle_but_not_by_a_bow(club):
    ann = {"name": "Ann", "profile": "marksman", "gear": ["bow", "rifle"]}
    played = duel(club, "coreheim", [ann], [{"name": "Bob", "profile": "zombie"}])
    assert declared(played, weapon="bow").numbers.spared == (Status.STUNNED, Status.OUT)
    assert declared(played, weapon="rifle").numbers.spared == ()


def test_in_mordheim_one_who_feels_no_pain_is_never_offered_a_stun(club):
    played = duel(club, "mordheim", [warrior("Ann")], [warrior("Bob", traits=["no-pain"])])
    ann, bob = (played.fighter(name).id for name in ("Ann", "Bob"))
    for shown, pages in ((True, (ann, bob)), (False, (bob, ann))):
        for tail in (f"/fighter?id={pages[0]}", f"/attack?on={pages[0]}&by={pages[1]}"):
            assert (">Stunned<" in played.client.get(played.path + tail).text) is shown


def test_the_next_of_a_group_is_a_tap_away(club):
    played = duel(club, "mordheim", [warrior("Ann"), warrior("Gunner 1"), warrior("Gunner 2")], [warrior("Bob")])
    page = played.client.get(f"{played.path}/attack?by={played.fighter('Gunner 1').id}").text
    assert [name for name in ("Ann", "Gunner 1", "Gunner 2") if f"Attack with {name}" in page] == ["Gunner 2"]


def test_one_who_runs_off_the_table_makes_no_injury_roll(club):
    played = duel(club, "mordheim", [warrior("Ann"), warrior("Cat")], [warrior("Bob")])
    assert ">Fled<" not in played.client.get(played.path).text
    played.do("condition", fighter="Ann", condition="fleeing")
    assert ">Fled<" in played.client.get(played.path).text
    played.do("condition", fighter="Ann", condition="fled")
    played.lose("Cat")
    played.do("end", side=1)
    found = verdicts(played.match.position)
    assert [bool(found[played.fighter(name).id].asked) for name in ("Ann", "Cat")] == [False, True]


def test_a_coreheim_marksman_is_taken_to_shoot_until_he_charges(club):
    ann = {"name": "Ann", "profile": "marksman", "gear": ["rifle"]}
    played = duel(club, "coreheim", [ann], [{"name": "Bob", "profile": "zombie"}])
    assert declared(played).arm.id == "rifle"
    played.do("condition", fighter="Ann", condition="charged")
    assert declared(played).arm.id == "dagger"


@pytest.mark.parametrize("game", ["wyrdcry-early", "wyrdcry", "wyrdcry-1"])
def test_a_wyrdcry_archer_opens_on_his_bow(club, game):
    numbers = {"move": 5, "fight": 3, "shoot": 3, "health": 12, "bravery": 5}
    numbers |= {"armour": 0} if game == "wyrdcry-1" else {"defense": 3}
    gear = {"Ann": ["bow"], "Cat": ["dagger", "bow"], "Dan": ["bow", "sword"]}
    ours = [{"name": name, "gear": items, "stats": numbers} for name, items in gear.items()]
    played = duel(
        club, game, [ours[0] | {"role": "leader"}, *ours[1:]], [{"name": "Bob", "role": "leader", "stats": numbers}]
    )
    assert [declared(played, by=by).arm.id for by in gear] == ["bow", "bow", "sword"]
