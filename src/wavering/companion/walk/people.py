"""The table that is people. What they have not yet answered, it raises as a question."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import groupby
from typing import Any

from wavering.companion.outlook import outlook
from wavering.companion.record.clock import Answer
from wavering.companion.record.events import BY_HAND, DENIED, NTH, SKIPPED, UNROLLED, choices_spent, unrolled_by
from wavering.companion.walk.distances import Distances
from wavering.companion.walk.questions import MOST_TESTS, Question, Row
from wavering.companion.walk.reported import by_dice, by_word
from wavering.companion.walk.typed_dice import Mistyped, thrown_as, with_dice
from wavering.engine.influences import Influence
from wavering.engine.table import WITHDRAW, Check, Choice, Rule, Table
from wavering.engine.tape import Tape
from wavering.engine.test import Cause, Test
from wavering.model.battle import Battle, Fighter, Warband
from wavering.model.dice import Die, Outcome, Roll
from wavering.model.facts import Fact, Finding, Gains
from wavering.model.words import listing

_SKIP = Answer("skipped")
_AS_LIKELIEST = ". Its likeliest result is taken"


class Pace(Enum):
    CAREFUL = auto()  # everything that may be due is asked
    QUIET = auto()  # nothing happened that only the players could have seen
    HURRIED = auto()  # as quiet, but the players have not said so, and what is not asked is named
    PASSING = auto()  # nothing is asked, and all that is or may be due is named as skipped


class People(Table):
    def __init__(
        self,
        battle: Battle[Any],
        answers: Mapping[str, Answer],
        pace: Pace = Pace.CAREFUL,
        taken: Collection[str] | None = None,
        repeats: bool = False,
    ) -> None:
        """If the rule has run once already, `taken` are the rows answered then. It asks only what is newly due."""
        self._battle, self._answers, self._pace, self._taken, self._repeats = battle, answers, pace, taken, repeats
        self._distances = Distances(battle, answers)
        self._asked = Counter[str]()
        self._unrolled: Fact | None = None
        self._rolled: tuple[Roll[Any], int] | None = None  # the last roll and its sides, until a fact tells of it
        self._denied: list[Check] = []  # answered no, where the rule has nothing to say of that
        self.used: list[str] = []  # the rows whose answers came to something
        self.may_leave: list[str] = []
        self.not_asked: list[str] = []  # the kinds of test that may have been due, and were hurried past or passed over
        super().__init__(self._distances.tape(), {})

    def play(self, rule: Rule) -> list[Fact]:
        """Run a rule to its end, or raise the question that stops it."""
        self._battle.effects.tape = self.tape
        facts: list[Fact] = []
        try:
            for fact in rule(self._battle, self):
                fact, self._unrolled = self._unrolled or fact, None
                if self._rolled and fact.then:
                    fact, self._rolled = with_dice(fact, *self._rolled), None
                fact.apply(self._battle)
                facts.append(fact)
            facts += [*_denials(self._denied), *self._unmeasured()]
        except Question as question:
            question.so_far = [fact for fact in facts if self._settles_a_test(fact)]
            raise
        return facts

    def _settles_a_test(self, fact: Fact) -> bool:
        return bool(
            fact.test or (unrolled_by(fact) and fact.changes) or choices_spent(fact.changes, self._battle.lists)
        )

    def _unmeasured(self) -> Iterator[Fact]:
        rows = [self._distances.row(question) for question in self.tape.missing]
        if open_rows := [row for row in rows if self._answer(row.key) is None]:
            raise Question(open_rows)
        for row in rows:
            yield Fact(BY_HAND, f"Skipped: whether {row.who} {row.why}. It is taken not to be so.")

    def _key(self, *words: str) -> str:
        key = " ".join(words)
        self._asked[key] += 1
        return key if self._asked[key] == 1 else f"{key} {self._asked[key]}"

    def _answer(self, key: str, certain: bool = False) -> Answer | None:
        """None if it has to be asked. "Not due" is no answer once a correction has made the test compulsory."""
        if (answer := self._answers.get(key)) is None or (certain and answer == Answer()):
            return _SKIP if self._pace is Pace.PASSING else None
        return answer

    def choose(self, choice: Choice) -> str | None:
        if choice.key == WITHDRAW:
            self.may_leave.append(self._battle.warband(choice.warband).id)  # a button beside the question
        return choice.default

    def roll(self, die: Die[Outcome], count: int, purpose: str) -> Roll[Outcome]:
        return self._roll(self._key("roll"), die, count, purpose)

    def roll_for(self, fighter: Fighter, die: Die[Outcome], purpose: str) -> Roll[Outcome]:
        return self._roll(self._key(fighter.id, "roll"), die, 1, purpose)

    def _roll(self, key: str, die: Die[Outcome], count: int, purpose: str) -> Roll[Outcome]:
        thrown = count * die.thrown
        row = Row(key, "roll", purpose, f"{thrown if thrown > 1 else 'a '}D{die.sides}", sides=die.sides, thrown=thrown)
        taken = key in (self._taken or ())
        if (answer := _SKIP if taken else self._answer(key)) is None:
            raise Question([row])
        self.used.append(key)
        if answer.dice:
            try:
                roll = thrown_as(answer, die.sides, thrown, lambda table: table.roll(die, count, purpose))
            except Mistyped as slip:
                if self._pace is not Pace.PASSING:
                    raise Question([row.refusing(answer, slip)]) from None
                purpose += f", mistyped as {answer.dice}"
            else:
                self._rolled = roll, die.sides
                return roll
        # The rule goes on as for the likeliest outcome, and this stands in place of what it says of the roll.
        self._unrolled = Fact(BY_HAND) if taken else skipped("roll", f"the roll for {purpose}{_AS_LIKELIEST}")
        return Roll((max(die.chances, key=die.chance),) * count)

    def check(self, checks: Iterable[Check]) -> Iterator[Fact]:
        asked = {self._key(check.fighter.id, check.if_so.rule): check for check in checks}
        if rows := [
            Row(key, "check", check.fighter.name, check.words, warband=check.fighter.warband.name, tap="yes")
            for key, check in asked.items()
            if self._answer(key) is None
        ]:
            raise Question(rows)
        for key, check in asked.items():
            self.used.append(key)
            if (answer := self._answer(key)) == _SKIP:
                yield skipped(check.if_so.rule, f"whether {check.fighter} {check.words}", check.fighter)
            elif answer and answer.said == "yes":
                yield check.if_so
            else:
                self._denied += [] if check.if_not.text else [check]
                yield check.if_not

    def test(self, test: Test) -> Iterator[Fact]:
        return self.batch([test])

    def excuse(self, test: Test, cause: Cause, sure: Influence) -> Fact:
        return _labelled(test.excused(cause, sure), test)

    def batch(self, tests: Iterable[Test]) -> Iterator[Fact]:
        keyed = [(self._key(test.fighter.id, test.kind), test, test.due(Tape()) is not None) for test in tests]
        if self._taken is not None:
            keyed = [(key, test, True) for key, test, certain in keyed if certain and key not in self._taken]
        if self._pace in (Pace.QUIET, Pace.HURRIED) and not any(certain for *_, certain in keyed):
            self.not_asked += [test.kind for _, test, _ in keyed if self._pace is Pace.HURRIED]
            return
        open_rows: list[Row] = []
        passed_over: list[tuple[Test, bool]] = []
        for key, test, certain in keyed:
            if certain and (sure := test.sure_anywhere()):
                yield self.excuse(test, test.cause, sure)
                continue
            if self._answer(key, certain) == _SKIP:
                self.used += [key] if certain else []  # else late casualties may yet make it compulsory
                if certain or key in self._answers:
                    passed_over.append((test, certain))
                else:
                    self.not_asked.append(test.kind)
            rows = list(self._rows(key, test, certain))
            for place, row in enumerate(rows, 1):
                followed = any(self._answers[later.key].has_result for later in rows[place:])
                try:
                    yield from self._taken_as(row, test, followed)
                except Question as question:
                    open_rows += question.rows
        if open_rows:
            raise Question([row for row in open_rows if row.kind == "test"] or open_rows)
        yield from _skipped_tests(passed_over)

    def _rows(self, key: str, test: Test, certain: bool) -> Iterator[Row]:
        """The fighter's test, and any further ones that have answers. A skipped one needs no number."""
        further = [nth for nth in range(2, MOST_TESTS + 1) if f"{key}+{nth}" in self._answers]
        if self._answer(key, certain) == _SKIP and not further:
            return
        die, fighter = test.morale_stat.die(0, 1), test.fighter
        row = Row(
            key,
            "test",
            fighter.name,
            test.cause.words,
            outlook(test),
            fighter.warband.name,
            certain,
            test,
            "passed" if test.sure_anywhere() else "failed",
            die.sides,
            die.thrown,
            self._repeats and key not in self._answers,
        )
        yield row
        yield from map(row.again, further)

    def _taken_as(self, row: Row, test: Test, followed: bool) -> Iterator[Fact]:
        """It is `followed` if a later test of the same fighter has a result."""
        if (answer := self._answer(row.key, row.certain)) is None:
            raise Question([row])
        if followed and row.tap == "passed" and not answer.has_result:
            answer = Answer("passed")  # else the free pass would go on that later test, in place of its dice
        if answer.dice:
            try:
                fact = by_dice(row, test, answer, self._distances, ask=self._pace is not Pace.PASSING)
            except Question:
                if self._pace is not Pace.PASSING:
                    raise
                fact = skipped(test.kind, f"{row.who}'s {test.kind} test, mistyped as {answer.dice}", test.fighter)
        elif answer.said in ("passed", "failed"):
            fact = by_word(test, answer.said == "passed", answer.said == "passed" and self._reroll_used(row, test))
        else:
            return
        self.used.append(row.key)
        fact = _labelled(fact, test, row.nth if followed or row.nth > 1 else 0)
        yield replace(fact, changes=tuple(c for c in fact.changes if not self._has_already(c)))

    def _reroll_used(self, row: Row, test: Test) -> bool:
        """A pass that is only tapped does not show whether a one-use re-roll went on it."""
        if not (reroll := test.terms(Tape()).reroll) or not reroll.effect.spends:
            return False
        words = f"used the re-roll for {reroll.effect}"
        asked = Row(f"{row.key} reroll", "check", row.who, words, tap="yes", about=row)
        if (answer := self._answer(asked.key)) is None:
            raise Question([asked])
        self.used.append(asked.key)
        return answer.said == "yes"

    def _has_already(self, change: object) -> bool:
        if not isinstance(change, Gains) or self._battle.lists.conditions[change.condition].stacks:
            return False
        return self._battle.fighters[change.fighter].has(change.condition)


def skipped(kind: str, what: str, *whose: Fighter | Warband) -> Fact:
    return Fact(BY_HAND, f"Skipped: {what}.", findings=(Finding((SKIPPED, kind), tuple(one.id for one in whose)),))


def _labelled(fact: Fact, test: Test, nth: int = 0) -> Fact:
    """With what its words alone would tell: that it was passed unrolled, and which of the fighter's tests it was."""
    unrolled = [] if fact.test or fact.rule == BY_HAND else [Finding((UNROLLED, test.kind), (test.fighter.id,))]
    return replace(fact, findings=(*fact.findings, *unrolled, *[Finding(NTH, str(nth))] * bool(nth)))


def _denials(checks: Sequence[Check]) -> Iterator[Fact]:
    """Without these, the log could not tell a compulsory roll that went well from one that was never asked."""
    for (rule, words), alike in groupby(checks, lambda check: (check.if_so.rule, check.words)):
        fighters = [check.fighter for check in alike]
        finding = Finding((DENIED, rule), tuple(fighter.id for fighter in fighters))
        yield Fact(rule, f"Who {words}? Not {listing(fighters, 'or')}.", findings=(finding,))


def _skipped_tests(tests: Sequence[tuple[Test, bool]]) -> Iterator[Fact]:
    compulsory = [test for test, certain in tests if certain]
    for (kind, why), alike in groupby(compulsory, lambda test: (test.kind, test.cause.words)):
        fighters = [test.fighter for test in alike]
        yield skipped(kind, f"the {kind} test{'s' * (len(fighters) > 1)} of {listing(fighters)} ({why})", *fighters)
    for kind in dict.fromkeys(test.kind for test, certain in tests if not certain):
        yield skipped(kind, f"the question of who else had to test for {kind}")
