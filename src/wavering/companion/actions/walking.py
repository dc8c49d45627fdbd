"""Actions that move the clock and answer questions."""

import re
from dataclasses import replace

from wavering.companion.actions.context import Context, refuse
from wavering.companion.events import Event
from wavering.companion.people import DICE, ROLL_FOR_US, Question, Row
from wavering.companion.position import Position
from wavering.companion.walk import Walk, open_question
from wavering.core.guide import When
from wavering.core.lists import Stat

ROUND = Stat("the round", 1, 99)
_FAILURES = Stat("a number of failures", 0, 9)


def whose(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def time_of(position: Position) -> str:
    clock = position.clock
    name = position.rosters[clock.active].name
    return f"Round {clock.round}, " + (
        f"{whose(name)} turn" if position.game.guide.turns else f"{name} with the initiative"
    )


def _walked(before: Position, walk: Walk) -> Event:
    if before.clock.called:
        return walk.event(f"{before.clock.called}'s test" if walk.facts else "")
    moved_on = (walk.clock.round, walk.clock.active) != (before.clock.round, before.clock.active)
    phases = before.game.guide.phases
    phase = phases[min((walk if walk.stop else before).clock.phase, len(phases) - 1)]
    return walk.event(f"On to {time_of(walk.position)}" if moved_on else phase.title if walk.facts else "")


def start(do: Context) -> Event:
    position, side = do.position, do.side()
    if position.started:
        refuse("The battle has started already.")
    if empty := [roster.name for roster in position.rosters if not roster.fielded]:
        refuse(f"{empty[0]} has no fighters yet.", "Give it a roster, or just a count.")
    if disputed := [roster.name for roster in position.rosters if len(roster.leaders) > 1]:
        refuse(f"{disputed[0]} has more than one leader.", "Say who leads.")
    walk = Walk(position, do.seed).set(first=side).begin(1, side)
    return walk.event(f"The battle begins: {time_of(walk.position)}")


def onward(do: Context) -> Event:
    position = do.in_play()
    do.between_questions()
    return _walked(position, Walk(position, do.seed, quiet="quiet" in do.form).onward())


def due(do: Context) -> Event:
    """Go straight to the moment of a warband's test, for players who do not walk the turns."""
    position = do.in_play()
    if not do.game.guide.turns:
        return onward(do)
    return _walked(position, Walk(position, do.seed).set(may_leave=()).turn_of(do.side()))


def jump(do: Context) -> Event:
    position, round_, side = do.in_play(), do.number("round", ROUND), do.side()
    walk, guide = Walk(position, do.seed, quiet=True), do.game.guide
    if do.warband().left:
        refuse(f"{do.warband()} has left the battle.")
    if guide.turns:
        if (round_, side) == (position.clock.round, position.clock.active):
            refuse("That is the turn that you are in.")
        walk.set(may_leave=()).begin(round_, side)
    elif round_ == position.clock.round + 1 and position.clock.asking and not position.clock.called:
        # This round is closing already: to begin that again would ask its tests twice.
        refuse("A question is open.", "Answer it, or skip it, and that round begins.")
    elif round_ > position.clock.round:
        # The round before this one has ended, so what closes a round is due.
        ending = next(n for n, phase in enumerate(guide.phases) if phase.when is When.END)
        walk.move_to(round_ - 1, side, ending).onward()
    else:
        if round_ == position.clock.round:
            do.between_questions()
        walk.move_to(round_, side)
        if round_ < position.clock.round:
            walk.set(may_leave=())
    return walk.event(f"Clock set to {time_of(replace(position, clock=replace(walk.clock, round=round_)))}")


def call(do: Context) -> Event:
    """A test on anyone, at any time."""
    do.in_play()
    fighter = do.fighter()
    do.between_questions()
    walk = Walk(do.position, do.seed).set(called=fighter.name, asking=True).resume()
    return walk.event(f"A test is called for {fighter}")


def _rows(do: Context) -> dict[str, Row]:
    if not do.in_play().clock.asking:
        refuse("No question is open.")
    stop = open_question(do.position, do.seed)
    return {row.key: row for row in stop.rows} if isinstance(stop, Question) else {}


def tick(do: Context) -> Event:
    key, clock = do.form.text("key", 1000), do.position.clock
    if key not in _rows(do):
        refuse("That is no longer asked.")
    return Event(clock=replace(clock, ticks={**clock.ticks, key: do.number("count", _FAILURES)}))


def done(do: Context) -> Event:
    """Those not tapped have passed. A lone test may carry its result, and so take one tap."""
    rows, ticks = _rows(do), do.position.clock.ticks
    lone = do.form.number("count", _FAILURES) if len(rows) == 1 else None
    if any(row.kind == "roll" for row in rows.values()):
        refuse("This needs dice.", "Enter them, or have them rolled.")
    return _answered(do, {key: str(ticks.get(key, 0) if lone is None else lone) for key in rows})


def dice(do: Context) -> Event:
    rows, form, answers = _rows(do), do.form, {}
    for number, (key, row) in enumerate(rows.items()):
        typed = form.text(f"dice-{number}")
        if not re.fullmatch(r"[0-9]{1,2}(?:[ ,.+]+[0-9]{1,2})*|", typed):
            refuse(f"{row.who}: {typed!r} is not a roll.", "Type the faces, with spaces between.")
        if typed:
            answers[key] = DICE + typed
        elif failures := do.position.clock.ticks.get(key):
            answers[key] = str(failures)
        elif not row.certain and f"due-{number}" not in form:
            answers[key] = "0"
        elif "roll" in form:
            answers[key] = ROLL_FOR_US
        else:
            refuse(f"{row.who} has no roll.", "Type it, or have the blank ones rolled.")
    if any(row.kind == "check" for row in rows.values()):
        refuse("This is not a matter of dice.")
    return _answered(do, answers)


def _answered(do: Context, answers: dict[str, str]) -> Event:
    do.form.finish()
    walk = Walk(do.position, do.seed).set(answers={**do.position.clock.answers, **answers}, ticks={}, may_leave=())
    return _walked(do.position, walk.resume())


def skip(do: Context) -> Event:
    _rows(do)
    event = _walked(do.position, Walk(do.position, do.seed).resume(skip=True))
    return replace(event, title=f"Skipped a question. {event.title}".strip())


def undo(do: Context) -> Event:
    if not do.match.can_undo:
        refuse("There is nothing to undo.")
    return Event(f"Undone: {do.match.done[-1].event.title or 'a tap'}", rewinds="undo")


def redo(do: Context) -> Event:
    if not do.match.undone:
        refuse("There is nothing to redo.")
    return Event(f"Redone: {do.match.undone[-1].event.title or 'a tap'}", rewinds="redo")


ACTIONS = (start, onward, due, jump, call, tick, done, dice, skip, undo, redo)
