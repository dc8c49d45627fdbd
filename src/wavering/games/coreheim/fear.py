"""Charges, and the fear tests that they bring."""

from collections.abc import Iterator, Sequence

from wavering.core.battle import Fighter
from wavering.core.facts import Change, Fact, Gains, citing
from wavering.core.nerve import Cause, Test, Upshot
from wavering.core.orders import Charge
from wavering.core.table import Table
from wavering.core.tape import Tape
from wavering.games.coreheim.leadership import LD, influences, unaided
from wavering.games.coreheim.lists import LISTS
from wavering.games.coreheim.melee import ENGAGED
from wavering.games.coreheim.options import CoreheimBattle

FEAR_PENALTY = -2


def frightens(causer: Fighter, fighter: Fighter) -> bool:
    return "fear" in causer.traits or ("elf" in causer.traits and "goblin" in fighter.traits)


def fearless(fighter: Fighter) -> str | None:
    """Why the warrior never rolls for fear, if so."""
    if "fear" in fighter.traits:
        return "those who cause fear are immune to it"
    if "immune-to-fear" in fighter.traits:
        return "immune to fear"
    return "cannot fail it" if "unbreakable" in fighter.traits else None


def fear_test(fighter: Fighter, causer: Fighter | None, cause: Cause) -> Test:
    afraid = Gains(fighter.name, "afraid", causer.name if causer else None)
    return Test(
        "fear",
        fighter,
        LD,
        cause._replace(words=cause.words + unaided(fighter)),
        Upshot("passed"),
        Upshot(LISTS.conditions["afraid"].effect, (afraid,)),
        influences(fighter),
    )


def fear_penalty(battle: CoreheimBattle, fighter: Fighter) -> tuple[int, tuple[str, ...]]:
    """The modifier on the warrior's WS rolls, and the rulings behind it."""
    sources = [mark.source for mark in fighter.marks if mark.condition == "afraid"]
    fallen = sum(source in battle.fighters and not battle.fighters[source].standing for source in sources if source)
    failures = len(sources) - (0 if battle.options.fear_outlasts_causer else fallen)
    return FEAR_PENALTY * failures, citing({"open.fear-down": fallen})


def make_charges(charges: Sequence[Charge], battle: CoreheimBattle, table: Table) -> Iterator[Fact]:
    tests: list[Test] = []
    contacts: dict[frozenset[Fighter], tuple[Fighter, Fighter, bool]] = {}
    for charge in charges:
        charger, target = battle.fighters[charge.by], battle.fighters[charge.on]
        if charge.intercept and target.warband is battle.active:
            charger, target = target, charger  # the one who was moving counts as the charger
        if refusal := _barred(charger, target, charge.intercept):
            yield refusal
        else:
            contacts.setdefault(frozenset((charger, target)), (charger, target, charge.intercept))
    for charger, target, intercept in contacts.values():
        yield _contact(battle, table.tape, charger, target, contacts)
        sides = ("intercepted by", "intercepting") if intercept else ("charging", "charged by")
        for fighter, causer, how in zip((charger, target), (target, charger), sides, strict=True):
            if not frightens(causer, fighter):
                continue
            if spared := _spared(fighter, causer):
                yield spared
                continue
            again = any(test.fighter is fighter for test in tests)
            rests_on = citing(
                {
                    "open.fear-count": again,
                    "open.fear-some": "fear" not in causer.traits,
                    "open.idle": fighter.has("idle"),
                }
            )
            rule = "fear.intercept" if intercept else "fear.test"
            how += f" {causer}, and failures add up" if again else f" {causer}"
            tests.append(fear_test(fighter, causer, Cause(rule, how, rests_on)))
    yield from table.batch(tests)


def _barred(charger: Fighter, target: Fighter, intercept: bool) -> Fact | None:
    def because(rule: str, why: str, *rests_on: str) -> Fact:
        return Fact(rule, f"{charger.subject} does not meet {target}: {why}.", rests_on=rests_on)

    if not charger.standing:
        return because("injury.kd", f"{charger} is {charger.status.words}")
    if target.out or (intercept and target.down):
        return because("turn.intercept" if intercept else "turn.order", f"{target} is {target.status.words}")
    if charger.has("idle"):
        return because("stupid.idle", f"{charger} is idle")
    if intercept and target.has("idle"):
        return because("stupid.idle", f"{target} is idle and cannot intercept", "open.idle")
    if charger.has("stood-up") and not intercept:
        return because("injury.kd", "a warrior cannot charge in the turn that he stands up")
    return None


def _contact(
    battle: CoreheimBattle,
    tape: Tape,
    charger: Fighter,
    target: Fighter,
    contacts: dict[frozenset[Fighter], tuple[Fighter, Fighter, bool]],
) -> Fact:
    older = (foe for foe in battle.foes(target) if frozenset((foe, target)) not in contacts)
    was_free = not tape.unasked().near(target.name, older, ENGAGED)
    marks = [(charger, "charged"), (charger, "first-round"), *([(target, "first-round")] if was_free else [])]
    changes: tuple[Change, ...] = tuple(Gains(f.name, condition) for f, condition in marks if not f.has(condition))
    short = tape.gap(charger.name, target.name) is not None and not tape.within(charger.name, target.name, ENGAGED)
    assumed = (f"{charger.subject} reaches {target}, though the distances given leave them apart.",) if short else ()
    return Fact("turn.order", f"{charger.subject} charges {target}.", changes=changes, assumed=assumed)


def _spared(fighter: Fighter, causer: Fighter) -> Fact | None:
    no_test = f"No fear test for {fighter}"
    if causer.down:
        return Fact("fear.down", f"{no_test}: {causer} is {causer.status.words} and frightens nobody.")
    if why := fearless(fighter):
        return Fact("fear.immune", f"{no_test}: {why}.")
    if fighter.down:
        return Fact("fear.test", f"{no_test}, who is {fighter.status.words}.", rests_on=("open.moot",))
    return None
