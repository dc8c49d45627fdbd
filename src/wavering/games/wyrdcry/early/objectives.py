"""Who controls an objective once the panic tests are done."""

from collections.abc import Iterator

from wavering.core.facts import Fact, Finding, citing
from wavering.core.table import Table
from wavering.core.words import listing
from wavering.games.wyrdcry.early.options import EarlyBattle

CONTROL_REACH = 1


def control(objective: str, battle: EarlyBattle, table: Table) -> Iterator[Fact]:
    present = {
        warband.name: near
        for warband in battle.in_order()
        if (near := table.tape.near(objective, warband.fighters, CONTROL_REACH))
    }
    contested = len(present) > 1
    discounted = [f for near in present.values() for f in near if contested and f.has("panicked")]
    counts = {name: sum(fighter not in discounted for fighter in near) for name, near in present.items()}
    strongest = [name for name, count in counts.items() if count == max(counts.values()) > 0]
    holder = strongest[0] if len(strongest) == 1 else None
    tally = ", ".join(f"{name} {count}" for name, count in counts.items()) or "nobody is within 1 inch"
    if discounted:
        tally += f"; it is contested, so the panicked do not count: {listing(discounted)}"
    yield Fact(
        "panic.objective" if discounted else "objective.control",
        then=f"{holder or 'Nobody'} controls {objective} ({tally}).",
        rests_on=citing({"open.hybrid": True, "open.contested": contested}),
        findings=(Finding(("objectives", objective), holder),),
    )
