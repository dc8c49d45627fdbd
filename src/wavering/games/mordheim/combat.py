"""The blows of the Combat phase."""

from collections.abc import Iterator

from wavering.engine.table import Table
from wavering.engine.tape import Tape
from wavering.games.mordheim import order
from wavering.games.mordheim.attack import make_attacks
from wavering.games.mordheim.blows import melee_blows
from wavering.games.mordheim.engagement import CONTACT, apart, befriends, engaged_with
from wavering.games.mordheim.gear import GEAR, main_weapon
from wavering.games.mordheim.hits import Attempt
from wavering.games.mordheim.options import MordheimBattle
from wavering.kit.combat import Combat, Strike
from wavering.model.battle import Fighter, Mark
from wavering.model.facts import Fact, Gains, newly


def pick_target(_: MordheimBattle, tape: Tape, fighter: Fighter) -> Fighter | None:
    """The first foe who stands, or else the first who is down."""
    fallen = None
    for foe in engaged_with(tape, fighter):
        if not apart(foe) and not befriends(foe, fighter):
            if foe.standing:
                return foe
            fallen = fallen or foe
    return fallen


def blow(strike: Strike, target: Fighter, _: MordheimBattle, table: Table) -> Iterator[Fact]:
    attacker = strike.fighter
    if strike.weapons:
        return _one_of_several(strike, target, table)
    return make_attacks(table, Attempt(table.tape, attacker, target, main_weapon(attacker), True))


def _one_of_several(strike: Strike, target: Fighter, table: Table) -> Iterator[Fact]:
    """For one who strikes at more than one moment of the phase."""
    attacker, tape, (part,) = strike.fighter, table.tape, strike.weapons
    felled, kept = Mark("felled", attacker.name), Mark("has-felled", target.name)
    # The odds forget both marks after each blow, so he keeps them himself until his next.
    recalled = newly(attacker, "critical-used") if attacker.has("had-critical") else ()
    recalled += (Gains(target.name, *felled),) if kept in attacker.marks and felled not in target.marks else ()
    yield Fact("injury.batch", changes=recalled)
    early = strike.place[0] == order.BEFORE
    weapon = GEAR[part] if early and part in GEAR else main_weapon(attacker)
    share = None
    if not early and (every := melee_blows(attacker, weapon, None)) and every[0].crack:
        share = every[:1] if part == order.WHIPCRACK else every[1:]
    foes = [foe for foe in engaged_with(tape, attacker) if not apart(foe)] if "free" in weapon.rules else [target]
    for foe in foes if share != [] else ():
        yield from make_attacks(table, Attempt(tape, attacker, foe, weapon, weapon.kind == "melee", share=share))
    if early or part == order.WHIPCRACK:
        keeps = newly(attacker, "had-critical") if attacker.has("critical-used") else ()
        keeps += (Gains(attacker.name, *kept),) if felled in target.marks and kept not in attacker.marks else ()
        yield Fact("injury.batch", changes=keeps)


COMBAT = Combat(CONTACT, order.TIERS, lambda battle, f: order.strikes(battle, f), pick_target, blow, apart)
