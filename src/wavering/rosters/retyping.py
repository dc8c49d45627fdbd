"""Gives a fighter another type. What came with the old one goes, and what his player gave him stays."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

from wavering.kit.game import Game
from wavering.model.injured import suffered
from wavering.model.roster import Entry, Role

_LISTS = ("traits", "hates", "gear", "skills")
_MAY_LEAD = (Role.LEADER, Role.HERO, Role.HENCHMAN)


def type_of(entry: Entry, game: Game, faction: str | None) -> Entry:
    """As the lists have it. No type brings nothing."""
    listed = entry.profile and entry.profile in game.lists.profiles
    return game.lists.profile(entry.profile or "", faction) if listed else Entry("")


def retyped(entry: Entry, key: str | None, game: Game, faction: str | None, led: bool) -> Entry:
    """`led` is whether another leads his warband."""
    old, new = (type_of(each, game, faction) for each in (entry, replace(entry, profile=key)))
    hurt = {part: [x for injury in entry.injuries for x in getattr(injury, part, ())] for part in _LISTS}
    his = {part: _beyond(getattr(entry, part), hurt[part], getattr(old, part), entry.own) for part in _LISTS}
    traits, hates, skills = (
        (*(Counter[str](getattr(new, p)) | his[p]).elements(), *hurt[p]) for p in ("traits", "hates", "skills")
    )
    gear = (his["gear"] | Counter(new.gear)).elements()  # the first weapon is the one used
    changed = replace(entry, profile=key, unlisted="", traits=traits, hates=hates, gear=tuple(gear), skills=skills)
    usual, due = _usual(entry, old, game), _usual(changed, new, game)
    numbers = {stat: n for stat, n in entry.stats.items() if stat in entry.own or n != usual.get(stat)}
    shared = (thing for part in _LISTS for thing in his[part] if thing in getattr(new, part))
    own = (*(stat for stat, n in numbers.items() if n == due.get(stat)), *shared)
    return replace(changed, role=_role(entry, old, new, led), stats=due | numbers, own=own)


def _beyond(has: Iterable[str], hurt: Iterable[str], brought: Iterable[str], own: Iterable[str]) -> Counter[str]:
    return Counter(has) - Counter(hurt) - Counter(thing for thing in brought if thing not in own)


def _usual(entry: Entry, kind: Entry, game: Game) -> dict[str, int]:
    """The numbers of one of that type who has his armour, mutations and injuries."""
    gained = (each for each in (*entry.traits, *entry.skills) if each not in (*kind.traits, *kind.skills))
    fresh = replace(kind, stats=game.lists.altered(game.regear(kind, entry.gear), gained))
    scarred = reduce(lambda one, injury: suffered(one, injury, game.lists), entry.injuries, fresh)
    return {stat: scarred.stats[stat] for stat in kind.stats}


def _role(entry: Entry, old: Entry, new: Entry, led: bool) -> Role:
    """The new type's, unless he was made the leader, or promoted from a type of the same rank."""
    appointed = entry.role is Role.LEADER and old.role is not Role.LEADER and new.role in _MAY_LEAD
    if not new.profile or appointed or (old.profile and old.role is new.role):
        return entry.role
    return Role.HERO if new.role is Role.LEADER and led else new.role
