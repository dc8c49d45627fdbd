"""Actions that bring the clock into line with the table, and take the tests that late casualties had made due."""

from dataclasses import replace
from itertools import pairwise, product, takewhile

from wavering.companion.actions.answering import abandoning, leaving_the_question
from wavering.companion.actions.context import Action, Context, refuse
from wavering.companion.actions.walking import walked
from wavering.companion.corrections import restoring
from wavering.companion.record.clock import Count, Detour
from wavering.companion.record.events import BY_HAND, Event, Passage
from wavering.companion.record.position import Position
from wavering.companion.walk.people import Pace
from wavering.companion.walk.standings import is_spared, overdue
from wavering.companion.walk.walk import Walk
from wavering.kit.turn import When
from wavering.model.facts import Fact
from wavering.model.game_data import Stat

ROUND = Stat("the round", 1, 99)
JUMP = "jump"


def _last_round(position: Position) -> int:
    """Players who have reopened a battle may be past it already."""
    return max(position.battle().scenario.rounds, position.clock.round) if position.game.turn.timed else ROUND.most


def rounds_to_pick(position: Position) -> range:
    return range(1, min(max(position.clock.round + 5, 8), _last_round(position)) + 1)


def _round(do: Context) -> int:
    if (round_ := do.number("round", ROUND)) > (last := _last_round(do.position)):
        refuse(f"This battle ends with round {last}.")
    return round_


def renumber(do: Context) -> Event:
    """It is the same turn under another number, so nothing is asked again."""
    clock, round_ = do.in_play().clock, _round(do)
    if round_ == clock.round:
        refuse(f"It is round {round_} already.", "Tap the right number first.")
    clock = replace(clock, round=round_, offered_in=max(0, clock.offered_in + round_ - clock.round))
    return Event(f"The round's number is corrected from {do.position.clock.round} to {round_}", clock=clock)


def jump(do: Context) -> Event:
    clock, round_, side = do.in_play().clock, _round(do), do.side()
    if do.warband().left:
        refuse(f"{do.warband()} has left the battle.")
    if (round_, side) == (clock.round, clock.active):
        refuse("That is the turn that you are in.")
    if not do.game.turn.alternates:
        return _to_a_later_round(do, round_, side) if round_ > clock.round else _initiative(do, round_, side)
    if do.position.place(round_, side) > do.position.place(clock.round, clock.active):
        return _to_a_later_turn(do, round_, side)
    return renumber(do) if side == clock.active else _back(do, round_, side)


def _initiative(do: Context, round_: int, side: int) -> Event:
    clock = (renumber(do).clock if round_ != do.position.clock.round else None) or do.position.clock
    return Event(f"{do.warband()} has the initiative in round {round_}", clock=replace(clock, active=side))


def _to_a_later_round(do: Context, round_: int, side: int) -> Event:
    """The round before that one has ended, so what closes a round is due."""
    clock = do.position.clock
    if round_ == clock.round + 1 and clock.asking and not clock.detour:  # it is closing already
        title = f"{do.warband()} will have the initiative in round {round_}"
        return Event(title, clock=replace(clock, next_active=side))
    walk = leaving_the_question(do)
    answered = walk.event("").facts
    while walk.clock.round < round_ - 1 and not walk.finish_turn().halted:
        walk.next_turn()
    _keep_only_what_matters(walk, answered)
    walk.pace = Pace.CAREFUL
    walk.set(next_active=side).onward().set(caught_up=True)
    return walk.event(f"Caught up to round {round_}")


def _to_a_later_turn(do: Context, round_: int, side: int) -> Event:
    walk, place, passed = leaving_the_question(do), do.position.place, -1
    answered = walk.event("").facts
    # The dice that were entered may rout the very side whose turn is wanted, and then the next one opens.
    while place(walk.clock.round, walk.clock.active) < place(round_, side) and not walk.finish_turn().halted:
        walk.next_turn()
        passed += 1
    _keep_only_what_matters(walk, answered)
    walk.pace = Pace.CAREFUL
    # Any number of Recoveries may lie between, and the marks may be old or new, so only the players can say.
    unsure = [f.id for w in do.battle.warbands for f in w.on_table if f.down or f.has("fleeing")] if passed else []
    walk.set(may_leave=(), caught_up=True, in_doubt=tuple(unsure))
    return (walk if unsure else walk.open_turn()).event(f"Caught up to {walk.position.time()}")


def _keep_only_what_matters(walk: Walk, answered: list[Fact]) -> None:
    """Of turns that were passed over: what changed, what was rolled, entered or answered, and what was skipped."""

    def matters(fact: Fact) -> bool:
        return bool(fact.changes or fact.then) or fact.rule == BY_HAND or fact in answered

    kept = (replace(passage, facts=tuple(filter(matters, passage.facts))) for passage in walk.passages)
    walk.passages = [passage for passage in kept if passage.facts]


def _back(do: Context, round_: int, side: int) -> Event:
    """To a turn that has opened already. If the last move of the clock left it, what has come since is taken back."""
    position, clock, place = do.position, do.position.clock, do.position.place
    since = list(takewhile(lambda moment: moment.position.clock.turn >= clock.turn, reversed(do.match.done)))
    earlier, arrival = do.match.done[-len(since) - 1].position, since[-1]
    clocks = pairwise(moment.position.clock for moment in since)
    renumbered = sum(new.round - old.round for new, old in clocks if new.turn == old.turn)
    wanted, left = place(round_ - renumbered, side), place(earlier.clock.round, earlier.clock.active)
    during = next(phase.key for phase in do.game.turn.walked if phase.when is not When.START)
    if wanted < left or not earlier.started or earlier.clock.in_doubt:
        walk = leaving_the_question(do).begin(round_, side)
        walk.set(phase=during, count=Count((do.warband().id,)), caught_up=False)
        return walk.event(f"Clock set back to {walk.position.time()}")
    back = replace(earlier.clock.unasked(), round=round_, active=side, detours=clock.detours, may_leave=())
    if wanted > left:  # that move ran through it
        kept = (passage for passage in arrival.event.passages if place(passage.round, passage.active) <= wanted)
        earlier = earlier.changed(change for passage in kept for fact in passage.facts for change in fact.changes)
        battle = earlier.battle()
        count = Count((do.warband().id,) if is_spared(do.game.guide, battle, battle.warbands[side]) else ())
        turns = product(range(left[0], wanted[0] + 1), map(battle.warbands.index, battle.in_order()))
        turn = earlier.clock.turn + sum(left < place(*each) <= wanted for each in turns)
        back = replace(back, turn=turn, phase=during, done=(), count=count, caught_up=False)
    marks = [moment.event for moment in since if moment.event.action != JUMP]
    says = f"What {position.time()} had brought is taken back. Its tests will be asked when it opens."
    fact = Fact(BY_HAND, says, changes=tuple(restoring(earlier, position, marks)))
    title = f"Back to {replace(position, clock=back).time()}"
    return abandoning(do, Event(title, (Passage(round_, side, (fact,)),), clock=back))


def caught_up(do: Context) -> Event:
    """The players have said who is still down, so the turn can open."""
    if not do.in_play().clock.in_doubt:
        refuse("The turn has opened already.")
    return Walk(do.position).set(in_doubt=()).open_turn().event("The turn opens")


def late(do: Context) -> Event:
    """Say whether a warband's latest losses came before the last count, and if so take what was due then."""
    position, warband = do.between_questions(), do.warband()
    if warband not in overdue(position, do.battle):
        refuse(f"{warband} has missed no test.")
    if "no" in do.form:
        spared = tuple(key for key in position.clock.count.spared if key != warband.id)
        clock = replace(position.clock, count=replace(position.clock.count, spared=spared))
        return Event(f"{warband} took its losses after the last count", clock=clock)
    walk = Walk(position).detour(Detour("late", warband.id))
    return walked(position, walk, f"{warband} took its losses before the last count")


ACTIONS = {
    "renumber": Action(renumber),
    JUMP: Action(jump, minds_entries=True),
    "caught_up": Action(caught_up),
    "late": Action(late),
}
