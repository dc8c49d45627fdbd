"""A test's numbers, for a screen to draw large: the fighter's own, and each that some distance would bring."""

from dataclasses import replace
from typing import NamedTuple

from wavering.companion.outlook import Near, cases_of, where
from wavering.engine.influences import Terms
from wavering.engine.morale_stat import MoraleStat
from wavering.engine.tape import Tape
from wavering.engine.test import Test
from wavering.model.words import percent


class Need(NamedTuple):
    number: str  # none if there is no roll
    chance: str
    lent: bool  # it is another's number, such as the leader's
    also: str  # what the number does not tell: "re-roll", or why there is no roll
    where: str = ""
    combined: bool = False  # it takes more than one distance


def target(stat: MoraleStat, number: int) -> str:
    return f"{number}+" if stat.roll_high else f"\u2264{number}"


def needs(test: Test, again: bool = False) -> list[Need]:
    """His own comes first. If he tests `again`, what passes only one test has been used up."""
    if again and (sure := test.sure(Tape())) and sure.effect.spends:
        test = replace(test, influences=tuple(i for i in test.influences if i is not sure))
    ways: dict[Need, list[Near]] = {}
    for near, terms in cases_of(test).items():
        ways.setdefault(_need(test, terms)._replace(combined=len(near) > 1), []).append(near)
    return [need._replace(where=where(test, *nears)) for need, nears in ways.items()]


def _need(test: Test, terms: Terms) -> Need:
    chance = percent(test.chance(terms))
    if terms.sure:
        return Need("", chance, False, f"no roll: {terms.sure.effect.words or terms.sure.effect}")
    also = ["better of two rolls"] * (terms.throws > 1) + ["re-roll"] * bool(terms.reroll)
    return Need(target(test.morale_stat, terms.target), chance, terms.using is not test.fighter, ", ".join(also))
