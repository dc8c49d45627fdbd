"""The start of a turn: rout, stupidity, animosity, rallying and standing up."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from math import inf

from wavering.engine.durations import open_turn
from wavering.engine.influences import influences
from wavering.engine.table import Table, take_tests
from wavering.engine.tape import Tape
from wavering.engine.test import Cause, Consequence, Test
from wavering.games.mordheim.frenzy import calmed, frenzied, in_charge_range, prone_to_frenzy
from wavering.games.mordheim.gear import LISTS
from wavering.games.mordheim.leadership import ld_for
from wavering.games.mordheim.options import MordheimBattle
from wavering.model.battle import Fighter, Status, Warband
from wavering.model.effects import Does
from wavering.model.facts import Becomes, Damaged, Fact, Gains, Loses


def new_turn(battle: MordheimBattle, table: Table, among: Sequence[Fighter] = ()) -> Iterator[Fact]:
    return chain(open_turn(battle, table, among), _fading(battle, among))


def _fading(battle: MordheimBattle, among: Sequence[Fighter]) -> Iterator[Fact]:
    """Frenzy that was lost in the last turn, and a horn that was blown in it."""
    for fighter in among or prone_to_frenzy(battle):
        yield from calmed(fighter)
    for fighter in (among or battle.fighters.values()) if battle.options.horn_lasts == "own-turn" else ():
        if fighter.has("horn-sounding"):
            changes = (Loses(fighter.name, "horn-sounding"), Gains(fighter.name, "horn-echoing"))
            yield Fact("item.war-horn", changes=changes)


def stupidity_test(battle: MordheimBattle, fighter: Fighter) -> Test:
    cause = Cause("stupid", "at the start of the turn")

    def unless_frenzied(tape: Tape) -> Cause | None:
        return None if in_charge_range(tape, fighter) else cause

    words = "idle, with no attacks, shots or spells; if unengaged, a D6 of 1 to 3 means half a move ahead"
    failed = Consequence(words, (Gains(fighter.name, "idle"),))
    helps = influences(fighter, "stupidity")
    if any(influence.effect.does is Does.LEND for influence in helps):
        cause = cause._replace(rests_on=("open.aura",))
    only_if = unless_frenzied if frenzied(fighter) else None
    return Test("stupidity", fighter, ld_for(fighter, "stupidity"), cause, Consequence(""), failed, helps, only_if)


def stupid(warband: Warband) -> list[Fighter]:
    return [fighter for fighter in warband.fighters if fighter.counts_as("stupid")]


def check_stupidity(battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    warband = battle.active
    return take_tests(table, [stupidity_test(battle, f) for f in stupid(warband) if not (f.out or warband.left)])


def _nearest_foe(battle: MordheimBattle, tape: Tape, fighter: Fighter) -> Fighter | None:
    """The foe who is nearer to him than anyone else is, leaving out the downed, the fleeing and the hidden."""

    def nearest(models: Iterable[Fighter]) -> tuple[float, Fighter | None]:
        # Unknown gaps first, so that they are asked for; then only as far as the first model who counts.
        for model in sorted(models, key=lambda model: tape.gap(fighter.name, model.name) or 0):
            if tape.gap(fighter.name, model.name) == inf:
                break
            counts = model.standing and not model.has("fleeing") and not model.has("hidden")
            if counts and (gap := tape.length(fighter.name, model.name)) < inf:
                return gap, model
        return inf, None

    gap, foe = nearest(battle.foes(fighter))
    return foe if foe and gap < nearest(battle.friends(fighter))[0] else None


def rally_test(fighter: Fighter) -> Test:
    cause, name = Cause("flee.rally", "fleeing; no rally if the nearest model is a foe"), fighter.name
    return Test(
        "rally",
        fighter,
        ld_for(fighter, "rally"),
        cause,
        Consequence("halts, and may only cast spells", (Loses(name, "fleeing"), Gains(name, "rallied"))),
        Consequence("runs 2D6 inches towards the nearest edge, and has fled on reaching it"),
        influences(fighter, "rally"),
    )


def _measured(battle: MordheimBattle, test: Test, tape: Tape) -> Cause | None:
    """A referee has to ask for the missing distances; people can see who is nearest."""
    return None if _nearest_foe(battle, tape, test.fighter) else test.cause


def _too_hurt_to_rally(fighter: Fighter) -> Fact:
    says = f"{fighter.subject} is fleeing, but takes no rally test while {fighter.status.words}."
    moves = "a crawl of 2 inches" if fighter.status is Status.STUNNED else "half a move"
    then = f"No 2D6 run this turn: {moves} at most. The test comes in the Recovery after standing up."
    return Fact("flee.rally", says, then, rests_on=("open.down-fleeing",))


def rally(name: str, battle: MordheimBattle, table: Table) -> Iterator[Fact]:
    """One at a time: a leader who has just rallied lends his Ld, and anyone who has counts as the nearest model."""
    fighter = battle.fighters[name]
    if not fighter.has("fleeing") or fighter.out or fighter.warband.left:
        return
    if fighter.down:
        yield from table.say(lambda: _too_hurt_to_rally(fighter))
        return
    probe = table.tape.unasked()
    if (foe := _nearest_foe(battle, probe, fighter)) and not probe.missing:
        says = f"{fighter.subject} cannot rally, as {foe} is the nearest model, and runs another 2D6 inches."
        yield Fact("flee.rally", says)
    else:
        test = rally_test(fighter)
        yield from take_tests(
            table, [replace(test, only_if=partial(_measured, battle, test)) if probe.missing else test]
        )


def stand_up(battle: MordheimBattle, _: Table, among: Sequence[Fighter] = ()) -> Iterator[Fact]:
    for fighter in among or battle.active.on_table:
        if fighter.down:
            yield recovers(fighter)


def stand_up_in_melee(battle: MordheimBattle, table: Table, among: Sequence[Fighter]) -> Iterator[Fact]:
    for fighter in among:
        if fighter.warband is battle.active and not fighter.has("fleeing"):
            yield from stand_up(battle, table, [fighter])


def recovers(fighter: Fighter) -> Fact:
    name = fighter.name
    if fighter.status is Status.STUNNED:
        says = f"{fighter.subject} was stunned, and is now knocked down."
        return Fact("injury.stunned", says, changes=(Becomes(name, Status.KNOCKED_DOWN),))
    changes = (Becomes(name, Status.STANDING), Gains(name, "stood-up"), Damaged(name, fighter.stat("w")))
    return Fact("injury.kd", f"{fighter.subject} stands up: {LISTS.conditions['stood-up'].effect}.", "", changes)
