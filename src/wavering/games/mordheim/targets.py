"""Whether a blow or a shot may be made at all."""

from wavering.core.battle import Fighter
from wavering.core.memory import remembered
from wavering.core.tape import Tape
from wavering.core.words import inches, listing
from wavering.games.mordheim.lists import Gear, carried
from wavering.games.mordheim.melee import CONTACT, cannot_strike, engaged_with
from wavering.games.mordheim.options import MordheimBattle

Bar = tuple[str, str] | None  # the rule that forbids it, and why
_NO_SHOT = {
    "idle": "is idle",
    "fleeing": "is fleeing",
    "ran": "ran",
    "balked": "failed a charge",
    "rallied": "has just rallied",
    "charged": "is in close combat",
}


def bars_blow(battle: MordheimBattle, tape: Tape, fighter: Fighter, foe: Fighter, weapon: Gear) -> Bar:
    if bar := cannot_strike(battle, fighter):
        return bar
    if "pistol" in weapon.rules and fighter.has("pistols-used"):
        return "gear.guns", "pistols fire once in a combat"
    if foe.has("fleeing") and foe.standing:
        return "flee.charged", f"{foe} runs before any blow"
    if foe.has("balked") and foe.warband is battle.active:
        return "fear.charging", f"{foe} never closed"
    if tape.placed(fighter.name, foe.name) and not tape.within(fighter.name, foe.name, CONTACT):
        shot = next((f' (to shoot, add with = "{gun.id}")' for gun in carried(fighter, "ranged")), "")
        return "melee.engaged", "their bases do not touch" + shot
    if foe.down and (standing := [other for other in engaged_with(battle, tape, fighter) if other.standing]):
        return "melee.attacks", f"a standing enemy comes first ({listing(standing, 'or')})"
    return None


def bars_shot(battle: MordheimBattle, tape: Tape, fighter: Fighter, foe: Fighter, weapon: Gear) -> Bar:
    if bar := cannot_shoot(fighter, weapon):
        return bar
    if foe.has("hidden"):
        return "shoot.hit", f"{foe} is hidden"
    if engaged_with(battle, tape, fighter):
        return "shoot.hit", f"{fighter} is in close combat"
    if tape.placed(fighter.name, foe.name) and not tape.within(fighter.name, foe.name, weapon.reach):
        return "gear.missiles", f"a {weapon} reaches {inches(weapon.reach)}"
    if friends := screen(battle, tape, fighter, foe):
        return "shoot.hit", f"{foe} is fighting {listing(friends)}"
    return None


@remembered
def cannot_shoot(fighter: Fighter, weapon: Gear) -> Bar:
    if not fighter.standing:
        return "shoot.hit", f"{fighter} is {fighter.status.words}"
    for condition, words in _NO_SHOT.items():
        if fighter.has(condition):
            return "shoot.hit", f"{fighter} {words}"
    if "move-or-fire" in weapon.rules and fighter.has("moved"):
        return "gear.missiles", f"a {weapon} cannot fire after a move"
    if "gun" in weapon.rules and (fighter.has("fired") or fighter.has("reloading")):
        return "gear.guns", f"the {weapon} fires only every other turn"
    return None


def screen(battle: MordheimBattle, tape: Tape, fighter: Fighter, foe: Fighter) -> list[Fighter]:
    """The shooter's friends who are fighting this foe, and so bar a shot at him."""
    return engaged_with(battle, tape, foe) if tape.complete else tape.near(foe.name, battle.friends(fighter), CONTACT)
