"""The table that is people. What they have not yet answered, it raises as a question."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal
from zlib import crc32

from wavering.core.dice import Die, Outcome, Roll
from wavering.core.endings import WITHDRAW
from wavering.core.facts import Fact
from wavering.core.faults import BadInput
from wavering.core.nerve import Test
from wavering.core.rolling import GivenDice, RollingTable, seeded
from wavering.core.table import Check, Choice, Table
from wavering.core.tape import Tape, Unmeasured
from wavering.core.words import inches

# An answer is a number of failures (or 1 for "it is so"), some faces, or one of these.
ROLL_FOR_US, DICE = "roll", "dice:"
_MOST_DISTANCES = 6


@dataclass(frozen=True)
class Row:
    """One line of a question."""

    key: str
    kind: Literal["test", "check", "roll"]
    who: str
    why: str
    needs: str = ""
    warband: str = ""
    certain: bool = True  # else only the players can see whether it is due
    test: Test | None = None
    problem: str = ""
    faces: int = 0  # of a lone die, whose face is quicker to tap than to type


class Question(Exception):
    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = list(rows)

    @property
    def optional(self) -> bool:
        return not any(row.certain for row in self.rows)


class People(Table):
    """`quiet` takes it that nothing happened which only the players could have seen."""

    def __init__(self, answers: Mapping[str, str], seed: str, quiet: bool = False) -> None:
        self._answers, self._seed, self._quiet = answers, seed, quiet
        self._asked = Counter[str]()
        self.may_leave: list[str] = []
        super().__init__(Tape(told=_distances(answers)), {})

    def _key(self, words: str) -> str:
        self._asked[words] += 1
        return f"{words} #{self._asked[words]}"

    def _dice(self, key: str) -> tuple[RollingTable, GivenDice]:
        answer = self._answers[key]
        given = GivenDice([int(face) for face in re.findall(r"\d+", answer)])
        # The same question rolls the same dice, so that undoing buys no fresh roll.
        faces = seeded(crc32(f"{self._seed} {key}".encode())) if answer == ROLL_FOR_US else given
        return RollingTable(self.tape, {}, faces), given

    def choose(self, choice: Choice) -> str | None:
        if choice.key == WITHDRAW:
            self.may_leave.append(choice.warband)  # a button beside the question, not one more question
        return choice.default

    def roll(self, die: Die[Outcome], count: int, purpose: str) -> Roll[Outcome]:
        thrown = count * die.thrown
        row = Row(self._key(purpose), "roll", purpose, f"{thrown}D{die.sides}", faces=die.sides if thrown == 1 else 0)
        if row.key not in self._answers:
            raise Question([row])
        table, given = self._dice(row.key)
        try:
            roll = table.roll(die, count, purpose)
            given.finish()
        except BadInput as error:
            raise Question([replace(row, problem=error.faults[0].problem)]) from None
        return roll

    def check(self, checks: Iterable[Check]) -> Iterator[Fact]:
        asked = {self._key(f"{check.fighter.name} {check.if_so.rule}"): check for check in checks}
        if rows := [
            Row(key, "check", check.fighter.name, check.words, warband=check.fighter.warband.name)
            for key, check in asked.items()
            if key not in self._answers
        ]:
            raise Question(rows)
        for key, check in asked.items():
            yield check.if_not if self._answers[key] == "0" else check.if_so

    def test(self, test: Test) -> Iterator[Fact]:
        return self.batch([test])

    def batch(self, tests: Iterable[Test]) -> Iterator[Fact]:
        due = [(test, test.due(Tape()) is not None) for test in tests]
        if self._quiet and not any(certain for _, certain in due):
            return
        facts: list[Fact] = []
        open_rows: list[Row] = []
        for test, certain in due:
            name, why = test.fighter.name, test.cause.words
            row = Row(
                self._key(f"{name} {test.kind}"),
                "test",
                name,
                why,
                test.outlook(),
                test.fighter.warband.name,
                certain,
                test,
            )
            try:
                facts += self._taken(row, test)
            except Question as question:
                open_rows += question.rows
        if open_rows:
            raise Question([row for row in open_rows if row.kind == "test"] or open_rows)
        yield from facts

    def _taken(self, row: Row, test: Test) -> list[Fact]:
        answer = self._answers.get(row.key)
        if answer is None:
            raise Question([row])
        if not answer.isdigit():
            return [self._rolled(row, test)]
        results = [False] * int(answer) or [True] * row.certain
        return [by_word(test, passed) for passed in results]

    def _rolled(self, row: Row, test: Test) -> Fact:
        """Ask for distances only if the dice leave the result in doubt."""
        tape = self.tape.unasked()
        test.terms(tape)
        unknown = list(tape.missing)
        results: set[bool | None] = set()
        for nears in product((False, True), repeat=min(len(unknown), _MOST_DISTANCES)):
            supposed = Tape(told={**tape.told, **dict(zip(unknown, nears, strict=False))})
            try:
                results.add(self._throw(row, test, supposed).outcomes[-1])
            except BadInput:
                results.add(None)
        if unknown and (len(results) > 1 or len(unknown) > _MOST_DISTANCES):
            raise Question(map(distance_row, unknown))
        try:
            roll = self._throw(row, test, tape)
        except BadInput as error:
            raise Question([replace(row, problem=error.faults[0].problem)]) from None
        return test.record(test.cause, test.terms(tape), roll, None if unknown else tape)

    def _throw(self, row: Row, test: Test, tape: Tape) -> Roll[bool]:
        table, given = self._dice(row.key)
        terms = test.terms(tape)
        roll = test.take(terms, table.roll)
        if not terms.sure:  # dice rolled for one who proves immune are not a slip
            given.finish()
        return roll


def by_word(test: Test, passed: bool) -> Fact:
    """A test whose result the players report, without dice or distances."""
    return test.record(test.cause, test.terms(Tape()), Roll((passed,)), None)


def distance_row(question: Unmeasured) -> Row:
    return Row(
        json.dumps(question), "check", question.one, f"is within {inches(question.within or 0)} of {question.other}"
    )


def _distances(answers: Mapping[str, str]) -> dict[Unmeasured, bool]:
    return {Unmeasured(*json.loads(key)): answer != "0" for key, answer in answers.items() if key.endswith("]")}
