"""Actions that record what befell a fighter or a warband, or put it right by hand."""

from collections.abc import Iterable
from dataclasses import replace

from wavering.companion.actions.context import Action, Context, its_fighter, refuse
from wavering.companion.actions.harm import Harm, what_comes_of
from wavering.companion.corrections import before_this_phase, trial_again
from wavering.companion.following import following, unfollowed
from wavering.companion.record.events import BY_HAND, Event
from wavering.companion.record.position import Position
from wavering.companion.views.cards import health_of
from wavering.companion.walk.walk import Walk
from wavering.kit.alliances import alliance
from wavering.model.battle import Fighter, Status
from wavering.model.facts import Becomes, Change, Damaged, Fact, Gains, Loses, WarbandGains, WarbandLoses, Wins
from wavering.model.game_data import Stat
from wavering.model.words import listing

_DAMAGE = Stat("damage", 0, 999)


def by_hand(position: Position, title: str, *changes: Change) -> Event:
    return Event(title, (position.passage([Fact(BY_HAND, changes=changes)]),))


def _marked(
    do: Context, title: str, changes: Iterable[Change], play_goes_on: bool = True, corrected: Fighter | None = None
) -> Event:
    mark = Fact(BY_HAND, changes=tuple(changes))
    return befallen(do, title, [mark, *(_taken_back(do, corrected, mark) if corrected else ())], play_goes_on)


def _harmed(do: Context, fighter: Fighter, title: str, changes: Iterable[Change], lost: int) -> Event:
    return befallen(do, *what_comes_of(do, fighter, Harm(title, changes, lost)))


def befallen(do: Context, title: str, first: Iterable[Fact], play_goes_on: bool = True) -> Event:
    """Some facts, with all that follows from them at once. Play that goes on has passed the moment for leaving."""
    facts, battle, clock = list(first), do.position.battle(), do.position.clock
    for fact in facts:
        fact.apply(battle)
    facts += following(do.game.guide, battle)
    passed = play_goes_on and clock.may_leave and not (clock.asking or clock.caught_up or do.position.over)
    return Event(title, (do.position.passage(facts),), clock=replace(clock, may_leave=()) if passed else None)


def _taken_back(do: Context, fighter: Fighter, correction: Fact) -> list[Fact]:
    position = do.position
    right = position.changed(position.ids.fact(correction).changes).state_of(fighter.id)
    changes = tuple(map(position.names.change, unfollowed(do.match, fighter.id, right)))
    how, marked = {Gains: "again", Loses: "no longer"}, position.lists.marked
    marks = (change for change in changes if isinstance(change, Gains | Loses))
    told = dict.fromkeys(f"{c.fighter} is {how[type(c)]} {marked(c.condition)}" for c in marks)
    return [Fact(BY_HAND, f"Taken back with it: {listing(told)}.", changes=changes)] if changes else []


def _back_on_the_table(do: Context, fighter: Fighter, title: str, changes: list[Change]) -> Event:
    known, aftermath = do.position.lists.conditions, do.position.aftermath
    changes += [Loses(fighter.name, name) for name in fighter.conditions if known[name].removes]
    fates = {key: fate for key, fate in aftermath.fates.items() if key != fighter.id}
    event = _marked(do, title, changes, play_goes_on=False, corrected=fighter)
    return replace(event, aftermath=replace(aftermath, fates=fates)) if fighter.id in aftermath.fates else event


def status(do: Context) -> Event:
    fighter = do.fighter()
    new = Status(do.needed(do.form.one_of("status", map(str, do.game.statuses)), "a status"))
    if new is fighter.status:
        refuse(f"{fighter.subject} is {new.words} already.")
    title, health = f"{fighter.subject} is {new.words}", fighter.stats.get(do.game.felled_at or "")
    changes: list[Change] = [Becomes(fighter.name, new)]
    if new is Status.STANDING:
        changes += [Loses(fighter.name, name) for name in do.game.guide.while_down if fighter.has(name)]
    if not fighter.out and do.game.statuses.index(new) > do.game.statuses.index(fighter.status):
        return _harmed(do, fighter, title, changes, health - fighter.damage if health else 0)
    if not fighter.out:
        return _marked(do, title, changes, corrected=fighter if new is Status.STANDING else None)
    if health and fighter.damage >= health:
        changes.append(Damaged(fighter.name, health - 1))
    return _back_on_the_table(do, fighter, title, changes)


def damage(do: Context) -> Event:
    fighter, total = do.fighter(), do.number("damage", _DAMAGE)
    title, health = f"{fighter.subject} has taken {total} damage", fighter.stats.get(do.game.felled_at or "")
    if health and total >= health:
        felled = (Damaged(fighter.name, health), Becomes(fighter.name, Status.OUT))
        title += ", and is out of action"
        return (
            _marked(do, title, felled) if fighter.out else _harmed(do, fighter, title, felled, health - fighter.damage)
        )
    changes: list[Change] = [Damaged(fighter.name, total)]
    if health and fighter.out and fighter.damage >= health:  # it was the damage that put him out
        changes.append(Becomes(fighter.name, Status.STANDING))
        return _back_on_the_table(do, fighter, f"{title} in all, and is standing", changes)
    if whole := health_of(do.game, fighter):
        title = f"{fighter.subject} has {max(0, whole.whole - total)} of {whole.whole} {whole.label} left"
    if total > fighter.damage:
        return _harmed(do, fighter, title, changes, total - fighter.damage)
    return _marked(do, title, changes, play_goes_on=False, corrected=fighter)


def condition(do: Context) -> Event:
    fighter, known = do.fighter(), do.position.lists.conditions
    name = do.needed(do.form.one_of("condition", known), "a condition")
    words, removes = do.position.lists.marked(name), known[name].removes
    if "off" in do.form:
        title = f"{fighter.subject} is no longer {words}"
        if removes and fighter.has(name):
            return _back_on_the_table(do, fighter, title, [Becomes(fighter.name, Status.STANDING)])
        rest = [Gains(fighter.name, *mark) for mark in fighter.marks_of(name)[1:] if "one" in do.form]
        fewer = ", but one fewer" if known[name].told else " once less"
        title = f"{fighter.subject} is {words}{fewer}" if rest else title
        return _marked(do, title, [Loses(fighter.name, name), *rest], play_goes_on=False, corrected=fighter)
    if why := do.game.guide.scorings.bars(fighter, name):
        refuse(why)
    if fighter.has(name) and not known[name].stacks:
        refuse(f"{fighter.subject} is {words} already.")
    changes: list[Change] = [Gains(fighter.name, name), *([Becomes(fighter.name, Status.OUT)] if removes else [])]
    return _marked(do, f"{fighter.subject} is {words}", changes, play_goes_on=removes or known[name].on_card)


def warband_condition(do: Context) -> Event:
    warband, off = do.warband(), "off" in do.form
    name = do.needed(do.form.one_of("condition", do.game.lists.warband_conditions), "a condition")
    if off != (name in warband.conditions):
        refuse(f"{warband} is {'not marked so' if off else f'marked {name} already'}.")
    title = f"{warband} is {'no longer ' if off else ''}marked {name}"
    changes = with_the_winner(do.position, (WarbandLoses if off else WarbandGains)(warband.name, name))
    event = by_hand(do.position, title, *changes)
    if off and _spared_it_a_test(do, name):
        event = replace(event, clock=trial_again(do.position, do.side()))
    return playing_on(do.position, event)


def _spared_it_a_test(do: Context, condition: str) -> bool:
    """Whether the warband came into this phase so marked, and has not rolled for its losses since."""
    warband, trial = do.warband(), do.game.turn.on_losses[0]
    had = before_this_phase(do.match).state_of_warband(warband.id).conditions
    rolled = any(f"{fighter.id} {trial}" in do.position.clock.count.taken for fighter in warband.fighters)
    return condition in had and condition not in do.game.lists.declared and not rolled


def with_the_winner(position: Position, change: WarbandGains | WarbandLoses) -> list[Change]:
    """The last warband on the field wins, unless the players have named the winner themselves."""
    battle = position.battle()
    before = battle.in_order()
    change.apply(battle)
    if (remaining := battle.in_order()) == before or position.aftermath.ended:
        return [change]
    return [change, Wins(remaining[0].name if len(remaining) == 1 else None)]


def playing_on(position: Position, event: Event) -> Event:
    """If the event takes back the end of the battle, the phase which that cut short goes on."""
    after = position.after(event)
    cut_short = after.clock.done or not (after.clock.phase or position.game.turn.alternates)
    if not after.started or after.over or after.clock.asking or not cut_short:
        return event
    walked = Walk(after).resume().event(event.title)
    return replace(walked, passages=event.passages + walked.passages, aftermath=walked.aftermath or event.aftermath)


def ally(do: Context) -> Event:
    one, others = do.warband(), {warband.id: warband for warband in do.battle.warbands}
    if (other := others.get(do.form.text("with"), one)) is one:
        refuse("Give an ally.")
    fact = alliance(one, other, allied="off" not in do.form)
    return Event(fact.text.removesuffix("."), (do.position.passage([replace(fact, says="")]),))


ACTIONS = {
    "status": Action(status, its_fighter),
    "damage": Action(damage, its_fighter),
    "condition": Action(condition, its_fighter),
    "warband_condition": Action(warband_condition),
    "ally": Action(ally),
}
