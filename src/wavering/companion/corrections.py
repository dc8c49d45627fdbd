"""What a correction leaves in doubt, and the changes that would take it back."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise, takewhile
from operator import ne

from wavering.companion.record.clock import Clock
from wavering.companion.record.events import BY_HAND, Event
from wavering.companion.record.match import Match, Moment
from wavering.companion.record.position import Position
from wavering.kit.turn import When
from wavering.model.battle import MissingStat, State, Status, WarbandState
from wavering.model.facts import (
    Allied,
    Becomes,
    Change,
    Damaged,
    FighterChange,
    Gains,
    Held,
    Loses,
    WarbandChange,
    WarbandGains,
    WarbandLoses,
    Wins,
)

LEAVE, LET_STAND = "leave", "let_stand"  # actions
_OUT = (Status.OUT, Status.DEAD)


@dataclass(frozen=True)
class Doubt:
    """A warband wavered, broke or left on account of a casualty who has since been stood up."""

    condition: str
    stood_up: list[str]
    since: int  # the number of the event that brought it


def doubt_about(match: Match, side: int) -> Doubt | None:
    """The latest, as one may hang on another: a warband withdraws only because it is wavering."""
    doubts: list[Doubt] = []
    now, roster = match.position, match.position.rosters[side]
    has = [c for c in now.state_of_warband(roster.id).conditions if c not in now.game.lists.declared]
    for condition in has:
        if (place := _gained_at(match, gain := WarbandGains(roster.id, condition))) is None:
            continue
        moment = match.done[place]
        # What brings it at once is earlier in the same step.
        first = takewhile(partial(ne, gain), (change for fact in moment.event.facts for change in fact.changes))
        then = match.done[place - 1].position.changed(first)
        accepted = [later.position for later in match.done[place:] if later.event.action == LET_STAND][-1:]
        stood_up = [
            entry
            for entry in roster.fighters
            if now.state_of(entry.id).status not in _OUT
            and all(position.state_of(entry.id).status in _OUT for position in (then, *accepted))
        ]
        if not stood_up or roster.id not in then.given:
            continue
        then = then.changed([WarbandLoses(roster.id, condition), Wins(None)])
        corrected = replace(then, states={**then.states, **{entry.id: State() for entry in stood_up}})
        corrected = corrected.changed(WarbandLoses(roster.id, doubt.condition) for doubt in doubts)
        with suppress(MissingStat):
            if _grounds(then, side, moment) != _grounds(corrected, side, moment):
                doubts.append(Doubt(condition, [entry.name for entry in stood_up], moment.number))
    return doubts[-1] if doubts else None


def _gained_at(match: Match, gain: WarbandGains) -> int | None:
    """Its place among the steps, unless the players marked it themselves."""
    for place in reversed(range(len(match.done))):
        for fact in match.done[place].event.facts:
            if gain in fact.changes:
                return None if fact.rule == BY_HAND else place
    return None


def _grounds(position: Position, side: int, moment: Moment) -> object:
    battle = position.battle()
    standing = position.game.guide.standing(battle, battle.warbands[side])
    if moment.event.action == LEAVE:
        return standing.may_leave
    at_once = [c for fact in position.game.guide.at_once(battle) for c in fact.changes if isinstance(c, WarbandGains)]
    roller = standing.test and standing.test.fighter.id
    return bool(standing.to_go), bool(battle.warbands[side].on_table), roller, at_once


def hanging_on(match: Match, side: int, doubt: Doubt) -> Iterator[Change]:
    """Takes off what came of the tests and the harm that only the doubtful condition brought."""
    now, warband = match.position, match.position.rosters[side].id

    def faced(*conditions: str) -> set[str]:
        battle = replace(now, states={}, warbands={warband: WarbandState(conditions)}).battle()
        guide, fighters = now.game.guide, battle.warbands[side].fighters
        tests = (test for f in fighters for test in (*guide.tests(battle, f), guide.afterwards(battle, f)))
        return {test.cause.rule for test in tests if test}

    rules, theirs = faced(doubt.condition) - faced(), {entry.id for entry in now.rosters[side].fighters}
    later = (fact for moment in match.done if moment.number >= doubt.since for fact in moment.event.facts)
    for change in dict.fromkeys(c for fact in later if fact.rule in rules and fact.test for c in fact.changes):
        if isinstance(change, Gains) and change.fighter in theirs:
            yield Loses(change.fighter, change.condition)
        elif isinstance(change, Becomes) and change.fighter in theirs:
            yield Becomes(change.fighter, Status.STANDING)
    for key, harm in _harm_since(match, doubt.since).items():
        if key in theirs:
            yield Damaged(key, max(0, now.state_of(key).damage - harm))
            yield from [Becomes(key, Status.STANDING)] * _felled_by_damage(now, key)


def _harm_since(match: Match, number: int) -> Counter[str]:
    """The damage that each fighter still bears from his warband's being broken."""
    harm = Counter[str]()
    for earlier, moment in pairwise(match.done):
        totals: dict[str, int] = {}  # one step may span several rounds
        for fact in moment.event.facts if moment.number >= number else ():
            for change in fact.changes:
                if isinstance(change, Damaged):
                    more = change.total - totals.get(change.fighter, earlier.position.state_of(change.fighter).damage)
                    totals[change.fighter] = change.total
                    if fact.rule in match.game.guide.broken_harms or more < 0:
                        harm[change.fighter] = max(0, harm[change.fighter] + more)
    return +harm


def _felled_by_damage(position: Position, key: str) -> bool:
    fighter = position.battle().fighters[position.names.fighter(key)]
    return fighter.out and fighter.damage >= fighter.stat(position.game.felled_at or "")


def trial_again(position: Position, side: int) -> Clock | None:
    """If the phase that counts this side's losses is still running, the clock on which it has yet to count them."""
    clock, turn, warband = position.clock, position.game.turn, position.rosters[side].id
    counting = next(phase.key for phase in turn.walked if phase.when is not When.DURING)
    trial = {turn.on_losses[0], f"{turn.on_losses[0]} {warband}"}
    if clock.phase != counting or trial.isdisjoint(clock.done) or (turn.alternates and side != clock.active):
        return None
    return replace(clock.unasked(), done=tuple(key for key in clock.done if key not in trial))


def before_this_phase(match: Match) -> Position:
    now = match.position.clock
    earlier = (moment.position for moment in reversed(match.done))
    return next(each for each in earlier if each.clock.turn != now.turn or not (each.clock.done or each.clock.asking))


def restoring(earlier: Position, now: Position, since: Sequence[Event]) -> Iterator[Change]:
    """Takes back what the rules have changed since then. What the players marked stays."""
    marked = [change for event in since for fact in event.facts if fact.rule == BY_HAND for change in fact.changes]
    wanted = earlier.changed(c for c in marked if isinstance(c, FighterChange | WarbandChange))
    for roster in now.rosters:
        has, had = now.state_of_warband(roster.id), wanted.state_of_warband(roster.id)
        yield from (
            WarbandLoses(roster.id, condition) for condition in has.conditions if condition not in had.conditions
        )
        yield from (
            WarbandGains(roster.id, condition) for condition in had.conditions if condition not in has.conditions
        )
        yield from (Allied(roster.id, ally, ally in had.allies) for ally in sorted({*has.allies} ^ {*had.allies}))
        yield from [Held(roster.id, had.held_at)] if has.held_at != had.held_at else []
        for key in (entry.id for entry in roster.fighters):
            yield from returning(key, now.state_of(key), wanted.state_of(key))


def returning(key: str, state: State, old: State) -> Iterator[Change]:
    if state != old:
        yield from (Loses(key, condition) for condition in dict.fromkeys(mark.condition for mark in state.marks))
        yield Becomes(key, old.status)
        yield Damaged(key, old.damage)
        yield from (Gains(key, *mark) for mark in old.marks)
