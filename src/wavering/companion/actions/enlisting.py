"""Actions that add, change or strike off one fighter, before the battle or in it."""

from dataclasses import replace

from wavering.companion.actions.context import Action, Context, its_fighter, its_side, refuse
from wavering.companion.actions.mustering import changed, editing, names_taken, remembering, with_side
from wavering.companion.aftermath import successions, taken_over
from wavering.companion.entries import (
    check_rehiring,
    edited,
    following_names,
    led_by,
    rearmed,
    recounted,
    recruits,
    unused,
    with_edit,
    with_type,
)
from wavering.companion.groups import group_of
from wavering.companion.record.events import Event
from wavering.companion.walk.questions import all_entered
from wavering.companion.walk.walk import HeroesUnknown, Walk, open_question
from wavering.model.battle import MissingStat
from wavering.model.roster import Entry, Role, Roster
from wavering.model.words import listing


def add(do: Context) -> Event:
    side = do.side()
    roster = do.position.rosters[side]
    new = recruits(do.form, do.game, roster, names_taken(do), do.position.effects)
    title = f"{listing(entry.name for entry in new)} added to {roster.name}"
    roster = remembering(do, replace(roster, fighters=(*roster.fighters, *new)))
    led = roster if do.form.text("role") else _in_command(do, roster, new[0].id)
    if led is not roster and ((source := do.position.sources[roster.id]).shelf or source.after):
        check_rehiring(do.form, do.game)
    return changed(do, side, led, title)


def _in_command(do: Context, roster: Roster, key: str) -> Roster:
    """Nobody takes a warband over in mid-battle."""
    return roster if do.position.started else taken_over(do.game, roster, key)


def arm(do: Context) -> Event:
    side, entry = do.listed()
    return changed(do, side, *rearmed(do.form, do.game, do.position.rosters[side], entry))


def resize(do: Context) -> Event:
    if do.position.started:
        refuse("The battle has started.", "Add or strike off fighters one at a time.")
    side, entry = do.listed()
    return changed(do, side, *recounted(do.form, do.position.rosters[side], entry, names_taken(do)))


def _his_group(do: Context) -> object:
    key, rosters = do.form.text("fighter"), do.position.rosters
    return [[each.id for each in group_of(r, e)] for r in rosters for e in r.fighters if e.id == key]


def _his_profile(do: Context) -> object:
    return its_fighter(do), _his_group(do)


def _its_list(do: Context) -> object:
    """Two players build at once, and neither's quick taps may be refused for the other's."""
    side = str(do.form.data.get("side"))
    rosters = [(roster.id, roster.faction) for n, roster in enumerate(do.position.rosters) if str(n) == side]
    return its_side(do) if do.position.started else rosters


def lead(do: Context) -> Event:
    side, entry = do.listed()
    roster = do.position.rosters[side]
    return changed(do, side, led_by(roster, entry.id), f"{entry.name} leads {roster.name}")


def absent(do: Context) -> Event:
    side, entry = do.listed()
    roster, back = do.position.rosters[side], "off" in do.form
    names = (*(name for name in roster.absent if name != entry.name), *([] if back else [entry.name]))
    title = f"{entry.name} {'plays' if back else 'sits this battle out'}"
    return changed(do, side, replace(roster, absent=names), title)


def remove(do: Context) -> Event:
    side, entry = do.listed()
    roster = do.position.rosters[side]
    fighters, away = (e for e in roster.fighters if e is not entry), (n for n in roster.absent if n != entry.name)
    roster = replace(roster, fighters=tuple(fighters), absent=tuple(away))
    return changed(do, side, roster, f"{entry.name} is struck off the roster")


def _replacing(do: Context, side: int, old: Entry, new: Entry, title: str) -> Event:
    return _with_profiles(do, side, remembering(do, with_edit(do.form, do.position.rosters[side], old, new)), title)


def _with_profiles(do: Context, side: int, roster: Roster, title: str) -> Event:
    return editing(do, following_names(with_side(do, side, roster), do.position.rosters[side], roster), title)


def retype(do: Context) -> Event:
    side, entry = do.listed()
    roster, title = with_type(do.form, do.game, do.position.rosters[side], entry, names_taken(do))
    return _with_profiles(do, side, _in_command(do, roster, entry.id), title)


def edit(do: Context) -> Event:
    side, old = do.listed()
    new = edited(do.form, do.game, old, do.position.effects)
    if new.name != old.name and new.name in names_taken(do):
        refuse(f"There is a {new.name} already.", "Pick another name.")
    title = f"{old.name}'s profile is changed" if new.name == old.name else f"{old.name} is now called {new.name}"
    return _replacing(do, side, old, new, title)


def going_on(do: Context, event: Event) -> Event:
    """If the walk was waiting for this, it goes on to the next question with no further tap."""
    if do.position.over or not isinstance(open_question(do.position), MissingStat | HeroesUnknown):
        return event
    walk = Walk(do.position.after(event))
    walk.entered = all_entered(do.match.entries)
    return replace(walk.resume().event(event.title), edits=event.edits)


def heroes(do: Context) -> Event:
    """Say whether a sketched warband has a Hero left, and how brave."""
    side, warband, key = do.side(), do.warband(), do.game.morale_stat.key
    roster, value = do.position.rosters[side], do.form.number("value", do.game.lists.stats[key])
    others = [fighter for fighter in warband.fighters if not fighter.is_hero]
    standing = next((fighter.entry for fighter in others if fighter.standing or do.position.over), None)
    if "none" in do.form or standing is None:
        return going_on(do, changed(do, side, replace(roster, sketch=False), f"{roster.name} has no Hero left"))
    standing = next((fighter.entry for fighter in others if fighter.standing), standing)
    stats = {**standing.stats, key: do.needed(value, f"the Hero's {do.game.morale_stat.label}")}
    hero = replace(standing, name=unused("Hero", names_taken(do)), role=Role.HERO, stats=stats)
    return going_on(do, _replacing(do, side, standing, hero, f"{standing.name} of {roster.name} is a Hero"))


def identify(do: Context) -> Event:
    """Say that a fighter of no known type is the heir whom the warband lacks."""
    side, entry = do.listed()
    who = successions(do.position)[do.position.rosters[side].name]
    if entry.name not in who.untyped:
        refuse(f"{entry.name} may not lead.")
    return _replacing(
        do, side, entry, who.fitted(entry, do.game, do.position.rosters[side]), f"{entry.name} is {who.wanted}"
    )


ACTIONS = {
    "add": Action(add, _its_list),
    "arm": Action(arm, _his_group),
    "resize": Action(resize, _his_group),
    "lead": Action(lead, its_fighter),
    "identify": Action(identify, its_fighter),
    "absent": Action(absent, its_fighter),
    "remove": Action(remove, its_fighter),
    "edit": Action(edit, _his_profile),
    "retype": Action(retype, _his_profile),
    "heroes": Action(heroes, minds_entries=True),
}
