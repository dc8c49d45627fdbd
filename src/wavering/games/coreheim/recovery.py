"""Getting up, in the Recovery phase."""

from collections.abc import Iterator, Sequence

from wavering.engine.table import Table
from wavering.games.coreheim.engagement import ENGAGED
from wavering.games.coreheim.gear import wounds_of
from wavering.games.coreheim.options import CoreheimBattle
from wavering.model.battle import Fighter, Status
from wavering.model.facts import Becomes, Damaged, Fact, Gains


def stand_up(battle: CoreheimBattle, table: Table, among: Sequence[Fighter] = ()) -> Iterator[Fact]:
    """After the checks of the Recovery phase, the knocked down stand up, and then the stunned become knocked down.

    gear.net: but not within 1 inch of a standing foe who has a net.
    """
    down = [fighter for fighter in among or battle.active.on_table if fighter.warband is battle.active and fighter.down]
    for fighter in [fighter for fighter in down if fighter.status is Status.KNOCKED_DOWN]:
        name, says = fighter.name, f"{fighter.subject} stands up: {battle.lists.conditions['stood-up'].effect}."
        # Whoever was down has no Wounds left, and stays so.
        changes = (Becomes(name, Status.STANDING), Gains(name, "stood-up"), Damaged(name, wounds_of(fighter)))
        yield Fact("injury.kd", says, changes=changes)
    for fighter in [fighter for fighter in down if fighter.status is Status.STUNNED]:
        nets = (foe for foe in battle.foes(fighter) if "net" in foe.gear and foe.standing)
        if snaring := table.tape.near(fighter.name, nets, ENGAGED):
            yield Fact("gear.net", f"{fighter.subject} stays stunned, under {snaring[0]}'s net.")
        else:
            says = f"{fighter.subject} was stunned, and is now knocked down."
            yield Fact("injury.stunned", says, changes=(Becomes(fighter.name, Status.KNOCKED_DOWN),))
