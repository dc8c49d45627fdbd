"""An attack from start to end: the hit dice, then parries, wounds and saves, and then injuries."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import partial
from operator import attrgetter

from wavering.engine.durations import ending
from wavering.engine.table import Stage, Table
from wavering.games.mordheim.blows import Blows, blows_at, innate
from wavering.games.mordheim.engagement import engaged_with
from wavering.games.mordheim.frenzy import bloodgreed, calmed
from wavering.games.mordheim.gear import GEAR, Gear, main_weapon
from wavering.games.mordheim.hits import SHOOT, STRIKE, Attempt, is_helpless, landing
from wavering.games.mordheim.injuries import injure, wounds_left
from wavering.games.mordheim.wounds import Harm, Wounds, wound_stages
from wavering.model.battle import Fighter, Status
from wavering.model.dice import Die
from wavering.model.facts import Becomes, Fact, Gains
from wavering.model.words import counted

_D6 = Die(6, int)


def make_attacks(table: Table, attack: Attempt) -> Iterator[Fact]:
    attacker, target, weapon, melee = attack.attacker, attack.target, attack.weapon, attack.melee
    if "free" in weapon.rules:
        yield from _automatic(table, attacker, target, innate(attacker, weapon))
        return
    helpless = melee and is_helpless(attacker, target)
    if helpless and target.status is Status.STUNNED:
        yield from table.say(partial(_finished, attacker, target), (Becomes(target.name, Status.OUT),))
    else:
        hit, harm = STRIKE if melee else SHOOT, harm_stages(attacker, target, attack.flaming, helpless)
        if "fells" not in weapon.rules and "hugs" not in weapon.rules:
            yield from table.stages(attack, (hit, *harm))
        elif (landed := (yield from table.stages(attack, (hit,)))).hits and "fells" in weapon.rules:
            yield from _bowled_over(attacker, target)
        elif sum(count for _, count in landed.hits) > 1:
            yield from _hug(table, attacker, target, landed.hits[0][0], helpless)
        else:
            yield from table.stages(landed, harm)
    if melee and target.out and attacker.counts_as("bloodgreed"):
        yield from bloodgreed(table, attack.tape, attacker)


def _finished(attacker: Fighter, target: Fighter) -> Fact:
    says = f"{attacker.subject} strikes {target.called}, who is stunned, and is put out of action without a roll."
    return Fact("injury.stunned", says)


def parting_blow(attacker: Fighter, target: Fighter, weapon: Gear) -> list[Blows]:
    return [replace(blows, count=1) for blows in blows_at(attacker, target, weapon, None)[:1]]


def free_hit(table: Table, attacker: Fighter, target: Fighter, weapon: Gear | None = None) -> Iterator[Fact]:
    """alone.fail: the automatic hit on a warrior who breaks from a fight."""
    for blows in parting_blow(attacker, target, weapon or main_weapon(attacker)):
        yield Fact("alone.fail", f"{attacker.subject} hits {target}, who is breaking off, unrolled.")
        landed = yield from landing(table, target, {blows: [1]})
        yield from table.stages(landed, harm_stages(attacker, target))


def _automatic(table: Table, mutant: Fighter, foe: Fighter, blows: Blows) -> Iterator[Fact]:
    """mutation.hits: spines and blackblood hit those in contact unrolled, and cause no criticals."""
    yield Fact(
        "mutation.hits", then=f"{foe.subject} takes {counted(blows.count, 'hit')} from {mutant}'s {blows.weapon}."
    )
    landed = yield from landing(table, foe, {blows: [1] * blows.count})
    yield from table.stages(landed, harm_stages(mutant, foe))


def _bowled_over(attacker: Fighter, target: Fighter) -> Iterator[Fact]:
    if target.standing:
        changes = (Becomes(target.name, Status.KNOCKED_DOWN), Gains(target.name, "felled", attacker.name))
        yield Fact("skill.attacks", then=f"{target.subject} is knocked down by the bull rush.", changes=changes)
        yield from _fallen(target)


def _hug(table: Table, bear: Fighter, target: Fighter, blows: Blows, helpless: bool) -> Iterator[Fact]:
    """A bear that hits twice may match Strength and a D6 with its foe instead, for one wound with no save."""
    ours, theirs = (
        table.roll(_D6, 1, f"{one}'s part in the hug").outcomes[0] + one.stat("s") for one in (bear, target)
    )
    then = f"{ours} against {theirs}: {'one wound, with no save' if ours >= theirs else 'the hold is broken'}."
    yield Fact("skill.attacks", f"{bear.subject} hugs {target}, and each adds Strength to a D6.", then)
    if ours >= theirs:
        yield from injure(table, bear, target, [Wounds(blows, 1)], helpless)
        yield from _fallen(target)


def _fallen(target: Fighter) -> Iterator[Fact]:
    if not target.standing:
        yield from calmed(target)
        yield from ending([target])


def harm_stages(attacker: Fighter, target: Fighter, flaming: bool = False, helpless: bool = False) -> tuple[Stage, ...]:
    """The stages from the hits that landed to the end of the attack."""
    suffer = Stage(partial(_suffer, attacker, target, helpless), lambda _: (), when=attrgetter("unsaved"))
    return *wound_stages(attacker, target, flaming), suffer


def _suffer(
    attacker: Fighter, target: Fighter, helpless: bool, table: Table, harm: Harm
) -> Generator[Fact, None, None]:
    wounds, spurts = harm.unsaved, 0
    if target.counts_as("blackblood") and wounds[0].blows.melee and wounds[0].blows.weapon.id != "blackblood":
        spurts = min(sum(lot.number for lot in wounds), max(1, wounds_left(target)))
    yield from injure(table, attacker, target, wounds, helpless)
    yield from _fallen(target)
    if spurts:
        for foe in dict.fromkeys((attacker, *engaged_with(table.tape.unasked(), target))):
            yield from _automatic(table, target, foe, innate(target, GEAR["blackblood"], spurts))
