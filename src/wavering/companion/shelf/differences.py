"""What differs between two versions of a warband, in words."""

from collections import Counter
from collections.abc import Iterator

from wavering.model.game_data import GameData
from wavering.model.roster import Entry, Roster
from wavering.model.words import counted, listing


def differences(old: Roster, new: Roster, lists: GameData) -> list[str]:
    was, now = ({entry.id: entry for entry in roster.fighters} for roster in (old, new))
    said = list(_of_the_warband(old, new, lists))
    if gone := [entry.name for key, entry in was.items() if key not in now]:
        said.append(f"Off the roster: {listing(gone)}.")
    if joined := [entry.name for key, entry in now.items() if key not in was]:
        said.append(f"New on the roster: {listing(joined)}.")
    for key, entry in now.items():
        if key in was and (changes := list(_of_a_fighter(was[key], entry, lists))):
            said.append(f"{was[key].name}: {'; '.join(changes)}.")
    return said


def _of_the_warband(old: Roster, new: Roster, lists: GameData) -> Iterator[str]:
    if new.name != old.name:
        yield f"{old.name} is now called {new.name}."
    if new.faction and new.faction != old.faction:
        yield f"It plays as {lists.factions[new.faction].name}."
    for key, stat in lists.settings.items():
        if (value := new.settings.get(key, stat.default)) != old.settings.get(key, stat.default):
            yield f"{stat.label}: {value}."
    if set(new.absent) != set(old.absent):
        yield f"Missing the next battle: {listing(new.absent) or 'nobody'}."


def _of_a_fighter(old: Entry, new: Entry, lists: GameData) -> Iterator[str]:
    if new.name != old.name:
        yield f"now called {new.name}"
    if new.profile != old.profile:
        listed = lists.profiles.listed.get(new.profile or "")
        yield f"the type is now {listed.name}" if listed else "no type"
    if new.role != old.role:
        yield f"{new.role}, not {old.role}"
    for key, stat in lists.stats.items():
        if old.stats.get(key) != new.stats.get(key):
            was, now = (stat.shown.format(e.stats[key]) if key in e.stats else "none" for e in (old, new))
            yield f"{stat.label} from {was} to {now}"
    had, has = (Counter((*e.traits, *e.skills, *e.gear, *(f"hatred of {h}" for h in e.hates))) for e in (old, new))
    were, are = ({injury.id: injury for injury in entry.injuries if not injury.owed} for entry in (old, new))
    if suffered := [injury.name for key, injury in are.items() if key not in were]:
        yield f"suffers {listing(suffered)}"
    if healed := [injury.name for key, injury in were.items() if key not in are]:
        yield f"no longer has {listing(healed)}"
    if any(key in were and injury.to_miss != were[key].to_miss for key, injury in are.items()):
        yield (
            f"has {counted(new.games_to_miss, 'battle')} left to miss" if new.games_to_miss else "is fit to play again"
        )
    if old.owes_a_roll != new.owes_a_roll:
        yield "owes an injury roll" if new.owes_a_roll else "no longer owes an injury roll"
    if old.gear != new.gear and sorted(old.gear) == sorted(new.gear):  # the first weapon is the one used
        yield f"gear in the order {listing(thing.replace('-', ' ') for thing in new.gear)}"
    for verb, things in (("gains", has - had), ("loses", had - has)):
        if things:
            yield f"{verb} {listing(thing.replace('-', ' ') for thing in things)}"
