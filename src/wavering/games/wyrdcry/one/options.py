"""The scenario, the switchable rulings and the house rules of edition 1.0."""

from dataclasses import dataclass
from typing import Literal

from wavering.games.wyrdcry.options import HouseRules
from wavering.kit.house import leader_range_rule
from wavering.kit.options import SCENARIO, option
from wavering.kit.scoring import WHICH, WHO_DEFENDS
from wavering.model.battle import Battle


@dataclass(frozen=True)
class Options(HouseRules):
    scenario: Literal["unnamed", "occupy", "escape", "defend", "hunt", "vault", "reckoning"] = option(
        "unnamed", SCENARIO, WHICH
    )
    defender: Literal["first", "second"] = option("first", SCENARIO, WHO_DEFENDS)

    half: Literal["rounded-up", "exact"] = option(
        "rounded-up", "open.half", "Which half must a warband's losses exceed before it wavers?"
    )
    withdrawing_loses: bool = option(False, "open.withdraw", "Does withdrawing lose, whatever the scenario says?")
    panic_lowers_defence: bool = option(True, "open.defending", "Does panic lower the Fight of an attack's target?")
    terrifying_exempt: bool = option(True, "open.terrifying", "Is a Terrifying attacker spared the Terrifying test?")
    parries_stack: bool = option(False, "open.parry", "Do two parrying weapons give +2 Fight?")

    leader_range: int = leader_range_rule(6)


OneBattle = Battle[Options]
