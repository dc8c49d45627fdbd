"""The Watch and the Crypt, in the situations that these tests share."""

from kit import band, fighter, resolve, situation

GAME = "wyrdcry-early"
CAPTAIN = fighter("Captain", role="leader", bravery=4)
HANS = fighter("Hans", bravery=5)
THUG = fighter("Thug", bravery=5)
GHOUL = fighter("Ghoul", bravery=5, traits=["fear"])


def morale(*watch, foes=(THUG,), keys=None, **top):
    """A Morale Phase. `keys` are the Watch's own; pairs with no distance are far apart."""
    top.setdefault("distances", [])
    return situation(GAME, "morale", band("Watch", *watch, **keys or {}), band("Crypt", *foes), **top)


def duel(hans=None, thug=None, *, weapon=None, times=1, friends=(), foes=(), **top):
    """Hans attacks the Thug. Unless changed, they are level and Hans has an axe: 3 dice, damage 2/4."""
    attack = {"by": "Hans", "on": "Thug"} | ({"with": weapon} if weapon else {})
    attacker = fighter("Hans", fight=3, shoot=3, gear=[weapon or "axe"]) | (hans or {})
    target = fighter("Thug", defense=3, health=50) | (thug or {})
    watch, crypt = band("Watch", attacker, *friends), band("Crypt", target, *foes)
    return situation(GAME, "attack", watch, crypt, attacks=[attack] * times, **top)


def damage(scene, *dice):
    return resolve(scene, *dice)["fighters"]["Thug"]["damage"]


def faces(scene, dice=3):
    """The damage of each face from 1 to 6, when the other dice miss."""
    return [damage(scene, face, *[2] * (dice - 1)) for face in range(1, 7)]


def panicked(result):
    return [name for name, state in result["fighters"].items() if "panicked" in state["conditions"]]


def cited(result):
    return [entry["rule"] for entry in result["log"]]
