"""The switchable rulings of edition 0.5."""

from dataclasses import dataclass
from typing import Literal

from wavering.core.battle import Battle
from wavering.core.options import option
from wavering.games.wyrdcry.options import SharedOptions


@dataclass(frozen=True)
class Options(SharedOptions):
    wavers: Literal["in-the-end-phase", "at-once"] = option(
        "in-the-end-phase", "open.waver-when", "When does a warband that has lost half begin to waver?"
    )
    highest: Literal["bravest", "biggest"] = option(
        "bravest", "open.highest", "Which Bravery is highest? (Only the early edition asks.)"
    )


CurrentBattle = Battle[Options]
