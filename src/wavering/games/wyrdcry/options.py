"""The switchable rulings that both editions share."""

from dataclasses import dataclass

from wavering.core.battle import Battle, Fighter
from wavering.core.options import option


@dataclass(frozen=True)
class SharedOptions:
    parries_stack: bool = option(False, "open.parry", "Do two parrying weapons give +2 Defense?")
    fearsome_causes_fear: bool = option(True, "open.data", "Does Fearsome (the Rat Ogre) cause fear?")


def causes_fear(battle: Battle[SharedOptions], fighter: Fighter) -> bool:
    return fighter.counts_as("fear") or (fighter.counts_as("fearsome") and battle.options.fearsome_causes_fear)
