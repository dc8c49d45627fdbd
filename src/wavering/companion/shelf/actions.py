"""What a player can do to a shelved warband. Each gives the new state, and its line in the history."""

from collections.abc import Callable
from dataclasses import replace

from wavering.companion.actions.context import refuse
from wavering.companion.aftermath import taken_over
from wavering.companion.entries import (
    check_rehiring,
    edited,
    following_names,
    in_province,
    named_apart,
    rearmed,
    recounted,
    recruits,
    with_edit,
    with_type,
    without_note,
)
from wavering.companion.shelf.warband import Shelved
from wavering.companion.treating import answered, forgotten
from wavering.model.injured import healed
from wavering.model.roster import Entry, Role, Roster, check_size
from wavering.model.words import listing
from wavering.reading.form import Form

Changed = tuple[Shelved, str]


def _fighter(shelved: Shelved, form: Form) -> Entry:
    found = (entry for entry in shelved.roster.fighters if entry.id == form.text("fighter"))
    return next(found, None) or refuse("That fighter is not on the roster.")


def lead(shelved: Shelved, form: Form) -> Changed:
    name = _fighter(shelved, form).name
    return (shelved.led_by(name), f"{name} leads") if name in shelved.heirs() else refuse(f"{name} may not lead.")


def identify(shelved: Shelved, form: Form) -> Changed:
    """Say that a fighter of no known type is the heir whom the warband lacks."""
    old, who = _fighter(shelved, form), shelved.succession()
    if old.name not in who.untyped:
        refuse(f"{old.name} may not lead.")
    fighters = (
        who.fitted(entry, shelved.game, shelved.roster) if entry is old else entry for entry in shelved.roster.fighters
    )
    return shelved.with_fighters(fighters), f"{old.name} is {who.wanted}"


def edit(shelved: Shelved, form: Form) -> Changed:
    old = _fighter(shelved, form)
    new = edited(form, shelved.game, old)
    fighters = with_edit(form, shelved.roster, old, new).fighters
    if len({entry.name for entry in fighters}) < len(fighters):
        refuse(f"There is a {new.name} already.", "Pick another name.")
    return _with_profiles(shelved, replace(shelved.roster, fighters=fighters)), f"{old.name} is changed"


def _with_profiles(shelved: Shelved, new: Roster) -> Shelved:
    (roster,) = following_names([new], shelved.roster, new)
    return replace(shelved, roster=roster).with_fighters(roster.fighters).bereaved()


def retype(shelved: Shelved, form: Form) -> Changed:
    old, game, roster = _fighter(shelved, form), shelved.game, shelved.roster
    roster, title = with_type(form, game, roster, old, [entry.name for entry in (*roster.fighters, *roster.dead)])
    return _with_profiles(shelved, taken_over(game, roster, old.id)).reconsidered(shelved.roster), title


def arm(shelved: Shelved, form: Form) -> Changed:
    roster, title = rearmed(form, shelved.game, shelved.roster, _fighter(shelved, form))
    return replace(shelved, roster=roster), title


def resize(shelved: Shelved, form: Form) -> Changed:
    taken = [entry.name for entry in shelved.roster.fighters]
    roster, title = recounted(form, shelved.roster, _fighter(shelved, form), taken)
    check_size(len(roster.fighters))
    return shelved.with_fighters(roster.fighters), title


def heal(shelved: Shelved, form: Form) -> Changed:
    old, roster = _fighter(shelved, form), shelved.roster
    found = (injury for injury in old.injuries if injury.id == form.text("injury", 1000))
    injury = next(found, None) or refuse(f"{old.name} does not have that injury.")
    new = healed(old, injury, shelved.game.lists)
    back = injury.to_miss and not new.games_to_miss
    absent = tuple(name for name in roster.absent if not (back and name == old.name))
    fighters = tuple(new if entry is old else entry for entry in roster.fighters)
    title = f"{old.name} no longer has {injury.name}"
    return replace(shelved, roster=replace(roster, fighters=fighters, absent=absent)), title


def waive(shelved: Shelved, form: Form) -> Changed:
    fighters = (replace(e, injuries=tuple(x for x in e.injuries if not x.owed)) for e in shelved.roster.fighters)
    return shelved.with_fighters(fighters), "The injury rolls were made elsewhere"


def bury(shelved: Shelved, form: Form) -> Changed:
    dead = _fighter(shelved, form)
    living = (entry for entry in shelved.roster.fighters if entry is not dead)
    return shelved.with_fighters(living), f"{dead.name} is dead or dismissed"


def revive(shelved: Shelved, form: Form) -> Changed:
    found = (entry for entry in shelved.roster.dead if entry.id == form.text("fighter"))
    back = next(found, None) or refuse("That fighter is not among the dead.")
    fighters = named_apart((*shelved.roster.fighters, back))
    check_size(len(fighters))
    return shelved.with_fighters(fighters), f"{back.name} is back on the roster"


def add(shelved: Shelved, form: Form) -> Changed:
    new = recruits(form, shelved.game, shelved.roster, [entry.name for entry in shelved.roster.fighters])
    for recruit in new:
        kind = shelved.game.lists.profile(recruit.profile, shelved.roster.faction) if recruit.profile else recruit
        would_lead = "rehired" in form or (kind.role is Role.LEADER and not form.text("role"))
        shelved = shelved.recruiting(replace(recruit, role=Role.LEADER) if would_lead else recruit)
    if shelved.late_leader and any(entry.id == new[0].id for entry in shelved.roster.leaders):
        check_rehiring(form, shelved.game)
    check_size(len(shelved.roster.fighters))
    return shelved, f"{listing(entry.name for entry in new)} hired"


def treat(shelved: Shelved, form: Form) -> Changed:
    roster, title = answered(form, shelved.roster)
    return replace(shelved, roster=roster), title


def forget(shelved: Shelved, form: Form) -> Changed:
    roster, title = forgotten(form, shelved.roster)
    return replace(shelved, roster=roster), title


def put_away(shelved: Shelved, form: Form) -> Changed:
    roster, title = without_note(form, shelved.roster)
    return replace(shelved, roster=roster), title


def rename(shelved: Shelved, form: Form) -> Changed:
    name = form.text("name") or refuse("Give the warband a name.")
    return replace(shelved, roster=replace(shelved.roster, name=name)), "The warband is renamed"


def faction(shelved: Shelved, form: Form) -> Changed:
    """Another province of its list, or any list if it has none."""
    lists, roster = shelved.game.lists, shelved.roster
    key = form.one_of("faction", lists.kindred(roster.faction) or lists.factions) or refuse("Pick a list.")
    title = "The province is changed" if roster.faction else f"Its list is {lists.factions[key].name}"
    return replace(shelved, roster=in_province(roster, lists, key)), title


ACTIONS: dict[str, Callable[[Shelved, Form], Changed]] = {
    act.__name__: act
    for act in (
        lead,
        identify,
        edit,
        retype,
        arm,
        resize,
        heal,
        waive,
        bury,
        revive,
        add,
        treat,
        forget,
        put_away,
        rename,
        faction,
    )
}
