"""Where the fighters stand when play begins."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from wavering.core.battle import Fighter, Warband
from wavering.core.field import BASE, CLOSE, Field
from wavering.core.skirmish import Skirmish

_SPACING = 2  # between centres


class Layout(NamedTuple):
    about: str
    gap: Callable[[Skirmish], float]  # between the front ranks
    ranks: int = 2


DEPLOYED = Layout("deployed at opposite edges", lambda skirmish: skirmish.size - 2 * skirmish.depth)
LAYOUTS = {
    "apart": Layout("18 inches apart", lambda _: 18),
    "closing": Layout("6 inches apart", lambda _: 6),
    "locked": Layout("locked in melee, one to one", lambda skirmish: skirmish.contact, ranks=1),
}


def lay_out(
    layout: Layout,
    skirmish: Skirmish,
    field: Field,
    south: Warband,
    north: Warband,
    central: Sequence[Fighter],
    uniform: Callable[[], float],
) -> None:
    """A party faces each objective, or there is one in the middle. The `central` fighters are at its heart."""
    middle = complex(field.size, field.size) / 2
    fronts = sorted((point.real - middle.real for point in field.markers.values()), key=abs) or [0]
    frontage = abs(fronts[1]) if fronts[1:] else field.size - 2 * _SPACING
    front, apart = (layout.gap(skirmish) + BASE) / 2, layout.gap(skirmish) > CLOSE
    for warband, facing in ((south, 1), (north, -1)):
        order = sorted(warband.on_table, key=lambda fighter: -1 if fighter in central else uniform())
        for x, party in zip(fronts, _parties(order, len(fronts)), strict=True):
            width = max(1, min(ceil(len(party) / layout.ranks), int(frontage / BASE)))
            spacing = min(_SPACING, frontage / width)
            for n, fighter in enumerate(party):
                row, file = divmod(n, width)
                rank = (len(party) - 1) // width - row  # the first stand at the back
                across = ((file + 1) // 2 * (-1) ** file + (width + 1) % 2 / 2) * spacing
                field.place(fighter, middle + complex(x + across, -facing * (front + rank * _SPACING)), apart)


def _parties(order: list[Fighter], count: int) -> list[list[Fighter]]:
    """In that order, and as even as they can be."""
    size, spare = divmod(len(order), count)
    cuts = [n * size + min(n, spare) for n in range(count + 1)]
    return [order[start:end] for start, end in pairwise(cuts)]
