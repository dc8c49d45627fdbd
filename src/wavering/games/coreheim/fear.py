"""Fear: whoever meets a fear-causer in a charge must pass a test, or fight the worse for it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from wavering.engine.influences import influences
from wavering.engine.table import Table
from wavering.engine.test import Cause, Consequence, Test
from wavering.games.coreheim.leadership import LD, unaided
from wavering.games.coreheim.options import CoreheimBattle
from wavering.games.coreheim.stupidity import does_nothing
from wavering.kit.attacking import charging
from wavering.model.battle import Fighter
from wavering.model.effects import Does, Effect
from wavering.model.facts import Fact, Gains, citing
from wavering.model.roster import stem
from wavering.model.words import listing

# fear.immune: warriors who cause fear are immune to it.
EFFECTS = (Effect("fear", Does.IMMUNE, ("fear",), words="those who cause fear are immune to it", rule="fear.immune"),)


class Contact(NamedTuple):
    charger: Fighter
    target: Fighter
    intercept: bool


def make_fear_tests(contacts: Iterable[Contact], table: Table) -> Iterator[Fact]:
    """fear.test: a warrior tests for each fear-causer whom he charges, or who charges him."""
    tests: list[Test] = []
    tested: set[Fighter] = set()
    for contact in contacts:
        for fighter, causer, rule, how in both_sides(contact):
            match facing(fighter, causer, rule, how, fighter in tested):
                case Test() as test:
                    tests.append(test)
                    tested.add(fighter)
                case Fact() as spared:
                    yield spared
    yield from table.batch(tests)


def both_sides(contact: Contact) -> list[tuple[Fighter, Fighter, str, str]]:
    """fear.intercept: an interception brings the same tests as a charge, whichever of the two is fearsome."""
    charger, target, intercept = contact
    if intercept:
        return [
            (charger, target, "fear.intercept", "intercepted by"),
            (target, charger, "fear.intercept", "intercepting"),
        ]
    return [(charger, target, "fear.test", "charging"), (target, charger, "fear.test", "charged by")]


def facing(fighter: Fighter, causer: Fighter, rule: str, how: str, again: bool) -> Test | Fact | None:
    """His test for meeting this foe, or why he takes none. None if the foe does not frighten him."""
    if not frightens(causer, fighter):
        return None
    to_some, idle = not causer.counts_as("fear"), fighter.has("idle")
    rests_on = citing({"open.fear-count": again, "open.fear-some": to_some, "open.idle": idle})
    cause = Cause(rule, f"{how} {causer}{', and failures add up' * again}", rests_on)
    return no_test(fighter, causer) or fear_test(fighter, causer, cause)


def no_test(fighter: Fighter, causer: Fighter) -> Fact | None:
    """fear.down: a fear-causer who is down frightens nobody. The immune and the downed are spared too."""
    if causer.down:
        return Fact("fear.down", f"No fear test for {fighter}: {causer} is {causer.status.words} and frightens nobody.")
    if why := fearless(fighter, causer):
        return Fact(why.rule or "fear.immune", f"No fear test for {fighter}: {why.words or why}.")
    if fighter.down:
        return Fact("fear.test", f"No fear test for {fighter}, who is {fighter.status.words}.", rests_on=("open.moot",))
    return None


def fear_test(fighter: Fighter, causer: Fighter | None, cause: Cause) -> Test:
    """An Ld test. Each failure marks him as afraid once more."""
    helps = tuple(i for i in influences(fighter, "fear") if i.effect.name not in _useless_immunities(causer, fighter))
    afraid = Gains(fighter.name, "afraid", causer.name if causer else None)
    fails = Consequence(fighter.lists.conditions["afraid"].effect, (afraid,))
    cause = cause._replace(words=cause.words + unaided(fighter))
    return Test("fear", fighter, LD, cause, Consequence(""), fails, helps)


def fear_penalty(battle: CoreheimBattle, fighter: Fighter) -> tuple[int, tuple[str, ...]]:
    """fear.penalty: -2 on his WS rolls for this round. fear.stacks: and -2 again for each further failure."""
    causers = [battle.fighters.get(mark.source or "") for mark in fighter.marks_of("afraid")]
    fallen = sum(causer is not None and not causer.standing for causer in causers)
    failures = len(causers) - (0 if battle.options.fear_outlasts_causer else fallen)
    return -battle.options.fear_penalty * failures, citing({"open.fear-down": fallen})


def frightens(causer: Fighter, fighter: Fighter) -> bool:
    return causer.counts_as("fear") or _frightens_some(causer, fighter) is not None


def fearless(fighter: Fighter, causer: Fighter | None = None) -> Effect | None:
    """Why the warrior need not roll for fear wherever he stands, if so."""
    immunities = fighter.battle.effects.anywhere(fighter, "fear", Does.IMMUNE)
    return next((effect for effect in immunities if effect.name not in _useless_immunities(causer, fighter)), None)


def _frightens_some(causer: Fighter, fighter: Fighter) -> Effect | None:
    """What makes the causer frightening to some warriors only, as an Elf is to a Goblin."""
    frights = fighter.battle.effects.reaching(fighter, "fright")
    return next((fright.effect for fright in frights if fright.bearer is causer), None)


def _useless_immunities(causer: Fighter | None, fighter: Fighter) -> tuple[str, ...]:
    """prayer.halo: some frights work in spite of an immunity."""
    return fright.despite if causer and (fright := _frightens_some(causer, fighter)) else ()


def possible_fear_test(battle: CoreheimBattle, fighter: Fighter) -> Test | None:
    """The test that a charge would bring. At the table, only the players know whether there was one."""
    causers = [
        foe for foe in battle.foes(fighter) if frightens(foe, fighter) and not foe.out and not no_test(fighter, foe)
    ]
    if not causers or not fighter.standing:
        return None
    if fighter.warband is battle.active and (does_nothing(fighter) or fighter.has("stood-up")):
        return None  # he makes no charge, and nobody charges him in his own turn
    harmless = {stem(foe.name) for foe in battle.foes(fighter) if not frightens(foe, fighter)}
    kinds = list(dict.fromkeys(foe.name if stem(foe.name) in harmless else stem(foe.name) for foe in causers))
    cause = Cause("fear.test", f"charging or charged by {listing(kinds, 'or') if len(kinds) <= 3 else 'a fear-causer'}")
    test = replace(fear_test(fighter, causers[0] if fearless(fighter) else None, cause), only_if=lambda _: None)
    return charging(test, even_if_failed=True) if fighter.warband is battle.active else test


def ask_fear_tests(battle: CoreheimBattle, table: Table) -> Iterator[Fact]:
    tests = (possible_fear_test(battle, fighter) for warband in battle.in_order() for fighter in warband.on_table)
    return table.batch(filter(None, tests))
