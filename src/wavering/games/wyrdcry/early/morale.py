"""Step 1 of the Morale Phase: losses, the morale test and withdrawal."""

from collections.abc import Iterator
from typing import NamedTuple

from wavering.engine.influences import influences
from wavering.engine.table import Table
from wavering.engine.test import Cause, Consequence, Test
from wavering.games.wyrdcry import withdrawal as shared
from wavering.games.wyrdcry.bravery import BRAVERY
from wavering.games.wyrdcry.early.options import EarlyBattle
from wavering.kit import house
from wavering.kit.endings import wants_to_leave
from wavering.model.battle import Fighter, Warband
from wavering.model.facts import Fact, WarbandGains, citing
from wavering.model.roster import Role


class Losses(NamedTuple):
    out: int
    of: int
    threshold: int
    rests_on: tuple[str, ...]

    @property
    def heavy(self) -> bool:
        """morale.trigger: at least half of the warband is out of action. `break_at` is that 50%, rounded up."""
        return self.out >= self.threshold

    def __str__(self) -> str:
        return f"{self.out} of {self.of}"


def losses(battle: EarlyBattle, warband: Warband) -> Losses:
    """morale.count: all who have been taken out of action during the battle."""
    own = [f for f in warband.fighters if f.role is not Role.HIRED]
    counted = warband.fighters if battle.options.hired_swords_count else own
    out, hired = len([f for f in counted if f.out]), len(own) < len(warband.fighters)
    threshold = house.breaking_point(len(counted), battle.options.break_at)
    rounding_decides = 0 < out == threshold - 1 and 2 * out + 1 == len(counted)  # such as 4 of 9
    return Losses(out, len(counted), threshold, citing({"open.count": hired, "open.half": rounding_decides}))


def stand_in(battle: EarlyBattle, warband: Warband) -> Fighter | None:
    """morale.leaderless: with the leader out of action, the hero with the highest Bravery rolls."""
    heroes = (f for f in warband.on_table if f.role is Role.HERO)
    return next(iter(BRAVERY.best(heroes, worst=battle.options.highest == "biggest")), None)


def morale_test(battle: EarlyBattle, warband: Warband) -> Test | None:
    """morale.test: one D6 against the leader's Bravery. morale.pass: nothing happens. None if nobody can roll it."""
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
    return Test("morale", roller, BRAVERY, cause, holds, wavers(warband), influences(roller, "morale"))


def wavers(warband: Warband) -> Consequence:
    """morale.fail: the warband is wavering for the rest of the battle."""
    return Consequence(f"{warband} is wavering for the rest of the battle", (WarbandGains(warband.name, "wavering"),))


def check_morale(name: str, battle: EarlyBattle, table: Table) -> Iterator[Fact]:
    """morale.once: a wavering warband never tests again. Any other does, once its losses are heavy."""
    warband = battle.warband(name)
    lost = losses(battle, warband)
    if battle.winner or warband.left:
        return
    if "wavering" in warband.conditions:
        yield Fact("morale.once", f"{warband} is already wavering, and takes no morale test.")
    elif not lost.heavy:
        says = f"{warband} has lost {lost}: no morale test until it has lost {lost.threshold}."
        yield Fact("morale.trigger", says, rests_on=lost.rests_on)
    elif house.losses_to_retest(warband, battle.options.retest):
        yield house.still_holds(warband)
    elif test := morale_test(battle, warband):
        yield from table.say(lambda: _who_rolls_first(battle, warband))
        yield from table.test(test)
    else:
        yield no_heroes(warband, lost)


def no_heroes(warband: Warband, lost: Losses) -> Fact:
    """morale.no-heroes: with every hero out of action, the test is failed without a roll."""
    says = f"{warband} has lost {lost} and has no hero left, so it fails its morale test without a roll."
    follows = wavers(warband)
    return Fact("morale.no-heroes", says, f"{follows.words}.", follows.changes, lost.rests_on)


def _who_rolls_first(battle: EarlyBattle, warband: Warband) -> Iterator[Fact]:
    """The page gives no order, so the answer says when ours is used."""
    others = (other for other in battle.in_order() if other is not warband and "wavering" not in other.conditions)
    if warband is battle.active and any(losses(battle, other).heavy for other in others):
        yield Fact("morale.trigger", f"{warband} has the initiative and rolls first.", rests_on=("open.order",))


def bars_withdrawal(battle: EarlyBattle, warband: Warband) -> str | None:
    """withdraw.allowed: it may withdraw once half its fighters, rounding up, are out of action."""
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
