"""An attack's numbers in edition 1.0."""

from collections.abc import Iterator

from wavering.engine.table import Table
from wavering.engine.tape import Tape
from wavering.games.wyrdcry import numbers as shared
from wavering.games.wyrdcry.aim import forbids
from wavering.games.wyrdcry.gear import Weapon, weapon_named, weapons
from wavering.games.wyrdcry.losses import health_left
from wavering.games.wyrdcry.one.aim import Aim, off_hand, screened, take_aim, weapon_of
from wavering.games.wyrdcry.one.attack import armour_against, critical_damage, dice_of, poisoning
from wavering.games.wyrdcry.one.bravery import terror_test
from wavering.games.wyrdcry.one.gear import main_hand
from wavering.games.wyrdcry.one.harm import (
    LOYAL_REACH,
    LOYALTY,
    PHYLACTERY,
    dregs_of,
    harm_by_attack,
    has_phylactery,
    loyal_dreg,
)
from wavering.kit import attacking
from wavering.kit.attacking import Arm, Attacking, Circumstance, Line, Need, Numbers, where
from wavering.model.battle import Fighter
from wavering.model.facts import Fact
from wavering.model.orders import Attack
from wavering.model.words import inches

_MINDS = ("panicked", "hatred")
_NEAR = f"within {inches(LOYAL_REACH)}"


def arms(fighter: Fighter) -> list[Arm]:
    return shared.as_arms(fighter, (*main_hand(fighter), *(weapon for weapon in weapons(fighter) if not weapon.melee)))


def circumstances(attacker: Fighter, target: Fighter, arm: Arm) -> Iterator[Circumstance]:
    if "point-blank" in weapon_named(attacker.lists, arm.id).rules:
        yield Circumstance("point-blank", "Within 1 inch", "target")
    yield from (shared.FAILED, shared.STEELED, *shared.one_use_helps(attacker))
    yield from shared.crowding(attacker, target)
    yield from (shared.PANICKED, shared.FLANKED, attacking.SECOND_WEAPON)
    yield from (Circumstance("diving", "Diving"), attacking.IN_COVER)
    yield from (Circumstance("long-range", "Over 12 inches", "target"), Circumstance("elevated", "From a platform"))
    yield Circumstance("threatened", "Another foe within 6 inches")
    for dreg in _dregs(attacker, target, weapon_named(attacker.lists, arm.id)):
        yield Circumstance(LOYALTY, f"Undying Loyalty: {dreg}", "friend", friend=dreg)


def _dregs(attacker: Fighter, target: Fighter, weapon: Weapon) -> list[Fighter]:
    """They matter only if the attack could fell him, with every die a critical hit and one from the off hand too."""
    best = max(critical_damage(each, target) for each in (weapon, *weapons(attacker)))
    return dregs_of(target) if (dice_of(attacker, weapon) + 1) * best >= health_left(target) else []


def _weapons(tape: Tape, attacker: Fighter, target: Fighter, order: Attack) -> tuple[Weapon, Weapon | None]:
    weapon = weapon_of(tape, attacker, target, order.weapon)
    return weapon, None if order.extra is False else off_hand(tape, attacker, target, weapon)


def numbers(tape: Tape, attacker: Fighter, target: Fighter, order: Attack) -> Numbers:
    battle, (weapon, second) = attacker.battle, _weapons(tape, attacker, target, order)
    if waiting := next((fighter for fighter in (attacker, target) if fighter.has("in-reserve")), None):
        return Numbers(barred=f"{waiting} is in reserve")
    if bar := forbids(tape, attacker, target, weapon, screened):
        return Numbers(barred=bar[1])
    if attacker.has("idle"):
        return Numbers(barred=f"{attacker} only Waits in this activation")
    aim, skill = take_aim(battle, tape, attacker, target, weapon), "Fight" if weapon.melee else "Shoot"
    minds = [f"{why.capitalize()}: {n:+d} {skill}" for n, why in aim.offence if n and why in _MINDS]
    minds += [f"{target.subject} is panicked: {n:+d} Fight" for n, why in aim.defence if n and why in _MINDS]
    lines = [_line(aim, dice_of(attacker, weapon), attacking.DICE, bool(minds))]
    if second:
        other = take_aim(battle, tape, attacker, target, second)
        lines.append(_line(other, 1, ("off hand", "off hand"), bool(minds)))
    test = terror_test(battle, tape, attacker, target) if weapon.melee else None
    minds += shared.bought_pass(test, tape, order)
    dreg = loyal_dreg(tape, target) if (dregs := _dregs(attacker, target, weapon)) else None
    also = where(
        (dregs and not dreg, Need("Undying Loyalty", f"can take a felling blow: tick a Dreg {_NEAR}")),
        (dreg, Need("Undying Loyalty", f"moves a felling blow to {dreg}: tap all the damage dealt")),
        (target.has("warded"), Need("Warded", "no damage in this round")),
        (has_phylactery(target), Need("Phylactery", f"keeps the last Health on {PHYLACTERY}+")),
    )
    stand_in = attacking.StandIn(dreg.name, health_left(dreg)) if dreg else None
    return Numbers(tuple(lines), tuple(minds), shared.first_test(test, tape, order), also, stand_in=stand_in)


def _line(aim: Aim, dice: int, noun: tuple[str, str], moved: bool) -> Line:
    weapon, target = aim.weapon, aim.target
    needs = shared.steps(aim.needs, (weapon.damage[0], critical_damage(weapon, target)), aim.words, moved)
    armour, why = armour_against(target, weapon, unfeeling=False)
    unfeeling, _ = armour_against(target, weapon, target.counts_as("unfeeling-flesh"))
    also = where(
        ("unreliable" in weapon.rules, shared.MISFIRE),
        (unfeeling != armour, Need("Armour", f"{unfeeling} if no hit is critical", "unfeeling flesh")),
        (target.counts_as("unfeeling-flesh") and unfeeling == armour, Need("Unfeeling Flesh", "is pierced")),
        ("blast" in weapon.rules, attacking.OTHERS_TOO),
        ("poisoned" in weapon.rules, Need("Poisons", "if it does damage")),
    )
    return Line(str(weapon), dice, noun, (*needs, *where((why, Need("Armour", str(armour), why)))), also)


def dealt(table: Table, tape: Tape, target: Fighter, damage: int) -> Iterator[Fact]:
    return harm_by_attack(table, tape, target, "attack.damage", damage)


def harmed(tape: Tape, attacker: Fighter, target: Fighter, order: Attack) -> Iterator[Fact]:
    """If only one hand's weapon is poisoned, the players alone know which did the damage."""
    if all("poisoned" in weapon.rules for weapon in _weapons(tape, attacker, target, order) if weapon):
        yield from poisoning(target)


ATTACKING = Attacking(arms, circumstances, numbers, harmed=harmed, dealt=dealt)
