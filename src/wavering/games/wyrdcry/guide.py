"""What editions 0.5 and 1.0 share at the table."""

from wavering.engine.morale_stat import MoraleStat
from wavering.games.wyrdcry.psychology import dreaded_places, forced_tests, stupid
from wavering.kit.guide import Summons
from wavering.model.battle import Fighter

SPENDING = {"wyrd-die": "Spend a wyrd die"}
RAISE_DEAD = Summons("raise-dead", "zombie", "raised", "Raised Zombie", "Raise a Zombie", "health", 6)


def tests_owed(bravery: MoraleStat, fighter: Fighter) -> dict[str, str]:
    """On activating. One that he passes unrolled and for nothing is no debt."""
    tests = forced_tests(bravery, fighter, "activation")
    due = (test.cause for test in tests if not (sure := test.sure_anywhere()) or sure.effect.spends)
    owed = {cause.rule: f"the Bravery test ({cause.words})" for cause in due}
    unseen = (effect for place, effect in dreaded_places(fighter).items() if not fighter.has(place))
    owed |= {effect.rule: "the check for claustrophobia" for effect in unseen}
    return owed | ({"trait.stupidity": "the check for stupidity"} if stupid(fighter) else {})
