"""The rolls that one fighter needs against another, as they now stand."""

from collections.abc import Iterable
from dataclasses import replace

from wavering.companion.position import Position
from wavering.core.battle import Mark, State
from wavering.core.orders import Attack, Orders
from wavering.referee.forecast import Forecast, exact_odds


def weapons_of(position: Position, gear: Iterable[str]) -> list[str]:
    known = position.game.lists.gear
    return [item for item in dict.fromkeys(gear) if known.get(item, {}).get("kind") in ("melee", "ranged")]


def attack_odds(position: Position, attack: Attack, supposing: Iterable[tuple[str, str]]) -> Forecast:
    """`supposing` adds conditions, such as cover, to fighters for this question alone."""
    states = dict(position.states)
    for name, condition in supposing:
        state = states.get(name, State())
        states[name] = state._replace(marks=(*state.marks, Mark(condition)))
    return exact_odds(replace(position, states=states).situation("attack", Orders(attacks=(attack,))))
