"""The blows of the Close Combat phase."""

from collections.abc import Iterator
from dataclasses import replace

from wavering.core.battle import Fighter
from wavering.core.bearers import immunity
from wavering.core.combat import Combat, Strike, Targeting
from wavering.core.facts import Fact, citing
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
    if cannot_strike(battle, fighter):
        return []
    main, earliest = first_weapon(fighter), POLEARMS
    if any(immunity(other, "strike-first") for other in battle.fighters.values()):
        earliest = OTHERS if whirlwind(battle, melee_of(battle, tape, fighter)) else earliest
    places: dict[tuple[int, int], list[str]] = {}
    for weapon in (*weapons_in_hand(fighter, main), *carried(fighter, "mount")):
        pace = main if battle.options.wounds_land == "together" and weapon.kind != "mount" else weapon
        place = max(earliest, tier(battle, fighter, pace)), initiative(fighter, pace)
        places.setdefault(place, []).append(weapon.id)
    return [Strike(place, fighter, tuple(weapons)) for place, weapons in places.items()]


def pick_target(battle: CoreheimBattle, tape: Tape, fighter: Fighter) -> Fighter | None:
    """A hated foe, even if down; or else one who stands; the first among equals."""
    foes = engaged_with(battle, tape, fighter)
    hated = next((foe for foe in foes if hates(fighter, foe)), None)
    return hated or next((foe for foe in foes if foe.standing), None) or next(iter(foes), None)


def blow(strike: Strike, target: Fighter, battle: CoreheimBattle, table: Table) -> Iterator[Fact]:
    attacker = strike.fighter
    weapon, order = first_weapon(attacker), Attack(attacker.name, target.name)
    polearm = "polearm" in weapon.rules and strike.place[0] < OTHERS
    if rests_on := citing({"open.polearm": polearm, "open.hate": target.down and hates(attacker, target)}):
        yield Fact("melee.order", rests_on=rests_on)
    yield from make_attacks(battle, table, table.tape, attacker, target, weapon, order, only=strike.weapons)


COMBAT = Combat(strikes, pick_target, blow)


def close_combat(battle: CoreheimBattle, table: Table, target: Targeting = pick_target) -> Iterator[Fact]:
    """Fight every melee that involves the active warband. The panic tests come before this."""
    combat, seen = replace(COMBAT, target=target), set[Fighter]()
    for anchor in battle.active.on_table:
        if anchor not in seen and len(melee := melee_of(battle, table.tape, anchor)) > 1:
            seen.update(melee)
            yield from combat.fight(melee, battle, table)
