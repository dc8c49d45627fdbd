"""Actions that say which warbands play."""

from dataclasses import replace

from wavering.companion.actions.context import Context, refuse
from wavering.companion.entries import given_roster, identified, unused
from wavering.companion.events import Event
from wavering.core.game import Game
from wavering.core.lists import Stat
from wavering.core.roster import MOST_FIGHTERS, Entry, Role, Roster
from wavering.rosters.enrol import check_size

MOST_SIDES = 4
_MODELS = Stat("the number of models", 1, MOST_FIGHTERS // 2)


def empty_sides(game: Game) -> Event:
    return Event(f"A new battle of {game.title}", rosters=tuple(_blank(game, side) for side in range(2)))


def _blank(game: Game, side: int) -> Roster:
    return Roster(game.name, f"Side {side + 1}", ())


def names_taken(do: Context, but: int | None = None) -> set[str]:
    return {e.name for side, roster in enumerate(do.position.rosters) if side != but for e in roster.fighters}


def changed(do: Context, side: int, roster: Roster, title: str) -> Event:
    do.form.finish()
    rosters = tuple(roster if n == side else other for n, other in enumerate(do.position.rosters))
    check_size(sum(len(each.fighters) for each in rosters))
    if do.position.started and not roster.fielded:
        refuse("A side cannot be emptied in mid-battle.")
    return Event(title, rosters=rosters)


def fielding(do: Context, side: int, roster: Roster) -> Event:
    """Put a whole roster on one side, telling its names from the other side's."""
    if do.position.started:
        refuse("The battle has started.", "Add or change fighters one at a time.")
    taken, fighters = names_taken(do, but=side), []
    for entry in identified(roster).fighters:
        fighters.append(replace(entry, name=unused(entry.name, taken, "{} ({})")))
        taken.add(fighters[-1].name)
    name = unused(roster.name, {other.name for n, other in enumerate(do.position.rosters) if n != side})
    absent = tuple(new.name for old, new in zip(roster.fighters, fighters, strict=True) if old.name in roster.absent)
    source = roster.source_id if name == roster.name else ""  # a double is not the same warband
    return changed(
        do,
        side,
        replace(roster, name=name, fighters=tuple(fighters), absent=absent, source_id=source),
        f"Side {side + 1} is {name}",
    )


def upload(do: Context) -> Event:
    return fielding(do, do.side(), given_roster(do.form, do.game.name))


def from_shelf(do: Context) -> Event:
    kept = do.shelf(do.form.text("warband"))
    if not kept.suits(do.game):
        refuse(f"{kept.roster.name} is a warband for {kept.game.title}.")
    return fielding(do, do.side(), replace(kept.settled().roster, game=do.game.name))


def more_sides(do: Context) -> Event:
    rosters = do.position.rosters
    if do.position.started or not do.game.guide.turns or len(rosters) >= MOST_SIDES:
        refuse("No more warbands can join this battle.")
    blank = replace(_blank(do.game, len(rosters)), name=unused(f"Side {len(rosters) + 1}", {r.name for r in rosters}))
    return Event("Another warband joins", rosters=(*rosters, blank))


def fewer_sides(do: Context) -> Event:
    side, rosters = do.side(), do.position.rosters
    if do.position.started or len(rosters) <= 2:
        refuse("This side has to stay.")
    return Event(f"{rosters[side].name} is not playing", rosters=rosters[:side] + rosters[side + 1 :])


def sketch(do: Context) -> Event:
    side, key = do.side(), do.game.scale.stat
    stat = do.game.lists.stats[key]
    models, number = (
        do.number("models", _MODELS),
        do.number("leader", replace(stat, label=f"the leader's {stat.label}")),
    )
    name, others = do.form.text("name") or f"Side {side + 1}", do.form.number("others", stat)
    rest = (Entry(f"Fighter {n}", stats={key: others} if others else {}) for n in range(1, models))
    fighters = (Entry("Leader", Role.LEADER, stats={key: number}), *rest)
    return fielding(do, side, Roster(do.game.name, name, fighters, sketch=True))


def clear(do: Context) -> Event:
    return fielding(do, do.side(), _blank(do.game, do.side()))


def faction(do: Context) -> Event:
    """Pick a list, or another province of the same one."""
    side, lists = do.side(), do.game.lists
    key, roster = do.needed(do.form.one_of("faction", lists.factions), "a faction"), do.position.rosters[side]

    def moved(entry: Entry) -> Entry:
        if entry.profile is None or entry.profile not in lists.profiles:
            return entry
        old, new = lists.profile(entry.profile, roster.faction), lists.profile(entry.profile, key)
        # A number that the player has changed is his own, and stays.
        stats = {s: new.stats.get(s, n) if old.stats.get(s) == n else n for s, n in entry.stats.items()}
        traits = [t for t in entry.traits if t in new.traits or t not in old.traits]
        return replace(
            entry, stats=stats, traits=(*traits, *(t for t in new.traits if t not in (*traits, *old.traits)))
        )

    chosen = lists.factions[key]
    notes = tuple(note for note in roster.notes if "province" not in note)
    updated = replace(
        roster, faction=key, settings=chosen.settings, fighters=tuple(map(moved, roster.fighters)), notes=notes
    )
    if not roster.fighters:
        return fielding(do, side, replace(updated, name=chosen.name))
    return changed(do, side, updated, f"{roster.name} plays as {chosen.name}")


def settings(do: Context) -> Event:
    side, known = do.side(), do.game.lists.settings
    roster = do.position.rosters[side]
    values = {key: do.number(key, stat) for key, stat in known.items()}
    said = ", ".join(f"{known[key].label.lower()} {value}" for key, value in values.items())
    return changed(do, side, replace(roster, settings=values), f"{roster.name}: {said}")


ACTIONS = (upload, from_shelf, sketch, clear, faction, more_sides, fewer_sides, settings)
