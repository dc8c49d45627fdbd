"""Facts as a screen draws them: who rolled what, against which number, with the whole ruling one tap behind."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from wavering.companion.record.events import nth_of, skips, unrolled_by
from wavering.companion.record.position import Position
from wavering.companion.views.needs import target
from wavering.companion.walk.typed_dice import Dice, dice_in
from wavering.model.facts import Fact, Tested
from wavering.model.words import listing

Verdict = Literal["failed", "skipped", "", "passed"]  # the most pressing first
_DRAWN = re.compile(r"(?:Rolled [^:]*|Passed|Failed)[:.] ?(?:(?:passed|failed)\. ?)?")  # what needs no words here
_EXCUSED = " need not roll for "


class Result(NamedTuple):
    who: str
    dice: Dice
    number: str  # none if the result was tapped, as nobody said which number it was rolled against
    lent: bool


@dataclass
class Outcome:
    """A fact, or several tests of one kind that went the same way."""

    verdict: Verdict
    kind: str  # of test
    words: str
    dice: Dice  # of a roll that was no test
    results: list[Result] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    rounds: list[int] = field(default_factory=list)
    folded: bool = False  # its words leave something out
    nth: int = 0  # of several tests that one fighter took at once
    whose: str = ""  # and that fighter

    @property
    def when(self) -> str:
        return f"Round{'s' * (len(self.rounds) > 1)} {listing(self.rounds)}" if self.rounds else ""


def outcomes(position: Position, dated: Iterable[tuple[int, Fact]]) -> list[Outcome]:
    """Each fact comes with its round, or with 0 if that goes without saying."""
    found: dict[Hashable, Outcome] = {}
    said = Counter[Hashable]()
    for round_, fact in dated:
        new = _outcome(fact)
        new.nth = nth_of(fact)
        new.whose = position.ids.fighter(fact.test.fighter if fact.test else unrolled_by(fact)) if new.nth else ""
        alike = new.verdict, new.kind, new.words, new.dice, new.nth, new.whose
        _, excused, why = new.words.partition(_EXCUSED)
        said[round_, alike] += 1
        # Tests share a line within a round, rolled or not. Anything else shares one only between dated rounds.
        shared = round_ if fact.test else (bool(round_), said[round_, alike])
        line = (why, round_, new.nth, new.whose) if excused else (alike, shared)
        outcome = found.setdefault(line, new)
        outcome.facts.append(fact)
        if excused:
            outcome.words = listing(dict.fromkeys(f.says.partition(excused)[0] for f in outcome.facts)) + excused + why
        outcome.rounds += [round_] if round_ and round_ not in outcome.rounds else []
        outcome.results += [_result(position, fact.test, dice_in(fact))] if fact.test else []
    return list(found.values())


def without_sums(outcome: Outcome) -> Outcome:
    """A roll of an attack as its dice and their result. How its number was made up goes one tap behind."""
    fact = outcome.facts[0]
    return replace(outcome, words=_follows(fact), folded=True) if outcome.dice.faces and "(" in fact.says else outcome


def _follows(fact: Fact) -> str:
    drawn = _DRAWN.match(fact.then)
    follows = fact.then[drawn.end() :] if drawn else fact.then
    return follows[:1].upper() + follows[1:]


def _outcome(fact: Fact) -> Outcome:
    follows = _follows(fact)
    if fact.test:
        return Outcome("passed" if fact.test.passed else "failed", fact.test.kind, follows, Dice())
    dice = dice_in(fact)
    words = f"{fact.says} {follows}".strip() if dice.faces else fact.text
    return Outcome("skipped" if skips(fact) else "", "", words, dice)


def _result(position: Position, test: Tested, dice: Dice) -> Result:
    who, stat = position.names.fighter(test.fighter), position.game.morale_stat
    if test.roll is None:
        return Result(who, dice, "", False)
    # An older record has the score alone.
    return Result(
        who, dice if dice.faces else Dice(0, (test.roll,)), target(stat, test.target), test.using != test.fighter
    )
