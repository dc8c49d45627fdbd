"""A whole turn of Coreheim on an open table: how warriors move, and when the other rules are called."""

from collections.abc import Iterator
from math import ceil

from wavering.core import house
from wavering.core.arena import Arena
from wavering.core.battle import Fighter
from wavering.core.durations import open_turn
from wavering.core.facts import Fact, Gains
from wavering.core.field import JUST_BEYOND, JUST_WITHIN
from wavering.core.orders import Attack, Charge
from wavering.core.skirmish import Skirmish, Stakes
from wavering.games.coreheim import recovery
from wavering.games.coreheim.attack import make_attacks
from wavering.games.coreheim.combat import close_combat
from wavering.games.coreheim.fear import make_charges
from wavering.games.coreheim.leadership import LD
from wavering.games.coreheim.lists import carried, wielded
from wavering.games.coreheim.melee import ENGAGED, engaged_with
from wavering.games.coreheim.options import CoreheimBattle
from wavering.games.coreheim.panic import make_panic_tests
from wavering.games.coreheim.rout import check_rout
from wavering.games.coreheim.targets import cannot_shoot, screened


def _recovery(battle: CoreheimBattle, arena: Arena) -> Iterator[Fact]:
    for rule in recovery.RECOVERY:
        if rule is not open_turn and not battle.winner:
            yield from rule(battle, arena)


def _action(battle: CoreheimBattle, arena: Arena) -> Iterator[Fact]:
    field, ours = arena.field, battle.active
    # Nobody may leave close combat, even if all his foes are down.
    free = [f for f in ours.fighters if f.standing and not f.has("idle") and not engaged_with(battle, field, f)]
    staying: list[Fighter] = []
    charges: list[Charge] = []
    for fighter in arena.player(ours).marching_order(free):
        if _charge(arena, fighter):
            charges += [Charge(fighter.name, foe.name) for foe in engaged_with(battle, field, fighter)]
        else:
            staying.append(fighter)
    if charges:
        yield from make_charges(charges, battle, arena)
    for fighter in staying:
        if (pace := _move(arena, fighter)) and carried(fighter, "ranged"):
            yield Fact("turn.order", changes=(Gains(fighter.name, pace),))
    for fighter in staying:
        if carried(fighter, "ranged"):
            yield from _shoot(battle, arena, fighter)
    yield from make_panic_tests(battle, arena)
    yield from close_combat(battle, arena)


def _charge(arena: Arena, fighter: Fighter) -> bool:
    """A charge is a move of up to M that ends within 1 inch."""
    move = fighter.stat("m")
    for foe in () if fighter.has("stood-up") else arena.player(fighter.warband).quarry(fighter, move + ENGAGED):
        if point := arena.field.beside(fighter, foe, move, JUST_WITHIN):
            arena.field.move(fighter, point, "charges")
            return True
    return False


def _move(arena: Arena, fighter: Fighter) -> str | None:
    """Returns the condition that the move gives him for shooting."""
    if (goal := arena.player(fighter.warband).goal(fighter)) is None:
        return None
    move = fighter.stat("m")
    half = ceil(move / 2)
    inches = half if fighter.has("stood-up") else move
    moved = arena.field.advance(fighter, goal, inches, JUST_BEYOND)
    return "ran" if moved > half else "moved" if moved else None


def _shoot(battle: CoreheimBattle, arena: Arena, fighter: Fighter) -> Iterator[Fact]:
    """At the nearest foe who may be shot."""
    field = arena.field
    for weapon in carried(fighter, "ranged"):
        foes = field.by_distance(fighter, battle.foes(fighter), wielded(fighter, weapon).reach)
        for foe in foes if foes and not cannot_shoot(battle, field, fighter, weapon) else ():
            if not screened(battle, field, fighter, foe, weapon):
                # Nobody nearer can be shot, so the choice of target is legal.
                order = Attack(fighter.name, foe.name, weapon.id)
                return make_attacks(battle, arena, field, fighter, foe, weapon, order)
    return iter(())


SKIRMISH = Skirmish(
    opening=open_turn,
    morale=_recovery,
    action=_action,
    stakes=Stakes(
        lambda *_: [check_rout, recovery.stand_up],
        ("routed", house.BROKEN),
        "The battle is lost. Those still on the table risk no injury.",
        lambda _, fighter: house.flight_test(LD, fighter),
    ),
    size=48,
    depth=7,
    last_round=20,
    contact=JUST_WITHIN,
    needs=lambda fighter: ("m", "ws", "i", "ld", *(["bs"] if carried(fighter, "ranged") else [])),
    range_of=lambda fighter: max((wielded(fighter, gun).reach for gun in carried(fighter, "ranged")), default=0),
    minders=lambda battle, fighter: recovery.minders(battle, fighter) if recovery.stupid(fighter) else [],
    terrain=("hidden", "in-cover", "elevated"),
    sidearms=("dagger",),
    left_out=("interceptions, hiding and failed charges", "second shots, and bystanders under a template"),
)
