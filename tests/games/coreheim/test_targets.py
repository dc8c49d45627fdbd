import pytest
from games.coreheim.scenes import BRUTE, DOWN, HANS, THUG, scene
from kit import resolve

BOTH = ["Thug", "Brute"]


def targets(verb, gaps, hans=None, thug=None, brute=None, more=()):
    """Whom Hans, who has a bow, may attack when the Thug and the Brute are these distances away."""
    watch = [HANS | {"gear": ["sword", "bow"]} | (hans or {}), HANS | {"name": "Otto"}]
    near = [["Hans", name, gap] for name, gap in zip(BOTH, gaps, strict=True)]
    result = resolve(scene("targets", watch, [THUG | (thug or {}), BRUTE | (brute or {})], [*near, *more]))
    return result["fighters"]["Hans"][f"may_{verb}"]


@pytest.mark.rule("melee.engaged")
@pytest.mark.parametrize("status", ["standing", *DOWN])
def test_an_enemy_within_an_inch_may_be_struck_and_stops_all_shooting(status):
    assert targets("strike", (1, 1.1), thug={"status": status}) == ["Thug"]
    assert targets("shoot", (1, 5), thug={"status": status}) == []


@pytest.mark.rule("melee.attacks")
@pytest.mark.parametrize("status", DOWN)
def test_a_standing_enemy_comes_before_a_downed_one(status):
    assert targets("strike", (1, 1), brute={"status": status}) == ["Thug"]


@pytest.mark.rule("hate.melee")
@pytest.mark.parametrize(
    ("hans", "traits", "legal"),
    [
        ({"hates": ["Brute"]}, [], BOTH),
        ({"hates": ["Crypt"]}, [], BOTH),
        ({"hates": ["wizard"]}, ["wizard"], BOTH),
        ({"hates": ["wizard"]}, ["priest"], ["Thug"]),
        ({"gear": ["witch-hunters-handbook"]}, ["wizard"], BOTH),
    ],
)
def test_hatred_allows_a_blow_at_a_downed_foe_but_does_not_compel_it(hans, traits, legal):
    assert targets("strike", (1, 1), hans, brute={"status": "stunned", "traits": traits}) == legal


@pytest.mark.rule("hate.shoot")
@pytest.mark.parametrize(
    ("gap", "conditions", "legal"), [(18, [], BOTH), (18.1, [], ["Thug"]), (9, ["hidden"], ["Thug"])]
)
def test_hatred_lifts_only_the_duty_to_shoot_the_nearest(gap, conditions, legal):
    assert targets("shoot", (5, gap), {"hates": ["Brute"]}, brute={"conditions": conditions}) == legal


@pytest.mark.rule("shoot.target")
@pytest.mark.parametrize(
    ("thug", "brute", "legal"),
    [
        ({}, {}, ["Thug"]),
        ({}, {"t": 1}, ["Thug"]),
        ({"status": "knocked-down"}, {}, BOTH),
        ({"conditions": ["in-cover"]}, {"conditions": ["in-cover"]}, BOTH),
        ({"conditions": ["in-cover"]}, {"t": -2}, ["Thug"]),
        ({"t": -1}, {}, BOTH),
    ],
)
def test_the_nearest_is_the_target_unless_down_or_hard_to_hit(thug, brute, legal):
    assert targets("shoot", (5, 9), thug=thug, brute=brute) == legal


@pytest.mark.rule("shoot.target")
@pytest.mark.parametrize(("gap", "legal"), [(3, ["Thug"]), (3.1, BOTH)])
def test_height_gives_a_free_choice_with_no_enemy_in_three_inches(gap, legal):
    assert targets("shoot", (gap, 9), {"conditions": ["elevated"]}) == legal


@pytest.mark.rule("shoot.allowed")
def test_the_hidden_and_those_fighting_a_friend_are_passed_over():
    assert targets("shoot", (5, 9), thug={"conditions": ["hidden"]}) == ["Brute"]
    assert targets("shoot", (5, 9), more=[["Otto", "Thug", 1]]) == ["Brute"]
