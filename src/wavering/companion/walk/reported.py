"""The ruling on one test, from what the players report of it."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product

from wavering.companion.outlook import outlook
from wavering.companion.record.clock import Answer
from wavering.companion.record.events import BY_HAND, SKIPPED
from wavering.companion.walk.distances import Distances
from wavering.companion.walk.questions import Question, Row
from wavering.companion.walk.typed_dice import Dice, Mistyped, faces_of, thrown_as, with_dice
from wavering.engine.tape import Tape, Unmeasured
from wavering.engine.test import Test
from wavering.model.dice import Roll
from wavering.model.effects import Does
from wavering.model.facts import Fact, Finding
from wavering.model.words import inches, listing

_MOST_DISTANCES = 6


def by_word(test: Test, passed: bool, reroll_used: bool = False) -> Fact:
    """A result that was tapped, with no dice and no distances."""
    tape = Tape()
    terms = test.terms(tape)
    roll = Roll((False, True) if reroll_used else (passed,))
    return test.record(test.cause, terms, roll, tape, outlook(test, whose=True) if tape.missing else "")


def by_dice(row: Row, test: Test, answer: Answer, distances: Distances, ask: bool) -> Fact:
    """Distances are asked for only if the dice leave the result in doubt."""
    if sure := test.sure_anywhere():
        return _uncounted(test.excused(test.cause, sure), row, answer)
    try:
        return _ruling(row, test, answer, distances, ask)
    except Mistyped as slip:
        raise Question([row.refusing(answer, slip)]) from None


def _ruling(row: Row, test: Test, answer: Answer, distances: Distances, ask: bool) -> Fact:
    tape = distances.tape()
    terms, unknown = test.terms(tape), list(tape.missing)
    if deciding := _deciding(unknown, lambda near: _outcome(row, test, answer, distances.tape(near))):
        if ask and (open_ := [question for question in deciding if question not in distances.asked]):
            faces = faces_of(answer.dice, row.sides, row.thrown)[: row.thrown if answer.ours else None]
            # A distance may be the leader's, who did not roll these dice.
            rolled = {test.fighter.name: Dice(row.sides, tuple(faces))}
            raise Question(
                replace(asked, about=row, rolled=rolled.get(asked.who, Dice()))
                for alike in _interchangeable(test, open_, distances)
                for asked in distances.rows(alike)
            )
        return _unsettled(row, test, _first_throw(row, answer))
    roll = _throw(row, test, answer, tape)
    # A tap tells of the players' own dice, and not of a re-roll that was then made for them.
    rerolled_by_us = sum(map(len, roll.faces)) > len(faces_of(answer.dice, row.sides, row.thrown))
    passes = roll.outcomes[0 if rerolled_by_us else -1]
    if answer.said == ("failed" if passes else "passed") and not terms.sure:
        clash = f"This is tapped as {answer.said}, but {answer.dice} {'passes' if passes else 'fails'}."
        raise Mistyped(f"{clash} Change one.")
    unmeasured = unknown and not any(question.one == test.fighter.name for question in tape.told)
    lent = test.fighter.name, terms.using.name
    lenders = next((alike for alike in distances.near_any if alike[0][:2] == lent), None)
    fact = test.record(test.cause, terms, roll, tape, outlook(test, whose=True) if unmeasured or lenders else "")
    if terms.sure:
        return _uncounted(fact, row, answer)
    fact = with_dice(fact, roll, row.sides)
    if lenders:  # nobody said which of them it was
        return replace(fact, says=f"{fact.says} {test.fighter.subject} {distances.row(*lenders).why}.", assumed=())
    if unmeasured:
        enough = f"Own {test.morale_stat.label} is enough" if roll.outcomes[-1] else "The roll fails on any of these"
        return replace(fact, says=f"{fact.says} {enough}, so nothing was measured.")
    far = [
        f"{inches(i.within)} of {i.source}" for i in test.influences if i.within and _is_far(test, i.source.name, tape)
    ]
    return replace(fact, says=f"{fact.says} Not within {listing(dict.fromkeys(far), 'or')}.") if far else fact


def _uncounted(fact: Fact, row: Row, answer: Answer) -> Fact:
    said = f"{fact.then} The roll of {_die_by_die(row, answer)} does not count."
    return fact if answer.ours else replace(fact, then=said.strip())


def _die_by_die(row: Row, answer: Answer) -> str:
    """A 3 and a 4 may be typed as 34. What is no roll stays as it was typed."""
    try:
        return " ".join(map(str, faces_of(answer.dice, row.sides, row.thrown)))
    except Mistyped:
        return answer.dice


def _is_far(test: Test, source: str, tape: Tape) -> bool:
    return any(not near and question[:2] == (test.fighter.name, source) for question, near in tape.told.items())


def _deciding(unknown: list[Unmeasured], outcome: Callable[[dict[Unmeasured, bool]], object]) -> list[Unmeasured]:
    """Those distances that change the outcome, for some way that the others may be."""
    if len(unknown) > _MOST_DISTANCES:
        return unknown
    ways = product((False, True), repeat=len(unknown))
    outcomes = {way: outcome(dict(zip(unknown, way, strict=True))) for way in ways}
    return [
        question
        for n, question in enumerate(unknown)
        if any(outcomes[way] != outcomes[(*way[:n], True, *way[n + 1 :])] for way in outcomes)
    ]


def _interchangeable(test: Test, questions: list[Unmeasured], distances: Distances) -> list[list[Unmeasured]]:
    """Those who would only lend the same number, or spare the roll, at the same distance, are asked about together."""
    lots: dict[object, list[Unmeasured]] = {}
    for question in questions:
        brings = _all_it_brings(test, question, distances.tape({question: True}))
        lots.setdefault(question if brings is None else (question.within, brings), []).append(question)
    return list(lots.values())


def _all_it_brings(test: Test, question: Unmeasured, near: Tape) -> int | str | None:
    """A number that is lent, or the reason for no roll. None if there is more to this distance than that."""
    terms = test.terms(near)
    if terms.sure and question.one == test.fighter.name and not terms.sure.effect.spends:
        return terms.sure.effect.words or terms.sure.effect.name
    his = [i for i in test.influences if i.within is not None and question.other in (i.source.name, i.on.name)]
    plain = all(i.effect.does is Does.LEND and not i.effect.spends for i in his)
    return terms.target if plain and question[:2] == (test.fighter.name, terms.using.name) else None


def _throw(row: Row, test: Test, answer: Answer, tape: Tape) -> Roll[bool]:
    return thrown_as(answer, row.sides, row.thrown, lambda table: test.take(test.terms(tape), table.roll))


def _outcome(row: Row, test: Test, answer: Answer, tape: Tape) -> object:
    """All that the distances could change: whether it passes, and what is used up."""
    try:
        roll = _throw(row, test, answer, tape)
    except Mistyped:
        return None
    return roll.outcomes[-1], test.changes(test.terms(tape), roll)


def _first_throw(row: Row, answer: Answer) -> str:
    return " and ".join(answer.dice.split()[: row.thrown]) if answer.ours else _die_by_die(row, answer)


def _unsettled(row: Row, test: Test, dice: str) -> Fact:
    return Fact(
        BY_HAND,
        f"{test.fighter.subject} rolled {dice} for {test.kind}, and needs {outlook(test, whose=True)}.",
        "The distance was skipped, so this test has no result.",
        findings=(Finding((SKIPPED, test.kind), (test.fighter.id,)),),
    )
