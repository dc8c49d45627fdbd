"""Mordheim's switchable rulings, and its house rules."""

from dataclasses import dataclass
from typing import Literal

from wavering.kit.house import Flight, Retest, flight_rule, leader_range_rule, psychology_rule, retest_rule
from wavering.kit.options import SCENARIO, house_rule, option
from wavering.kit.scoring import WHICH, WHO_DEFENDS
from wavering.model.battle import Battle


@dataclass(frozen=True)
class Options:
    scenario: Literal[
        "unnamed", "street", "treasure", "hunt", "occupy", "skirmish", "breakthrough", "surprise", "encounter", "defend"
    ] = option("unnamed", SCENARIO, WHICH)
    defender: Literal["first", "second", "third", "fourth"] = option("first", SCENARIO, WHO_DEFENDS)

    rout_first: bool = option(True, "open.timing", "Does the rout test come before warriors rally and get up?")
    fled_count: bool = option(True, "open.fled", "Do warriors who ran off the table count towards a rout?")
    leader_helps_all: bool = option(True, "open.aura", "Does the leader's Ld serve animals, and against stupidity?")
    downed_count_for_alone: bool = option(False, "open.alone", "Do the downed cause and take all alone tests?")
    downed_cause_fear: bool = option(True, "open.fear", "Does a fear-causer who is down still frighten?")
    horn_lasts: Literal["any-turn", "own-turn"] = option("any-turn", "open.horn", "Whose next turn ends the war horn?")
    guns_add_strength: bool = option(False, "open.guns", "Is a gun's -2 to saves on top of the -1 for Strength 4?")
    highest: Literal["bravest", "biggest"] = option(
        "bravest", "open.highest", "Which Ld is highest? (Here the bravest is the biggest.)"
    )

    break_at: int = house_rule(
        25,
        "At what percentage of its number lost does a warband test for rout?",
        (1, 100),
        names="rout tests from {}% lost",
    )
    retest: Retest = retest_rule()
    flight: Flight = flight_rule()
    leader_range: int = leader_range_rule(6)
    afraid_needs: int = house_rule(
        6, "What is the least roll that hits, for a warrior who is afraid?", (2, 6), names="the afraid hitting on {}+"
    )
    psychology: bool = psychology_rule("fear, all alone and stupidity")


MordheimBattle = Battle[Options]
