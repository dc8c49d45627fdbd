"""Actions that move the clock on, a question or a turn at a time."""

from dataclasses import replace

from wavering.companion.actions.activating import activate
from wavering.companion.actions.context import Action, Context, refuse
from wavering.companion.activations import yet_to_activate
from wavering.companion.record.clock import Detour
from wavering.companion.record.events import Event
from wavering.companion.record.ids import new_id
from wavering.companion.record.position import Position
from wavering.companion.views.board import askable_again, next_step, shortcut
from wavering.companion.walk.people import Pace
from wavering.companion.walk.standings import overdue, standing_of
from wavering.companion.walk.walk import Walk, towards


def walked(before: Position, walk: Walk, title: str = "") -> Event:
    if walk.clock.turn != before.clock.turn:
        title = f"{f'{title}, and on' if title else 'On'} to {walk.position.time()}"
    return walk.event(title)


def _as_tapped(before: Position, walk: Walk, button: str) -> Event:
    """A step that stops short of the next turn goes by the words on its button."""
    return walked(before, walk, button if walk.clock.turn == before.clock.turn else "")


def start(do: Context) -> Event:
    position, side = do.position, do.side()
    if position.started:
        refuse("The battle has started already.")
    if empty := [roster.name for roster in position.rosters if not roster.fielded]:
        refuse(f"{empty[0]} has no fighters yet.", "Give it a roster, or just a count.")
    if disputed := [roster.name for roster in position.rosters if len(roster.leaders) > 1]:
        refuse(f"{disputed[0]} has more than one leader.", "Say who leads.")
    walk = Walk(position).set(first=side).begin(1, side).open_turn()
    event = walk.event(f"The battle begins: {walk.position.time()}")
    return replace(event, aftermath=replace(event.aftermath or position.aftermath, mark=new_id()))


def free_to_go(do: Context) -> Position:
    position = do.between_questions()
    if position.clock.caught_up and (late := overdue(position, do.battle)):
        refuse(f"Say first when {late[0]} took those losses.")
    return position


def onward(do: Context) -> Event:
    position = free_to_go(do)
    if "quiet" in do.form:
        return _as_tapped(position, Walk(position, Pace.QUIET).onward(), "No tests")
    return _as_tapped(position, Walk(position).onward(), next_step(position)[0])


def due(do: Context) -> Event:
    """Towards a warband's next test, for players who do not walk the turns."""
    position = free_to_go(do)
    if do.warband().left:
        refuse(f"{do.warband()} has left the battle.")
    button = shortcut(position, do.battle, do.side(), standing_of(do.game.guide, do.battle, do.warband()))
    return _as_tapped(position, towards(position, do.side()), button)


def call(do: Context) -> Event:
    """A test on anyone, at any time: a plain one, or one of those on his card."""
    position, fighter, rule = do.between_questions(), do.fighter(), do.form.text("test")
    if rule and rule not in (test.cause.rule for test in do.game.guide.tests(do.battle, fighter)):
        refuse(f"{fighter.subject} no longer faces that test.")
    # A test he owes is taken by activating, or it would be asked again, or called skipped.
    if yet_to_activate(fighter) and rule in do.game.guide.owed(fighter):
        return activate(do)
    return Walk(position).detour(Detour("call", fighter.id, rule)).event(f"A test is called for {fighter}")


def again(do: Context) -> Event:
    """A list of tests that has been closed in this turn, for somebody who was forgotten."""
    position, key = do.between_questions(), do.form.text("phase")
    if not (phase := next((phase for phase in askable_again(position) if phase.key == key), None)):
        refuse("Those tests cannot be opened again now.")
    return Walk(position).detour(Detour("again", key)).event(f"More {phase.title.lower()}")


ACTIONS = {
    "again": Action(again),
    "start": Action(start),
    "onward": Action(onward),
    "due": Action(due),
    "call": Action(call),
}
