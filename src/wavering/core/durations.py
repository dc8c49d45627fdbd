"""When conditions end: one rule for every game, read from each condition's `until`."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from wavering.core.battle import Battle, Fighter, Mark
from wavering.core.effects import Until
from wavering.core.facts import Change, Fact, Gains, Loses
from wavering.core.lists import Condition
from wavering.core.table import Table


def ending(fighters: Iterable[Fighter], battle: Battle[Any], moments: Collection[Until] = ()) -> Iterator[Fact]:
    """End the conditions whose moment has come, and those whose source has fallen."""
    for fighter in fighters:
        gained: list[Change] = []
        for name in dict.fromkeys(fighter.conditions):
            condition = battle.bearers.lists.conditions[name]
            marks = [mark for mark in fighter.marks if mark.condition == name]
            kept = [Gains(fighter.name, *mark) for mark in marks if not _ends(battle, fighter, mark, moments)]
            if len(kept) < len(marks):
                says = "" if condition.quiet or kept else _words(fighter, name.replace("-", " "), condition)
                yield Fact(condition.rule, says, changes=(Loses(fighter.name, name), *kept))
                gained += [Gains(fighter.name, condition.becomes)] if condition.becomes else []
        if gained:  # last, or one link of a chain would end with the link before it
            yield Fact("effect.ends", changes=tuple(gained))


def _ends(battle: Battle[Any], fighter: Fighter, mark: Mark, moments: Collection[Until]) -> bool:
    bearers = battle.bearers
    until = bearers.lists.conditions[mark.condition].until
    if until not in moments:
        return bearers.lapsed(fighter, mark)
    warband = bearers.source_of(fighter, mark).warband
    return until is not Until.OWN_TURN or warband is battle.active or warband.left


def _words(fighter: Fighter, name: str, condition: Condition) -> str:
    if condition.kind == "state":
        return f"{fighter.subject} is no longer {name}."
    return f"{fighter.subject}: {name} {'takes effect' if condition.kind == 'choice' else 'ends'}."


def open_turn(battle: Battle[Any], _: Table, among: Iterable[Fighter] = ()) -> Iterator[Fact]:
    return ending(among or battle.fighters.values(), battle, (Until.TURN, Until.OWN_TURN))


def close_round(battle: Battle[Any], _: Table) -> Iterator[Fact]:
    return ending(battle.fighters.values(), battle, (Until.ROUND,))
