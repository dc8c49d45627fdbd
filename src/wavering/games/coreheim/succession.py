"""After the battle: who leads."""

from collections.abc import Iterator

from wavering.engine.table import Table
from wavering.games.coreheim.leadership import LD
from wavering.games.coreheim.options import CoreheimBattle
from wavering.kit.endings import choose_heir, led_by
from wavering.model.battle import Fighter, Status, Warband
from wavering.model.facts import Fact, citing
from wavering.model.orders import Orders
from wavering.model.roster import Role


def succession(orders: Orders, battle: CoreheimBattle, table: Table) -> Iterator[Fact]:
    for warband in battle.warbands:
        if recruit := orders.rehired.get(warband.name):
            yield rehired(battle.fighters[recruit])
        elif leader := warband.leader:
            yield led_by("leader.succession", warband, leader, f"{leader.subject} still leads {warband}.")
        else:
            yield successor(battle, table, warband)


def rehired(recruit: Fighter) -> Fact:
    """leader.rehire: a new recruit of the list's leader type leads, whatever his Ld."""
    says = f"{recruit.subject} is of the list's leader type, and so leads {recruit.warband}, whatever the Ld."
    return led_by("leader.rehire", recruit.warband, recruit, says)


def successor(battle: CoreheimBattle, table: Table, warband: Warband) -> Fact:
    """leader.succession: the Hero with the best Ld takes over. leader.tie: among equals, the player chooses."""
    heroes = [f for f in warband.fighters if f.role is Role.HERO and not f.out]
    literally = battle.options.highest == "biggest"
    heirs = LD.best(heroes, worst=literally)
    rests_on = citing(
        {
            "open.succession": any(f.is_hero and f.status is Status.OUT for f in warband.fighters),
            "open.best-ld": len(heirs) < len(heroes),
            "open.hired": any(f.role is Role.HIRED and not f.out for f in warband.fighters),
        }
    )
    if not heirs:
        return led_by("leader.succession", warband, None, f"{warband} has no leader, and no Hero to follow.", *rests_on)
    why = f"{warband} has lost its leader, and the Hero with the {'biggest' if literally else 'best'} Ld follows"
    return choose_heir(table, "leader.tie" if heirs[1:] else "leader.succession", warband, heirs, why, *rests_on)
