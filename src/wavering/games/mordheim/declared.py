"""The attacks that the players declare: which are allowed, and how one warrior's are shared among his foes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from wavering.engine.table import Rule, Table
from wavering.engine.tape import Tape
from wavering.games.mordheim.attack import free_hit, make_attacks
from wavering.games.mordheim.blows import Blows, melee_blows, shots
from wavering.games.mordheim.engagement import CONTACT, first_round
from wavering.games.mordheim.gear import FIST, GEAR, Gear, bare_hands, main_weapon, named, usable
from wavering.games.mordheim.hands import other_hand
from wavering.games.mordheim.hits import Attempt
from wavering.games.mordheim.options import MordheimBattle
from wavering.games.mordheim.targets import Bar, bars_blow, bars_shot
from wavering.kit.attacking import may_not_attack
from wavering.model.battle import Fighter
from wavering.model.facts import Change, Fact, Gains
from wavering.model.orders import Attack, Orders
from wavering.model.words import counted, listing

_MADE = ("melee.attacks", "this turn's attacks are made")


def attacks(battle: MordheimBattle, orders: Orders) -> list[Rule]:
    """One rule a warrior, where he is first named, since all his blows land together. A repeat is refused."""
    rules: list[Rule] = []
    his: dict[tuple[str, str | None], list[Attack]] = {}
    for order in (replace(each, on=foe, also=()) for each in orders.attacks for foe in (each.on, *each.also)):
        weapon = weapon_for(battle.fighters[order.by], order)
        if order.parting:
            rules.append(partial(_parting, order))
            continue
        key = order.by, order.weapon if {"free", "point-blank"} & {*weapon.rules} else None  # these are on top
        if key not in his:
            rules.append(partial(_all_his, his.setdefault(key, [order])))
        elif any(order.on == other.on for other in his[key]):
            rules.append(partial(_again, order))
        else:
            his[key].append(order)
    return [partial(_take_up, [declared[0] for declared in his.values()]), *rules]


def _take_up(orders: Sequence[Attack], battle: MordheimBattle, _: Table) -> Iterator[Fact]:
    """What a warrior strikes with is what he defends with, whoever strikes first."""
    for order in orders:
        fighter = battle.fighters[order.by]
        weapon, changes = weapon_for(fighter, order), list[Change]()
        if weapon not in usable(fighter):
            continue
        if weapon is not main_weapon(fighter) and not fighter.has("wields"):
            changes.append(Gains(fighter.name, "wields", weapon.id))
        usual, chosen = other_hand(fighter, weapon), other_hand(fighter, weapon, order.extra)
        if usual and usual.kind == "shield" and chosen is not usual:
            changes.append(Gains(fighter.name, "two-weapons"))
        if changes:
            yield Fact("melee.attacks", changes=tuple(changes))


def weapon_for(attacker: Fighter, order: Attack) -> Gear:
    weapon = named(attacker.lists, order.weapon or "") or main_weapon(attacker)
    return bare_hands(attacker) if weapon is FIST else GEAR[weapon.two] if weapon.two else weapon


def _is_blow(tape: Tape, attacker: Fighter, target: Fighter, weapon: Gear) -> bool:
    if weapon.kind == "melee" or "pistol" not in weapon.rules:
        return weapon.kind == "melee"
    placed = tape.placed(attacker.name, target.name)
    return tape.within(attacker.name, target.name, CONTACT) if placed else first_round(attacker)


def judged(battle: MordheimBattle, tape: Tape, order: Attack) -> tuple[bool, Bar]:
    """Whether it is a blow and not a shot, and what forbids it."""
    attacker, target = battle.fighters[order.by], battle.fighters[order.on]
    weapon, tape = weapon_for(attacker, order), tape.between(order.by, order.on)
    melee = _is_blow(tape, attacker, target, weapon)
    gone = [("injury.roll", f"{f} is off the table") for f in (attacker, target) if f.out or f.warband.left]
    if gone:
        return melee, gone[0]
    if melee or order.parting:
        return True, bars_blow(tape, attacker, target, weapon, order.parting) or _not_parting(order, target, weapon)
    return False, bars_shot(tape, attacker, target, weapon)


def _not_parting(order: Attack, target: Fighter, weapon: Gear) -> Bar:
    if order.parting and not target.has("fleeing"):
        return "alone.fail", f"{target} is not breaking off"
    return ("alone.fail", f"a {weapon} gives no free hit") if order.parting and weapon.kind != "melee" else None


def _refusal(battle: MordheimBattle, order: Attack, bar: tuple[str, str]) -> Fact:
    return Fact(bar[0], may_not_attack(battle.fighters[order.by], bar[1], battle.fighters[order.on]))


def _again(order: Attack, battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    yield _refusal(battle, order, judged(battle, table.tape, order)[1] or _MADE)


def _parting(order: Attack, battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    attacker, target = battle.fighters[order.by], battle.fighters[order.on]
    if bar := judged(battle, table.tape, order)[1]:
        yield _refusal(battle, order, bar)
    else:
        yield from free_hit(table, attacker, target, weapon_for(attacker, order))


def _all_his(orders: Sequence[Attack], battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    """melee.split: every attack is given its foe before any is rolled."""
    attacker, allowed, melee = battle.fighters[orders[0].by], list[Attack](), False
    for order in orders:
        blow, bar = judged(battle, table.tape, order)
        if bar := bar or (_MADE if allowed and blow != melee else None):
            yield _refusal(battle, order, bar)
        else:
            allowed, melee = [*allowed, order], blow
    if not allowed:
        return
    first = allowed[0]
    weapon, whole = weapon_for(attacker, first), first.count is None and not allowed[1:]
    shares: Sequence[list[Blows] | None] = [None] * len(allowed)
    if not whole and not {"line", "free"} & {*weapon.rules}:
        tape, target = table.tape.between(first.by, first.on), battle.fighters[first.on]
        pool = (
            melee_blows(attacker, weapon, first.extra)
            if melee
            else [shots(tape, attacker, target, weapon, first.extra)[0]]
        )
        shares = given = _shared(pool, allowed)
        yield _sharing(battle, attacker, allowed, given)
    for order, share in zip(allowed, shares, strict=True):
        if share == []:
            yield _refusal(battle, order, _MADE)
        elif not (target := battle.fighters[order.on]).out:
            tape, flaming = table.tape.between(order.by, order.on), bool(order.flaming)
            yield from make_attacks(table, Attempt(tape, attacker, target, weapon, melee, first.extra, flaming, share))


def _shared(pool: Sequence[Blows], orders: Sequence[Attack]) -> list[list[Blows]]:
    """Counts are met first. The other foes share the rest: by the weapons named for them, or else evenly."""
    left = [blows for blows in pool for _ in range(blows.count)]
    shares: dict[Attack, list[Blows]] = {}
    by_weapon = len({order.weapon for order in orders}) > 1
    for order in sorted(orders, key=lambda order: (order.count is None, order.weapon is None)):
        open_to = [blows for blows in left if not by_weapon or order.weapon in (None, blows.weapon.id)]
        rivals = [other for other in orders if other not in shares and other.weapon == order.weapon]
        taken = open_to[: order.count or ceil(len(open_to) / len(rivals))]
        for blows in taken:
            left.remove(blows)
        shares[order] = [replace(blows, count=count) for blows, count in Counter(taken).items()]
    return [shares[order] for order in orders]


def _sharing(battle: MordheimBattle, attacker: Fighter, orders: Sequence[Attack], shares: list[list[Blows]]) -> Fact:
    counts = {order: sum(blows.count for blows in share) for order, share in zip(orders, shares, strict=True)}
    parts = listing(f"{counted(n, 'attack')} on {battle.fighters[order.on]}" for order, n in counts.items() if n)
    short = any(n < (order.count or 0) for order, n in counts.items())
    guessed = all(counts.values()) and len([order for order in orders if not order.count and not order.weapon]) > 1
    assumed = (f"{attacker.subject} shares the attacks evenly, as no split was given.",) * guessed
    says = f"{attacker.subject} makes {parts or 'no attack'}{', and has no more' * short}."
    return Fact("melee.split", says, assumed=assumed)
