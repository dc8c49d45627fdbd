"""Where the fighters stand when play begins."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from wavering.kit.scoring import Scoring
from wavering.kit.skirmish import Skirmish
from wavering.model.battle import Fighter, Warband
from wavering.model.scenario import Scenario
from wavering.simulated.field import Field
from wavering.simulated.geometry import BASE, CLOSE
from wavering.simulated.luck import Luck

_SPACING = 2  # between centres
_HUDDLE = sorted((1.5 * complex(x, y) for x in range(-4, 5) for y in range(-4, 5)), key=abs)


class Layout(NamedTuple):
    about: str
    gap: Callable[[Scenario, Skirmish], float]  # between the front ranks
    ranks: int = 2


DEPLOYED = Layout("deployed at opposite edges", lambda scenario, _: scenario.size - 2 * scenario.depth)
LAYOUTS = {
    "apart": Layout("18 inches apart", lambda *_: 18, ranks=1),
    "closing": Layout("6 inches apart", lambda *_: 6),
    "locked": Layout("locked in melee, one to one", lambda _, skirmish: skirmish.contact, ranks=1),
}


def lay_out(
    layout: Layout,
    scenario: Scenario,
    skirmish: Skirmish,
    field: Field,
    south: Warband,
    north: Warband,
    central: Sequence[Fighter],
    luck: Luck,
    garrison: Warband | None = None,
) -> None:
    """A party faces each objective, or there is one in the middle. The `central` fighters are at its heart.

    A `garrison` stands round the middle of the table instead.
    """
    gap = layout.gap(scenario, skirmish)
    for warband, facing in ((south, 1), (north, -1)):
        order = sorted(
            warband.on_table, key=lambda fighter: -1 if fighter in central else luck.draw(f"{fighter.name}'s place")
        )
        places = _places(len(order), layout.ranks, gap, facing, field.size, scenario.fronts)
        if warband is garrison:
            places = [complex(field.size, field.size) / 2 + facing * offset for offset in _HUDDLE[: len(order)]]
        for fighter, point in zip(order, places, strict=True):
            field.place(fighter, point, gap > CLOSE)


def man_markers(field: Field, scoring: Scoring | None, sides: Sequence[Warband]) -> None:
    """Each side's holders stand on a marker apiece, one side's from the west and the other's from the east."""
    if not scoring or not scoring.mark or scoring.carried:
        return
    free = sorted(field.markers.values(), key=lambda point: point.real)
    for side, end in zip(sides, (0, -1), strict=True):
        for fighter in scoring.holders(side)[: len(free)]:
            field.place(fighter, free.pop(end))


@lru_cache(maxsize=64)
def _places(
    count: int, ranks: int, gap: float, facing: int, size: float, markers: tuple[complex, ...]
) -> list[complex]:
    middle, front, places = complex(size, size) / 2, (gap + BASE) / 2, []
    fronts = sorted((point.real - middle.real for point in markers), key=abs) or [0]
    frontage = abs(fronts[1]) if fronts[1:] else size - 2 * _SPACING
    each, spare = divmod(count, len(fronts))
    for place, x in enumerate(fronts):
        party = each + (place < spare)
        width = max(1, min(ceil(party / ranks), int(frontage / BASE)))
        spacing = min(_SPACING, frontage / width)
        for n in range(party):
            row, file = divmod(n, width)
            rank = (party - 1) // width - row  # the first stand at the back
            across = ((file + 1) // 2 * (-1) ** file + (width + 1) % 2 / 2) * spacing
            places.append(middle + complex(x + across, -facing * (front + rank * _SPACING)))
    return places
