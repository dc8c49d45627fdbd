"""Actions that record what befell a fighter or a warband, or put it right by hand."""

from dataclasses import replace

from wavering.companion.actions.context import Context, refuse
from wavering.companion.events import Event
from wavering.core.alliances import alliance
from wavering.core.battle import Status
from wavering.core.facts import Becomes, Change, Damaged, Fact, Gains, Loses, WarbandGains, WarbandLoses, Wins
from wavering.core.lists import Stat

BY_HAND = "players"  # the rule id of a fact that the players state
_DAMAGE = Stat("damage", 0, 999)


def by_hand(title: str, *changes: Change) -> Event:
    return Event(title, (Fact(BY_HAND, changes=changes),))


def _play_went_on(do: Context, event: Event) -> Event:
    """A blow or a casualty outside a question shows that the moment for leaving has passed."""
    clock, after = do.position.clock, do.position.after(event).battle()
    event = replace(
        event, facts=(*event.facts, *do.game.guide.after_loss(after, after.warband(do.fighter().warband.name)))
    )
    return event if clock.asking else replace(event, clock=replace(clock, may_leave=()))


def status(do: Context) -> Event:
    fighter = do.fighter()
    new = Status(do.needed(do.form.one_of("status", map(str, do.game.statuses)), "a status"))
    if new is fighter.status:
        refuse(f"{fighter.subject} is {new.words} already.")
    changes: list[Change] = [Becomes(fighter.name, new)]
    health = fighter.stats.get(do.game.felled_at or "")
    if health and new is Status.STANDING and fighter.damage >= health:
        changes.append(Damaged(fighter.name, health - 1))
    known, aftermath = do.game.lists.conditions, do.position.aftermath
    changes += [Loses(fighter.name, name) for name in fighter.conditions if known[name].removes]
    event = _play_went_on(do, by_hand(f"{fighter.subject} is {new.words}", *changes))
    if fighter.name not in aftermath.fates:
        return event
    fates = {name: fate for name, fate in aftermath.fates.items() if name != fighter.name}  # no casualty after all
    return replace(event, aftermath=replace(aftermath, fates=fates, heirs={}))


def damage(do: Context) -> Event:
    fighter, total = do.fighter(), do.number("damage", _DAMAGE)
    health = fighter.stats.get(do.game.felled_at or "")
    if health and total >= health:
        felled = (Damaged(fighter.name, health), Becomes(fighter.name, Status.OUT))
        return _play_went_on(do, by_hand(f"{fighter.subject} has taken {total} damage, and is out of action", *felled))
    event = by_hand(f"{fighter.subject} has taken {total} damage in all", Damaged(fighter.name, total))
    return _play_went_on(do, event) if total > fighter.damage else event


def condition(do: Context) -> Event:
    fighter, known = do.fighter(), do.game.lists.conditions
    name = do.needed(do.form.one_of("condition", known), "a condition")
    if "off" in do.form:
        return by_hand(f"{fighter.subject} is no longer marked {name}", Loses(fighter.name, name))
    if fighter.has(name) and not known[name].stacks:
        refuse(f"{fighter.subject} is marked {name} already.")
    leaves = [Becomes(fighter.name, Status.OUT)] if known[name].removes else []
    event = by_hand(f"{fighter.subject} is marked {name}", Gains(fighter.name, name), *leaves)
    return _play_went_on(do, event) if leaves or known[name].on_card else event


def warband_condition(do: Context) -> Event:
    warband = do.warband()
    name = do.needed(do.form.one_of("condition", do.game.lists.warband_conditions), "a condition")
    if name in warband.conditions:
        return by_hand(f"{warband} is no longer marked {name}", WarbandLoses(warband.name, name), Wins(None))
    WarbandGains(warband.name, name).apply(do.battle)
    remaining = do.battle.in_order()
    wins = [Wins(remaining[0].name)] if len(remaining) == 1 else []
    return by_hand(f"{warband} is marked {name}", WarbandGains(warband.name, name), *wins)


def ally(do: Context) -> Event:
    one = do.warband()
    other = do.battle.warband(
        do.needed(do.form.one_of("with", [w.name for w in do.battle.warbands if w is not one]), "an ally")
    )
    fact = alliance(one, other, allied=one.opposes(other))
    return Event(fact.text.removesuffix("."), (replace(fact, says=""),))


ACTIONS = (status, damage, condition, warband_condition, ally)
