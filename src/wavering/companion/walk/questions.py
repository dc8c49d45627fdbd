"""A question for the players, and how what they tap and type becomes its answers.

Each row has up to four fields, named by its key and a word: `tap`, `dice`, `roll` (roll it for us) and `more` (how many
further tests the fighter takes).
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal
from zlib import crc32

from wavering.companion.record.clock import Answer, Said
from wavering.companion.record.events import BY_HAND
from wavering.companion.record.position import Position
from wavering.companion.walk.typed_dice import Dice, Mistyped, TooFew
from wavering.engine.rolling import seeded
from wavering.engine.test import Test
from wavering.model.facts import Fact

FIELD = re.compile(r"(?P<row>[\w.+-][\w .+-]{0,399}):(?:tap|dice|roll|more)")
NEAR = "near"  # opens the key of a row about a distance
MOST_TESTS = 9  # of one fighter, in one question
_NO_DICE = Dice()
_TICKS = {"failed": "failure", "yes": "tick"}
_ENOUGH_DICE = 8  # two dice, the better of two throws, and a re-roll


@dataclass(frozen=True)
class Row:
    key: str  # made of ids and rule words, so that it outlasts any renaming or rewording
    kind: Literal["test", "check", "roll"]
    who: str
    why: str
    needs: str = ""
    warband: str = ""
    certain: bool = True  # else only the players can see whether it is due
    test: Test | None = None
    tap: Said = "failed"  # what tapping it says
    sides: int = 0  # of its dice
    thrown: int = 1
    repeats: bool = False
    nth: int = 1  # of the fighter's tests in this question
    about: "Row | None" = None  # for a check, the test that it settles
    rolled: Dice = _NO_DICE  # and what was rolled for it
    problem: str = ""
    refused: Answer | None = None  # the answer that has that problem
    short: bool = False  # it only lacks further dice

    def refusing(self, answer: Answer, slip: Mistyped) -> "Row":
        return replace(self, problem=str(slip), refused=replace(answer, rest=""), short=isinstance(slip, TooFew))

    def again(self, nth: int) -> "Row":
        """The same fighter's second or later test."""
        return replace(
            self, key=f"{self.key}+{nth}", who=f"{self.who}, test {nth}", tap="failed", repeats=False, nth=nth
        )


class Question(Exception):
    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows = list({row.key: row for row in rows}.values())
        self.so_far: list[Fact] = []  # what earlier answers have settled

    @property
    def optional(self) -> bool:
        return not any(row.certain for row in self.rows)

    def shown(self, entries: Mapping[str, str]) -> list[Row]:
        """Its rows, with the further tests that the players have added, and no problem that they have since mended."""
        rows = []
        for asked in self.rows:
            now, was = entered(asked.key, entries, asked.tap), asked.refused
            # A lone row's verdict is a button, and leaves no entry to compare.
            mended = was and (now != was if self.rows[1:] else now.dice != was.dice)
            row = replace(asked, problem="", short=False) if mended else asked
            more = entries.get(f"{row.key}:more", "") if row.repeats else ""
            further = min(int(more), MOST_TESTS - 1) if more.isdecimal() else 0
            rows += [row, *(row.again(nth + 2) for nth in range(further))]
        return rows


def title_of(position: Position, rows: Sequence[Row]) -> str:
    """It names the test or the rule that asks, as one phase may hold several."""
    tests = [row.about or row for row in rows]
    if tests and (test := tests[0].test):
        lone = len(rows) == 1 and rows[0].certain
        return f"{position.game.turn.title(test.kind)} test{'' if lone else 's'}"
    return position.game.turn.title(position.clock.asking.partition(" ")[0])


def entered(row: str, entries: Mapping[str, str], tap: Said = "failed") -> Answer:
    return Answer(tap if entries.get(f"{row}:tap") else "", entries.get(f"{row}:dice", "").strip())


def answers_to(
    rows: Sequence[Row], entries: Mapping[str, str], seed: str, blanks: Literal["passed", "rolled", "skipped"]
) -> dict[str, Answer]:
    """Taps and dice together. `blanks` says what becomes of the compulsory rows that have neither."""
    given = {row.key: _with_our_dice(row, entries, seed, blanks == "rolled") for row in rows}
    # Among dice, a blank is more likely a roll still to come than a pass, so that row is asked again.
    by_dice = any(given[row.key].dice for row in rows if row.certain)
    for row in rows:
        if given[row.key] != Answer():
            continue
        if blanks == "skipped":
            given[row.key] = Answer("skipped")
        elif row.kind == "check":
            given[row.key] = Answer("no")
        elif row.kind == "roll" or (row.certain and by_dice):
            del given[row.key]
        elif row.certain:
            given[row.key] = Answer("passed")
    return given


def _with_our_dice(row: Row, entries: Mapping[str, str], seed: str, roll_blanks: bool) -> Answer:
    answer = entered(row.key, entries, row.tap)
    wanted = entries.get(f"{row.key}:roll") or (roll_blanks and (row.certain or answer.dice))
    settled = answer.said and not (answer.said == "failed" and answer.dice)  # failed dice may yet be re-rolled
    if settled or not wanted or not row.sides:
        return answer
    ours = rolled_for(f"{seed} {row.key}", row.sides)
    return replace(answer, rest=ours.dice) if answer.dice else ours


def rolled_for(seed: str, sides: int) -> Answer:
    """The same seed rolls the same dice, so that undoing buys no fresh roll."""
    face = seeded(crc32(seed.encode()))
    return Answer(dice=" ".join(str(face(sides, "")) for _ in range(_ENOUGH_DICE)), ours=True)


def all_entered(entries: Mapping[str, str], rows: Sequence[Row] = ()) -> dict[str, Answer]:
    """By row, even if a correction has since taken the row away."""
    keys, taps = sorted({field.rpartition(":")[0] for field in entries}), {row.key: row.tap for row in rows}
    return {key: answer for key in keys if (answer := entered(key, entries, taps.get(key, "failed"))) != Answer()}


def latest(typed: Mapping[str, Answer], answers: Mapping[str, Answer]) -> dict[str, Answer]:
    """The answers, with whatever else is entered, and with any dice that have been typed over theirs."""
    retyped = {key: new for key, new in typed.items() if new.dice not in ("", answers.get(key, new).dice)}
    return {**typed, **answers, **retyped}


def unused(answers: Mapping[str, Answer], position: Position, used: Collection[str] = ()) -> Iterator[Fact]:
    """Nothing that was entered is lost, even if there is no test left for it."""
    names = {e.id: e.name for roster in (*position.given.values(), *position.rosters) for e in roster.fighters}
    for key, answer in answers.items():
        word, *rest = key.split()
        what = f"roll of {answer.dice}" if answer.dice and not answer.ours else _TICKS.get(answer.said)
        if what and key not in used and word != NEAR:
            whose = f"For {names.get(word, 'a fighter since struck off')}, the" if rest else "The"
            yield Fact(BY_HAND, f"{whose} {what} was entered, but was not used.")
