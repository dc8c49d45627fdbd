"""A melee turn after turn: Recovery without rout or stupidity, then the blows, then all alone."""

from collections.abc import Iterator
from functools import partial

from wavering.core.battle import Fighter
from wavering.core.effects import Does
from wavering.core.facts import Fact, Loses, citing
from wavering.core.melee import Melee, Psychology, newly_engaged
from wavering.core.orders import Orders
from wavering.core.table import Rule, Table, take_tests
from wavering.games.mordheim.alone import alone_test, in_company
from wavering.games.mordheim.combat import COMBAT
from wavering.games.mordheim.fear import charges
from wavering.games.mordheim.lists import carried
from wavering.games.mordheim.melee import apart, frenzied
from wavering.games.mordheim.options import MordheimBattle
from wavering.games.mordheim.recovery import new_turn, stand_up

_ONCE_A_PHASE = ("parried", "critical-used", "felled")


def opening(battle: MordheimBattle, orders: Orders) -> list[Rule]:
    return [_new_phase, *charges(battle, orders), newly_engaged, _small_print]


def _new_phase(battle: MordheimBattle, _: Table) -> Iterator[Fact]:
    lapsed = (Loses(f.name, mark) for f in battle.fighters.values() for mark in _ONCE_A_PHASE if f.has(mark))
    yield Fact("effect.ends", changes=tuple(lapsed))


def _small_print(battle: MordheimBattle, _: Table) -> Iterator[Fact]:
    fighters = [fighter for fighter in battle.fighters.values() if not fighter.out]
    assumed = ["Each warrior puts all his attacks on one foe: the first who stands."]
    if crowded := len(fighters) > 2:
        assumed.append("One who flees has left the melee. The free hits on him are not rolled.")
    if any(fighter.has("balked") for fighter in fighters):
        assumed.append("One who dares not charge joins the fight in the next turn.")
    if any("pistol" in gun.rules for fighter in fighters for gun in carried(fighter, "ranged")):
        assumed.append("Nobody fires a pistol.")
    yield Fact("melee.attacks", assumed=tuple(assumed), rests_on=citing({"open.alone": crowded}))


def open_turn(fighter: Fighter, battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    return new_turn(battle, table, [fighter])


def recover(fighter: Fighter, battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    if fighter.warband is battle.active and not fighter.has("fleeing"):
        yield from stand_up(battle, table, [fighter])


def check_alone(standing: bool, fighter: Fighter, battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    if fighter.warband is not battle.active or fighter.standing != standing or apart(battle, fighter):
        return
    if not in_company(battle, table.tape, fighter) and (test := alone_test(battle, fighter)):
        yield from take_tests(table, [test])


MELEE = Melee(
    opening=opening,
    upkeep=(open_turn, recover),
    combat=COMBAT,
    # The downed test first, if they test at all, as one who flees in this phase is still company for them.
    closing=(partial(check_alone, False), partial(check_alone, True)),
    wounds=lambda fighter: fighter.stat("w"),
    frights=("afraid", "balked"),
    forgotten=("stood-up", "critical-used", "felled"),
    flight="fleeing",
    psychology=(
        Psychology(
            "fear",
            lambda _, f: f.counts_as("fear") or f.has("afraid") or f.has("balked"),
            immune_to=("fear",),
            conditions=("afraid", "balked"),
        ),
        Psychology("all alone", lambda battle, f: len(list(battle.foes(f))) > 1, immune_to=("alone",)),
        Psychology("hatred", lambda battle, f: any(map(f.hates, battle.foes(f))), immune_to=("hatred",)),
        Psychology("frenzy", lambda _, f: frenzied(f), silences=lambda effect: effect.name == "frenzy"),
        Psychology("stupidity", lambda _, f: f.has("idle"), conditions=("idle",)),
        Psychology("the leader's Ld", lambda _, f: f.counts_as("leader"), silences=lambda e: e.does is Does.LEND),
    ),
)
