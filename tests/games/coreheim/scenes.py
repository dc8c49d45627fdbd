"""The Watch and the Crypt, in the situations that these tests share."""

from fractions import Fraction

from kit import band, fighter, odds, resolve, situation

GAME = "coreheim"
CAPTAIN = fighter("Captain", role="leader", ld=4)
HANS = fighter("Hans", ld=8, ws=8, bs=8, i=7, gear=["sword"])
THUG = fighter("Thug", ld=9, ws=8, bs=8, i=7, gear=["club"])
BRUTE = THUG | {"name": "Brute"}
GHOUL = THUG | {"name": "Ghoul", "traits": ["fear"]}
DOWN = ["knocked-down", "stunned"]


def scene(step, watch, crypt=(THUG,), near=(), keys=None, **top):
    """`keys` are the Watch's own. Pairs that `near` leaves out are far apart."""
    bands = band("Watch", *watch, **keys or {}), band("Crypt", *crypt)
    return situation(GAME, step, *bands, distances=near, **top)


def pair(by, on, **keys):
    return {"by": by, "on": on, **keys}


def guards(count):
    """Enough of them keep a warband from testing for rout."""
    return [fighter(f"Guard {n}", ld=10) for n in range(1, count + 1)]


def duel(hans=None, thug=None, *, weapon=None, attack=None, **top):
    """Hans, WS and BS 8+ with a sword, attacks the unarmed Thug. They are alone and in range."""
    order = pair("Hans", "Thug", **attack or {}) | ({"with": weapon} if weapon else {})
    attacker = HANS | ({"gear": [weapon]} if weapon else {}) | (hans or {})
    target = fighter("Thug", ld=9) | (thug or {})
    return situation(GAME, "attack", band("Watch", attacker), band("Crypt", target), attacks=[order], **top)


def status(scene, *dice, of="Thug"):
    return resolve(scene, *dice)["fighters"][of]["status"]


def has(result, condition):
    """Who has the condition, once for each time that he has it."""
    return [name for name, state in result["fighters"].items() for held in state["conditions"] if held == condition]


def cited(result):
    return [entry["rule"] for entry in result["log"]]


def felled(scene):
    return 1 - Fraction(odds(scene)["fighters"]["Thug"]["status"].get("standing", 0))


def hits_on(scene):
    """The face that a single attack needs against a Thug with one Wound and no save; 13 if it is not made."""
    return 13 - 12 * felled(scene)


def saves_on(thug, weapon="sword", hans=None, **top):
    """The face that the Thug's save needs, or None. The attack hits on a 12 alone, and so is never critical."""
    need = 1 + 144 * felled(duel({"ws": 20, "bs": 20} | (hans or {}), thug, weapon=weapon, **top))
    return None if need == 13 else need
