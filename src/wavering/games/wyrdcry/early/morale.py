"""Step 1 of the Morale Phase: losses, the morale test and withdrawal."""

from collections.abc import Iterator
from typing import NamedTuple

from wavering.core import house
from wavering.core.battle import Fighter, Warband
from wavering.core.endings import wants_to_leave
from wavering.core.facts import Fact, WarbandGains, citing
from wavering.core.nerve import Cause, Test, Upshot, influences
from wavering.core.roster import Role
from wavering.core.table import Table
from wavering.games.wyrdcry import withdrawal as shared
from wavering.games.wyrdcry.early.options import EarlyBattle
from wavering.games.wyrdcry.lists import BRAVERY

_HIRED = Role.HIRED  # an enum's members are slow to look up


class Losses(NamedTuple):
    out: int
    of: int
    threshold: int
    rests_on: tuple[str, ...]

    @property
    def heavy(self) -> bool:
        return self.out >= self.threshold

    def __str__(self) -> str:
        return f"{self.out} of {self.of}"


def losses(battle: EarlyBattle, warband: Warband) -> Losses:
    own = [f for f in warband.fighters if f.role is not _HIRED]
    counted = warband.fighters if battle.options.hired_swords_count else own
    out, hired = len([f for f in counted if f.out]), len(own) < len(warband.fighters)
    threshold = house.breaking_point(len(counted), battle.options.break_at)
    just_under_half = 0 < out == threshold - 1 and 2 * out + 1 == len(counted)
    return Losses(out, len(counted), threshold, citing({"open.count": hired, "open.half": just_under_half}))


def stand_in(battle: EarlyBattle, warband: Warband) -> Fighter | None:
    """The hero who rolls for morale when the leader is out of action."""
    heroes = (f for f in warband.on_table if f.role is Role.HERO)
    return next(iter(BRAVERY.best(heroes, worst=battle.options.highest == "biggest")), None)


def morale_test(battle: EarlyBattle, warband: Warband) -> Test | None:
    """The test that the warband would take; None if nobody is left to roll it."""
    lost = losses(battle, warband)
    why = f"{warband} has lost {lost}"
    if roller := warband.leader:
        cause = Cause("morale.test", why, lost.rests_on)
    elif roller := stand_in(battle, warband):
        differ = len({f.stats.get("bravery") for f in warband.on_table if f.role is Role.HERO}) > 1
        cause = Cause("morale.leaderless", f"{why} and has no leader", lost.rests_on + citing({"open.highest": differ}))
    else:
        return None
    holds = house.holding(warband, battle.options.retest)
    return Test("morale", roller, BRAVERY, cause, holds, _wavers(warband), influences(roller, "morale"))


def _wavers(warband: Warband) -> Upshot:
    return Upshot(f"{warband} is wavering for the rest of the battle", (WarbandGains(warband.name, "wavering"),))


def check_morale(name: str, battle: EarlyBattle, table: Table) -> Iterator[Fact]:
    warband = battle.warband(name)
    lost = losses(battle, warband)
    if battle.winner or warband.left:
        return
    if "wavering" in warband.conditions:
        yield Fact("morale.once", f"{warband} is already wavering, and takes no morale test.")
    elif not lost.heavy:
        if table.wordy:
            says = f"{warband} has lost {lost}: no morale test until it has lost {lost.threshold}."
            yield Fact("morale.trigger", says, rests_on=lost.rests_on)
    elif house.losses_to_retest(warband, battle.options.retest):
        yield house.still_holds(warband)
    elif test := morale_test(battle, warband):
        others = (other for other in battle.in_order() if other is not warband and "wavering" not in other.conditions)
        if warband is battle.active and any(losses(battle, other).heavy for other in others):
            yield Fact("morale.trigger", f"{warband} has the initiative and rolls first.", rests_on=("open.order",))
        yield from table.test(test)
    else:
        upshot = _wavers(warband)
        says = f"{warband} has lost {lost} and has no hero left, so it fails its morale test without a roll."
        yield Fact("morale.no-heroes", says, f"{upshot.words}.", upshot.changes, lost.rests_on)


def bars_withdrawal(battle: EarlyBattle, warband: Warband) -> str | None:
    lost = losses(battle, warband)
    return None if lost.heavy else f"It has lost {lost}, and may withdraw only once it has lost {lost.threshold}."


def withdrawal(battle: EarlyBattle, warband: Warband) -> Fact:
    return shared.withdrawal("withdraw.allowed", battle, warband, "open.withdraw")


def offer_withdrawal(battle: EarlyBattle, table: Table) -> Iterator[Fact]:
    for warband in battle.in_order():
        if battle.winner or bars_withdrawal(battle, warband):
            continue
        if wants_to_leave(table, warband, f"Does {warband} withdraw, and lose the battle?"):
            yield withdrawal(battle, warband)
        elif warband.on_table:
            stays = f"{warband} could withdraw, and stays."
            yield Fact("withdraw.allowed", rests_on=("open.withdraw",), assumed=(stays,))


def wiped_out(battle: EarlyBattle, _: Table) -> Iterator[Fact]:
    return shared.wiped_out("withdraw.loses", battle)
