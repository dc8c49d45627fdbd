"""Coreheim's switchable rulings."""

from dataclasses import dataclass
from typing import Literal

from wavering.core.battle import Battle
from wavering.core.options import option


@dataclass(frozen=True)
class Options:
    highest: Literal["bravest", "biggest"] = option("bravest", "open.best-ld", "Which Hero has the highest Ld?")
    downed_count_for_panic: bool = option(
        True, "open.panic-down", "Do knocked down and stunned warriors count for panic?"
    )
    fear_outlasts_causer: bool = option(True, "open.fear-down", "Does the fear penalty stay once its causer falls?")
    mounts: Literal["two-for-rout", "always-one", "always-two"] = option(
        "two-for-rout", "open.mounts", "How many warriors are a rider and his mount?"
    )
    untagged_fire_flaming: bool = option(False, "open.flaming", "Are dragon breath and ritual fire flaming?")
    polearms: Literal["ahead", "level"] = option(
        "ahead", "open.polearm", "Does a polearm strike ahead of a charger, or level with him?"
    )
    wounds_land: Literal["by-initiative", "together", "singly"] = option(
        "by-initiative", "open.batch", "How do one warrior's several attacks land?"
    )
    daemon_robes: Literal["11+", "6+"] = option("11+", "open.robes", "What save do Daemon Robes give?")


CoreheimBattle = Battle[Options]
