"""Cover, as the games' rules know it."""

from collections.abc import Callable, Iterator

from wavering.model.battle import Fighter
from wavering.model.facts import Fact, Gains, Loses
from wavering.simulated.field import Field

_COVER = "in-cover"


def with_cover(
    field: Field, attacker: Fighter, target: Fighter, attack: Callable[[], Iterator[Fact]]
) -> Iterator[Fact]:
    """Cover hangs on where the attacker stands, so the target is marked only for this attack."""
    if field.ruins and field.ruins.covers(attacker.at, target.at):
        return _covered(target, attack)
    return attack()


def _covered(target: Fighter, attack: Callable[[], Iterator[Fact]]) -> Iterator[Fact]:
    yield Fact("", changes=(Gains(target.name, _COVER),))
    yield from attack()
    yield Fact("", changes=(Loses(target.name, _COVER),))
