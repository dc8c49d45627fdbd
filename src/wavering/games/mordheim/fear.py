"""Charges, and the fear tests that they bring."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from wavering.engine.influences import influences
from wavering.engine.table import Table, take_tests
from wavering.engine.test import Cause, Consequence, Test
from wavering.games.mordheim.engagement import engaged_with, never_closed
from wavering.games.mordheim.hatred import is_human
from wavering.games.mordheim.leadership import ld_for
from wavering.games.mordheim.options import MordheimBattle
from wavering.games.mordheim.order import minds_a_charge
from wavering.kit.attacking import charging
from wavering.kit.turn import Agenda
from wavering.model.battle import Fighter
from wavering.model.facts import Change, Fact, Gains, Loses, newly
from wavering.model.orders import Charge, Orders
from wavering.model.roster import Role

_NO_CHARGE = (("idle", "stupid"), ("fleeing", "flee.rally"), ("balked", "fear.charging"))
_STAYING = ("idle", "balked", "stood-up", "rallied")  # one who makes no charge cannot be intercepted either


def fearsome_to(fighter: Fighter, causer: Fighter) -> bool:
    """fear.some: a few frighten only animals, humans or Beastmen."""
    return (
        causer.counts_as("fear")
        or (causer.counts_as("beastbane") and fighter.role is Role.ANIMAL)
        or (causer.counts_as("nasty-reputation") and is_human(fighter))
        or (causer.counts_as("skull-rack") and fighter.counts_as("beastman"))
    )


def qualms(charger: Fighter, target: Fighter) -> list[Cause]:
    """The tests other than for fear that he must pass to charge."""
    causes = []
    if charger.counts_as("vampire") and target.counts_as("garlic"):
        causes.append(Cause("item.garlic", f"charging {target.called}, who carries garlic"))
    if target.may("talking-down") and charger.role is not Role.ANIMAL and not charger.counts_as("stupid"):
        causes.append(Cause("lists.near", f"charging {target.called}, in spite of a Huckster's convincing manner"))
    return causes


def frightens(battle: MordheimBattle, causer: Fighter, fighter: Fighter) -> bool:
    able = fearsome_to(fighter, causer)
    return able and (causer.standing or (causer.down and battle.options.downed_cause_fear))


def fear_test(fighter: Fighter, cause: Cause, failure: str, source: str | None = None, kind: str = "fear") -> Test:
    """`failure` is afraid for the charged, and balked for one who meant to close."""
    changes: tuple[Change, ...] = (Gains(fighter.name, failure, source),)
    changes += (Loses(fighter.name, "charged"),) if failure == "balked" else ()
    failed = Consequence(fighter.lists.conditions[failure].effect, changes)
    return Test(kind, fighter, ld_for(fighter, kind), cause, Consequence(""), failed, influences(fighter, kind))


def charges(battle: MordheimBattle, orders: Orders) -> Agenda:
    """One rule a charge, in the order given; but an interception comes before the charge that it would stop."""
    moves = list(dict.fromkeys(_as_moved(battle, charge) for charge in orders.charges))
    movers = [move.by for move in moves]
    blocked = {move.by for move in moves if move.intercept}
    place = {move: movers.index(move.by) if move.by in blocked else n for n, move in enumerate(moves)}
    moves.sort(key=lambda move: (place[move], not move.intercept))
    pairs = {frozenset((move.by, move.on)) for move in moves}
    pairs |= {frozenset((by, move.on)) for by in movers if battle.fighters[by].standing for move in moves}
    return {f"charge {n}": partial(make_charge, move, pairs) for n, move in enumerate(moves)}


def _as_moved(battle: MordheimBattle, charge: Charge) -> Charge:
    # In an interception, whoever was moving counts as the charger.
    swapped = charge.intercept and battle.fighters[charge.on].warband is battle.active
    return Charge(charge.on, charge.by, True) if swapped else charge


def make_charge(move: Charge, pairs: set[frozenset[str]], battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    """`pairs` are this turn's chargers with those who are charged, to tell a new fight from an old one."""
    charger, target = battle.fighters[move.by], battle.fighters[move.on]
    older = [f for f in engaged_with(table.tape.unasked(), target) if frozenset((f.name, move.on)) not in pairs]
    if why := barred(charger, target, move.intercept) or (_tied_down(target, older) if move.intercept else None):
        yield Fact(why[0], f"{charger.subject} does not meet {target}: {why[1]}.")
        return
    closer, dreaded = (target, charger) if move.intercept else (charger, target)
    rule, verb = ("fear.intercept", "intercepting") if move.intercept else ("fear.charging", "charging")
    for cause in () if move.intercept else qualms(charger, target):
        if not never_closed(charger):
            yield from table.test(fear_test(charger, cause, "balked", None, "leadership"))
    if fearsome_to(closer, dreaded) and not never_closed(closer):
        yield from _face(battle, table, closer, dreaded, rule, verb, "afraid" if _blunders(closer) else "balked")
    if closer.has("balked"):
        return
    if target.has("fleeing") and target.standing:
        yield Fact("flee.charged", f"{charger.subject} charges {target}, who runs another 2D6 inches before any blow.")
        return
    changes = engaging(charger, target, move.intercept, bool(older))
    yield from table.say(partial(_meeting, closer, dreaded, move.intercept), changes)
    if fearsome_to(dreaded, closer):
        rule, verb = ("fear.intercept", "intercepted by") if move.intercept else ("fear.charged", "charged by")
        yield from _face(battle, table, dreaded, closer, rule, verb, "afraid")


def _meeting(closer: Fighter, other: Fighter, intercept: bool) -> Fact:
    return Fact("turn.order", f"{closer.subject} {'intercepts' if intercept else 'charges'} {other}.")


def _tied_down(interceptor: Fighter, foes: list[Fighter]) -> tuple[str, str] | None:
    """fear.intercept: only an unengaged warrior may intercept."""
    engaged = any(foe.standing and not foe.has("fleeing") for foe in foes) or interceptor.has("first-round")
    return ("fear.intercept", f"{interceptor} is in close combat, and cannot intercept") if engaged else None


def _blunders(fighter: Fighter) -> bool:
    """fear.charging: a Squig declares no charge, so one that fails is in the fight all the same, and hits on 6s."""
    return fighter.counts_as("squig") or fighter.counts_as("ball-and-chain")


def engaging(charger: Fighter, target: Fighter, intercept: bool, fighting: bool) -> tuple[Change, ...]:
    """What the meeting makes of both. It is no new fight for a target who is `fighting` already."""
    gains = ("charged", "first-round", "intercepted") if intercept else ("charged", "first-round")
    changes = _new_fight(charger, *gains) + (() if fighting else _new_fight(target, "first-round"))
    return changes + (newly(target, "was-charged") if fighting and not intercept and minds_a_charge(target) else ())


def _new_fight(fighter: Fighter, *conditions: str) -> tuple[Change, ...]:
    return newly(fighter, *conditions) + (Loses(fighter.name, "pistols-used"),) * fighter.has("pistols-used")


def _face(
    battle: MordheimBattle, table: Table, fighter: Fighter, causer: Fighter, rule: str, verb: str, failure: str
) -> Iterable[Fact]:
    no_test = f"No fear test for {fighter.called}"
    if rule == "fear.charging" and (bold := fighter.ignores("fear-of-charging")):
        return [Fact("immune.fear", f"{no_test}, who has {bold}.")]
    if not frightens(battle, causer, fighter):
        return [Fact(rule, f"{no_test}: {causer} is {causer.status.words}.", rests_on=("open.fear",))]
    if fighter.down:
        return [Fact(rule, f"{no_test}, who is {fighter.status.words}.")]
    if fighter.has(failure):
        return [Fact(rule, f"{no_test}, who has failed one already.", rests_on=("open.fear",))]
    cause = Cause(rule, f"{verb} {causer.called}", ("open.fear",) if causer.down else ())
    source = causer.name if rule == "fear.intercept" and failure == "balked" else None
    return table.test(fear_test(fighter, cause, failure, source))


def barred(charger: Fighter, target: Fighter, intercept: bool) -> tuple[str, str] | None:
    if target.out:
        return "turn.order", f"{target} is {target.status.words}"
    for fighter in (charger, target) if intercept else (charger,):
        if not fighter.standing:
            return "turn.order", f"{fighter} is {fighter.status.words}"
        for condition, rule in _NO_CHARGE:
            if fighter.has(condition):
                return rule, f"{fighter} is {condition}"
    if charger.has("intercepted"):
        return "fear.intercept", f"{charger} has been intercepted"
    if charger.has("stood-up") or charger.has("rallied"):
        return "turn.order", f"{charger} has only just {'rallied' if charger.has('rallied') else 'stood up'}"
    return ("turn.order", f"{target} is hidden") if target.has("hidden") and not intercept else None


def possible_fear_test(battle: MordheimBattle, fighter: Fighter) -> Test | None:
    """The test that a charge would bring. At the table, only the players know whether there was one."""
    if (
        not fighter.standing
        or fighter.has("fleeing")
        or not any(frightens(battle, f, fighter) for f in battle.foes(fighter))
    ):
        return None
    if fighter.warband is battle.active:
        if fighter.ignores("fear-of-charging") or any(map(fighter.has, _STAYING)):
            return None
        failure = "afraid" if _blunders(fighter) else "balked"
        test = fear_test(fighter, Cause("fear.charging", "charging a fear-causer"), failure)
        test = charging(test, even_if_failed=failure == "afraid")
    else:
        test = fear_test(fighter, Cause("fear.charged", "charged by a fear-causer"), "afraid")
    return replace(test, only_if=lambda _: None)


def ask_fear_tests(battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    due = (possible_fear_test(battle, fighter) for warband in battle.in_order() for fighter in warband.on_table)
    return take_tests(table, list(filter(None, due)))
