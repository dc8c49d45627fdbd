"""What has happened: just now, at the end, and all along."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple, get_args

from wavering.companion.corrections import LEAVE
from wavering.companion.record.events import BY_HAND, MARK_ATTACK, ROLL_ATTACK, Event, Passage, skips
from wavering.companion.record.match import Match
from wavering.companion.record.position import Position
from wavering.companion.views.cards import meaning
from wavering.companion.views.outcomes import Outcome, Verdict, outcomes, without_sums
from wavering.model.facts import Fact, Gains


class Line(NamedTuple):
    turn: str
    title: str
    outcomes: list[Outcome]
    undone: bool


def lines(match: Match, after: int, last: int) -> Iterator[Line]:
    """The events with these numbers, the latest first. Each fact stands under the turn in which it happened."""
    standing = {moment.number for moment in match.done}
    for number in range(last, after, -1):
        event, position = match.events[number - 1], match.positions[number]
        undone = event.is_step and not event.rewinds and number not in standing
        title, now = event.title, Passage(position.clock.round, position.clock.active)
        passages = event.passages[::-1]
        if not passages or passages[0].round < now.round or passages[0].active != now.active:
            passages = (now, *passages)
        for passage in passages:
            turn = (
                position.time(passage)
                if position.game.turn.alternates or not passage.round
                else f"Round {passage.round}"
            )
            if (told := outcomes(position, ((0, fact) for fact in passage.facts if fact.text))) or title:
                yield Line(turn, title, told, undone)
            title = ""


class News(NamedTuple):
    title: str  # of an attack, an undo or a redo
    outcomes: list[Outcome]


def news(match: Match) -> News:
    """What the last step brought about, with failures first, but a fighter's tests in their order.

    What was skipped, or is not of this round, is dated.
    """
    event, position = match.events[match.last_step - 1], match.position
    dated = (
        (passage.round if skips(fact) or passage.round != position.clock.round else 0, fact)
        for passage in event.passages
        for fact in passage.facts
        if fact.text and (fact.changes or fact.test or _is_rolled_or_skipped(fact))
    )
    if event.action in (MARK_ATTACK, ROLL_ATTACK):
        return News(event.title, list(map(without_sums, outcomes(position, dated))))
    told = _worst_first(outcomes(position, dated))
    return News(event.title if event.rewinds else "", told + outcomes(position, _totals(position, event)))


def _worst_first(told: list[Outcome]) -> list[Outcome]:
    """One fighter's several tests stay together, where the worst of them belongs."""
    runs: dict[object, list[Outcome]] = {}
    for place, outcome in enumerate(told):
        runs.setdefault(outcome.whose or place, []).append(outcome)
    ranked = sorted(runs.values(), key=lambda run: min(get_args(Verdict).index(outcome.verdict) for outcome in run))
    return [outcome for run in ranked for outcome in run]


def _totals(position: Position, event: Event) -> Iterator[tuple[int, Fact]]:
    """What failed tests come to, where they add up."""
    gained = (change for fact in event.facts if fact.test for change in fact.changes if isinstance(change, Gains))
    for key, condition in dict.fromkeys((change.fighter, change.condition) for change in gained):
        if [mark.condition for mark in position.state_of(key).marks].count(condition) > 1:
            fighter = position.battle().fighters[position.names.fighter(key)]
            yield 0, Fact(BY_HAND, f"{fighter.subject}, in all: {meaning(position.game, fighter, condition)}.")


def _is_rolled_or_skipped(fact: Fact) -> bool:
    return fact.rule == BY_HAND or bool(fact.then)


def ending(match: Match) -> list[Fact]:
    """The rulings that ended the battle."""
    last = list(takewhile(lambda moment: moment.position.over, reversed(match.done)))[-1]
    return [f for f in last.event.facts if f.test or f.findings or (f.text and (f.changes or f.rule == BY_HAND))]


def last_round(match: Match) -> int:
    """A withdrawal opens the next round for those who stay, but they may end the battle instead of playing it."""
    played = [moment for moment in match.done if not moment.position.over][-1]
    if played.event.action == LEAVE and played.position.clock.turn == match.position.clock.turn:
        return played.event.passages[0].round
    return match.position.clock.round


def unsettled(match: Match) -> list[str]:
    """What the players left open as the battle ended."""
    return [fact.text for fact in ending(match) if fact.rule == BY_HAND and not fact.changes]
