"""The Watch and the Crypt, in the situations that these tests share."""

from kit import band, fighter, resolve, situation

GAME = "wyrdcry"
CAPTAIN = fighter("Captain", role="leader", bravery=3)
HANS = fighter("Hans", bravery=5, fight=3, shoot=3, gear=["axe"])
THUG = fighter("Thug", bravery=5, defense=3, health=50)
WAVERING = {"conditions": ["wavering"]}


def scene(step, watch, crypt=(THUG,), near=(), keys=None, **top):
    """`keys` are the Watch's own. Pairs that `near` leaves out are far apart."""
    return situation(GAME, step, band("Watch", *watch, **keys or {}), band("Crypt", *crypt), distances=near, **top)


def activate(*dice, hans=None, friends=(), near=(), keys=WAVERING, step="activate", **top):
    return resolve(scene(step, [HANS | (hans or {}), *friends], near=near, keys=keys, fighter="Hans", **top), *dice)


def duel(*dice, hans=None, thug=None, weapon="axe", times=1, crypt=None):
    bands = band("Watch", HANS | {"gear": [weapon]} | (hans or {})), band("Crypt", THUG | (thug or {}), **crypt or {})
    return resolve(
        situation(GAME, "attack", *bands, attacks=[{"by": "Hans", "on": "Thug", "with": weapon}] * times), *dice
    )


def marks(result, name="Hans"):
    return result["fighters"][name]["conditions"]


def damage(result, name="Thug"):
    return result["fighters"][name]["damage"]
