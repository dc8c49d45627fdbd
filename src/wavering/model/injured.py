"""Putting an injury on a fighter's entry, and taking it off again."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from wavering.model.game_data import GameData
from wavering.model.roster import Entry, Injury, Roster
from wavering.model.words import counted, listing, slug


def with_effect_on(entry: Entry, injury: Injury, lists: GameData) -> Injury:
    """With only what it can take from him, so that healing it gives back no more."""
    after = _shifted(entry, injury.stats, lists)
    change = {key: after[key] - was for key in injury.stats if (was := _number(entry, key, lists)) is not None}
    return replace(injury, stats={key: amount for key, amount in change.items() if amount})


def suffered(entry: Entry, injury: Injury, lists: GameData) -> Entry:
    return replace(
        entry,
        stats=_shifted(entry, injury.stats, lists),
        traits=(*entry.traits, *injury.traits),
        hates=(*entry.hates, *injury.hates),
        injuries=(*entry.injuries, injury),
    )


def healed(entry: Entry, injury: Injury, lists: GameData) -> Entry:
    return replace(
        entry,
        stats=_shifted(entry, {key: -amount for key, amount in injury.stats.items()}, lists),
        traits=_without(entry.traits, injury.traits),
        hates=_without(entry.hates, injury.hates),
        injuries=tuple(other for other in entry.injuries if other.id != injury.id),
    )


def with_the_laid_up_absent(roster: Roster) -> Roster:
    more = (entry.name for entry in roster.fighters if entry.games_to_miss and entry.name not in roster.absent)
    return replace(roster, absent=(*roster.absent, *more))


def in_words(injury: Injury) -> str:
    whom = (name.replace("-", " ") if name == slug(name) else name for name in injury.hates)  # a kind is kept by its id
    hates = f"Hates {listing(whom)}." if injury.hates else ""
    battles = "battle" if injury.to_miss == 1 else counted(injury.to_miss, "battle")
    misses = f"Misses the next {battles}." if injury.to_miss else ""
    return " ".join(filter(None, (injury.says, hates, misses)))


def _number(entry: Entry, key: str, lists: GameData) -> int | None:
    return entry.stats.get(key, lists.stats[key].default) if key in lists.stats else None


def _shifted(entry: Entry, by: Mapping[str, int], lists: GameData) -> dict[str, int]:
    known = ((key, was + amount) for key, amount in by.items() if (was := _number(entry, key, lists)) is not None)
    return {**entry.stats, **{key: min(max(n, lists.stats[key].least), lists.stats[key].most) for key, n in known}}


def _without(things: tuple[str, ...], gone: Iterable[str]) -> tuple[str, ...]:
    """Less the last copy of each."""
    rest = list(reversed(things))
    for thing in gone:
        if thing in rest:
            rest.remove(thing)
    return tuple(reversed(rest))
