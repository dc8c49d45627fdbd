"""The blows of the Close Combat phase."""

from collections.abc import Iterator
from itertools import chain

from wavering.core.battle import Fighter
from wavering.core.bearers import immunity
from wavering.core.combat import Combat, Strike, Targeting
from wavering.core.facts import Fact, citing
from wavering.core.memory import remembered
from wavering.core.orders import Attack
from wavering.core.table import Table
from wavering.core.tape import Tape
from wavering.games.coreheim.attack import make_attacks
from wavering.games.coreheim.lists import carried, first_weapon
from wavering.games.coreheim.melee import (
    OTHERS,
    POLEARMS,
    cannot_strike,
    engaged_with,
    initiative,
    melee_of,
    tier,
    weapons_in_hand,
    whirlwind,
)
from wavering.games.coreheim.options import CoreheimBattle
from wavering.games.coreheim.targets import hates


def strikes(battle: CoreheimBattle, tape: Tape, fighter: Fighter) -> list[Strike]:
    """A strike for each I at which the warrior, or his mount, has attacks."""
    if not fighter.standing or cannot_strike(battle, fighter):
        return []
    earliest = POLEARMS
    if "strike-first" in battle.bearers.topics and any(
        immunity(other, "strike-first") for other in battle.fighters.values()
    ):
        earliest = OTHERS if whirlwind(battle, melee_of(battle, tape, fighter)) else earliest
    return _strikes(fighter, battle, earliest)


@remembered
def _strikes(fighter: Fighter, battle: CoreheimBattle, earliest: int) -> list[Strike]:
    main = first_weapon(fighter)
    places: dict[tuple[int, int], list[str]] = {}
    for weapon in (*weapons_in_hand(fighter, main), *carried(fighter, "mount")):
        pace = main if battle.options.wounds_land == "together" and weapon.kind != "mount" else weapon
        place = max(earliest, tier(battle, fighter, pace)), initiative(fighter, pace)
        places.setdefault(place, []).append(weapon.id)
    return [Strike(place, fighter, tuple(weapons)) for place, weapons in places.items()]


def pick_target(battle: CoreheimBattle, tape: Tape, fighter: Fighter) -> Fighter | None:
    """A hated foe, even if down; or else one who stands; the first among equals."""
    foes = engaged_with(battle, tape, fighter)
    if len(foes) < 2:
        return foes[0] if foes else None
    for foe in foes:
        if hates(fighter, foe):
            return foe
    for foe in foes:
        if foe.standing:
            return foe
    return foes[0]


def blow(strike: Strike, target: Fighter, battle: CoreheimBattle, table: Table) -> Iterator[Fact]:
    attacker = strike.fighter
    weapon, order = first_weapon(attacker), Attack(attacker.name, target.name)
    attacks = make_attacks(battle, table, table.tape, attacker, target, weapon, order, only=strike.weapons)
    if not table.wordy:
        return attacks
    polearm = "polearm" in weapon.rules and strike.place[0] < OTHERS
    rests_on = citing({"open.polearm": polearm, "open.hate": target.down and hates(attacker, target)})
    return chain([Fact("melee.order", rests_on=rests_on)], attacks) if rests_on else attacks


COMBAT = Combat(strikes, pick_target, blow)


def close_combat(battle: CoreheimBattle, table: Table, target: Targeting = pick_target) -> Iterator[Fact]:
    """Fight every melee that involves the active warband. The panic tests come before this."""
    combat = COMBAT if target is pick_target else Combat(strikes, target, blow)
    seen: set[Fighter] = set()
    for anchor in table.tape.at_close_quarters(battle.active):
        if anchor not in seen and len(melee := melee_of(battle, table.tape, anchor)) > 1:
            seen.update(melee)
            yield from combat.fight(melee, battle, table)
