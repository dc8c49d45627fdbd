"""Charges, and the fear tests that they bring."""

from collections.abc import Iterable, Iterator
from functools import partial

from wavering.core.battle import Fighter
from wavering.core.facts import Change, Fact, Gains, Loses
from wavering.core.memory import innate, remembered
from wavering.core.nerve import Cause, Influence, Test, Upshot, influences
from wavering.core.orders import Charge, Orders
from wavering.core.table import Rule, Table
from wavering.games.mordheim.lists import LD
from wavering.games.mordheim.melee import engaged_with
from wavering.games.mordheim.options import MordheimBattle

_NO_CHARGE = (("idle", "stupid"), ("fleeing", "flee.rally"), ("balked", "fear.charging"))


def frightens(battle: MordheimBattle, causer: Fighter) -> bool:
    return causer.counts_as("fear") and (causer.standing or (causer.down and battle.options.downed_cause_fear))


def fear_test(fighter: Fighter, cause: Cause, failure: str) -> Test:
    """`failure` is afraid for the charged, and balked for one who meant to close."""
    return _fear_test(fighter, cause, failure, influences(fighter, "fear"))


@innate
def _fear_test(fighter: Fighter, cause: Cause, failure: str, helps: tuple[Influence, ...]) -> Test:
    changes: tuple[Change, ...] = (Gains(fighter.name, failure),)
    changes += (Loses(fighter.name, "charged"),) if failure == "balked" else ()
    failed = Upshot(fighter.bearers.lists.conditions[failure].effect, changes)
    return Test("fear", fighter, LD, cause, Upshot(""), failed, helps)


def charges(battle: MordheimBattle, orders: Orders) -> list[Rule]:
    """One rule a charge, in the order given; but an interception comes before the charge that it would stop."""
    moves = list(dict.fromkeys(_as_moved(battle, charge) for charge in orders.charges))
    movers = [move.by for move in moves]
    blocked = {move.by for move in moves if move.intercept}
    place = {move: movers.index(move.by) if move.by in blocked else n for n, move in enumerate(moves)}
    moves.sort(key=lambda move: (place[move], not move.intercept))
    pairs = {frozenset((move.by, move.on)) for move in moves}
    pairs |= {frozenset((by, move.on)) for by in movers if battle.fighters[by].standing for move in moves}
    return [partial(make_charge, move, pairs) for move in moves]


def _as_moved(battle: MordheimBattle, charge: Charge) -> Charge:
    # In an interception, whoever was moving counts as the charger.
    swapped = charge.intercept and battle.fighters[charge.on].warband is battle.active
    return Charge(charge.on, charge.by, True) if swapped else charge


def make_charge(move: Charge, pairs: set[frozenset[str]], battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    """`pairs` are this turn's chargers with those who are charged, to tell a new fight from an old one."""
    charger, target = battle.fighters[move.by], battle.fighters[move.on]
    if why := _barred(charger, target, move.intercept):
        yield Fact(why[0], f"{charger.subject} does not meet {target}: {why[1]}.")
        return
    closer, dreaded = (target, charger) if move.intercept else (charger, target)
    rule, verb = ("fear.intercept", "intercepting") if move.intercept else ("fear.charging", "charging")
    yield from _face(battle, table, closer, dreaded, rule, verb, "balked")
    if closer.has("balked"):
        return
    if target.has("fleeing") and target.standing:
        yield Fact("flee.charged", f"{charger.subject} charges {target}, who runs another 2D6 inches before any blow.")
        return
    older = [f for f in engaged_with(battle, table.tape.unasked(), target) if {f.name, target.name} not in pairs]
    gains = ("charged", "first-round", "intercepted") if move.intercept else ("charged", "first-round")
    says = (
        f"{target.subject} intercepts {charger}." if move.intercept else f"{charger.subject} charges {target.called}."
    )
    changes = _new_fight(charger, gains) + (() if older else _new_fight(target, ("first-round",)))
    yield Fact("turn.order", says, changes=changes)
    rule, verb = ("fear.intercept", "intercepted by") if move.intercept else ("fear.charged", "charged by")
    yield from _face(battle, table, dreaded, closer, rule, verb, "afraid")


@remembered
def _new_fight(fighter: Fighter, conditions: tuple[str, ...]) -> tuple[Change, ...]:
    gains = (Gains(fighter.name, condition) for condition in conditions if not fighter.has(condition))
    return (*gains, Loses(fighter.name, "pistols-used")) if fighter.has("pistols-used") else tuple(gains)


def _face(
    battle: MordheimBattle, table: Table, fighter: Fighter, causer: Fighter, rule: str, verb: str, failure: str
) -> Iterable[Fact]:
    if not causer.counts_as("fear"):
        return ()
    no_test = f"No fear test for {fighter.called}"
    if not frightens(battle, causer):
        return [Fact(rule, f"{no_test}: {causer} is {causer.status.words}.", rests_on=("open.fear",))]
    if fighter.down:
        return [Fact(rule, f"{no_test}, who is {fighter.status.words}.")]
    if fighter.has(failure):
        return [Fact(rule, f"{no_test}, who has failed one already.", rests_on=("open.fear",))]
    cause = Cause(rule, f"{verb} {causer.called}", ("open.fear",) if causer.down else ())
    return table.test(fear_test(fighter, cause, failure))


def _barred(charger: Fighter, target: Fighter, intercept: bool) -> tuple[str, str] | None:
    if target.out:
        return "turn.order", f"{target} is {target.status.words}"
    for fighter in (charger, target) if intercept else (charger,):
        if not fighter.standing:
            return "turn.order", f"{fighter} is {fighter.status.words}"
        for condition, rule in _NO_CHARGE if fighter.marks else ():
            if fighter.has(condition):
                return rule, f"{fighter} is {condition}"
    if charger.has("intercepted"):
        return "fear.intercept", f"{charger} has been intercepted"
    if charger.has("stood-up") or charger.has("rallied"):
        return "turn.order", f"{charger} has only just {'rallied' if charger.has('rallied') else 'stood up'}"
    return ("turn.order", f"{target} is hidden") if target.has("hidden") and not intercept else None
