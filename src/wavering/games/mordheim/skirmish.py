"""A whole turn of Mordheim in the lab."""

from collections.abc import Iterator, Sequence
from functools import partial
from operator import attrgetter

from wavering.engine.influences import influences
from wavering.games.mordheim import (
    alone,
    attack,
    blows,
    engagement,
    fear,
    frenzy,
    gear,
    hits,
    moves,
    order,
    parry,
    recovery,
    rout,
    turn,
    wounds,
)
from wavering.games.mordheim.attack import free_hit, make_attacks
from wavering.games.mordheim.blows import reach
from wavering.games.mordheim.engagement import CONTACT, charge_range, engaged_with
from wavering.games.mordheim.gear import carried
from wavering.games.mordheim.hits import Attempt
from wavering.games.mordheim.options import MordheimBattle
from wavering.games.mordheim.order import cannot_strike
from wavering.games.mordheim.targets import cannot_shoot
from wavering.kit.skirmish import Skirmish
from wavering.model.battle import Fighter, Mark, Warband
from wavering.model.effects import Does
from wavering.model.facts import Fact, Gains
from wavering.simulated.arena import Arena
from wavering.simulated.cover import with_cover
from wavering.simulated.field import Field

_NO_ORDERS = {"idle", "infighting", "rallied", "fleeing"}
_STUPEFIED = Mark("idle")  # animosity's mark names its source
_DOWN = attrgetter("down")


def charge(battle: MordheimBattle, arena: Arena) -> Iterator[Fact]:
    field, player, ranges = arena.field, arena.player(battle.active), charge_ranges(battle.active)
    free = [f for f in field.unengaged(battle.active) if not f.marks or _NO_ORDERS.isdisjoint(f.conditions)]
    arena.unmoved = []
    pairs: set[frozenset[str]] = set()
    for fighter in player.marching_order(free):
        inches = ranges[fighter]
        if opening := field.foe_within(fighter, inches) and moves.opening(field, player, fighter, inches):
            yield from moves.charge(battle, arena, fighter, opening, pairs)
        else:
            arena.unmoved.append(fighter)


def charge_ranges(warband: Warband) -> dict[Fighter, int]:
    return {fighter: charge_range(fighter) for fighter in warband.fighters}


def move(battle: MordheimBattle, arena: Arena) -> Iterator[Fact]:
    """The moves that psychology forces come first. Only those who have not run stay to shoot."""
    for fighter in battle.active.fighters:
        if not fighter.marks or not fighter.standing:
            continue
        if fighter.has("fleeing"):
            yield from moves.flee(arena, fighter, arena.field.way_off(fighter))
        elif _STUPEFIED in fighter.marks and not fighter.has("rallied") and not engaged_with(arena.field, fighter):
            yield from moves.shamble(arena, fighter)
    player, ranges, armed = arena.player(battle.active), charge_ranges(battle.active), shooters(battle.active)
    waiting, arena.unmoved = arena.unmoved, []
    for fighter in waiting:
        inches = moves.move(arena.field, player, fighter, ranges[fighter])
        if fighter in armed and inches <= fighter.stat("m"):
            arena.unmoved.append(fighter)
            if inches:
                yield Fact("turn.order", changes=(Gains(fighter.name, "moved"),))


def shoot(battle: MordheimBattle, arena: Arena) -> Iterator[Fact]:
    armed = shooters(battle.active)
    for fighter in arena.unmoved:
        if shot := _shot(arena.field, fighter, armed[fighter]):
            foe, weapon = shot
            yield from with_cover(arena.field, fighter, foe, partial(_fire, arena, fighter, foe, weapon))


def _fire(arena: Arena, fighter: Fighter, foe: Fighter, weapon: gear.Gear) -> Iterator[Fact]:
    """He keeps a shot that no roll would land."""
    hopeless = blows.shots(arena.field, fighter, foe, weapon, None)[1] > 6 and "unrolled" not in weapon.rules
    return iter(()) if hopeless else make_attacks(arena, Attempt(arena.field, fighter, foe, weapon, False))


def shooters(warband: Warband) -> dict[Fighter, Sequence[gear.Gear]]:
    """Those who have missile weapons, with the weapons."""
    return {fighter: weapons for fighter in warband.fighters if (weapons := carried(fighter, "ranged"))}


def all_alone(battle: MordheimBattle, arena: Arena) -> Iterator[Fact]:
    field = arena.field
    beset = [fighter for fighter in field.in_combat(battle.active, foes=2) if not fighter.has("fleeing")]
    if beset and any(not field.near(fighter.name, alone.company(battle, fighter), alone.COMPANY) for fighter in beset):
        yield from alone.make_alone_tests(battle, arena)
        for fighter in beset:
            if fighter.has("fleeing"):
                yield from _break_off(battle, arena, fighter)


def _shot(field: Field, fighter: Fighter, weapons: Sequence[gear.Gear]) -> tuple[Fighter, gear.Gear] | None:
    """At the nearest foe in sight who may be shot, passing over the downed while another stands."""
    for weapon in weapons:
        if not cannot_shoot(fighter, weapon):
            foes = field.unbeset(field.foes_by_distance(fighter, reach(fighter, weapon)))
            foes.sort(key=_DOWN)
            for foe in foes:
                if field.sees(fighter, foe):  # the shooter is free, and nobody hides
                    return foe, weapon
    return None


def _break_off(battle: MordheimBattle, arena: Arena, fighter: Fighter) -> Iterator[Fact]:
    """What a failed all alone test costs."""
    foes = engaged_with(arena.field, fighter)
    for foe in foes:
        if not fighter.out and not cannot_strike(foe):
            yield from free_hit(arena, foe, fighter)
    if fighter.standing:
        away = sum(fighter.at - foe.at for foe in foes)
        yield from moves.flee(arena, fighter, away / abs(away) if away else arena.field.way_off(fighter))


def _minders(_: MordheimBattle, fighter: Fighter) -> list[Fighter]:
    if not fighter.counts_as("stupid") or fighter.immune_to("stupidity"):
        return []
    helps = influences(fighter, "stupidity")
    return [i.source for i in helps if i.within is not None and i.effect.does in (Does.LEND, Does.IMMUNE)]


def _threat(fighter: Fighter, foe: Fighter) -> float:
    hits = 4 if fighter.stat("ws") > foe.stat("ws") else 3
    every = blows.melee_blows(fighter, gear.main_weapon(fighter), None)
    harm = sum(each.count * min(5, max(1, 3 + each.strength - foe.stat("t"))) for each in every)
    afraid = foe.counts_as("fear") and not (fighter.counts_as("fear") or fighter.immune_to("fear"))
    dares = sum(a + b <= fighter.stat("ld") for a in range(1, 7) for b in range(1, 7)) / 36 if afraid else 1
    return dares * hits * harm / 36 / max(1, foe.stat("w"))


SKIRMISH = Skirmish(
    plays={"fear": charge, "move": move, "shoot": shoot, "alone": all_alone},
    titles={"fear": "Charges"},
    contact=moves.TOUCHING,
    engaged=CONTACT,
    needs=lambda fighter: ("m", "ws", "s", "t", "i", "ld", *(["bs"] if carried(fighter, "ranged") else [])),
    range_of=lambda fighter: max((reach(fighter, weapon) for weapon in carried(fighter, "ranged")), default=0),
    minders=_minders,
    threat=_threat,
    marksman=lambda fighter: fighter.stat("bs") > fighter.stat("ws"),
    charge_range=charge_range,
    shaken=lambda battle, warband: rout.losses(battle, warband).heavy,
    terrain=("hidden", "in-cover"),
    left_out=(
        "interceptions, hiding, crawling and failed charges",
        "pistols in close combat, hasty shots, all but one target of a blunderbuss, and the war horn",
        "infighting, which only costs the turn",
    ),
    pure=(
        attack.harm_stages,
        hits.planned,
        blows.melee_blows,
        blows.must_reload,
        blows.reach,
        blows.shots_at,
        engagement.charge_range,
        fear.engaging,
        fear.fear_test,
        fear.fearsome_to,
        gear.carried,
        gear.main_weapon,
        order.strikes,
        parry.guard,
        recovery.recovers,
        rout.losses,
        rout.counted,
        rout.helps,
        rout.lesser,
        recovery.stupid,
        frenzy.prone_to_frenzy,
        turn.start_of_turn,
        charge_ranges,
        shooters,
        cannot_shoot,
        wounds.armour_save,
        wounds.needs,
    ),
)
