"""Charges, and the fear tests that they bring."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wavering.core.battle import Fighter
from wavering.core.bearers import immunity
from wavering.core.effects import Does, Effect
from wavering.core.facts import Change, Fact, Gains, citing
from wavering.core.nerve import Cause, Influence, Test, Upshot, influences
from wavering.core.orders import Charge
from wavering.core.table import Table
from wavering.core.tape import Tape
from wavering.games.coreheim.leadership import LD, unaided
from wavering.games.coreheim.lists import LISTS, hidden
from wavering.games.coreheim.melee import ENGAGED
from wavering.games.coreheim.options import CoreheimBattle

FEAR_PENALTY = -2


class Contact(NamedTuple):
    charger: Fighter
    target: Fighter
    intercept: bool


def _dread(causer: Fighter, fighter: Fighter) -> Effect | None:
    """What makes the causer frightening to some warriors only, this one among them."""
    borne = fighter.bearers.reaching(fighter, "frightened")
    return next((effect for effect, bearer, _ in borne if bearer is causer), None)


def frightens(causer: Fighter, fighter: Fighter) -> bool:
    return causer.counts_as("fear") or _dread(causer, fighter) is not None


def _helps(fighter: Fighter, causer: Fighter | None) -> tuple[Influence, ...]:
    dread = _dread(causer, fighter) if causer else None
    return tuple(i for i in influences(fighter, "fear") if not dread or i.effect.name not in dread.despite)


def fearless(fighter: Fighter, causer: Fighter | None = None) -> Effect | None:
    """Why the warrior need not roll for fear wherever he stands, if so."""
    return next((i.effect for i in _helps(fighter, causer) if i.effect.does is Does.IMMUNE and i.within is None), None)


def fear_test(fighter: Fighter, causer: Fighter | None, cause: Cause) -> Test:
    afraid = Gains(fighter.name, "afraid", causer.name if causer else None)
    return Test(
        "fear",
        fighter,
        LD,
        cause._replace(words=cause.words + unaided(fighter)),
        Upshot(""),
        Upshot(LISTS.conditions["afraid"].effect, (afraid,)),
        _helps(fighter, causer),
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
    movers = {charge.charger for charge in declared if charge.charger.standing}
    contacts: dict[frozenset[Fighter], Contact] = {}
    blocked: dict[Fighter, Fighter] = {}
    for charge in sorted(declared, key=lambda charge: not charge.intercept):
        charger, target, intercept = charge
        older = [foe for foe in _engaged_before(battle, table.tape, target, pairs) if foe not in movers]
        charging = any(other.charger is charger and not other.intercept for other in declared)
        if intercept and charging and immunity(charger, "interception"):
            yield Fact("turn.intercept", f"{target.subject} cannot intercept {charger}, whose charge is a Leap.")
        elif refusal := _barred(charge, blocked.get(charger), bool(older)):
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
                    "open.fear-some": not causer.counts_as("fear"),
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
    if hidden(target) and not intercept:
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
    if why := fearless(fighter, causer):
        return Fact(why.rule or "fear.immune", f"{no_test}: {why.words or why}.")
    if fighter.down:
        return Fact("fear.test", f"{no_test}, who is {fighter.status.words}.", rests_on=("open.moot",))
    return None
