"""Charges and interceptions: which are allowed, and who meets whom."""

from collections.abc import Iterator, Sequence

from wavering.engine.table import Table
from wavering.engine.tape import Tape
from wavering.games.coreheim.engagement import ENGAGED, engaged_with
from wavering.games.coreheim.fear import Contact, make_fear_tests
from wavering.games.coreheim.gear import hidden
from wavering.games.coreheim.options import CoreheimBattle
from wavering.games.coreheim.stupidity import does_nothing
from wavering.model.battle import Fighter
from wavering.model.facts import Fact, newly
from wavering.model.orders import Charge


def make_charges(charges: Sequence[Charge], battle: CoreheimBattle, table: Table) -> Iterator[Fact]:
    """Interceptions are settled first, as they stop other charges. The fear tests follow, in the order declared."""
    declared = [_as_moved(battle, charge) for charge in charges]
    engaged = _engaged_already(declared, table.tape.unasked())
    made: dict[frozenset[Fighter], Contact] = {}
    blockers: dict[Fighter, Fighter] = {}  # by the charger whom each has stopped
    for charge in sorted(declared, key=lambda charge: not charge.intercept):
        charger, target, intercept = charge
        if intercept and charger.may("leap") and any(c.charger is charger and not c.intercept for c in declared):
            yield Fact("turn.intercept", f"{target.subject} cannot intercept {charger}, whose charge is a Leap.")
        elif refusal := _barred(charge, blockers.get(charger), target in engaged):
            rule, why, *rests_on = refusal
            yield Fact(rule, f"{charger.subject} does not meet {target}: {why}.", rests_on=tuple(rests_on))
        elif made.setdefault(frozenset((charger, target)), charge) is charge:
            if intercept:
                blockers[charger] = target
            changes = newly(charger, "charged", "first-round")
            changes += () if target in engaged else newly(target, "first-round")
            yield from table.say(lambda: _meeting(charge, table.tape), changes)
    yield from make_fear_tests(sorted(made.values(), key=declared.index), table)


def _as_moved(battle: CoreheimBattle, charge: Charge) -> Contact:
    """turn.intercept: whoever was moving counts as the charger."""
    by, on = battle.fighters[charge.by], battle.fighters[charge.on]
    return (
        Contact(on, by, True) if charge.intercept and on.warband is battle.active else Contact(by, on, charge.intercept)
    )


def _engaged_already(declared: Sequence[Contact], tape: Tape) -> set[Fighter]:
    """Those of the targets who are fighting a foe from before this turn's charges."""
    arriving = {charger for charger, _, _ in declared if charger.standing}
    pairs = {(charger, target) for charger, target, _ in declared}
    return {
        target
        for _, target, _ in declared
        for foe in engaged_with(tape, target)
        if foe not in arriving and (foe, target) not in pairs and (target, foe) not in pairs
    }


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
    if does_nothing(charger):
        return "stupid.idle", f"{charger} is idle"
    if intercept and does_nothing(target):
        return "stupid.idle", f"{target} is idle and cannot intercept", "open.idle"
    if charger.has("stood-up") and not intercept:
        return "injury.kd", "a warrior cannot charge in the turn of standing up"
    return None


def _meeting(charge: Contact, tape: Tape) -> Fact:
    charger, target, intercept = charge
    short = tape.gap(charger.name, target.name) is not None and not tape.within(charger.name, target.name, ENGAGED)
    assumed = (
        f"{charger.subject} is taken to have met {target} for fear, though the distances leave them apart.",
    ) * short
    if intercept:
        return Fact(
            "turn.intercept", f"{target.subject} intercepts {charger}, who counts as charging.", assumed=assumed
        )
    return Fact("turn.order", f"{charger.subject} charges {target}.", assumed=assumed)
