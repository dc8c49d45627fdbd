"""Actions that take something back: the last step, or what a wrong casualty brought about."""

from dataclasses import replace

from wavering.companion.actions.context import Action, Context, refuse
from wavering.companion.actions.marking import playing_on, with_the_winner
from wavering.companion.corrections import LET_STAND, Doubt, doubt_about, hanging_on, trial_again
from wavering.companion.record.events import BY_HAND, Event, Passage
from wavering.model.facts import Fact, WarbandLoses


def undo(do: Context) -> Event:
    if not do.match.can_undo:
        refuse("There is nothing to undo.")
    return Event(f"Undone: {do.match.done[-1].event.called}", rewinds="undo")


def redo(do: Context) -> Event:
    if not do.match.undone:
        refuse("There is nothing to redo.")
    if not do.match.can_redo:
        refuse("Something has been entered since that step, and redoing it would lose that.", "Answer the question.")
    return Event(f"Redone: {do.match.undone[-1].event.called}", rewinds="redo")


def _doubt(do: Context) -> Doubt:
    return doubt_about(do.match, do.side()) or refuse("There is nothing to take back.")


def let_stand(do: Context) -> Event:
    return Event(f"{do.warband()} stays {_doubt(do).condition}")


def take_back(do: Context) -> Event:
    position, warband, doubt, turn = do.position, do.warband(), _doubt(do), do.game.turn
    own = map(position.ids.change, with_the_winner(position, WarbandLoses(warband.name, doubt.condition)))
    fact, clock = Fact(BY_HAND, changes=(*own, *hanging_on(do.match, do.side(), doubt))), position.clock
    theirs = {fighter.id for fighter in warband.fighters}
    count = replace(clock.count, taken=tuple(key for key in clock.count.taken if key.split()[0] not in theirs))
    if again := trial_again(position, do.side()):
        clock = again
    elif not turn.alternates or warband is do.battle.active:
        count = replace(count, spared=(*count.spared, warband.id))
    title = f"Taken back: {warband} is not {doubt.condition}"
    event = Event(title, (Passage(clock.round, clock.active, (fact,)),), clock=replace(clock, count=count))
    return playing_on(position, event)


ACTIONS = {
    "undo": Action(undo, minds_entries=True),
    "redo": Action(redo, minds_entries=True),
    "take_back": Action(take_back),
    LET_STAND: Action(let_stand),
}
