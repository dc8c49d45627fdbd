"""After the battle: who leads."""

from collections.abc import Iterator

from wavering.core.battle import Status, Warband
from wavering.core.endings import choose_heir, led_by
from wavering.core.facts import Fact, citing
from wavering.core.orders import Orders
from wavering.core.roster import Role
from wavering.core.table import Rule, Table
from wavering.games.coreheim.leadership import LD
from wavering.games.coreheim.options import CoreheimBattle


def succession(_: CoreheimBattle, orders: Orders) -> list[Rule]:
    def rule(battle: CoreheimBattle, table: Table) -> Iterator[Fact]:
        for warband in battle.warbands:
            yield _next_leader(battle, table, warband, orders.rehired.get(warband.name))

    return [rule]


def _next_leader(battle: CoreheimBattle, table: Table, warband: Warband, rehired: str | None) -> Fact:
    if rehired:
        recruit = battle.fighters[rehired]
        says = f"{recruit.subject} is of the list's leader type, and so leads {warband}, whatever the Ld."
        return led_by("leader.rehire", warband, recruit, says)
    if leader := warband.leader:
        return led_by("leader.succession", warband, leader, f"{leader.subject} still leads {warband}.")
    heroes = [f for f in warband.fighters if f.role is Role.HERO and not f.out]
    heirs = LD.best(heroes, worst=battle.options.highest == "biggest")
    rests_on = citing(
        {
            "open.succession": any(f.role is Role.LEADER and f.status is Status.OUT for f in warband.fighters),
            "open.best-ld": len(heirs) < len(heroes),
            "open.hired": any(f.role is Role.HIRED and not f.out for f in warband.fighters),
        }
    )
    if not heirs:
        return led_by("leader.succession", warband, None, f"{warband} has no leader, and no Hero to follow.", *rests_on)
    why = f"{warband} has lost its leader, and the Hero with the highest Ld follows"
    return choose_heir(table, "leader.tie" if heirs[1:] else "leader.succession", warband, heirs, why, *rests_on)
