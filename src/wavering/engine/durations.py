"""When conditions end: one rule for every game, read from each condition's `until`."""

from collections.abc import Iterable, Iterator
from typing import Any

from wavering.model.battle import Battle, Fighter, Mark
from wavering.model.effects import Until
from wavering.model.facts import Change, Fact, Gains, Loses
from wavering.model.game_data import Condition

_NEW_TURN = (Until.TURN, Until.OWN_TURN)
_DOWN, _OUT = _WITH_SOURCE = Until.DOWN, Until.OUT


def fallen(source: Fighter, until: Until | None) -> bool:
    return (until is _DOWN and not source.standing) or (until is _OUT and source.out)


def source_of(fighter: Fighter, mark: Mark) -> Fighter:
    """Who keeps a condition going: whoever it names, or else whoever has it."""
    return fighter.battle.fighters.get(mark.source or "", fighter)


def lapsed(fighter: Fighter, mark: Mark) -> bool:
    until = fighter.lists.conditions[mark.condition].until
    return until in _WITH_SOURCE and fallen(source_of(fighter, mark), until)


def ending(fighters: Iterable[Fighter], moments: tuple[Until, ...] = ()) -> Iterator[Fact]:
    """effect.ends: end the conditions whose moment has come, and those whose source has fallen."""
    return iter([fact for fighter in fighters if fighter.marks for fact in ended(fighter, moments)])


def ended(fighter: Fighter, moments: tuple[Until, ...]) -> list[Fact]:
    over = {mark.condition for mark in fighter.marks if _ends(fighter, mark, moments)}
    facts: list[Fact] = []
    gained: list[Change] = []
    for name in (name for name in dict.fromkeys(fighter.conditions) if name in over):
        condition = fighter.lists.conditions[name]
        kept = [
            Gains(fighter.name, *m) for m in fighter.marks if m.condition == name and not _ends(fighter, m, moments)
        ]
        says = (
            ""
            if condition.quiet or kept or (fighter.out and condition.kind == "state")
            else _words(fighter, fighter.lists.called(name), condition)
        )
        facts.append(Fact(condition.rule, says, changes=(Loses(fighter.name, name), *kept)))
        gained += [Gains(fighter.name, condition.becomes)] if condition.becomes else []
    if gained:  # last, or one link of a chain would end with the link before it
        facts.append(Fact("effect.ends", changes=tuple(gained)))
    return facts


def _ends(fighter: Fighter, mark: Mark, moments: tuple[Until, ...]) -> bool:
    until = fighter.lists.conditions[mark.condition].until
    if until not in moments:
        return lapsed(fighter, mark)
    if until is not Until.OWN_TURN:
        return True
    warband = source_of(fighter, mark).warband
    return warband is fighter.battle.active or warband.left


def _words(fighter: Fighter, name: str, condition: Condition) -> str:
    if condition.kind == "state":
        return f"{fighter.subject} is no longer {name}."
    return (
        f"{fighter.subject}: {name} {'takes effect' if condition.kind == 'choice' and condition.becomes else 'ends'}."
    )


def open_turn(battle: Battle[Any], _: object, among: Iterable[Fighter] = ()) -> Iterator[Fact]:
    return ending(among or battle.fighters.values(), _NEW_TURN)


def marked_for_the_round(battle: Battle[Any]) -> list[Fighter]:
    known = battle.lists.conditions
    return [f for f in battle.fighters.values() if f.marks and any(known[c].until is Until.ROUND for c in f.conditions)]


def close_round(battle: Battle[Any], _: object, among: Iterable[Fighter] | None = None) -> Iterator[Fact]:
    return ending(battle.fighters.values() if among is None else among, (Until.ROUND,))
