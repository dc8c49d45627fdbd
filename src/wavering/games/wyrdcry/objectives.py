"""Who controls an objective. Only in the early edition does panic bear on it."""

from collections.abc import Iterator

from wavering.core.battle import Battle
from wavering.core.facts import Fact, Finding, citing
from wavering.core.skirmish import OBJECTIVES
from wavering.core.table import Table
from wavering.core.words import listing

CONTROL_REACH = 1


def control(objective: str, battle: Battle[object], table: Table, early: bool = True) -> Iterator[Fact]:
    counts, present = {}, {}
    for warband in battle.in_order():
        if near := table.tape.at_marker(objective, warband, CONTROL_REACH):
            present[warband.name], counts[warband.name] = near, len(near)
    contested = len(present) > 1
    discounted = [f for near in present.values() for f in near if f.has("panicked")] if early and contested else []
    for fighter in discounted:
        counts[fighter.warband.name] -= 1
    most = max(counts.values(), default=0)
    strongest = [name for name, count in counts.items() if count == most > 0]
    holder = strongest[0] if len(strongest) == 1 else None
    findings = (Finding((OBJECTIVES, objective), holder),)
    if not table.wordy:
        yield Fact("objective.control", findings=findings)
        return
    tally = ", ".join(f"{name} {count}" for name, count in counts.items()) or "nobody is within 1 inch"
    if discounted:
        tally += f"; it is contested, so the panicked do not count: {listing(discounted)}"
    yield Fact(
        "panic.objective" if discounted else "objective.control",
        then=f"{holder or 'Nobody'} controls {objective} ({tally}).",
        rests_on=citing({"open.hybrid": early, "open.contested": early and contested}),
        findings=findings,
    )
