"""The blows of the Close Combat phase."""

from collections.abc import Iterator, Sequence

from wavering.engine.table import Table
from wavering.engine.tape import Tape
from wavering.games.coreheim import order
from wavering.games.coreheim.attack import PLAINLY, make_attacks
from wavering.games.coreheim.engagement import ENGAGED, engaged_with
from wavering.games.coreheim.gear import main_weapon, named
from wavering.games.coreheim.hatred import hates
from wavering.games.coreheim.options import CoreheimBattle
from wavering.kit.combat import Combat, Strike
from wavering.model.battle import Fighter
from wavering.model.facts import Fact, citing


def pick_target(_: CoreheimBattle, tape: Tape, fighter: Fighter) -> Fighter | None:
    """A hated foe, even if down; or else one who stands; the first among equals."""
    foes = engaged_with(tape, fighter)
    if len(foes) < 2:
        return foes[0] if foes else None
    return next((foe for foe in foes if hates(fighter, foe)), None) or next((f for f in foes if f.standing), foes[0])


def blow(strike: Strike, target: Fighter, _: CoreheimBattle, table: Table) -> Iterator[Fact]:
    attacker = strike.fighter
    yield from table.say(lambda: _rulings([strike], target.down and hates(attacker, target)))
    yield from make_attacks(table, table.tape, attacker, target, main_weapon(attacker), PLAINLY, strike.weapons)


def _rulings(strikes: Sequence[Strike], by_hatred: bool = False) -> Fact:
    ahead = (
        named(strike.fighter.lists, weapon)
        for strike in strikes
        if strike.place[0] < order.OTHERS
        for weapon in strike.weapons
    )
    polearm = any("polearm" in weapon.rules for weapon in ahead)
    return Fact("melee.order", rests_on=citing({"open.polearm": polearm, "open.hate": by_hatred}))


def _remarks(_: CoreheimBattle, strikes: Sequence[Strike]) -> Iterator[Fact]:
    yield _rulings(strikes)
    for fighter in dict.fromkeys(strike.fighter for strike in strikes):
        if fighter.counts_as("whirlwind") and fighter.barred_from("striking-first"):
            yield Fact("skill.other", assumed=(f"{fighter.subject} uses Whirlwind, so Initiative alone decides.",))


COMBAT = Combat(ENGAGED, order.TIERS, lambda battle, f: order.strikes(battle, f), pick_target, blow, remarks=_remarks)
