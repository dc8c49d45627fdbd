"""Who is fighting whom."""

from wavering.engine.tape import Tape
from wavering.model.battle import Fighter, Mark
from wavering.model.roster import Role

CONTACT = 0.05
_BALKED = Mark("balked")


def engaged_with(tape: Tape, fighter: Fighter) -> list[Fighter]:
    """melee.engaged: foes whose bases touch are in close combat."""
    return tape.foes_near(fighter, CONTACT)


def never_closed(fighter: Fighter) -> bool:
    """Whether he dared not charge. The mark of one who dared not intercept names the charger."""
    return fighter.has("balked") and _BALKED in fighter.marks


def apart(fighter: Fighter) -> bool:
    """Whether he is out of reach wherever his model stands: he has run, or he dared not charge."""
    return fighter.has("fleeing") or never_closed(fighter)


def first_round(fighter: Fighter) -> bool:
    return fighter.has("first-round") or fighter.has("charged")


def was_charged(fighter: Fighter) -> bool:
    return fighter.has("was-charged") or (fighter.has("first-round") and not fighter.has("charged"))


def outnumbered(fighter: Fighter, _: Fighter, tape: Tape) -> bool:
    """skill.attacks: a Combat Master has one more attack while he is fighting two or more."""
    downed_too = fighter.battle.options.downed_count_for_alone
    return len([foe for foe in engaged_with(tape, fighter) if (foe.standing or downed_too) and not apart(foe)]) > 1


def charge_range(fighter: Fighter) -> int:
    """skill.speed: Sprint triples a run or a charge."""
    return fighter.stat("m") * (3 if fighter.counts_as("sprint") else 2)


def befriends(fighter: Fighter, beast: Fighter) -> bool:
    """skill.foes: no natural animal attacks one who has Animal Friendship."""
    if beast.role is not Role.ANIMAL or not fighter.counts_as("animal-friendship"):
        return False
    return not any(map(beast.counts_as, ("undead", "squig", "daemon", "chaos")))
