"""Activations that the players did not mark: one that a deed implies, and those that a round ends without."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from wavering.companion.record.events import BY_HAND, skips
from wavering.companion.record.position import Position
from wavering.companion.views.cards import may_activate
from wavering.companion.walk.people import Pace, People, skipped
from wavering.engine.table import Check, Table
from wavering.kit.guide import ACTIVATED, Guide
from wavering.model.battle import Battle, Fighter, MissingStat
from wavering.model.facts import Damaged, Fact, Gains
from wavering.model.words import listing

UNMARKED = "activations"  # the key of the rule that settles them as a round ends
SPARED = "is spared the"
_UNPAID = Fact(BY_HAND, "It is still owed.")


def yet_to_activate(fighter: Fighter) -> bool:
    return may_activate(fighter) and not fighter.has(ACTIVATED)


def implied_by_deed(position: Position, fighter: Fighter) -> list[Fact]:
    """All that needs no answer befalls him, and the rest is named as skipped. A closing round has no activations."""
    if not yet_to_activate(fighter) or (position.clock.asking and not position.clock.detour):
        return []
    guide = position.game.guide
    owed = guide.owed(fighter).values()
    says = f"{fighter.subject} activates, which brings {listing(owed)}." if owed else ""
    facts = People(position.battle(), {}, Pace.PASSING).play(partial(guide.activation, fighter.name))
    return [Fact(BY_HAND, says, changes=(Gains(fighter.name, ACTIVATED),)), *(f for f in facts if f.text or f.changes)]


class _Debt(NamedTuple):
    """What a fighter's activation would do to him before it needs any dice."""

    owed: dict[str, str]  # in a few words for each rule, by its id
    facts: list[Fact]
    damage: tuple[int, int]  # his own, before and after


def _debt(position: Position, spare: Battle[Any], name: str) -> _Debt | None:
    """It is tried out on the spare battle."""
    guide, fighter = position.game.guide, position.restore(spare).fighters[name]
    owed, before = guide.owed(fighter), fighter.damage
    played = People(spare, {}, Pace.PASSING).play(partial(guide.activation, name))
    facts = list(takewhile(lambda fact: not skips(fact), played))
    if not (unrolled := {f.rule: owed[f.rule] for f in facts if f.changes and f.rule in owed}):
        return None
    totals = [change.total for fact in facts for change in fact.changes if isinstance(change, Damaged)]
    return _Debt(unrolled, facts, (before, max([before, *totals])))


def in_debt(guide: Guide, battle: Battle[Any]) -> list[Fighter]:
    """Those who owe nothing go unmentioned, as many players never mark an activation."""
    return [fighter for fighter in battle.fighters.values() if yet_to_activate(fighter) and guide.owed(fighter)]


def owing(position: Position, spare: Battle[Any], unseen: bool) -> dict[str, tuple[int, int]]:
    """For the clock, as a round opens.

    If it goes by `unseen`, today's marks say nothing of it. Then only a debt that was paid in the last round stands.
    """
    found, last = {}, position.clock.owing
    for fighter in in_debt(position.game.guide, position.restore(spare)):
        with suppress(MissingStat):
            debt = _debt(position, spare, fighter.name)
            if debt and (not unseen or (fighter.id in last and last[fighter.id][1] == debt.damage[0])):
                found[fighter.id] = debt.damage
    return found


def never_marked(position: Position, battle: Battle[Any], table: Table) -> Iterator[Fact]:
    """Everyone activates in every round, so what needs no dice befalls the unmarked too. The rest is named as skipped.

    The players are asked about one who came to owe it in mid-round, or whose damage they have marked since it opened.
    """
    guide, spare = position.game.guide, position.battle()
    debts = {f: debt for f in in_debt(guide, battle) if (debt := _debt(position, spare, f.name))}
    unsure = [f for f, debt in debts.items() if position.clock.owing.get(f.id) != debt.damage]
    said = dict(zip(unsure, table.check([_spared(f, debts[f]) for f in unsure]), strict=True))
    due = [f for f in debts if said.get(f, _UNPAID) is _UNPAID]
    settled = {f: debts[f].owed for f in debts if not skips(said.get(f, _UNPAID))}
    yield from (fact for fact in said.values() if fact is not _UNPAID and not skips(fact))
    for words, fighters in _by_words({f: debts[f].owed.values() for f in due}).items():
        yield Fact(BY_HAND, f"Applied: {words}, for {_unmarked(fighters)}.")
    yield from (_hushed(fact) for fighter in due for fact in debts[fighter].facts)
    left = {
        f: [w for rule, w in guide.owed(f).items() if rule not in settled.get(f, ())] for f in in_debt(guide, battle)
    }
    for words, fighters in _by_words(left).items():
        yield skipped("activation", f"{words}, for {_unmarked(fighters)}", *fighters)


def _hushed(fact: Fact) -> Fact:
    """Mere damage is told once for them all, or a pack of thralls would push the next question off the screen."""
    return replace(fact, says="", then="") if all(isinstance(c, Damaged) for c in fact.changes) else fact


def _spared(fighter: Fighter, debt: _Debt) -> Check:
    words = f"{SPARED} {listing(debt.owed.values())}"
    return Check(fighter, words, Fact(BY_HAND, f"{fighter.subject} {words}."), _UNPAID, lambda _: _UNPAID)


def _by_words(owed: Mapping[Fighter, Iterable[str]]) -> dict[str, list[Fighter]]:
    alike: dict[str, list[Fighter]] = {}
    for fighter, debts in owed.items():
        for words in debts:
            alike.setdefault(words, []).append(fighter)
    return alike


def _unmarked(fighters: list[Fighter]) -> str:
    return f"{listing(fighters)}, who {'were' if fighters[1:] else 'was'} not marked as activated"
