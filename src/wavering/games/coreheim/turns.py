"""A melee turn after turn: Recovery without rout or stupidity, then panic, then the blows."""

from collections.abc import Iterator
from functools import partial

from wavering.core.battle import Fighter
from wavering.core.durations import open_turn
from wavering.core.effects import Does
from wavering.core.facts import Fact, citing
from wavering.core.melee import Melee, Psychology, newly_engaged
from wavering.core.orders import Orders
from wavering.core.table import Rule, Table, take_tests
from wavering.games.coreheim.combat import COMBAT
from wavering.games.coreheim.fear import frightens, make_charges
from wavering.games.coreheim.lists import carried, first_weapon, wounds_of
from wavering.games.coreheim.melee import weapons_in_hand
from wavering.games.coreheim.options import CoreheimBattle
from wavering.games.coreheim.panic import make_panic_tests, may_panic, never_panics, panic_test
from wavering.games.coreheim.recovery import stand_up
from wavering.games.coreheim.targets import hates


def opening(_: CoreheimBattle, orders: Orders) -> list[Rule]:
    return [partial(make_charges, orders.charges), newly_engaged, _small_print, make_panic_tests]


def _small_print(battle: CoreheimBattle, _: Table) -> Iterator[Fact]:
    fighters = [fighter for fighter in battle.fighters.values() if not fighter.out]
    assumed = ["Each warrior puts all his attacks on one foe: a hated one, or else the first who stands."]
    assumed += [f"{f.subject} keeps the flail clear of friends." for f in fighters if "flail" in f.gear]
    assumed += [
        f"{f.subject} fights with the {first_weapon(f)} alone, as it is listed first."
        for f in fighters
        if carried(f, "melee")[1:] and not weapons_in_hand(f, first_weapon(f))[1:]
    ]
    rests_on = citing({"open.panic-down": len(fighters) > 2 and not all(map(never_panics, fighters))})
    yield Fact("melee.attacks", assumed=tuple(assumed), rests_on=rests_on)


def new_turn(fighter: Fighter, battle: CoreheimBattle, table: Table) -> Iterator[Fact]:
    return open_turn(battle, table, [fighter])


def recover(fighter: Fighter, battle: CoreheimBattle, table: Table) -> Iterator[Fact]:
    if fighter.warband is battle.active:
        yield from stand_up(battle, table, [fighter])


def check_panic(fighter: Fighter, battle: CoreheimBattle, table: Table) -> Iterator[Fact]:
    if fighter.warband is battle.active and may_panic(battle, fighter):
        yield from take_tests(table, [panic_test(battle, fighter)])


MELEE = Melee(
    opening=opening,
    upkeep=(new_turn, recover, check_panic),
    combat=COMBAT,
    closing=(),
    wounds=wounds_of,
    frights=("afraid",),
    forgotten=("stood-up",),
    psychology=(
        Psychology(
            "fear",
            lambda battle, f: f.has("afraid") or any(frightens(foe, f) for foe in battle.foes(f)),
            immune_to=("fear",),
            conditions=("afraid",),
        ),
        Psychology("panic", lambda _, f: not never_panics(f), immune_to=("panic",), conditions=("panicked",)),
        Psychology("hatred", lambda battle, f: any(hates(f, foe) for foe in battle.foes(f)), immune_to=("hatred",)),
        Psychology(
            "the leader's Ld",
            lambda _, f: f.counts_as("leader") or f.counts_as("officer"),
            silences=lambda effect: effect.does is Does.LEND,
        ),
    ),
)
