"""Movement in the lab: charges, runs, and the moves that psychology forces."""

from collections.abc import Iterator

from wavering.games.mordheim.engagement import CONTACT
from wavering.games.mordheim.fear import make_charge
from wavering.games.mordheim.frenzy import frenzied
from wavering.games.mordheim.options import MordheimBattle
from wavering.model.battle import Fighter, Status
from wavering.model.dice import Die, d6
from wavering.model.facts import Becomes, Fact, Gains
from wavering.model.orders import Charge
from wavering.simulated.arena import Arena, Player
from wavering.simulated.field import Field, Opening
from wavering.simulated.geometry import JUST_BEYOND

TOUCHING = CONTACT / 2
_NO_RUNNING_WITHIN = 8
_FLIGHT = Die(6, lambda total: total, 2, summed=2)


def opening(field: Field, player: Player, fighter: Fighter, inches: int) -> Opening | None:
    """Whom he would charge at double M, because he wants to or must, and where he would end."""
    if fighter.has("stood-up"):
        return None
    must = frenzied(fighter) or fighter.has("rushing")
    foes = field.foes_by_distance(fighter, inches) if must else player.quarry(fighter, inches)
    return field.opening(fighter, foes, inches, TOUCHING) if foes else None


def charge(
    battle: MordheimBattle, arena: Arena, fighter: Fighter, opening: Opening, pairs: set[frozenset[str]]
) -> Iterator[Fact]:
    """It is his move, even if he dares not make it."""
    field, foe = arena.field, opening.target
    pairs.add(frozenset((fighter.name, foe.name)))
    yield from make_charge(Charge(fighter.name, foe.name), pairs, battle, arena)
    if not fighter.has("balked"):
        field.charge(fighter, opening)
        if foe.standing and foe.has("fleeing"):
            yield from flee(arena, foe, field.way_off(foe))


def move(field: Field, player: Player, fighter: Fighter, running: int) -> float:
    """Returns how far he went."""
    pace, marked = fighter.stats["m"], fighter.marks
    goal = _nearest_foe(field, fighter) if marked and fighter.has("rushing") else player.goal(fighter)
    if goal is None:
        return 0
    if marked and fighter.has("stood-up"):
        inches = pace / 2
    elif (field.foe_within(fighter, _NO_RUNNING_WITHIN) and _watched(field, fighter)) or fighter.barred_from("running"):
        inches = pace
    else:
        inches = running
    return field.advance(fighter, goal, inches, JUST_BEYOND)


def _watched(field: Field, fighter: Fighter) -> bool:
    return _watchful(field.nearest(fighter)[1]) or any(map(_watchful, field.foes_near(fighter, _NO_RUNNING_WITHIN)))


def _watchful(foe: Fighter | None) -> bool:
    return foe is not None and foe.standing and not foe.has("fleeing")


def shamble(arena: Arena, fighter: Fighter) -> Iterator[Fact]:
    """A stupid warrior's move. He is taken to be facing the nearest foe."""
    roll = arena.roll(d6(4), 1, "whether the warrior stands still")
    stands = roll.outcomes[0]
    yield Fact("stupid", then=f"Rolled {roll}: {fighter} {'stands and drools' if stands else 'shambles ahead'}.")
    if not stands and (goal := _nearest_foe(arena.field, fighter)):
        arena.field.advance(fighter, goal, fighter.stat("m") / 2, JUST_BEYOND)


def flee(arena: Arena, fighter: Fighter, heading: complex) -> Iterator[Fact]:
    inches = arena.roll(_FLIGHT, 1, "how far the warrior flees").outcomes[0]
    if arena.field.flee(fighter, heading, inches):
        changes = (Gains(fighter.name, "fled"), Becomes(fighter.name, Status.OUT))
        yield Fact("flee.rally", then=f"{fighter.subject} runs {inches} inches, and off the table.", changes=changes)


def _nearest_foe(field: Field, fighter: Fighter) -> complex | None:
    _, foe = field.nearest(fighter)
    return foe.at if foe else None
