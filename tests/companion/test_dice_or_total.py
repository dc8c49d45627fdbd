import pytest

from wavering.companion.walk.typed_dice import Mistyped, faces_of


@pytest.mark.parametrize(
    ("typed", "opens"),
    [("11", "11 could be a total or two 1s"), ("12", "12 could be a total or a 1 and a 2"), ("10", "This takes 2")],
)
def test_a_number_that_reads_two_ways_is_said_to(typed, opens):
    with pytest.raises(Mistyped, match=f"^{opens}"):
        faces_of(typed, 6, 2)


@pytest.mark.parametrize(
    ("typed", "tapped", "status"),
    [
        *((typed, "", f"Not accepted: Ewald {typed}") for typed in ("7", "11", "3 9", "x", "1 2 3")),
        ("1 2", "failed", "Not accepted: Ewald 1 2"),
    ],
)
def test_dice_that_are_refused_are_never_said_to_be_entered(mordheim, typed, tapped, status):
    mordheim.do("call", fighter="Ewald")
    mordheim.dice(typed)
    for _ in range(2):
        mordheim.done(tapped)
        assert f'data-told="{status}"' in mordheim.client.get(mordheim.path).text


def test_the_status_of_a_batch_tells_the_refused_from_the_rest(mordheim):
    mordheim.do("onward")
    mordheim.rolled({"Ewald": "1 2", "Liesl": "7"})
    assert mordheim.match.events[-1].title == "Not accepted: Liesl 7. Entered: Ewald 1 2"
