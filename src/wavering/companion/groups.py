"""Henchmen who are hired, counted and armed together, and the gear that a fighter can be handed with a tap."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import count, islice
from string import ascii_uppercase
from typing import NamedTuple

from wavering.catalogue import game_for
from wavering.companion.record.ids import new_id
from wavering.kit.game import Game
from wavering.model.game_data import GameData
from wavering.model.injured import healed
from wavering.model.profiles import words_of
from wavering.model.roster import Entry, Role, Roster, stem
from wavering.model.words import owned, slug
from wavering.rosters.unknowns import is_special

_EVERYDAY = (
    *("dagger", "club", "axe", "sword", "spear", "halberd", "flail", "great-weapon", "double-handed"),
    *("sling", "bow", "crossbow", "pistol", "handgun", "rifle", "light-armour", "heavy-armour", "shield", "helmet"),
)
# Not animosity, which every Orc has and only henchmen suffer.
_WORTH_SHOWING = frozenset(("fear", "stupid", "frenzy", "immune-to-fear", "immune-to-psychology"))
_BODILY = "mutations and limbs"
_IN_GROUPS = (Role.HENCHMAN, Role.ANIMAL)
_ONE_ONLY = frozenset(("two-handed", "alone", "pair"))
_CARRIED_IN_TWOS = frozenset(("pistol", "brace"))


class Offer(NamedTuple):
    item: str
    held: int
    after_tap: int


def may_be_several(entry: Entry) -> bool:
    return entry.role in _IN_GROUPS


def groups_of(roster: Roster) -> list[list[Entry]]:
    """Henchmen who differ in nothing but their numbers are a group. Anyone else is a group of one."""
    groups: dict[object, list[Entry]] = {}
    for entry in roster.fighters:
        alike = repr(replace(entry, name=stem(entry.name), stats=dict(sorted(entry.stats.items()))))
        groups.setdefault(alike if may_be_several(entry) else (entry.name,), []).append(entry)
    return list(groups.values())


def group_of(roster: Roster, entry: Entry) -> list[Entry]:
    return next(group for group in groups_of(roster) if entry in group)


def last_group_of_type(roster: Roster, kind: Entry) -> list[Entry]:
    """The group that a recruit joins. One that the player has named may have advanced, so he is not put in it."""

    def is_plain(name: str) -> bool:
        return words_of(re.sub(r"(?: [A-Z])?(?: \(\d\))?$", "", stem(name))) == words_of(kind.name)

    found = (g for g in reversed(groups_of(roster)) if may_be_several(g[0]) and g[0].traits == kind.traits)
    return next((g for g in found if g[0].profile == kind.profile and is_plain(g[0].name)), [])


def name_for_another(kind: Entry, roster: Roster) -> str:
    """A second group of Marksmen is "Marksman B"."""
    stems = {stem(entry.name) for entry in roster.fighters}
    return next((name for letter in ascii_uppercase[1:] if (name := f"{kind.name} {letter}") not in stems), kind.name)


def more_like(roster: Roster, member: Entry, many: int, taken: Collection[str]) -> list[Entry]:
    """Recruits have his type and gear, but none of his injuries, and owe no roll."""
    fresh = reduce(partial(healed, lists=game_for(roster).lists), member.injuries, member)
    name, side = re.split(r"(?= \(\d\)$)|$", stem(member.name), maxsplit=1)
    free = (each for n in count(2) if (each := f"{name} {n}{side}") not in taken)
    return [replace(fresh, name=each, id=new_id(), source_id="") for each in islice(free, many)]


def with_group(roster: Roster, old: Sequence[Entry], new: Iterable[Entry]) -> Roster:
    """With `new` where the first of `old` stood."""
    swapped = {entry.name: () for entry in old} | {old[0].name: tuple(new)}
    fighters = tuple(each for entry in roster.fighters for each in swapped.get(entry.name, (entry,)))
    names = {entry.name for entry in fighters}
    return replace(roster, fighters=fighters, absent=tuple(name for name in roster.absent if name in names))


def resized(roster: Roster, group: Sequence[Entry], size: int, taken: Collection[str]) -> Roster:
    return with_group(roster, group, (*group[:size], *more_like(roster, group[0], max(0, size - len(group)), taken)))


def armed(game: Game, entry: Entry, item: str, times: int) -> Entry:
    """With so many of the item. The first weapon is the one used, so the dagger stays last."""
    at = entry.gear.index(item) if item in entry.gear else len(entry.gear)
    listed = (*entry.gear[:at], *[item] * times, *(other for other in entry.gear[at:] if other != item))
    gear = tuple(sorted(listed, key=lambda each: each == "dagger"))
    return replace(entry, gear=gear, stats=game.regear(entry, gear))


def offers(lists: GameData, roster: Roster, entry: Entry) -> list[Offer]:
    """What he may take, and then whatever else he has. A tap takes one, a second if he can use two, then none."""
    items = dict.fromkeys((*_may_take(lists, roster, entry), *_comes_with(lists, entry), *entry.gear))
    held = ((item, entry.gear.count(item)) for item in items)
    return [Offer(item, n, n + 1 if n < _most(lists, item) else 0) for item, n in held]


def all_gear(lists: GameData, items: Iterable[str], special: bool) -> dict[str, list[str]]:
    """The ordinary or the special ones among the items, under headings for a list to pick from."""
    headed: dict[str, list[str]] = {}
    for item in sorted(each for each in items if each != "unarmed" and is_special(lists, each) == special):
        row = lists.gear[item]
        heading = item.removesuffix(f"-{row['base']}") if "base" in row else _BODILY if special else row["kind"]
        headed.setdefault(heading, []).append(item)
    return dict(sorted(headed.items(), key=lambda pair: (pair[0] not in ("melee", "ranged", _BODILY), pair[0])))


def what_he_is(lists: GameData, entry: Entry) -> list[str]:
    """His type unless his name says it, his traits, and the psychology that they bring: a Vampire causes fear."""
    kind = lists.profiles.listed[entry.profile].name if entry.profile and entry.profile in lists.profiles else ""
    brought = (trait for trait in lists.implied(entry.traits) if trait in _WORTH_SHOWING)
    brought = (trait for trait in brought if not any(own.startswith(trait) for own in entry.traits))  # fearsome says it
    said = {slug(kind), *(slug(injury.name) for injury in entry.injuries)}  # an injury has a tag of its own
    traits = (lists.called(trait) for trait in dict.fromkeys((*entry.traits, *brought)) if trait not in said)
    return [*([] if kind.lower() in entry.name.lower() else [kind]), *traits]


def left_to_players(ignored: Mapping[str, Iterable[str]]) -> str:
    """Each thing in plain words, with a group of henchmen named once."""
    return owned({_in_words(thing): _by_group(list(who)) for thing, who in ignored.items()})


def _in_words(thing: str) -> str:
    """An id loses its hyphens. What a player wrote stays as it is."""
    name, in_part, rest = thing.partition(" in part: ")
    return f"{name.replace('-', ' ') if name == slug(name) else name}{in_part}{rest}"


def _by_group(names: Sequence[str]) -> list[str]:
    sizes = Counter(map(stem, names))
    return list(dict.fromkeys(f"{stem(n)} \u00d7{sizes[stem(n)]}" if sizes[stem(n)] > 1 else n for n in names))


def _comes_with(lists: GameData, entry: Entry) -> Sequence[str]:
    return lists.profiles[entry.profile].gear if entry.profile and entry.profile in lists.profiles else ()


def _may_take(lists: GameData, roster: Roster, entry: Entry) -> Iterable[str]:
    """Where no list says, it is the everyday gear, and what the rest of his warband has bought."""
    fielding = (band.profiles for band in lists.factions.values() if entry.profile in band.profiles)
    fellows = lists.factions[roster.faction].profiles if roster.faction else next(fielding, ())
    if entry.profile and entry.profile in lists.profiles and any(map(lists.takes, (entry.profile, *fellows))):
        return lists.takes(entry.profile)
    if entry.role in (Role.ANIMAL, Role.MONSTER):
        return ()
    bought = {item for other in roster.fighters for item in other.gear if item not in _comes_with(lists, other)}
    return [item for item in (*_EVERYDAY, *sorted(bought)) if item in lists.gear]


def _most(lists: GameData, item: str) -> int:
    row = lists.gear.get(item, {})
    rules = row.get("rules", ())
    in_either_hand = row.get("kind") == "melee" and _ONE_ONLY.isdisjoint(rules)
    return 2 if in_either_hand or not _CARRIED_IN_TWOS.isdisjoint(rules) else 1
