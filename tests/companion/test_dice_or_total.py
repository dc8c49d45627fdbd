import pytest

from wavering.companion.walk.typed_dice import Mistyped, faces_of


@pytest.mark.parametrize(
    ("typed", "opens"),
    [("11", "11 could be a total or two 1s"), ("12", "12 could be a total or a 1 and a 2"), ("10", "This takes 2")],
)
def test_a_number_that_reads_two_ways_is_said_to(typed, opens):
    with pytest.raises(Mistyped, match=f"^{opens}"):
        faces_of(typed, 6, 2)
