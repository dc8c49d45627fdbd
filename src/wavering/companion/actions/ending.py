"""Actions that end a battle, and settle what follows it."""

from dataclasses import replace
from typing import Literal

from wavering.companion.actions.context import Context, refuse
from wavering.companion.actions.marking import by_hand
from wavering.companion.aftermath import successions
from wavering.companion.events import Aftermath, Event
from wavering.companion.standings import may_leave
from wavering.core.facts import Wins

_FATES: dict[str, Literal["recovered", "dead"]] = {"recovered": "recovered", "dead": "dead"}


def leave(do: Context) -> Event:
    clock, warband, guide = do.in_play().clock, do.warband(), do.game.guide
    if not may_leave(do.position, do.battle, warband):
        refuse(f"{warband} may not {guide.leave_label.lower()} now.")
    closed = replace(clock.unasked(), may_leave=(), phase=len(guide.phases), rule=0)
    return Event(f"{warband} leaves the battle", (guide.leave(do.battle, warband),), clock=closed)


def end(do: Context) -> Event:
    if not do.position.aftermath.undecided:
        do.in_play()
    winner = do.warband().name if "side" in do.form else None
    event = by_hand(f"The battle ends: {f'{winner} wins' if winner else 'a draw'}", Wins(winner))
    return replace(event, aftermath=replace(do.position.aftermath, ended=True, undecided=False))


def reopen(do: Context) -> Event:
    if not do.position.aftermath.ended:
        refuse("The battle has not been ended so.")
    return replace(by_hand("The battle goes on after all", Wins(None)), aftermath=Aftermath())


def fate(do: Context) -> Event:
    fighter, aftermath = do.fighter(), do.position.aftermath
    fates = {name: fate for name, fate in aftermath.fates.items() if name != fighter.name}
    if new := do.form.one_of("fate", _FATES):
        fates[fighter.name] = _FATES[new]
    do.form.finish()
    title = f"After the battle, {fighter}: {new or 'not yet known'}"
    return Event(title, aftermath=replace(aftermath, fates=fates, heirs={}))


def heir(do: Context) -> Event:
    fighter, aftermath = do.fighter(), do.position.aftermath
    if fighter.name not in successions(do.position)[fighter.warband.name].candidates:
        refuse(f"{fighter.subject} may not lead.")
    heirs = {**aftermath.heirs, fighter.warband.name: fighter.name}
    return Event(f"{fighter.subject} is chosen to lead {fighter.warband}", aftermath=replace(aftermath, heirs=heirs))


ACTIONS = (leave, end, reopen, fate, heir)
