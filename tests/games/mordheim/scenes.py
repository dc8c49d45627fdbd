"""The Watch and the Crypt, in the situations that these tests share."""

from kit import band, fighter, resolve, situation

GAME = "mordheim"
PLAIN = {"m": 4, "ws": 3, "bs": 3, "s": 3, "t": 3, "i": 3, "ld": 7}
CAPTAIN = fighter("Captain", role="leader", ld=8)
HANS = fighter("Hans", **PLAIN)
THUG, BRUTE = fighter("Thug", **PLAIN), fighter("Brute", **PLAIN)
GHOUL = fighter("Ghoul", traits=["fear"], **PLAIN)


def scene(step, watch, crypt=(THUG,), near=(), keys=None, **top):
    """`keys` are the Watch's own. Pairs that `near` leaves out are far apart."""
    return situation(GAME, step, band("Watch", *watch, **keys or {}), band("Crypt", *crypt), distances=near, **top)


def men(count, name="Man", **keys):
    return [fighter(f"{name} {n}", **{"ld": 6} | keys) for n in range(count)]


def duel(*dice, hans=None, thug=None, order=None, **top):
    """Hans attacks the Thug, who is unarmed and his equal, with a sword unless changed."""
    bands = band("Watch", HANS | {"gear": ["sword"]} | (hans or {})), band("Crypt", THUG | (thug or {}))
    return resolve(
        situation(GAME, "attack", *bands, attacks=[{"by": "Hans", "on": "Thug"} | (order or {})], **top), *dice
    )


def status(result, name="Thug"):
    return result["fighters"][name]["status"]


def marks(result, name="Hans"):
    return result["fighters"][name]["conditions"]
