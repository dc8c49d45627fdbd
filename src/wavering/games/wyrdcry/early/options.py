"""The early edition's switchable rulings, and its house rules."""

from dataclasses import dataclass
from typing import Literal

from wavering.games.wyrdcry.options import SharedOptions
from wavering.kit.house import Retest, leader_range_rule, retest_rule
from wavering.kit.options import option
from wavering.model.battle import Battle


@dataclass(frozen=True)
class Options(SharedOptions):
    highest: Literal["bravest", "biggest"] = option("bravest", "open.highest", "Which hero has the highest Bravery?")
    fear_causers_immune: bool = option(False, "open.immune", "Are fear-causers immune to fear?")
    withdraw: Literal["after-the-roll", "before-the-roll"] = option(
        "after-the-roll", "open.withdraw", "When may a warband withdraw?"
    )
    six_stays_critical: bool = option(False, "open.crit", "Is a panicked fighter's natural 6 still critical?")
    leader_aura: bool = option(False, "open.no-aura", "Does the leader lend Bravery to those near by?")
    second_attack: bool = option(False, "open.one-attack", "May a fighter attack twice in one activation?")
    hired_swords_count: bool = option(True, "open.count", "Do Hired Swords count towards half the warband?")

    retest: Retest = retest_rule()
    leader_range: int = leader_range_rule(6, "(Only if the leader lends Bravery.)")


EarlyBattle = Battle[Options]
