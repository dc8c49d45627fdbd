"""Charges, and the fear tests that they bring."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from wavering.core.battle import Fighter
from wavering.core.bearers import immunity
from wavering.core.effects import Does, Effect
from wavering.core.facts import Change, Fact, Gains, citing
from wavering.core.memory import innate, remembered
from wavering.core.nerve import Cause, Influence, Test, Upshot, influences
from wavering.core.orders import Charge
from wavering.core.table import Table
from wavering.games.coreheim.leadership import LD, unaided
from wavering.games.coreheim.lists import hidden
from wavering.games.coreheim.melee import ENGAGED
from wavering.games.coreheim.options import CoreheimBattle

_INTERCEPT = attrgetter("intercept")
_CHARGED = "fear.test", "charging", "charged by"  # the rule, and each side's words
_INTERCEPTED = "fear.intercept", "intercepted by", "intercepting"


class Contact(NamedTuple):
    charger: Fighter
    target: Fighter
    intercept: bool


def _dread(causer: Fighter, fighter: Fighter) -> Effect | None:
    """What makes the causer frightening to some warriors only, this one among them."""
    borne = fighter.bearers.reaching(fighter, "frightened")
    return next((effect for effect, bearer, _ in borne if bearer is causer), None) if borne else None


def frightens(causer: Fighter, fighter: Fighter) -> bool:
    return causer.counts_as("fear") or _dread(causer, fighter) is not None


def _helps(fighter: Fighter, causer: Fighter | None) -> tuple[Influence, ...]:
    dread = _dread(causer, fighter) if causer else None
    helps = influences(fighter, "fear")
    return tuple(i for i in helps if i.effect.name not in dread.despite) if dread else helps


def fearless(fighter: Fighter, causer: Fighter | None = None) -> Effect | None:
    """Why the warrior need not roll for fear wherever he stands, if so."""
    dread = _dread(causer, fighter) if causer else None
    for effect, bearer, _ in fighter.bearers.reaching(fighter, "fear"):
        anywhere = bearer is fighter or effect.within is None
        if anywhere and effect.does is Does.IMMUNE and not (dread and effect.name in dread.despite):
            return effect
    return None


def fear_test(fighter: Fighter, causer: Fighter | None, cause: Cause) -> Test:
    return _fear_test(fighter, causer, cause, unaided(fighter), _helps(fighter, causer))


@innate
def _fear_test(
    fighter: Fighter, causer: Fighter | None, cause: Cause, alone: str, helps: tuple[Influence, ...]
) -> Test:
    afraid = Gains(fighter.name, "afraid", causer.name if causer else None)
    return Test(
        "fear",
        fighter,
        LD,
        Cause(cause.rule, cause.words + alone, cause.rests_on),
        Upshot(""),
        Upshot(fighter.bearers.lists.conditions["afraid"].effect, (afraid,)),
        helps,
    )


def fear_penalty(battle: CoreheimBattle, fighter: Fighter) -> tuple[int, tuple[str, ...]]:
    """The modifier on the warrior's WS rolls, and the rulings behind it."""
    failures = fallen = 0
    for condition, source in fighter.marks:
        if condition == "afraid":
            failures += 1
            fallen += source is not None and source in battle.fighters and not battle.fighters[source].standing
    failures -= 0 if battle.options.fear_outlasts_causer else fallen
    return -battle.options.fear_penalty * failures, ("open.fear-down",) if fallen else ()


def make_charges(charges: Sequence[Charge], battle: CoreheimBattle, table: Table) -> Iterator[Fact]:
    declared = [_as_moved(battle, charge) for charge in charges]
    newcomers: dict[Fighter, list[Fighter]] = defaultdict(list)  # whom each meets in this turn's charges
    for charger, target, _ in declared:
        newcomers[charger].append(target)
        newcomers[target].append(charger)
    movers = {charge.charger for charge in declared if charge.charger.standing}
    tape = table.tape.unasked()
    contacts: dict[frozenset[Fighter], Contact] = {}
    blocked: dict[Fighter, Fighter] = {}
    for charge in sorted(declared, key=_INTERCEPT, reverse=True):
        charger, target, intercept = charge
        engaged = False  # with a foe from before this turn
        for foe in tape.facing(battle, target, ENGAGED):
            engaged |= foe not in movers and foe not in newcomers[target]
        charging = intercept and any(other.charger is charger and not other.intercept for other in declared)
        if charging and immunity(charger, "interception"):
            yield Fact("turn.intercept", f"{target.subject} cannot intercept {charger}, whose charge is a Leap.")
        elif refusal := _barred(charge, blocked.get(charger), engaged):
            rule, why, *rests_on = refusal
            yield Fact(rule, f"{charger.subject} does not meet {target}: {why}.", rests_on=tuple(rests_on))
        elif contacts.setdefault(frozenset((charger, target)), charge) is charge:
            if intercept:
                blocked[charger] = target
            yield _contact(table, charge, engaged)
    yield from _take_fright(table, sorted(contacts.values(), key=declared.index) if blocked else contacts.values())


def _take_fright(table: Table, contacts: Iterable[Contact]) -> Iterator[Fact]:
    tests: list[Test] = []
    tested: set[Fighter] = set()
    for charger, target, intercept in contacts:
        rule, ours, theirs = _INTERCEPTED if intercept else _CHARGED
        for fighter, causer, how in ((charger, target, ours), (target, charger, theirs)):
            if not frightens(causer, fighter):
                continue
            if spared := _spared(fighter, causer):
                if table.wordy:
                    yield spared
                continue
            cause = _cause(causer, rule, how, fighter in tested, not causer.counts_as("fear"), fighter.has("idle"))
            tests.append(fear_test(fighter, causer, cause))
            tested.add(fighter)
    yield from table.batch(tests)


@innate
def _cause(causer: Fighter, rule: str, how: str, again: bool, only_to_some: bool, idle: bool) -> Cause:
    rests_on = citing({"open.fear-count": again, "open.fear-some": only_to_some, "open.idle": idle})
    return Cause(rule, f"{how} {causer}{', and failures add up' * again}", rests_on)


def _as_moved(battle: CoreheimBattle, charge: Charge) -> Contact:
    by, on = battle.fighters[charge.by], battle.fighters[charge.on]
    # In an interception, whoever was moving counts as the charger.
    return (
        Contact(on, by, True) if charge.intercept and on.warband is battle.active else Contact(by, on, charge.intercept)
    )


def _barred(charge: Contact, blocker: Fighter | None, target_engaged: bool) -> tuple[str, ...] | None:
    """The rule that forbids it, why, and any rulings."""
    charger, target, intercept = charge
    if not charger.standing:
        return "injury.kd", f"{charger} is {charger.status.words}"
    if target.out or (intercept and target.down):
        return "turn.intercept" if intercept else "turn.order", f"{target} is {target.status.words}"
    if blocker and blocker is not target:
        return "turn.intercept", f"{blocker} has intercepted"
    if intercept and target_engaged:
        return "turn.intercept", f"{target} is in close combat and cannot intercept"
    if hidden(target) and not intercept:
        return "turn.order", "the hidden cannot be charged"
    if charger.has("idle"):
        return "stupid.idle", f"{charger} is idle"
    if intercept and target.has("idle"):
        return "stupid.idle", f"{target} is idle and cannot intercept", "open.idle"
    if charger.has("stood-up") and not intercept:
        return "injury.kd", "a warrior cannot charge in the turn that he stands up"
    return None


@remembered
def _gains(fighter: Fighter, *conditions: str) -> tuple[Change, ...]:
    return tuple(Gains(fighter.name, condition) for condition in conditions if not fighter.has(condition))


def _contact(table: Table, charge: Contact, target_engaged: bool) -> Fact:
    charger, target, intercept = charge
    changes = _gains(charger, "charged", "first-round") + (() if target_engaged else _gains(target, "first-round"))
    if not table.wordy:
        return Fact("turn.order", changes=changes)
    tape = table.tape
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
    no_test = f"No fear test for {fighter.called}"
    if causer.down:
        return Fact("fear.down", f"{no_test}: {causer.called} is {causer.status.words} and frightens nobody.")
    if why := fearless(fighter, causer):
        return Fact(why.rule or "fear.immune", f"{no_test}: {why.words or why}.")
    if fighter.down:
        return Fact("fear.test", f"{no_test}, who is {fighter.status.words}.", rests_on=("open.moot",))
    return None
