"""Actions that end a battle, and settle what follows it."""

from dataclasses import replace

from wavering.companion.actions.answering import leaving_the_question
from wavering.companion.actions.context import Action, Context, its_fighter, refuse
from wavering.companion.actions.marking import by_hand, playing_on
from wavering.companion.aftermath import successions
from wavering.companion.corrections import LEAVE
from wavering.companion.record.events import BY_HAND, Event
from wavering.companion.walk.questions import Question
from wavering.companion.walk.standings import may_leave
from wavering.companion.walk.walk import Walk, open_question
from wavering.model.facts import Fact, Wins
from wavering.model.words import listing


def leave(do: Context) -> Event:
    position, warband, guide = do.in_play(), do.warband(), do.game.guide
    if not may_leave(position, do.battle, warband):
        refuse(f"{warband} may not {guide.leave_label.lower()} now.")
    clock = position.clock
    if clock.offered_in < clock.round:  # it leaves as that round closes, and the next is never played
        clock = replace(clock.unasked(), round=clock.offered_in, phase="", done=())
    passage = replace(position, clock=clock).passage([guide.leave(do.battle, warband)])
    event = Event(f"{warband} leaves the battle", (passage,), clock=clock)
    if (after := position.after(event)).over:
        return event
    if not clock.asking:  # the round that has begun is played after all
        return replace(event, clock=position.clock)
    rest = Walk(after).resume().event(event.title)  # the others play on
    return replace(rest, passages=(passage, *rest.passages))


def end(do: Context) -> Event:
    if not do.position.aftermath.undecided:
        do.in_play()
    winner = do.warband().name if "side" in do.form else None
    event = by_hand(do.position, f"The battle ends: {f'{winner} wins' if winner else 'a draw'}", Wins(winner))
    first, aftermath = _cutting_short(do), replace(do.position.aftermath, ended=True, undecided=False)
    return replace(event, passages=(*first.passages, *event.passages), clock=first.clock, aftermath=aftermath)


def _cutting_short(do: Context) -> Event:
    """What has been entered in the open question counts. One that nobody has begun stays open, in case play goes on."""
    position = do.position
    if position.over or not position.clock.asking:
        return Event()
    if position.clock.answers or any(do.match.entries.values()):
        if (walk := leaving_the_question(do)).position.over:
            refuse("What is entered in the open question ends the battle by itself.", "Finish it, or clear it, first.")
        return walk.event("")
    if not isinstance(question := open_question(position), Question) or question.optional:
        return Event()
    whom = listing(dict.fromkeys(row.who for row in question.rows if row.certain))
    unasked = Fact(BY_HAND, f"Not settled, as the battle was ended first: the question about {whom}.")
    return Event(passages=(position.passage([unasked]),))


def reopen(do: Context) -> Event:
    position = do.position
    if not position.aftermath.ended:
        refuse("The battle has not been ended so.")
    event = by_hand(position, "The battle goes on after all", Wins(None))
    return playing_on(
        position, replace(event, aftermath=replace(position.aftermath, ended=False, undecided=False, heirs={}))
    )


def heir(do: Context) -> Event:
    fighter, aftermath = do.fighter(), do.position.aftermath
    if fighter.name not in successions(do.position)[fighter.warband.name].candidates:
        refuse(f"{fighter.subject} may not lead.")
    heirs = {**aftermath.heirs, fighter.warband.id: fighter.id}
    return Event(f"{fighter.subject} is chosen to lead {fighter.warband}", aftermath=replace(aftermath, heirs=heirs))


ACTIONS = {
    LEAVE: Action(leave),
    "end": Action(end, minds_entries=True),
    "reopen": Action(reopen),
    "heir": Action(heir, its_fighter),
}
