"""Charges, and the fear tests that they bring."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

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


class Contact(NamedTuple):
    charger: Fighter
    target: Fighter
    intercept: bool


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
        Upshot(""),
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
    declared = [_as_moved(battle, charge) for charge in charges]
    pairs = {frozenset(charge[:2]) for charge in declared}
    contacts: dict[frozenset[Fighter], Contact] = {}
    blocked: dict[Fighter, Fighter] = {}
    for charge in sorted(declared, key=lambda charge: not charge.intercept):
        charger, target, intercept = charge
        older = _engaged_before(battle, table.tape, target, pairs)
        if refusal := _barred(charge, blocked.get(charger), bool(older)):
            yield refusal
        elif contacts.setdefault(frozenset((charger, target)), charge) is charge:
            if intercept:
                blocked[charger] = target
            yield _contact(table.tape, charge, bool(older))
    for charger, target, intercept in sorted(contacts.values(), key=declared.index):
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


def _as_moved(battle: CoreheimBattle, charge: Charge) -> Contact:
    by, on = battle.fighters[charge.by], battle.fighters[charge.on]
    # In an interception, whoever was moving counts as the charger.
    return (
        Contact(on, by, True) if charge.intercept and on.warband is battle.active else Contact(by, on, charge.intercept)
    )


def _engaged_before(
    battle: CoreheimBattle, tape: Tape, fighter: Fighter, pairs: set[frozenset[Fighter]]
) -> list[Fighter]:
    """Those known to be fighting him who were not part of this turn's charges."""
    others = (foe for foe in battle.foes(fighter) if frozenset((foe, fighter)) not in pairs)
    return tape.unasked().near(fighter.name, others, ENGAGED)


def _barred(charge: Contact, blocker: Fighter | None, target_engaged: bool) -> Fact | None:
    charger, target, intercept = charge

    def because(rule: str, why: str, *rests_on: str) -> Fact:
        return Fact(rule, f"{charger.subject} does not meet {target}: {why}.", rests_on=rests_on)

    if not charger.standing:
        return because("injury.kd", f"{charger} is {charger.status.words}")
    if target.out or (intercept and target.down):
        return because("turn.intercept" if intercept else "turn.order", f"{target} is {target.status.words}")
    if blocker and blocker is not target:
        return because("turn.intercept", f"{blocker} has intercepted")
    if intercept and target_engaged:
        return because("turn.intercept", f"{target} is in close combat and cannot intercept")
    if target.has("hidden") and not intercept:
        return because("turn.order", "the hidden cannot be charged")
    if charger.has("idle"):
        return because("stupid.idle", f"{charger} is idle")
    if intercept and target.has("idle"):
        return because("stupid.idle", f"{target} is idle and cannot intercept", "open.idle")
    if charger.has("stood-up") and not intercept:
        return because("injury.kd", "a warrior cannot charge in the turn that he stands up")
    return None


def _contact(tape: Tape, charge: Contact, target_engaged: bool) -> Fact:
    charger, target, intercept = charge
    marks = [(charger, "charged"), (charger, "first-round"), *([] if target_engaged else [(target, "first-round")])]
    changes: tuple[Change, ...] = tuple(Gains(f.name, condition) for f, condition in marks if not f.has(condition))
    short = tape.gap(charger.name, target.name) is not None and not tape.within(charger.name, target.name, ENGAGED)
    assumed = (
        (f"{charger.subject} is taken to have met {target} for fear, though the distances leave them apart.",)
        if short
        else ()
    )
    says = (
        f"{target.subject} intercepts {charger}, who counts as charging."
        if intercept
        else f"{charger.subject} charges {target}."
    )
    return Fact("turn.intercept" if intercept else "turn.order", says, changes=changes, assumed=assumed)


def _spared(fighter: Fighter, causer: Fighter) -> Fact | None:
    no_test = f"No fear test for {fighter}"
    if causer.down:
        return Fact("fear.down", f"{no_test}: {causer} is {causer.status.words} and frightens nobody.")
    if why := fearless(fighter):
        return Fact("fear.immune", f"{no_test}: {why}.")
    if fighter.down:
        return Fact("fear.test", f"{no_test}, who is {fighter.status.words}.", rests_on=("open.moot",))
    return None
