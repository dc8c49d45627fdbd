"""Coreheim's switchable rulings, and its house rules."""

from dataclasses import dataclass
from typing import Literal

from wavering.kit.house import Flight, Retest, flight_rule, leader_range_rule, psychology_rule, retest_rule
from wavering.kit.options import SCENARIO, house_rule, option
from wavering.kit.scoring import WHICH, WHO_DEFENDS
from wavering.model.battle import Battle


@dataclass(frozen=True)
class Options:
    scenario: Literal[
        "unnamed",
        "dragon",
        "fog",
        "stake-out",
        "docks",
        "bridge",
        "skirmish",
        "rats",
        "stagecoach",
        "defend",
        "tower",
        "ritual",
        "hunt",
        "breakthrough",
    ] = option("unnamed", SCENARIO, WHICH)
    defender: Literal["first", "second", "third", "fourth"] = option("first", SCENARIO, WHO_DEFENDS)

    highest: Literal["bravest", "biggest"] = option("bravest", "open.best-ld", "Which Hero has the highest Ld?")
    downed_count_for_panic: bool = option(
        True, "open.panic-down", "Do knocked down and stunned warriors count for panic?"
    )
    fear_outlasts_causer: bool = option(True, "open.fear-down", "Does the fear penalty stay once its causer falls?")
    mounts: Literal["two-for-rout", "always-one", "always-two"] = option(
        "two-for-rout", "open.mounts", "How many warriors are a rider and mount?"
    )
    untagged_fire_flaming: bool = option(False, "open.flaming", "Are dragon breath and ritual fire flaming?")
    polearms: Literal["ahead", "level"] = option(
        "ahead", "open.polearm", "Does a polearm strike ahead of a charger, or level with one?"
    )
    wounds_land: Literal["by-initiative", "together", "singly"] = option(
        "by-initiative", "open.batch", "How do one warrior's several attacks land?"
    )
    daemon_robes: Literal["11+", "6+"] = option("11+", "open.robes", "What save do Daemon Robes give?")

    rout_at: int = house_rule(
        0,
        "At how many losses does a warband test for rout? (0: as its list says.)",
        (0, 20),
        names="rout tests from {} lost",
    )
    break_at: int = house_rule(
        0, "Or at what percentage of its number? (0: by the count.)", (0, 100), names="rout tests from {}% lost"
    )
    retest: Retest = retest_rule()
    flight: Flight = flight_rule()
    leader_range: int = leader_range_rule(7)
    fear_penalty: int = house_rule(
        2, "How much does each failed fear test take off rolls to hit?", (0, 6), names="a penalty of {} for fear"
    )
    psychology: bool = psychology_rule("fear, panic and stupidity")


CoreheimBattle = Battle[Options]
