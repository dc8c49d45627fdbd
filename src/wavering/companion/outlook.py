"""A test's numbers for players who have not measured: "8+ (42%), or 4+ within 7 inches of the Captain (75%)"."""

from dataclasses import replace
from itertools import combinations

from wavering.engine.influences import Terms
from wavering.engine.tape import Tape, Unmeasured
from wavering.engine.test import Test
from wavering.model.battle import MissingStat
from wavering.model.words import inches, listing, percent

Near = tuple[Unmeasured, ...]  # the distances that are supposed to be short enough
_MOST_AT_ONCE = 3


def outlook(test: Test, whose: bool = False) -> str:
    """With `whose`, it also says whose number each is."""
    if (sure := test.sure(Tape())) and sure.effect.spends:
        later = replace(test, influences=tuple(i for i in test.influences if i is not sure))
        return f"{outlook(later, whose)}, after one free pass ({sure.effect})"
    ways: dict[tuple[str, str], list[Near]] = {}
    for near, terms in cases_of(test).items():
        ways.setdefault((_briefly(test, terms, near, whose), percent(test.chance(terms))), []).append(near)
    return ", or ".join(
        " ".join(filter(None, (needs, where(test, *nears), f"({chance})"))) for (needs, chance), nears in ways.items()
    )


def outlook_if_known(test: Test) -> str:
    try:
        return outlook(test)
    except MissingStat:
        return f"{test.morale_stat.label} not given"


def cases_of(test: Test) -> dict[Near, Terms]:
    """The terms far from everyone, and near each set of fighters who all make a difference."""
    unmeasured = Tape()
    cases: dict[Near, Terms] = {(): test.terms(unmeasured)}
    tried = dict(cases)
    for size in range(1, _MOST_AT_ONCE + 1):
        for near in combinations(unmeasured.missing, size):
            terms = tried[near] = test.terms(Tape(told=dict.fromkeys(near, True)))
            if all(_differ(terms, tried[fewer]) for fewer in combinations(near, size - 1)):
                cases[near] = terms
        if len(cases) == 1 and size > 1:
            break
    return cases


def _differ(one: Terms, other: Terms) -> bool:
    return len({(t.target, t.throws, bool(t.reroll), bool(t.sure)) for t in (one, other)}) > 1


def _briefly(test: Test, terms: Terms, near: Near, whose: bool) -> str:
    if terms.sure:
        return f"no roll ({terms.sure.effect.words or terms.sure.effect})"
    owner = "own" if terms.using is test.fighter else f"{terms.using}'s"
    number = test.morale_stat.needs(terms.target) + (f" on {owner} {test.morale_stat.label}" if whose else "")
    # Without "when", the distance that follows would read as the range of the last reason.
    return ", ".join((number, *terms.reasons)) + ", when" * bool(terms.reasons and near)


def where(test: Test, *ways: Near) -> str:
    """Any of these will do. Those that differ only in whom he is near are said as one."""
    alike: dict[object, list[Near]] = {}
    for near in ways:
        alike.setdefault(near if len(near) != 1 else (near[0].one, near[0].within), []).append(near)
    return " or ".join(_near_any(test, each) for each in alike.values())


def _near_any(test: Test, ways: list[Near]) -> str:
    called = {fighter.name: str(fighter) for i in test.influences for fighter in (i.source, i.on)}
    own, others = list[str](), list[str]()
    for alike in zip(*ways, strict=True):
        one, _, reach = alike[0]
        within = f"within {inches(reach or 0)} of {listing([called[each.other] for each in alike], 'or')}"
        if one == test.fighter.name:
            own.append(within)
        else:
            others.append(f"with {called[one]} {within}")
    return ", ".join(listing(each) for each in (own, others) if each)
