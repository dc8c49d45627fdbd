"""When conditions end: one rule for every game, read from each condition's `until`."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from wavering.core.battle import Battle, Fighter, Mark, Warband
from wavering.core.effects import Until
from wavering.core.facts import Change, Fact, Gains, Loses
from wavering.core.lists import Condition
from wavering.core.memory import innate, remembered
from wavering.core.table import Table

_NEW_TURN = (Until.TURN, Until.OWN_TURN)


def ending(fighters: Iterable[Fighter], battle: Battle[Any], moments: tuple[Until, ...] = ()) -> Iterator[Fact]:
    """End the conditions whose moment has come, and those whose source has fallen."""
    for fighter in fighters:
        if fighter.marks:
            yield from _ended(fighter, battle, moments, battle.active)


@remembered
def _ended(fighter: Fighter, battle: Battle[Any], moments: tuple[Until, ...], active: Warband) -> list[Fact]:
    kept: dict[str, list[Mark]] = {}
    over = set()
    for mark in fighter.marks:
        lasting = kept.setdefault(mark.condition, [])
        if _ends(active, fighter, mark, moments):
            over.add(mark.condition)
        else:
            lasting.append(mark)
    facts: list[Fact] = []
    gained: list[Change] = []
    for name, lasting in kept.items():
        if name in over:
            facts.append(_end(fighter, name, *lasting))
            if becomes := battle.lists.conditions[name].becomes:
                gained.append(Gains(fighter.name, becomes))
    if gained:  # last, or one link of a chain would end with the link before it
        facts.append(Fact("effect.ends", changes=tuple(gained)))
    return facts


@innate
def _end(fighter: Fighter, name: str, *kept: Mark) -> Fact:
    condition = fighter.bearers.lists.conditions[name]
    says = "" if condition.quiet or kept else _words(fighter, name.replace("-", " "), condition)
    return Fact(condition.rule, says, changes=(Loses(fighter.name, name), *(Gains(fighter.name, *m) for m in kept)))


def _ends(active: Warband, fighter: Fighter, mark: Mark, moments: Collection[Until]) -> bool:
    bearers = fighter.bearers
    until = bearers.lists.conditions[mark.condition].until
    if until not in moments:
        return bearers.lapsed(fighter, mark)
    if until is not Until.OWN_TURN:
        return True
    warband = bearers.source_of(fighter, mark).warband
    return warband is active or warband.left


def _words(fighter: Fighter, name: str, condition: Condition) -> str:
    if condition.kind == "state":
        return f"{fighter.subject} is no longer {name}."
    return f"{fighter.subject}: {name} {'takes effect' if condition.kind == 'choice' else 'ends'}."


def open_turn(battle: Battle[Any], _: Table, among: Iterable[Fighter] = ()) -> Iterator[Fact]:
    return ending(among or battle.fighters.values(), battle, _NEW_TURN)


def close_round(battle: Battle[Any], _: Table) -> Iterator[Fact]:
    return ending(battle.fighters.values(), battle, (Until.ROUND,))
