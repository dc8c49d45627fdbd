"""Dice as players type them."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from wavering.companion.record.clock import Answer
from wavering.engine.rolling import RollingTable
from wavering.engine.table import Table
from wavering.engine.tape import Tape
from wavering.model.dice import Roll
from wavering.model.facts import Fact, Finding
from wavering.model.words import counted

T = TypeVar("T")
_DICE = "dice"  # opens the path of the finding that keeps a fact's faces


class Dice(NamedTuple):
    sides: int = 0
    faces: tuple[int, ...] = ()


class Mistyped(Exception):
    """Its text says what is wrong with the dice, and how to put it right."""


class TooFew(Mistyped):
    """Those that were typed stand. Each screen says how to give the rest."""


def with_dice(fact: Fact, roll: Roll[Any], sides: int) -> Fact:
    faces = tuple(str(face) for throw in roll.faces for face in throw)
    return replace(fact, findings=(*fact.findings, Finding((_DICE, str(sides)), faces))) if faces else fact


def dice_in(fact: Fact) -> Dice:
    for finding in fact.findings:
        match finding.path, finding.value:
            case (word, sides), tuple(faces) if word == _DICE and all(n.isdecimal() for n in (sides, *faces)):
                return Dice(int(sides), tuple(map(int, faces)))
    return Dice()


def faces_of(typed: str, sides: int, thrown: int) -> list[int]:
    example = " ".join(map(str, range(3, 3 + thrown)))
    if not re.fullmatch(r"[0-9]+(?:[ ,.+*#;/-]+[0-9]+)*[ ,.+*#;/]*", typed):
        raise Mistyped(f"That is not a roll. Type what each die shows, such as {example}.")
    numbers = re.findall(r"[0-9]+", typed)
    if thrown > 1 and len(numbers) == 1 and int(numbers[0]) <= sides * thrown:  # perhaps their sum
        total = numbers[0]
        two_dice = len(total) == thrown == 2 and all(1 <= int(digit) <= sides for digit in total)
        dice = f"two {total[0]}s" if total[0] == total[-1] else f"a {total[0]} and a {total[-1]}"
        either = f"{total} could be a total or {dice}. " if two_dice else ""
        raise Mistyped(f"{either}This takes {thrown} dice. Type each, with a space or a * between, such as {example}.")
    if sides < 10 and thrown > 1:  # a phone's number pad has no space
        numbers = list("".join(numbers))
    if wrong := [number for number in numbers if not 1 <= int(number) <= sides]:
        raise Mistyped(f"A D{sides} has no {wrong[0]}. Type what each die shows, from 1 to {sides}.")
    return list(map(int, numbers))


def is_a_roll(typed: str, sides: int, thrown: int) -> bool:
    try:
        return len(faces_of(typed, sides, thrown)) >= thrown
    except Mistyped:
        return False


def thrown_as(answer: Answer, sides: int, thrown: int, roll: Callable[[Table], T]) -> T:
    """Make a roll with the answer's dice. Those that the players typed must all be used."""
    typed, used = faces_of(answer.dice, sides, thrown), 0
    faces = [*typed, *map(int, answer.rest.split()[len(typed) :])]
    purposes: set[str] = set()  # only a re-roll brings a second

    def face(_: int, purpose: str) -> int:
        nonlocal used
        purposes.add(purpose)
        if used == len(faces):
            again = len(purposes) > 1
            raise TooFew(
                "That roll failed. Now make the re-roll." if again else f"More dice are needed, for {purpose}."
            )
        used += 1
        return faces[used - 1]

    result = roll(RollingTable(Tape(), {}, face))
    if 0 < used < len(typed) and not answer.ours:
        raise Mistyped(f"This takes {counted(used, 'die', 'dice')}, and {len(typed)} were typed.")
    return result
