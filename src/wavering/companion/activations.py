"""Activations that the players did not mark: one that an attack implies, and those that a round ends without."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from wavering.companion.record.events import BY_HAND
from wavering.companion.record.position import Position
from wavering.companion.views.cards import may_activate
from wavering.companion.walk.people import Pace, People, skipped
from wavering.kit.guide import ACTIVATED, Guide
from wavering.model.battle import Battle, Fighter
from wavering.model.facts import Fact, Gains
from wavering.model.words import listing


def yet_to_activate(fighter: Fighter) -> bool:
    return may_activate(fighter) and not fighter.has(ACTIVATED)


def implied_by_attack(position: Position, attacker: Fighter) -> list[Fact]:
    """All that needs no answer befalls him, and the rest is named as skipped. A closing round has no activations."""
    if not yet_to_activate(attacker) or (position.clock.asking and not position.clock.detour):
        return []
    guide = position.game.guide
    owed = guide.owed(attacker).values()
    says = f"{attacker.subject} activates, which brings {listing(owed)}." if owed else ""
    facts = People(position.battle(), {}, Pace.PASSING).play(partial(guide.activation, attacker.name))
    return [Fact(BY_HAND, says, changes=(Gains(attacker.name, ACTIVATED),)), *(f for f in facts if f.text or f.changes)]


def never_marked(guide: Guide, battle: Battle[Any]) -> Iterator[Fact]:
    """Those who owed nothing go unmentioned, as many players never mark an activation."""
    owing: dict[str, list[Fighter]] = {}
    for fighter in filter(yet_to_activate, battle.fighters.values()):
        for words in guide.owed(fighter).values():
            owing.setdefault(words, []).append(fighter)
    for words, fighters in owing.items():
        who = f"{listing(fighters)}, who {'were' if fighters[1:] else 'was'} not marked as activated"
        yield skipped("activation", f"{words}, for {who}", *fighters)
