"""The switchable rulings and house rules of edition 0.5."""

from dataclasses import dataclass
from typing import Literal

from wavering.games.wyrdcry.options import SharedOptions
from wavering.kit.house import leader_range_rule
from wavering.kit.options import option
from wavering.model.battle import Battle


@dataclass(frozen=True)
class Options(SharedOptions):
    wavers: Literal["in-the-end-phase", "at-once"] = option(
        "in-the-end-phase", "open.waver-when", "When does a warband that has lost half begin to waver?"
    )
    highest: Literal["bravest", "biggest"] = option(
        "bravest", "open.highest", "Which Bravery is highest? (Only the early edition asks.)"
    )

    leader_range: int = leader_range_rule(6)


CurrentBattle = Battle[Options]
