"""Brings what has changed elsewhere into a shelved warband, without losing what only the shelf knows."""

from dataclasses import replace
from typing import TypeVar

from wavering.companion.entries import in_faction, led_by, named_apart, nameless
from wavering.companion.shelf.injuries import injured_alike
from wavering.companion.shelf.warband import Shelved
from wavering.companion.treating import with_answers
from wavering.model.game_data import GameData
from wavering.model.injured import with_the_laid_up_absent
from wavering.model.roster import Entry, Role, Roster

T = TypeVar("T")


def merged(shelved: Shelved, base: Roster | None, theirs: Roster, knows_injuries: bool = True) -> Shelved:
    """What `theirs` has changed since `base` wins, and whatever else was changed here stays. All three share ids.

    Unless it `knows_injuries`, it has only a guess at those that were rolled here, and changes none of them.
    """
    shelved = shelved.knowing(theirs)
    lists = shelved.game.lists
    base, ours, theirs = _treated_alike(base or _blank(theirs, lists), shelved.roster, theirs)
    base, ours, theirs = injured_alike(base, ours, theirs, lists, knows_injuries)
    before, living, dead, listed = (
        {entry.id: entry for entry in entries} for entries in (base.fighters, ours.fighters, ours.dead, theirs.fighters)
    )
    back = {e.id: dead[e.id] for e in base.dead if e.id in listed and e.id in dead}  # his death was a slip
    gone = {entry.id for entry in (*base.fighters, *theirs.dead)} - listed.keys()
    fighters = [
        _merged(before.get(key) or _as_hired(entry, listed[key], lists, theirs.faction), entry, listed[key])
        if key in listed
        else entry
        for key, entry in (living | back).items()
        if key not in gone
    ]
    roster = _with_details(base, ours, theirs)
    roster = replace(roster, dead=(*ours.dead, *(e for e in theirs.dead if e.id not in living and e.id not in dead)))
    result = replace(shelved, roster=roster).with_fighters(named_apart(fighters))
    recruits = [listed[key] for key in listed if not (key in living or key in dead or key in before)]
    for recruit in named_apart(recruits, result.roster):
        result = result.recruiting(in_faction(recruit, lists, theirs.faction, roster.faction))
    result = _with_one_leader(result, before, theirs).bereaved().reconsidered(ours)
    return _with_absentees(result, base, ours, theirs)


def _treated_alike(base: Roster, ours: Roster, theirs: Roster) -> tuple[Roster, ...]:
    """With the same answers to "treat it as what?", so that an unknown which a file still spells out is no news."""
    news = {key: meant for key, meant in theirs.treated.items() if (key, meant) not in base.treated.items()}
    return tuple(with_answers(roster, {**ours.treated, **news}) for roster in (base, ours, theirs))


def _blank(file: Roster, lists: GameData) -> Roster:
    """The past of a file that we have not met: what it would say if its player had chosen nothing."""
    faction = next(iter(lists.kindred(file.faction)), None)
    name = lists.factions[file.faction].name if file.faction else "Warband"
    return Roster(file.game, name, (), faction, lists.factions[faction].settings if faction else {})


def _as_hired(ours: Entry, theirs: Entry, lists: GameData, faction: str | None) -> Entry:
    """The past of one who joined here and there apart, such that what either has added to his type is kept."""
    plain = lists.profile(theirs.profile, faction) if theirs.profile else Entry("", theirs.role, stats=ours.stats)
    stats = {key: number for key, number in plain.stats.items() if key in ours.stats and key in theirs.stats}
    traits = tuple(trait for trait in plain.traits if trait in theirs.traits and ours.profile == theirs.profile)
    name = ours.name if nameless(ours, lists) and not nameless(theirs, lists) else theirs.name
    return Entry(name, plain.role, stats=stats, traits=traits)


def _with_details(base: Roster, ours: Roster, theirs: Roster) -> Roster:
    faction = _either(base.faction, ours.faction, theirs.faction or ours.faction)
    unread = (note for note in theirs.notes if note in ours.notes or note not in base.notes)
    notes = tuple(note for note in unread if "leader" not in note.lower() and faction == theirs.faction)
    return replace(
        ours,
        name=_either(base.name, ours.name, theirs.name),
        faction=faction,
        settings=_either(base.settings, ours.settings, theirs.settings or ours.settings),
        notes=ours.notes if theirs.notes == base.notes else notes,
        formerly={**ours.formerly, **theirs.formerly},
        sketch=ours.sketch and theirs.sketch,
        source_id=theirs.source_id or ours.source_id,
    )


def _with_one_leader(result: Shelved, before: dict[str, Entry], theirs: Roster) -> Shelved:
    """One whom they have newly made leader takes over from ours."""
    leaders = {entry.id for entry in result.roster.leaders}
    newly = [
        e.id for e in theirs.leaders if e.id in leaders and (e.id not in before or before[e.id].role is not e.role)
    ]
    return replace(result, roster=led_by(result.roster, newly[0])) if len(leaders) > 1 and len(newly) == 1 else result


def _with_absentees(result: Shelved, *versions: Roster) -> Shelved:
    away = _both(*(tuple(e.id for e in roster.fighters if e.name in roster.absent) for roster in versions))
    absent = tuple(entry.name for entry in result.roster.fighters if entry.id in away)
    return replace(result, roster=with_the_laid_up_absent(replace(result.roster, absent=absent)))


def _merged(base: Entry, ours: Entry, theirs: Entry) -> Entry:
    stats = {
        key: _either(base.stats.get(key), ours.stats.get(key), theirs.stats.get(key))
        for key in {**ours.stats, **theirs.stats}
    }
    # A builder knows nothing of succession, so promotion there does not unseat a successor. Demotion does.
    demoted = base.role is Role.HERO and theirs.role is Role.HENCHMAN
    successor = ours.role is Role.LEADER and base.role is not Role.LEADER and not demoted
    return replace(
        ours,
        name=_either(base.name, ours.name, theirs.name),
        role=ours.role if successor else _either(base.role, ours.role, theirs.role),
        profile=_either(base.profile, ours.profile, theirs.profile),
        own=ours.own if theirs.profile == base.profile else theirs.own,
        stats={key: number for key, number in stats.items() if number is not None},
        traits=_both(base.traits, ours.traits, theirs.traits),
        hates=_both(base.hates, ours.hates, theirs.hates),
        gear=_both(base.gear, ours.gear, theirs.gear),
        skills=_both(base.skills, ours.skills, theirs.skills),
        source_id=theirs.source_id or ours.source_id,
    )


def _either(base: T, ours: T, theirs: T) -> T:
    return ours if theirs == base else theirs


def _both(base: tuple[str, ...], ours: tuple[str, ...], theirs: tuple[str, ...]) -> tuple[str, ...]:
    """With what either has added, and without what either has dropped. A thing may be listed more than once."""
    if base in (ours, theirs):
        return _either(base, ours, theirs)

    def times(thing: str) -> int:
        was, here, there = base.count(thing), ours.count(thing), theirs.count(thing)
        return max(here, there) if min(here, there) > was else _either(was, here, there)

    return tuple(thing for thing in dict.fromkeys((*theirs, *ours)) for _ in range(times(thing)))
