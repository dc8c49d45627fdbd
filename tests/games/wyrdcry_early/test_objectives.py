import pytest
from games.wyrdcry_early.scenes import CAPTAIN, HANS, THUG, morale
from kit import odds, resolve

WAVERING = {"conditions": ["wavering"]}


def well(keys=None, **gaps):
    near = [[name, "Well", gap] for name, gap in gaps.items()]
    return morale(CAPTAIN, HANS, foes=[THUG], keys=keys, objectives=[{"name": "Well"}], distances=near)


@pytest.mark.rule("objective.control")
@pytest.mark.parametrize(
    ("gaps", "holder"),
    [
        ({"Hans": 1}, "Watch"),
        ({"Hans": 1.1}, None),
        ({"Hans": 0, "Thug": 1}, None),
        ({"Hans": 1, "Captain": 1, "Thug": 0}, "Watch"),
    ],
)
def test_the_side_with_more_within_an_inch_holds_it(gaps, holder):
    assert resolve(well(**gaps))["objectives"] == {"Well": holder}


@pytest.mark.rule("panic.objective")
def test_a_panicked_fighter_holds_an_uncontested_objective():
    assert resolve(well(WAVERING, Hans=0), 1, 1)["objectives"] == {"Well": "Watch"}


@pytest.mark.rule("panic.objective")
def test_a_panicked_fighter_gives_up_a_contested_one():
    result = resolve(well(WAVERING, Hans=0, Thug=1), 6, 1)
    assert result["objectives"] == {"Well": "Crypt"}
    assert "open.contested" in result["rulings"]


@pytest.mark.rule("panic.objective", "early.round")
def test_control_is_judged_after_this_phases_panic_tests():
    # Both must pass to outnumber the Thug (1/2 x 1/3), and both must fail to leave it to him (1/2 x 2/3).
    assert odds(well(WAVERING, Hans=0, Captain=0, Thug=0))["objectives"] == {"Well": {"Watch": "1/6", "Crypt": "1/3"}}
