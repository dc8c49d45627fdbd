"""Movement on an open table: charges, runs, and the moves that psychology forces."""

from collections.abc import Generator, Iterator

from wavering.core.arena import Arena
from wavering.core.battle import Fighter, Status
from wavering.core.dice import Die
from wavering.core.facts import Becomes, Fact, Gains
from wavering.core.field import JUST_BEYOND
from wavering.core.orders import Charge
from wavering.games.mordheim.fear import make_charge
from wavering.games.mordheim.lists import carried, d6
from wavering.games.mordheim.melee import CONTACT, frenzied
from wavering.games.mordheim.options import MordheimBattle

TOUCHING = CONTACT / 2
_NO_RUNNING_WITHIN = 8
_NEVER_RUN = ("zombie", "dire-wolf")
_FLIGHT = Die(6, lambda total: total, 2, summed=True)


def charge(
    battle: MordheimBattle, arena: Arena, fighter: Fighter, pairs: set[frozenset[str]]
) -> Generator[Fact, None, bool]:
    """Charge at double M, if he wants to or must. True if that was his move, even if he dared not."""
    field, foes, inches = arena.field, battle.foes(fighter), 2 * fighter.stat("m")
    if fighter.has("stood-up"):
        return False
    must = frenzied(fighter) or fighter.has("rushing")
    for foe in (
        field.by_distance(fighter, foes, inches) if must else arena.player(fighter.warband).quarry(fighter, inches)
    ):
        if point := field.beside(fighter, foe, inches, TOUCHING):
            pairs.add(frozenset((fighter.name, foe.name)))
            yield from make_charge(Charge(fighter.name, foe.name), pairs, battle, arena)
            if not fighter.has("balked"):
                field.move(fighter, point, "charges")
                if foe.standing and foe.has("fleeing"):
                    yield from flee(arena, foe, field.way_off(foe))
            return True
    return False


def move(battle: MordheimBattle, arena: Arena, fighter: Fighter) -> Iterator[Fact]:
    field, foes, pace = arena.field, battle.foes(fighter), fighter.stat("m")
    goal = (
        _nearest_foe(battle, arena, fighter) if fighter.has("rushing") else arena.player(fighter.warband).goal(fighter)
    )
    if goal is None:
        return
    watched = any(f.standing and not f.has("fleeing") for f in field.near(fighter.name, foes, _NO_RUNNING_WITHIN))
    inches = (
        pace / 2
        if fighter.has("stood-up")
        else pace
        if watched or not fighter.traits.isdisjoint(_NEVER_RUN)
        else 2 * pace
    )
    if (moved := field.advance(fighter, goal, inches, JUST_BEYOND)) and carried(fighter, "ranged"):
        yield Fact("turn.order", changes=(Gains(fighter.name, "ran" if moved > pace else "moved"),))


def shamble(battle: MordheimBattle, arena: Arena, fighter: Fighter) -> Iterator[Fact]:
    """A stupid warrior's move. He is taken to be facing the nearest foe."""
    roll = arena.roll(d6(4), 1, "whether he stands still")
    stands = roll.outcomes[0]
    yield Fact("stupid", then=f"Rolled {roll}: {fighter} {'stands and drools' if stands else 'shambles ahead'}.")
    if not stands and (goal := _nearest_foe(battle, arena, fighter)):
        arena.field.advance(fighter, goal, fighter.stat("m") / 2, JUST_BEYOND)


def flee(arena: Arena, fighter: Fighter, heading: complex) -> Iterator[Fact]:
    inches = arena.roll(_FLIGHT, 1, "how far he flees").outcomes[0]
    if arena.field.flee(fighter, heading, inches):
        changes = (Gains(fighter.name, "fled"), Becomes(fighter.name, Status.OUT))
        yield Fact("flee.rally", then=f"{fighter.subject} runs {inches} inches, and off the table.", changes=changes)


def _nearest_foe(battle: MordheimBattle, arena: Arena, fighter: Fighter) -> complex | None:
    foes = arena.field.by_distance(fighter, battle.foes(fighter), 2 * arena.field.size)
    return arena.field.at[foes[0]] if foes else None
