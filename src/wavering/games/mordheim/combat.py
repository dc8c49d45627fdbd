"""The blows of the Combat phase."""

from collections.abc import Iterator

from wavering.core.battle import Fighter, Warband
from wavering.core.combat import Combat, Strike, Targeting
from wavering.core.facts import Fact
from wavering.core.memory import remembered
from wavering.core.orders import Attack
from wavering.core.table import Table
from wavering.core.tape import Tape
from wavering.games.mordheim.attack import make_attacks
from wavering.games.mordheim.lists import guarding_with
from wavering.games.mordheim.melee import apart, cannot_strike, engaged_with, initiative, tier
from wavering.games.mordheim.options import MordheimBattle


def strikes(battle: MordheimBattle, _: Tape, fighter: Fighter) -> list[Strike]:
    return _strikes(fighter, battle, battle.active) if fighter.standing else []


@remembered
def _strikes(fighter: Fighter, battle: MordheimBattle, _active: Warband) -> list[Strike]:
    """Whose turn it is bears on one who has balked, so the answer is filed under that too."""
    if cannot_strike(battle, fighter):
        return []
    weapon = guarding_with(fighter)
    return [Strike((tier(battle, fighter, weapon), -initiative(fighter, weapon)), fighter)]


def pick_target(battle: MordheimBattle, tape: Tape, fighter: Fighter) -> Fighter | None:
    """The first foe who stands, or else the first who is down."""
    fallen = None
    for foe in engaged_with(battle, tape, fighter):
        if not apart(battle, foe):
            if foe.standing:
                return foe
            fallen = fallen or foe
    return fallen


def blow(strike: Strike, target: Fighter, battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    attacker = strike.fighter
    order = Attack(attacker.name, target.name)
    return make_attacks(battle, table, table.tape, attacker, target, guarding_with(attacker), order, melee=True)


COMBAT = Combat(strikes, pick_target, blow)


def close_combat(battle: MordheimBattle, table: Table, target: Targeting = pick_target) -> Iterator[Fact]:
    """Fight every melee that involves the active warband. The all alone tests come after this."""
    combat = COMBAT if target is pick_target else Combat(strikes, target, blow)
    seen: set[Fighter] = set()
    for anchor in table.tape.at_close_quarters(battle.active):
        if anchor in seen or apart(battle, anchor):
            continue
        melee = [anchor]
        for member in melee:
            for foe in engaged_with(battle, table.tape, member):
                if foe not in melee and not apart(battle, foe):
                    melee.append(foe)
        if len(melee) > 1:
            seen.update(melee)
            yield from combat.fight(melee, battle, table)
