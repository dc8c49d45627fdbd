"""Coreheim in the lab: how warriors charge, move and shoot when nobody is there to do it."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil

from wavering.games.coreheim import attack, fear, gear, hatred, injuries, order, panic, rout, saves, stupidity, targets
from wavering.games.coreheim.charges import make_charges
from wavering.games.coreheim.engagement import ENGAGED, engaged_with
from wavering.games.coreheim.gear import carried, wielded
from wavering.games.coreheim.options import CoreheimBattle
from wavering.kit.skirmish import Skirmish
from wavering.model.battle import Fighter, Warband
from wavering.model.facts import Fact, Gains
from wavering.model.orders import Charge
from wavering.simulated.arena import Arena
from wavering.simulated.cover import with_cover
from wavering.simulated.field import Field
from wavering.simulated.geometry import JUST_BEYOND, JUST_WITHIN

_STRIKING_FIRST = 1.5  # what a polearm is taken to make his blows worth


def charge(battle: CoreheimBattle, arena: Arena) -> Iterator[Fact]:
    """A charge is a move of up to M that ends within 1 inch. Nobody may leave close combat."""
    field, player = arena.field, arena.player(battle.active)
    idle = [*filter(stupidity.does_nothing, stupidity.stupid_or_idle(battle.active))]
    free = [fighter for fighter in field.unengaged(battle.active) if fighter not in idle]
    arena.unmoved, charges = [], []
    for fighter in player.marching_order(free):
        foes = player.quarry(fighter, fighter.stats["m"] + ENGAGED)
        if (
            opening := foes
            and not fighter.has("stood-up")
            and field.opening(fighter, foes, fighter.stats["m"], JUST_WITHIN)
        ):
            field.charge(fighter, opening)
            for foe in engaged_with(field, fighter):
                charges.append(Charge(fighter.name, foe.name))
        else:
            arena.unmoved.append(fighter)
    return make_charges(charges, battle, arena) if charges else iter(())


def shooters(warband: Warband) -> dict[Fighter, Sequence[gear.Gear]]:
    """Those who have missile weapons, with the weapons."""
    return {fighter: weapons for fighter in warband.fighters if (weapons := carried(fighter, "ranged"))}


def move(battle: CoreheimBattle, arena: Arena) -> Iterator[Fact]:
    """Only a shooter is marked with how far he went."""
    player, armed = arena.player(battle.active), shooters(battle.active)
    for fighter in arena.unmoved:
        if (goal := player.goal(fighter)) is not None:
            whole, half = fighter.stats["m"], ceil(fighter.stats["m"] / 2)
            moved = arena.field.advance(fighter, goal, half if fighter.has("stood-up") else whole, JUST_BEYOND)
            if moved and fighter in armed:
                yield Fact("turn.order", changes=(Gains(fighter.name, "ran" if moved > half else "moved"),))


def shoot(battle: CoreheimBattle, arena: Arena) -> Iterator[Fact]:
    armed = shooters(battle.active)
    for fighter in arena.unmoved:
        if fighter in armed and (shot := _shot(arena.field, fighter, armed[fighter])):
            foe, weapon = shot
            shots = partial(attack.make_attacks, arena, arena.field, fighter, foe, weapon)
            yield from with_cover(arena.field, fighter, foe, shots)


def panic_tests(battle: CoreheimBattle, arena: Arena) -> Iterator[Fact]:
    """The field knows who is beset, so nobody else need be considered."""
    fewest = 1 if battle.options.mounts == "always-two" else 2  # by that ruling, one rider is two enemies
    return panic.make_panic_tests(battle, arena, arena.field.in_combat(battle.active, foes=fewest))


def _shot(field: Field, fighter: Fighter, weapons: Sequence[gear.Gear]) -> tuple[Fighter, gear.Gear] | None:
    """At the nearest foe in sight who is in no fight, which is always a legal target."""
    for weapon in weapons:
        if not targets.cannot_shoot(field, fighter, weapon):
            for foe in field.unbeset(field.foes_by_distance(fighter, wielded(fighter, weapon).reach)):
                if field.sees(fighter, foe) and not targets.screened(field, fighter, foe, weapon):
                    return foe, weapon
    return None


def _threat(fighter: Fighter, foe: Fighter) -> float:
    weapon = gear.main_weapon(fighter)
    afraid = foe.counts_as("fear") and not (fighter.counts_as("fear") or fighter.immune_to("fear"))
    faces = 13 - fighter.stat("ws") + weapon.hit + foe.stat("t") - 2 * afraid * (fighter.stat("ld") - 1) / 12
    unsaved = (saves.save_against(foe, foe.battle, True, weapon.ap, False).need or 13) - 1
    blows = fighter.stat("a") * (_STRIKING_FIRST if "polearm" in weapon.rules else 1)
    return blows * max(1, faces) / 12 * unsaved / 12 / max(1, foe.stat("w"))


SKIRMISH = Skirmish(
    plays={"fear": charge, "move": move, "shoot": shoot, "panic": panic_tests},
    titles={"fear": "Charges"},
    contact=JUST_WITHIN,
    needs=lambda fighter: ("m", "ws", "i", "ld", *(["bs"] if carried(fighter, "ranged") else [])),
    range_of=lambda fighter: max((wielded(fighter, gun).reach for gun in carried(fighter, "ranged")), default=0),
    minders=lambda battle, fighter: stupidity.minders(battle, fighter) if stupidity.stupid(fighter) else [],
    threat=_threat,
    marksman=lambda fighter: fighter.stat("bs") < fighter.stat("ws"),
    charge_range=lambda fighter: fighter.stat("m") + ENGAGED,
    shaken=lambda battle, warband: rout.losses(battle, warband).heavy,
    terrain=("hidden", "in-cover", "elevated"),
    left_out=("interceptions, hiding and failed charges", "second shots, and bystanders under a template"),
    pure=(
        attack.plan,
        attack.hit_dice,
        fear.facing,
        gear.carried,
        gear.main_weapon,
        gear.wielded,
        hatred.hates,
        injuries.injury_dice,
        order.strikes,
        panic.can_panic,
        panic.panic_test,
        rout.counted,
        saves.save_against,
        shooters,
        stupidity.stupid_or_idle,
        targets.unready,
    ),
)
