"""Before the dice: the weapon, whether the target is legal, and the two values that are compared."""

from wavering.core.battle import Battle, Fighter, Mark
from wavering.core.bearers import modifiers
from wavering.core.facts import Fact, citing
from wavering.core.memory import remembered
from wavering.core.records import record
from wavering.core.tape import Tape
from wavering.core.words import inches, listing, signed
from wavering.games.wyrdcry.lists import WEAPONS, Weapon, weapons
from wavering.games.wyrdcry.options import SharedOptions

ENGAGED = 1
ACTIONS = 2  # in an activation
_UNHOLY = {"vampire", "daemon", "thrall"}
_TARGET = "attack.target"
Modifiers = tuple[tuple[int, str], ...]
_Guard = tuple[int, Modifiers, int]  # a Defense, what went into it, and the number of parrying weapons
Bar = tuple[str, str] | None  # the rule that forbids it, and why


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

    @property
    def words(self) -> str:
        skill = _skill(self.weapon)
        base, armour = self.attacker.stat(skill), self.target.stat("defense")
        return f"{skill.title()} {base}{signed(self.offence)} against Defense {armour}{signed(self.defence)}"


def _skill(weapon: Weapon) -> str:
    return "fight" if weapon.melee else "shoot"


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
    return screened(battle, tape, attacker, target, weapon)


def screened(
    battle: Battle[object],
    tape: Tape,
    attacker: Fighter,
    target: Fighter,
    weapon: Weapon,
    engaged: list[Fighter] | None = None,
) -> Bar:
    """Why a foe within the weapon's reach may not be attacked. `engaged` saves measuring to his foes again."""
    if weapon.beyond and tape.within(attacker.name, target.name, weapon.beyond):
        return _TARGET, f"the {weapon} cannot be used within {inches(weapon.beyond)}"
    if engaged is None:
        engaged = tape.facing(battle, attacker, ENGAGED)
    if engaged and target not in engaged:
        return _TARGET, f"an enemy within 1 inch comes first ({listing(engaged, 'or')})"
    if not weapon.melee and (friends := _friends_at(battle, tape, attacker, target)):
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
    flanked = weapon.melee and _flanked(battle, tape, attacker, target)
    return _aim(
        attacker, target, weapon, penalties, _defence(target, weapon.kind, flanked, battle.options.parries_stack)
    )


@remembered
def _aim(attacker: Fighter, target: Fighter, weapon: Weapon, penalties: Modifiers, guard: _Guard) -> Aim:
    blessed = "blessed" in weapon.rules and bool(_UNHOLY & target.traits)
    skill, paired = _skill(weapon), weapon.melee and attacker.gear.count(weapon.id) > 1
    offence = ((weapon.mighty, "Mighty"), (int(blessed), "blessed"), *modifiers(attacker, skill), *penalties)
    value, (defense, defence, parries) = attacker.stat(skill) + sum(n for n, _ in offence), guard
    rests_on = citing({"open.parry": parries > 1, "open.floor": value < 1 or defense < 1})
    dice = weapon.attacks + paired
    return Aim(attacker, target, weapon, dice, max(1, value), max(1, defense), offence, defence, rests_on)


@remembered
def _defence(target: Fighter, kind: str, flanked: bool, parries_stack: bool) -> _Guard:
    parries = sum("parry" in held.rules for held in weapons(target.gear)) if kind == "melee" else 0
    defence = (
        (int(target.has("in-cover")), "cover"),
        (parries if parries_stack else min(parries, 1), "parry"),
        (-int(flanked), "flanked"),
        *modifiers(target, "defense", (kind,)),
    )
    return target.stat("defense") + sum(n for n, _ in defence), defence, parries


def _friends_at(battle: Battle[object], tape: Tape, attacker: Fighter, target: Fighter) -> list[Fighter]:
    """The attacker's friends within 1 inch of the target."""
    if not tape.complete:
        return tape.near(target.name, battle.friends(attacker), ENGAGED)
    friends = tape.facing(battle, target, ENGAGED)
    if attacker in friends:
        friends.remove(attacker)
    return friends


def _flanked(battle: Battle[object], tape: Tape, attacker: Fighter, target: Fighter) -> bool:
    for friend in _friends_at(battle, tape, attacker, target):
        foes = tape.facing(battle, friend, ENGAGED) if tape.complete else [*battle.foes(friend)]
        if target in foes:
            foes.remove(target)
        if not foes or not tape.near(friend.name, foes, ENGAGED):
            return True
    return False
