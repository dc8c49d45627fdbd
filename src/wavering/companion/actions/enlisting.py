"""Actions that add, change or strike off one fighter, before the battle or in it."""

from dataclasses import replace

from wavering.companion.actions.context import Context, refuse
from wavering.companion.actions.mustering import changed, names_taken
from wavering.companion.entries import edited, led_by, recruits, unused
from wavering.companion.events import Event
from wavering.companion.renaming import renaming
from wavering.companion.walk import HeroesUnknown, Walk, open_question
from wavering.core.battle import MissingStat
from wavering.core.roster import Entry, Role, Roster, stem
from wavering.core.words import listing


def add(do: Context) -> Event:
    side = do.side()
    roster, new = (
        do.position.rosters[side],
        recruits(do.form, do.game, do.position.rosters[side], names_taken(do), do.position.effects),
    )
    return changed(
        do,
        side,
        replace(roster, fighters=(*roster.fighters, *new)),
        f"{listing(e.name for e in new)} added to {roster.name}",
    )


def _listed(do: Context) -> tuple[int, Roster, Entry]:
    """The side, roster and entry of the fighter named, who may be sitting the battle out."""
    name = do.needed(do.form.one_of("fighter", names_taken(do)), "a fighter")
    return next((n, r, e) for n, r in enumerate(do.position.rosters) for e in r.fighters if e.name == name)


def lead(do: Context) -> Event:
    side, roster, entry = _listed(do)
    return changed(do, side, led_by(roster, entry.name), f"{entry.name} leads {roster.name}")


def absent(do: Context) -> Event:
    side, roster, entry = _listed(do)
    back = entry.name in roster.absent
    names = tuple(name for name in roster.absent if name != entry.name) if back else (*roster.absent, entry.name)
    return changed(
        do, side, replace(roster, absent=names), f"{entry.name} {'plays' if back else 'sits this battle out'}"
    )


def remove(do: Context) -> Event:
    side, roster, entry = _listed(do)
    fighters = tuple(other for other in roster.fighters if other is not entry)
    return changed(do, side, replace(roster, fighters=fighters), f"{entry.name} is struck off the roster")


def edit(do: Context) -> Event:
    side, roster, old = _listed(do)
    name = do.form.text("name") or old.name
    if name != old.name and name in names_taken(do):
        refuse(f"There is a {name} already.", "Pick another name.")
    new = replace(edited(do.form, do.game, old, do.position.effects), name=name)
    roster = replace(roster, fighters=tuple(new if e is old else e for e in roster.fighters))
    title = f"{old.name}'s profile is changed" if name == old.name else f"{old.name} is now called {name}"
    return renaming(do.position, changed(do, side, roster, title), old.name, name)


def _going_on(do: Context, event: Event) -> Event:
    """If the walk was waiting for this, it goes on to the next question with no further tap."""
    if not do.position.clock.asking or not isinstance(open_question(do.position, do.seed), MissingStat | HeroesUnknown):
        return event
    walked = Walk(do.position.after(event), do.seed).resume().event(event.title)
    return replace(event, facts=walked.facts, clock=walked.clock, aftermath=walked.aftermath or event.aftermath)


def number(do: Context) -> Event:
    """Give a missing characteristic to a fighter, and to his like who lack it too."""
    side, roster, entry = _listed(do)
    key = do.needed(do.form.one_of("stat", do.game.lists.stats), "a characteristic")
    stat = do.game.lists.stats[key]
    value = do.number("value", stat)
    fighters = tuple(
        replace(e, stats={key: value, **e.stats}) if stem(e.name) == stem(entry.name) else e for e in roster.fighters
    )
    title = f"{stem(entry.name)}: {stat.label} {stat.shown.format(value)}"
    return _going_on(do, changed(do, side, replace(roster, fighters=fighters), title))


def heroes(do: Context) -> Event:
    """Say whether a sketched warband has a Hero left, and how brave."""
    side, warband, key = do.side(), do.warband(), do.game.scale.stat
    roster, value = do.position.rosters[side], do.form.number("value", do.game.lists.stats[key])
    standing = next((fighter.entry for fighter in warband.fighters if fighter.standing), None)
    if "none" in do.form or standing is None:
        return _going_on(do, changed(do, side, replace(roster, sketch=False), f"{roster.name} has no Hero left"))
    stats = {**standing.stats, key: do.needed(value, f"the Hero's {do.game.scale.label}")}
    hero = replace(standing, name=unused("Hero", names_taken(do)), role=Role.HERO, stats=stats)
    fighters = tuple(hero if entry is standing else entry for entry in roster.fighters)
    event = changed(do, side, replace(roster, fighters=fighters), f"{standing.name} of {roster.name} is a Hero")
    return _going_on(do, renaming(do.position, event, standing.name, hero.name))


ACTIONS = (add, lead, absent, remove, edit, number, heroes)
