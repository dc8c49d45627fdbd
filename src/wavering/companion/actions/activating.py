"""The action that marks a fighter as activated, and brings up whatever he owes for it."""

from dataclasses import replace
from itertools import takewhile

from wavering.companion.actions.context import Action, Context, its_fighter, refuse
from wavering.companion.actions.marking import by_hand
from wavering.companion.activations import yet_to_activate
from wavering.companion.corrections import returning
from wavering.companion.record.clock import Detour
from wavering.companion.record.events import BY_HAND, MARK_ATTACK, ROLL_ATTACK, Event
from wavering.companion.walk.walk import Walk
from wavering.kit.guide import ACTIVATED
from wavering.model.battle import Fighter
from wavering.model.facts import Fact, Gains, Loses


def activate(do: Context) -> Event:
    fighter = do.fighter()
    if "off" in do.form:
        return _not_after_all(do, fighter)
    position = do.between_questions()
    if not yet_to_activate(fighter):
        refuse(f"{fighter.subject} cannot activate now.")
    mark = by_hand(position, f"{fighter.subject} activates", Gains(fighter.name, ACTIVATED))
    walk = Walk(position.after(mark)).set(may_leave=()).detour(Detour("activation", fighter.id))
    owed = walk.event(mark.title)
    return replace(owed, passages=mark.passages + owed.passages)


def _not_after_all(do: Context, fighter: Fighter) -> Event:
    """What the activation did to him goes too, unless something else has befallen him since."""
    position, key, title = do.in_play(), fighter.id, f"{fighter.subject} has not activated"
    if not fighter.has(ACTIVATED):
        refuse(f"{title}.")
    its_own, done = Detour("activation", key), do.match.done
    since = len(list(takewhile(lambda m: ACTIVATED in dict(m.position.state_of(key).marks), reversed(done))))
    asking = [(d := m.position.clock.detour) and replace(d, done=()) == its_own for m in done[-since:]]
    settled = next((m for m, still in zip(done[-since:], asking, strict=True) if not still), done[-1]).position
    before, first = done[-since - 1].position, done[-since].event
    if first.action in (MARK_ATTACK, ROLL_ATTACK):  # the attack itself stands
        settled = before.after(Event(passages=first.passages[:1]))
    state = position.state_of(key)
    if settled.state_of(key) != state:
        return by_hand(position, title, Loses(fighter.name, ACTIVATED))
    changes = tuple(returning(key, state, before.state_of(key)))
    passage = replace(position.passage(()), facts=(Fact(BY_HAND, changes=changes),))
    return Event(title, (passage,), clock=position.clock.unasked() if asking[-1] else None)


ACTIONS = {"activate": Action(activate, its_fighter)}
