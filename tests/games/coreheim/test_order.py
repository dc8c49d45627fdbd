import pytest
from games.coreheim.scenes import BRUTE, GAME, HANS, THUG, pair, scene
from kit import band, resolve, situation

CHARGE = [pair("Hans", "Thug")]
TOUCHING = [["Hans", "Thug", 1]]


def order(hans=None, thug=None, **top):
    """Both have I 7+ and a club unless changed."""
    watch, crypt = [HANS | {"gear": ["club"]} | (hans or {})], [THUG | (thug or {})]
    return resolve(scene("order", watch, crypt, TOUCHING, **top))


@pytest.mark.rule("melee.order", "dice.signs")
@pytest.mark.parametrize(
    ("hans", "strikes"),
    [
        ({"i": 6}, ["Hans", "Thug"]),
        ({}, ["Hans = Thug"]),
        ({"i": 6, "gear": ["club", "heavy-armour"]}, ["Thug", "Hans"]),
        ({"i": 6, "gear": ["club", "ithilmar-armour"]}, ["Hans", "Thug"]),
        ({"i": 8, "gear": ["spear"]}, ["Thug", "Hans"]),
        ({"i": 1, "gear": ["spear"], "conditions": ["stood-up", "first-round"]}, ["Thug", "Hans"]),
    ],
)
def test_the_lowest_initiative_strikes_first_and_one_who_stood_up_last(hans, strikes):
    assert order(hans)["strike_order"] == {"Hans": strikes}


@pytest.mark.rule("melee.parry")
@pytest.mark.parametrize(
    ("gear", "i", "strikes"),
    [
        (["sword"], 5, ["Hans = Thug"]),
        (["ithilmar-sword"], 3, ["Hans = Thug"]),
        (["club", "sword"], 6, ["Hans", "Thug", "Hans"]),
    ],
)
def test_parry_quickens_only_that_weapon(gear, i, strikes):
    assert order({"gear": gear}, {"i": i})["strike_order"] == {"Hans": strikes}


@pytest.mark.rule("melee.order")
@pytest.mark.parametrize(
    ("gear", "first"),
    [
        (["sword"], "Hans"),
        (["spear"], "Thug"),
        (["halberd"], "Thug"),
        (["spear", "bow"], "Hans"),
        (["spear", "horse"], "Hans"),
    ],
)
def test_only_a_polearm_on_foot_beats_a_charger(gear, first):
    assert order({"i": 9}, {"gear": gear}, charges=CHARGE)["strike_order"]["Hans"][0] == first


@pytest.mark.rule("melee.order")
@pytest.mark.parametrize(("rulings", "strikes"), [({}, ["Thug", "Hans"]), ({"polearms": "level"}, ["Hans", "Thug"])])
def test_a_slow_polearm_is_ahead_of_a_charger_unless_switched(rulings, strikes):
    result = order({"i": 5}, {"gear": ["spear"]}, charges=CHARGE, rulings=rulings)
    assert result["strike_order"] == {"Hans": strikes}
    assert "open.polearm" in result["rulings"]


@pytest.mark.rule("melee.order")
def test_a_polearm_already_fighting_is_past_its_first_round():
    watch, near = [HANS, HANS | {"name": "Otto"}], [*TOUCHING, ["Otto", "Thug", 1]]
    result = resolve(scene("order", watch, [THUG | {"gear": ["spear"]}], near, charges=CHARGE))
    assert result["strike_order"] == {"Hans": ["Hans", "Otto", "Thug"]}


@pytest.mark.rule("panic.when", "panic.fail")
def test_a_panicked_charger_has_no_place_in_the_order():
    assert order({"conditions": ["panicked"]}, charges=CHARGE)["strike_order"] == {"Hans": ["Thug"]}


@pytest.mark.rule("turn.combat")
def test_only_combats_with_the_active_warband_are_fought():
    bands = band("Watch", HANS), band("Crypt", THUG, BRUTE), band("Cult", THUG | {"name": "Acolyte"})
    result = resolve(situation(GAME, "order", *bands, distances=[*TOUCHING, ["Brute", "Acolyte", 0]]))
    assert result["strike_order"] == {"Hans": ["Hans", "Thug"]}
