"""An attack in edition 1.0: any test, the dice of each hand, and then damage less Armour."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from wavering.engine.table import Rule, Table
from wavering.engine.tape import Tape
from wavering.games.wyrdcry.aim import ACTIONS, ENGAGED, UNHOLY, barred
from wavering.games.wyrdcry.attack import CRITICAL, HIT, face, using_up
from wavering.games.wyrdcry.gear import Weapon, unlisted_weapons
from wavering.games.wyrdcry.one.aim import Aim, off_hand, screened, take_aim, weapon_of
from wavering.games.wyrdcry.one.bravery import face_terror
from wavering.games.wyrdcry.one.harm import catch_up, harm_by_attack
from wavering.games.wyrdcry.one.options import OneBattle
from wavering.kit.attacking import may_not_attack
from wavering.kit.game import each_attack
from wavering.kit.unknown_weapons import HAND_WEAPON, taken_as_plain
from wavering.model.battle import Fighter
from wavering.model.dice import reading
from wavering.model.facts import Change, Fact, Gains, Loses
from wavering.model.orders import Attack, Orders
from wavering.model.words import counted, signed

_VERBS = {"attack": "attacks", "off-hand attack": "strikes with the off hand at", "blast": "blasts"}


class Score(NamedTuple):
    """What the dice of one weapon came to."""

    weapon: Weapon
    hits: int
    criticals: int


def attacks(_: OneBattle, orders: Orders) -> list[Rule]:
    return [catch_up, *each_attack(attack, orders)]


def attack(order: Attack, made: int, battle: OneBattle, table: Table) -> Iterator[Fact]:
    """round.activate: an activation has two actions."""
    attacker, target, tape = (
        battle.fighters[order.by],
        battle.fighters[order.on],
        table.tape.between(order.by, order.on),
    )
    if waiting := next((fighter for fighter in (attacker, target) if fighter.has("in-reserve")), None):
        yield Fact("attack.target", may_not_attack(attacker, f"{waiting} is in reserve", target))
        return
    weapon = weapon_of(tape, attacker, target, order.weapon)
    if refusal := barred(tape, attacker, target, weapon, screened):
        yield refusal
    elif made >= ACTIONS or attacker.has("idle"):
        yield Fact("round.activate", f"{attacker.subject} may not attack {target}: this activation has no action left.")
    else:
        yield from make_attack(
            battle, table, tape, attacker, target, weapon, order.extra is not False, order.failed_test
        )


def make_attack(
    battle: OneBattle,
    table: Table,
    tape: Tape,
    attacker: Fighter,
    target: Fighter,
    weapon: Weapon,
    both: bool = True,
    tested: bool = False,
) -> Iterator[Fact]:
    """An attack that is known to be allowed. All its dice are rolled before any damage is dealt."""
    if weapon.melee and not tested:
        yield from face_terror(battle, table, tape, attacker, target)
    aim = take_aim(battle, tape, attacker, target, weapon)
    bystanders = _bystanders(tape, attacker, target) if "blast" in weapon.rules else ()
    scores = [(yield from _roll(table, aim, dice_of(attacker, weapon), "attack", *using_up(attacker, weapon)))]
    if second := both and off_hand(tape, attacker, target, weapon):
        other = take_aim(battle, tape, attacker, target, second)
        scores.append((yield from _roll(table, other, 1, "off-hand attack", ruling="open.off-hand")))
    if weapon.melee and attacker.has("diving"):
        yield Fact("attack.melee", changes=(Loses(attacker.name, "diving"),))
    yield from _deal(table, tape, target, scores)
    if scores[0].criticals and bystanders:
        yield from _blast(table, tape, aim, bystanders, scores[0].criticals)


def dice_of(attacker: Fighter, weapon: Weapon) -> int:
    return max(1, weapon.attacks + attacker.bonus("attacks", (weapon.kind,)))


def _roll(
    table: Table, aim: Aim, dice: int, deed: str, *changes: Change, ruling: str = ""
) -> Generator[Fact, None, Score]:
    """weapon.unreliable: any 1 voids the attack."""
    attacker, target, weapon, (hit, critical) = aim.attacker, aim.target, aim.weapon, aim.needs
    die = reading(6, face, hit, critical, "unreliable" in weapon.rules, False)
    roll = table.roll(die, dice, f"{attacker.called}'s {deed} on {target.called}")
    misfired = any(outcome.misfires for outcome in roll.outcomes)
    results = [] if misfired else [outcome.result for outcome in roll.outcomes]
    score = Score(weapon, results.count(HIT), results.count(CRITICAL))

    def words() -> Fact:
        needs = f"hits on {hit}+ for {weapon.damage[0]}, "
        needs += f"critical on {critical}+ for {critical_damage(weapon, target)}" if critical <= 6 else "no criticals"
        made_up = f"{weapon}, {counted(dice, 'die', 'dice')}; {aim.words}"
        says = f"{attacker.subject} {_VERBS[deed]} {target} ({made_up}): {needs}."
        scored = counted(score.hits, "hit") + f" and {counted(score.criticals, 'critical')}" * bool(score.criticals)
        rule = "attack.melee" if weapon.melee else "attack.ranged"
        rule, scored = ("weapon.unreliable", "a 1 misfires, so nothing hits") if misfired else (rule, scored)
        plain = tuple(taken_as_plain(attacker, unlisted_weapons(attacker))) if weapon.id == HAND_WEAPON else ()
        rests_on = (*aim.rests_on, *filter(None, [ruling]))
        return Fact(rule, says, f"Rolled {roll}: {scored}.", rests_on=rests_on, assumed=plain)

    yield from table.say(words, changes)
    return score


def critical_damage(weapon: Weapon, target: Fighter) -> int:
    """weapon.blessed: a critical hit deals 1 more to vampires, daemons and thralls."""
    return weapon.damage[1] + ("blessed" in weapon.rules and any(map(target.counts_as, UNHOLY)))


def _deal(table: Table, tape: Tape, target: Fighter, scores: Sequence[Score]) -> Iterator[Fact]:
    """attack.damage: each weapon's total, less Armour. weapon.piercing lowers that, and undead.flesh raises it."""
    unfeeling = target.counts_as("unfeeling-flesh") and not any(score.criticals for score in scores)
    damage, poisoned = 0, False
    for weapon, hits, criticals in scores:
        if total := hits * weapon.damage[0] + criticals * critical_damage(weapon, target):
            armour, against = armour_against(target, weapon, unfeeling)
            dealt = max(0, total - armour)
            if against:
                yield Fact(
                    "attack.damage", then=f"Damage ({weapon}): {total} against {against}, so {dealt} gets through."
                )
            damage, poisoned = damage + dealt, poisoned or (dealt > 0 and "poisoned" in weapon.rules)
    if damage:
        before = target.damage
        yield from harm_by_attack(table, tape, target, "attack.damage", damage)
        if poisoned and target.damage > before:
            yield from poisoning(target)


def armour_against(target: Fighter, weapon: Weapon, unfeeling: bool) -> tuple[int, str]:
    """What comes off the weapon's total, and how that is made up; no words if he has no Armour."""
    own = ((int(unfeeling), "unfeeling flesh"), *target.modifiers("armour", (weapon.kind,)))
    if (whole := target.stat("armour") + sum([amount for amount, _ in own])) <= 0:
        return 0, ""
    pierced = min(whole, weapon.pierce)
    return whole - pierced, f"Armour {target.stat('armour')}{signed((*own, (-pierced, 'piercing')))}"


def poisoning(target: Fighter) -> Iterator[Fact]:
    if not target.out and not target.has("poisoned"):
        yield Fact("weapon.poisoned", then=f"{target.subject} is poisoned.", changes=(Gains(target.name, "poisoned"),))


def _bystanders(tape: Tape, attacker: Fighter, target: Fighter) -> list[Fighter]:
    return tape.near(target.name, (foe for foe in attacker.battle.foes(attacker) if foe is not target), ENGAGED)


def _blast(table: Table, tape: Tape, aim: Aim, bystanders: Sequence[Fighter], dice: int) -> Iterator[Fact]:
    """weapon.blast: each critical hit gives one more die of the same attack, at a foe within 1 inch of the target."""
    caught = bystanders[0]
    if bystanders[1:]:
        yield Fact("weapon.blast", assumed=(f"The blast is turned on {caught}, the first in range.",))
    yield from _deal(table, tape, caught, [(yield from _roll(table, replace(aim, target=caught), dice, "blast"))])
