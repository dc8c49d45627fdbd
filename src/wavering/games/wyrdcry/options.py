"""The switchable rulings and house rules that the editions share."""

from dataclasses import dataclass
from typing import Literal

from wavering.kit.house import psychology_rule
from wavering.kit.options import SCENARIO, house_rule, option
from wavering.kit.scoring import WHICH
from wavering.model.battle import Fighter


@dataclass(frozen=True)
class HouseRules:
    break_at: int = house_rule(
        50,
        "At what percentage of its number lost does a warband's morale give?",
        (1, 100),
        names="morale giving at {}% lost",
    )
    panic_penalty: int = house_rule(
        1, "How big is the penalty for being panicked?", (0, 4), names="a penalty of {} for panic"
    )
    psychology: bool = psychology_rule("fear, panic and stupidity")


@dataclass(frozen=True)
class SharedOptions(HouseRules):
    scenario: Literal["unnamed", "hunt", "three objectives"] = option("unnamed", SCENARIO, WHICH)

    parries_stack: bool = option(False, "open.parry", "Do two parrying weapons give +2 Defense?")
    fearsome_causes_fear: bool = option(True, "open.data", "Does Fearsome (the Rat Ogre) cause fear?")


def causes_fear(fighter: Fighter) -> bool:
    options: SharedOptions = fighter.battle.options
    return options.psychology and (
        fighter.counts_as("fear") or (fighter.counts_as("fearsome") and options.fearsome_causes_fear)
    )
