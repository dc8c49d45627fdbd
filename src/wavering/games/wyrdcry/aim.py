"""Before the dice: the weapon, whether the target is legal, and the two values that are compared."""

from dataclasses import dataclass

from wavering.core.battle import Battle, Fighter, Mark
from wavering.core.bearers import modifiers
from wavering.core.facts import Fact, citing
from wavering.core.tape import Tape
from wavering.core.words import inches, listing, signed
from wavering.games.wyrdcry.lists import WEAPONS, Weapon, weapons
from wavering.games.wyrdcry.options import SharedOptions

ENGAGED = 1
ACTIONS = 2  # in an activation
_UNHOLY = {"vampire", "daemon", "thrall"}
_TARGET = "attack.target"
Bar = tuple[str, str] | None  # the rule that forbids it, and why


@dataclass(frozen=True)
class Aim:
    attacker: Fighter
    target: Fighter
    weapon: Weapon
    dice: int
    value: int
    defense: int
    words: str
    rests_on: tuple[str, ...]


def weapon_of(fighter: Fighter, named: str | None) -> Weapon:
    return WEAPONS[named] if named else next((w for w in weapons(fighter.gear) if w.melee), WEAPONS["unarmed"])


def barred(battle: Battle[object], tape: Tape, attacker: Fighter, target: Fighter, weapon: Weapon) -> Fact | None:
    """The ruling that forbids this attack, if one does."""

    why = forbids(battle, tape, attacker, target, weapon)
    return Fact(why[0], f"{attacker.subject} may not attack {target}: {why[1]}.") if why else None


def forbids(battle: Battle[object], tape: Tape, attacker: Fighter, target: Fighter, weapon: Weapon) -> Bar:
    for fighter in (attacker, target):
        if fighter.out or fighter.warband.left:
            return _TARGET, f"{fighter} is off the table"
    if bar := used_up(attacker, weapon):
        return bar
    if not tape.placed(attacker.name, target.name):
        return None
    if not tape.within(attacker.name, target.name, weapon.reach):
        return _TARGET, f"the {weapon} reaches {inches(weapon.reach)}"
    if weapon.beyond and tape.within(attacker.name, target.name, weapon.beyond):
        return _TARGET, f"the {weapon} cannot be used within {inches(weapon.beyond)}"
    engaged = tape.near(attacker.name, battle.foes(attacker), ENGAGED)
    if engaged and target not in engaged:
        return _TARGET, f"an enemy within 1 inch comes first ({listing(engaged, 'or')})"
    if not weapon.melee and (friends := tape.near(target.name, battle.friends(attacker), ENGAGED)):
        return _TARGET, f"a shot might hit {listing(friends, 'or')}, within 1 inch of the target"
    return None


def used_up(fighter: Fighter, weapon: Weapon) -> Bar:
    if "reload" in weapon.rules and _used(fighter, weapon, "unloaded"):
        return "weapon.reload", f"the {weapon} must be reloaded first"
    if "one-use" in weapon.rules and _used(fighter, weapon, "spent"):
        return "weapon.one-use", f"the {weapon} works once a battle"
    return None


def _used(fighter: Fighter, weapon: Weapon, condition: str) -> bool:
    # Each pistol of a brace is loaded on its own; a mark that names no weapon covers them all.
    return Mark(condition) in fighter.marks or (
        fighter.marks.count(Mark(condition, weapon.id)) >= fighter.gear.count(weapon.id)
    )


def take_aim(
    battle: Battle[SharedOptions],
    tape: Tape,
    attacker: Fighter,
    target: Fighter,
    weapon: Weapon,
    *penalties: tuple[int, str],
) -> Aim:
    skill = "fight" if weapon.melee else "shoot"
    blessed = "blessed" in weapon.rules and bool(_UNHOLY & target.traits)
    offence = [(weapon.mighty, "Mighty"), (int(blessed), "blessed"), *modifiers(attacker, skill), *penalties]
    parries = sum("parry" in held.rules for held in weapons(target.gear)) if weapon.melee else 0
    defence = [
        (int(target.has("in-cover")), "cover"),
        (parries if battle.options.parries_stack else min(parries, 1), "parry"),
        (-int(weapon.melee and _flanked(battle, tape, attacker, target)), "flanked"),
        *modifiers(target, "defense", (weapon.kind,)),
    ]
    base, armour = attacker.stat(skill), target.stat("defense")
    value, defense = base + sum(n for n, _ in offence), armour + sum(n for n, _ in defence)
    paired = weapon.melee and attacker.gear.count(weapon.id) > 1
    return Aim(
        attacker,
        target,
        weapon,
        weapon.attacks + paired,
        max(1, value),
        max(1, defense),
        f"{skill.title()} {base}{signed(offence)} against Defense {armour}{signed(defence)}",
        citing({"open.parry": parries > 1, "open.floor": min(value, defense) < 1}),
    )


def _flanked(battle: Battle[object], tape: Tape, attacker: Fighter, target: Fighter) -> bool:
    return any(
        not tape.near(friend.name, (foe for foe in battle.foes(friend) if foe is not target), ENGAGED)
        for friend in tape.near(target.name, battle.friends(attacker), ENGAGED)
    )
