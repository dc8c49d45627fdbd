from fractions import Fraction

import pytest
from games.mordheim.scenes import CAPTAIN, HANS, marks, men, scene
from kit import fighter, lost, odds, resolve, rolled

import wavering
from wavering.model.faults import BadInput
from wavering.model.roster import Entry, Roster


def routs(*watch, **top):
    return Fraction(odds(scene("recovery", watch, **top))["warbands"]["Watch"]["conditions"].get("routed", 0))


@pytest.mark.rule("dice.ld")
def test_higher_ld_is_better():
    passes = [1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36]
    assert [36 * (1 - routs(CAPTAIN | {"ld": ld}, *lost(1))) for ld in range(2, 13)] == passes


@pytest.mark.rule("rout.trigger")
@pytest.mark.parametrize(("out", "of", "due"), [(2, 9, False), (3, 9, True), (2, 8, True), (3, 13, False)])
def test_a_quarter_rounds_up(out, of, due):
    assert bool(routs(*lost(out), *men(of - out))) is due


@pytest.mark.rule("rout.roller", "turn.order")
@pytest.mark.parametrize(
    ("status", "who", "ld"), [("knocked-down", "Captain", 8), ("stunned", "Hans", 7), ("out", "Hans", 7)]
)
def test_no_casualty_or_hired_sword_rolls(status, who, ld):
    watch = [
        CAPTAIN | {"status": status},
        fighter("Slayer", role="hired", ld=9),
        *men(1),
        HANS,
        *men(2, "Lost", ld=10, status="out"),
    ]
    assert rolled(resolve(scene("recovery", watch), 1, 1)) == [("rout", who, ld)]


def test_with_nobody_to_roll_it_routs_and_a_switch_lets_the_leader_recover_first():
    watch = CAPTAIN | {"status": "stunned"}, *lost(1)
    assert (routs(*watch), routs(*watch, rulings={"rout_first": False})) == (1, Fraction(10, 36))


@pytest.mark.rule("rout.count")
def test_dogs_count_and_goblins_in_an_orc_mob_are_half():
    assert not routs(*men(3), fighter("Dog", role="animal"), *lost(1))
    assert routs(*men(3), fighter("Dog", role="animal", status="out"))
    for goblins, due in ((7, False), (8, True)):
        mob = men(15 - goblins, role="hero", traits=["orc"]) + men(goblins, "Git", traits=["goblin"], status="out")
        assert bool(routs(*mob)) is due
    fled = *men(3), HANS | {"conditions": ["fled"]}
    assert routs(*fled) and not routs(*fled, rulings={"fled_count": False})


def test_a_warrior_who_sits_the_game_out_is_not_counted():
    game, five = wavering.game_named("mordheim"), tuple(Entry(f"Man {n}", stats={"ld": 7}) for n in range(5))
    for absent, to_go in (((), 2), (("Man 4",), 1)):
        battle = game.muster([Roster("mordheim", "Watch", five, absent=absent)], {})
        assert game.guide.standing(battle, battle.active).to_go == to_go


@pytest.mark.rule("immune.tests", "rout.reroll", "item.holy-relic", "item.war-horn", "prayer.hearts-of-steel")
@pytest.mark.parametrize(
    ("captain", "fails"),
    [
        ({"traits": ["unbreakable", "immune-to-psychology"]}, Fraction(10, 36)),
        ({"skills": ["Bellowing Roar"], "gear": ["cathayan-silk"]}, Fraction(10, 36) ** 2),
        ({"gear": ["cathayan-silk"], "conditions": ["silk-spent"]}, Fraction(10, 36)),
        ({"gear": ["holy-relic"]}, 0),
        ({"gear": ["holy-relic"], "conditions": ["relic-spent"]}, Fraction(10, 36)),
        ({"gear": ["war-horn", "banner"]}, Fraction(10, 36)),
        ({"conditions": ["sound-horn"]}, Fraction(6, 36)),
        ({"conditions": ["horn-sounding"]}, Fraction(10, 36)),
        ({"conditions": ["hearts-of-steel"]}, Fraction(6, 36)),
        ({"conditions": ["hearts-of-steel"], "status": "knocked-down"}, Fraction(10, 36)),
    ],
)
def test_what_helps_with_a_rout_test(captain, fails):
    assert routs(CAPTAIN | captain, *lost(1)) == fails


def test_one_use_things_are_spent_only_when_used():
    def after(gear, *dice):
        return resolve(scene("recovery", [CAPTAIN | {"gear": [gear]}, *lost(1)]), *dice)

    assert marks(after("cathayan-silk", 1, 1), "Captain") == []
    assert marks(after("cathayan-silk", 6, 6, 1, 1), "Captain") == ["silk-spent"]
    assert marks(after("holy-relic"), "Captain") == ["relic-spent"]
    assert any("keeps the war horn" in line for line in after("war-horn", 1, 1)["assumed"])


@pytest.mark.rule("rout.voluntary")
def test_routing_by_choice_needs_a_test_to_be_due():
    assert resolve(scene("recovery", [CAPTAIN, *lost(1)], keys={"withdraw": True}))["winner"] == "Crypt"
    with pytest.raises(BadInput, match="a quarter"):
        scene("recovery", [*men(4), *lost(1)], keys={"withdraw": True})


@pytest.mark.rule("leader.succession")
@pytest.mark.parametrize(
    ("experience", "running", "why"),
    [
        ((9, 8, None), ["Ida", "Uwe"], "Ida (9 XP), Jan (8 XP) and Uwe (XP not given) tie on Ld 8"),
        ((None, None, None), ["Ida", "Jan", "Uwe"], "the roster does not say who has most"),
        ((9, 9, 0), ["Ida", "Jan"], "so roll a die"),
    ],
)
def test_a_tie_for_the_succession_says_why_it_is_open(experience, running, why):
    heroes = [
        fighter(name, ld=8, role="hero") | ({} if xp is None else {"xp": xp})
        for name, xp in zip(("Ida", "Jan", "Uwe"), experience, strict=True)
    ]
    result = resolve(scene("succession", [CAPTAIN | {"status": "dead"}, *heroes]))
    assert list(result["warbands"]["Watch"]["candidates"]) == running and why in str(result)


@pytest.mark.rule("leader.succession")
def test_who_follows_a_dead_leader():
    def leader(*heroes, dead=(), **keys):
        watch = [CAPTAIN | {"status": "dead", "traits": dead}, *(hero | {"role": "hero"} for hero in heroes)]
        return resolve(scene("succession", watch, keys=keys))["warbands"]["Watch"]["leader"]

    ida, mad = fighter("Ida", ld=8), fighter("Mad", ld=10, traits=["flagellant"])
    assert leader(HANS, ida, mad) == "Ida"
    assert (leader(HANS | {"ld": 8}, ida), leader(HANS | {"ld": 8, "xp": 9}, ida | {"xp": 8})) == (None, "Hans")
    assert leader(HANS, ida, rehired="Ida") == "Hans"
    assert leader(HANS | {"traits": ["necromancer"]}, ida, dead=["vampire"]) == "Hans"
    assert (leader(ida, dead=["vampire"]), leader(ida, dead=["vampire"], rehired="Ida")) == (None, "Ida")
