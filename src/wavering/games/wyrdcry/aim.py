"""Before the dice: the weapon, whether the target is legal, and the two values that are compared."""

from collections.abc import Callable

from wavering.engine.tape import Tape
from wavering.games.wyrdcry.abilities import damage_of, in_cover, skill_modifiers, spent_on
from wavering.games.wyrdcry.gear import Weapon, unlisted_weapons, weapon_named, weapons
from wavering.kit.attacking import may_not_attack
from wavering.kit.unknown_weapons import HAND_WEAPON
from wavering.model.battle import Fighter, Mark
from wavering.model.facts import Fact, Loses, citing
from wavering.model.records import record
from wavering.model.words import inches, listing, signed

ENGAGED = 1
RETREAT = 3  # inches, at most
ACTIONS = 2  # in an activation
UNHOLY = ("vampire", "daemon", "thrall")
_TARGET = "attack.target"
Modifiers = tuple[tuple[int, str], ...]
Bar = tuple[str, str] | None  # the rule that forbids it, and why
Screen = Callable[[Tape, Fighter, Fighter, Weapon], Bar]


@record
class Aim:
    attacker: Fighter
    target: Fighter
    weapon: Weapon
    dice: int
    value: int
    defense: int
    offence: Modifiers
    defence: Modifiers
    rests_on: tuple[str, ...]
    damage: tuple[int, int]
    spent: tuple[Loses, ...]

    @property
    def words(self) -> str:
        skill = _skill(self.weapon)
        base, armour = self.attacker.stat(skill), self.target.stat("defense")
        return f"{skill.title()} {base}{signed(self.offence)} against Defense {armour}{signed(self.defence)}"


def _skill(weapon: Weapon) -> str:
    return "fight" if weapon.melee else "shoot"


def weapon_of(fighter: Fighter, named: str | None) -> Weapon:
    if named:
        return weapon_named(fighter.lists, named)
    listed = next((weapon.id for weapon in weapons(fighter) if weapon.melee), "unarmed")
    plain = listed in ("unarmed", "dagger") and unlisted_weapons(fighter)
    return weapon_named(fighter.lists, HAND_WEAPON if plain else listed)


def barred(tape: Tape, attacker: Fighter, target: Fighter, weapon: Weapon, screen: Screen | None = None) -> Fact | None:
    """The ruling that forbids this attack, if one does."""
    why = forbids(tape, attacker, target, weapon, screen or screened)
    return Fact(why[0], may_not_attack(attacker, why[1], target)) if why else None


def forbids(tape: Tape, attacker: Fighter, target: Fighter, weapon: Weapon, screen: Screen) -> Bar:
    for fighter in (attacker, target):
        if fighter.out or fighter.warband.left:
            return _TARGET, f"{fighter} is off the table"
    if bar := used_up(attacker, weapon):
        return bar
    if not tape.placed(attacker.name, target.name):
        return None
    if not tape.within(attacker.name, target.name, weapon.reach):
        return _TARGET, f"the {weapon} reaches {inches(weapon.reach)}"
    return screen(tape, attacker, target, weapon)


def screened(tape: Tape, attacker: Fighter, target: Fighter, weapon: Weapon) -> Bar:
    """attack.target: why a foe within the weapon's reach may not be attacked."""
    if weapon.beyond and tape.within(attacker.name, target.name, weapon.beyond):
        return _TARGET, f"the {weapon} cannot be used within {inches(weapon.beyond)}"
    if (engaged := tape.foes_near(attacker, ENGAGED)) and target not in engaged:
        return _TARGET, f"an enemy within 1 inch comes first ({listing(engaged, 'or')})"
    if not weapon.melee and (friends := tape.friends_at(attacker, target, ENGAGED)):
        return _TARGET, f"a shot might hit {listing(friends, 'or')}, within 1 inch of the target"
    return None


def used_up(fighter: Fighter, weapon: Weapon) -> Bar:
    """weapon.reload: it shoots once, until a Wait. weapon.one-use: it works once a battle."""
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


def flanked(tape: Tape, attacker: Fighter, target: Fighter) -> bool:
    """Whether a friend of the attacker's is fighting the target, and nobody else."""
    if target.has("flanked"):
        return True
    friends = tape.friends_at(attacker, target, ENGAGED)
    return bool(friends) and not all(tape.foes_near(friend, ENGAGED, but=target) for friend in friends)


def take_aim(attacker: Fighter, target: Fighter, weapon: Weapon, flanking: bool, panic: int = 0, zeal: int = 0) -> Aim:
    """attack.value: Fight or Shoot against Defense, each with its modifiers, and neither below 1.

    attack.defense: cover and flanking count. weapon.parry: so does a parry, in melee.
    attack.dice: the weapon's, and one more for a pair. weapon.blessed: 1 more against the unholy.
    """
    blessed = bool("blessed" in weapon.rules or attacker.may("blessed")) and any(map(target.counts_as, UNHOLY))
    parries = sum("parry" in held.rules for held in weapons(target)) if weapon.melee else 0
    skill, paired = _skill(weapon), weapon.melee and attacker.gear.count(weapon.id) > 1
    offence = (
        (weapon.mighty, "Mighty"),
        (int(blessed and weapon.melee), "blessed"),
        *skill_modifiers(attacker, target, weapon),
        (zeal, "Zeal"),
        (-panic, "panicked"),
    )
    defence = (
        (int(in_cover(attacker, target, weapon)), "cover"),
        (parries if target.battle.options.parries_stack else min(parries, 1), "parry"),
        (-int(flanking), "flanked"),
        *target.modifiers("defense", (weapon.kind,)),
    )
    value = attacker.stat(skill) + sum(amount for amount, _ in offence)
    defense = target.stat("defense") + sum(amount for amount, _ in defence)
    rests_on = citing({"open.parry": parries > 1, "open.floor": value < 1 or defense < 1})
    dice = max(1, weapon.attacks + paired + attacker.bonus("attacks", (weapon.kind, weapon.id)))
    damage, spent = damage_of(attacker, target, weapon), spent_on(attacker, target, weapon)
    return Aim(
        attacker, target, weapon, dice, max(1, value), max(1, defense), offence, defence, rests_on, damage, spent
    )
