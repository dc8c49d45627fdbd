"""An attack from start to end: hit dice, then saves, then injuries."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Any

from wavering.core.battle import Fighter, Status
from wavering.core.bearers import applying, immunity
from wavering.core.combat import lot
from wavering.core.dice import Die
from wavering.core.durations import ending
from wavering.core.effects import Does
from wavering.core.facts import Fact, Gains
from wavering.core.memory import remembered
from wavering.core.orders import Attack
from wavering.core.table import Table
from wavering.core.tape import Tape
from wavering.core.words import counted, listing, percent
from wavering.games.coreheim.blows import Blows, Stance, blows_of, fires_twice, mount_blows
from wavering.games.coreheim.fear import fear_penalty
from wavering.games.coreheim.injuries import injure
from wavering.games.coreheim.leadership import LD, passes
from wavering.games.coreheim.lists import GEAR, Gear, first_weapon
from wavering.games.coreheim.melee import ENGAGED, initiative, melee_of
from wavering.games.coreheim.options import CoreheimBattle
from wavering.games.coreheim.saves import Save, save_against
from wavering.games.coreheim.targets import MALICE, Verdict, may_shoot, may_strike, unthreatened

AGAIN, MISS, HIT = range(-1, 2)  # but for AGAIN, an outcome is the number of wounds that a die causes


@cache
def _hit_die(need: int, throws: int, critical: int, critical_from: int, again: int) -> Die[int]:
    def read(score: int) -> int:
        if not passes(score, need):
            return AGAIN if score <= again else MISS
        return critical if score >= critical_from and need <= 11 else HIT

    return Die(12, read, throws)


def attack(order: Attack, made: int, battle: CoreheimBattle, table: Table) -> Iterator[Fact]:
    attacker, target = battle.fighters[order.by], battle.fighters[order.on]
    weapon = GEAR[order.weapon] if order.weapon else first_weapon(attacker)
    tape = table.tape.between(order.by, order.on)
    verdict = _verdict(battle, tape, attacker, target, weapon)
    if verdict.allowed and made:
        verdict = Verdict(False, "melee.attacks" if weapon.melee else "shoot.allowed", "this turn's attacks are made")
    if not verdict.allowed:
        yield Fact(
            verdict.rule, f"{attacker.subject} may not attack {target}: {verdict.why}.", rests_on=verdict.rests_on
        )
        return
    if verdict.why:
        yield Fact(verdict.rule, f"{attacker.subject} may pick {target}: {verdict.why}.", rests_on=verdict.rests_on)
    if not weapon.melee and "template" not in weapon.rules:
        target = yield from _stray(battle, table, tape, target)
    yield from make_attacks(battle, table, tape, attacker, target, weapon, order, malice=verdict.rule == MALICE)


def make_attacks(
    battle: CoreheimBattle,
    table: Table,
    tape: Tape,
    attacker: Fighter,
    target: Fighter,
    weapon: Gear,
    order: Attack,
    *,
    malice: bool = False,
    only: Sequence[str] = (),
) -> Iterator[Fact]:
    """Attacks that are known to be allowed: all of them, or `only` those of some weapons."""
    fear = fear_penalty(battle, attacker) if weapon.melee and attacker.has("afraid") else (0, ())
    sniping = not weapon.melee and "sniper" in attacker.traits and unthreatened(battle, tape, attacker)
    every, volleys, with_mount = _plan(
        attacker, battle, malice, only, weapon, order.extra, order.flaming, fear, sniping
    )
    victims = [target]
    if order.also or "circle-swing" in weapon.rules:
        victims += _others_hit(battle, tape, attacker, weapon, order)
    if table.wordy or "template" in weapon.rules:
        yield from _remarks(attacker, weapon, every, victims, order)
    for victim in victims:
        for volley in with_mount if victim is target else volleys:
            if not victim.out:
                yield from _land(battle, table, tape, attacker, victim, volley)
        if not victim.standing and victim.marks:
            yield from ending([victim], battle)


@remembered
def _plan(
    attacker: Fighter, battle: CoreheimBattle, malice: bool, only: Sequence[str], *circumstances: Any
) -> tuple[list[Blows], list[list[Blows]], list[list[Blows]]]:
    """All his attacks; the volleys that land now; and those again, with his mount's in its turn.

    The `circumstances` make up a `Stance`.
    """
    stance = Stance(*circumstances)
    every, weapon = blows_of(battle, attacker, stance), stance.weapon
    if malice:
        every = [replace(blows, count=1) for blows in every[:1]]
    mount = mount_blows(attacker) if weapon.melee and not malice else []
    now, mount = ([blows for blows in some if not only or blows.weapon.id in only] for some in (every, mount))
    volleys = list(map(_merged, _volleys(battle, now)))
    if not mount:
        return every, volleys, volleys
    first = initiative(attacker, mount[0].weapon) < initiative(attacker, weapon)
    return every, volleys, [mount, *volleys] if first else [*volleys, mount]


def _merged(volley: list[Blows]) -> list[Blows]:
    """Two weapons of a kind are rolled as one."""
    alike = len(volley) == 2 and len({(blows.weapon.id, blows.weapon.poison) for blows in volley}) == 1
    return [replace(volley[0], count=volley[0].count + volley[1].count)] if alike else volley


def _stray(battle: CoreheimBattle, table: Table, tape: Tape, target: Fighter) -> Generator[Fact, None, Fighter]:
    """A shot into other warbands' fight finds any one of those in it."""
    melee = melee_of(battle, tape, target)
    if len(melee) == 1:
        return target
    melee = [fighter for fighter in battle.fighters.values() if fighter in melee]
    roll = table.roll(lot(len(melee)), 1, "where the shot goes")
    says = f"The shot goes into a fight, and finds {listing(melee, 'or')} on a D{len(melee)}."
    yield Fact("multi.fight", says, f"Rolled {roll}: {melee[roll.outcomes[0]]}.")
    return melee[roll.outcomes[0]]


def _verdict(battle: CoreheimBattle, tape: Tape, attacker: Fighter, target: Fighter, weapon: Gear) -> Verdict:
    for fighter in (attacker, target):
        if fighter.out or fighter.warband.left:
            return Verdict(False, "injury.roll", f"{fighter} is off the table")
    if weapon.melee:
        return may_strike(battle, tape, attacker, target)
    return may_shoot(battle, tape, attacker, target, weapon)


def _others_hit(battle: CoreheimBattle, tape: Tape, attacker: Fighter, weapon: Gear, order: Attack) -> list[Fighter]:
    others = [f for f in battle.fighters.values() if f.name not in (order.by, order.on) and not f.warband.left]
    if "circle-swing" in weapon.rules:
        return tape.near(attacker.name, others, ENGAGED)
    covered = [f for f in others if f.name in order.also and "template" in weapon.rules]
    return tape.near(attacker.name, covered, weapon.reach) if tape.placed(attacker.name) else covered


def _remarks(
    attacker: Fighter, weapon: Gear, every: Sequence[Blows], victims: Sequence[Fighter], order: Attack
) -> Iterator[Fact]:
    name = attacker.subject
    if not every:
        yield Fact("melee.attacks", f"{name} has no attacks.")
    if every[1:]:
        assumed = (f"{name} fights with two weapons.",) if order.extra is None else ()
        yield Fact("melee.attacks", assumed=assumed)
    if sum(blows.count for blows in every) > 1:
        yield Fact("melee.attacks", rests_on=("open.batch",))
    if fires_twice(attacker, weapon) and order.extra is None:
        yield Fact("shoot.hit", assumed=(f"{name} shoots once, not twice at -1.",))
    if "circle-swing" in weapon.rules and victims[1:]:
        yield Fact("gear.flail", f"{name}'s flail also swings at {listing(victims[1:])}.")
    if "template" in weapon.rules:
        assumed = () if order.also else (f"Only {victims[0]} is under {attacker}'s template.",)
        if beyond := [name for name in order.also if all(name != victim.name for victim in victims)]:
            yield Fact("gear.blunderbuss", f"The template cannot catch {listing(beyond)}.", rests_on=("open.guns",))
        yield Fact("gear.blunderbuss", changes=(Gains(attacker.name, "spent"),), assumed=assumed)


def _volleys(battle: CoreheimBattle, every: list[Blows]) -> list[list[Blows]]:
    """Split the attacks into the groups that land together."""
    if battle.options.wounds_land == "together":
        return [every]
    by_speed = sorted(every, key=lambda blows: blows.weapon.parry)
    if battle.options.wounds_land == "singly":
        return [[replace(blows, count=1)] for blows in by_speed for _ in range(blows.count)]
    return [list(group) for _, group in groupby(by_speed, key=lambda blows: blows.weapon.parry)]


def _land(
    battle: CoreheimBattle, table: Table, tape: Tape, attacker: Fighter, target: Fighter, volley: list[Blows]
) -> Iterator[Fact]:
    wounds = []
    for blows in volley:
        if count := (yield from _hit(table, tape, attacker, target, blows)):
            wounds.append((blows, count))
    if wounds:
        unsaved = []
        for blows, count in wounds:
            save = save_against(target, battle, blows.weapon.melee, blows.ap, blows.flaming)
            if through := (yield from _save(table, target, save, count)) if save.words or save.need else count:
                unsaved.append((blows.weapon, through))
        if unsaved:
            yield from injure(table, target, unsaved)


def _hit(table: Table, tape: Tape, attacker: Fighter, target: Fighter, blows: Blows) -> Generator[Fact, None, int]:
    weapon, purpose = blows.weapon, f"{attacker.called}'s attack on {target.called}"
    twice = []
    if weapon.melee and target.down:
        if target.status is Status.STUNNED:
            if table.wordy:
                yield Fact("injury.stunned", f"{attacker.subject} strikes {target}, who is stunned: no roll is needed.")
            return blows.count
        twice.append("the target is knocked down")
    need, up_to, why = blows.need(attacker, target), weapon.poison, "poison"
    if up_to and immunity(target, "poisoned"):
        up_to = 0
    if "hit" in attacker.bearers.touching[attacker]:
        twice += [str(effect).title() for effect in applying(attacker, "hit", Does.BEST_OF_TWO)]
        up_to, why = max(
            [(up_to, why), *((e.amount, str(e)) for e in applying(attacker, "hit", Does.REROLL, tape=tape))]
        )
    critical = HIT if immunity(target, "critical") else 3 if "triple-critical" in weapon.rules else 2
    critical_from = 1 if "always-critical" in weapon.rules else 12
    die = _hit_die(need, 2 ** len(twice), critical, critical_from, up_to)
    roll = table.roll(die, blows.count, purpose)
    outcomes, second = roll.outcomes, None
    if again := outcomes.count(AGAIN):
        second = table.roll(_hit_die(need, die.thrown, critical, critical_from, 0), again, f"{purpose} ({why})")
        outcomes = tuple(outcome for outcome in outcomes if outcome != AGAIN) + second.outcomes
    wounds = sum(outcomes)
    if table.wordy:
        attacks = f"{attacker.subject} {'strikes' if weapon.melee else 'shoots'} {target}"
        says = f"{attacks} ({weapon}, {counted(blows.count, 'attack')}; {blows.made_up(attacker, target)})."
        then = f"Rolled {roll}{f', and with {why} {second}' if second else ''}"
        then += f": {counted(wounds, 'wound') if wounds else 'missed'}"
        then += f", as {'a 12' if critical_from == 12 else 'a backstab'} is critical." if max(outcomes) > HIT else "."
        says += f" {_needs(need, die, twice)}{' each' if blows.count > 1 else ''}."
        yield Fact("melee.hit" if weapon.melee else "shoot.hit", says, then, rests_on=blows.rests_on)
    return wounds


def _needs(need: int, die: Die[int], twice: Sequence[str]) -> str:
    says = f"Needs {need}+"
    says += f" on the best of {die.thrown} dice ({listing(twice)})" if twice else ""
    says += ", though a 1 always misses" if need < 2 else ""
    says += ", so only a 12 hits, and is not critical" if need > 11 else ""
    return f"{says}: {percent(1 - die.chance(AGAIN, MISS))}"


def _save(table: Table, target: Fighter, save: Save, wounds: int) -> Generator[Fact, None, int]:
    if save.need is None:
        if save.words and table.wordy:
            yield Fact(save.rule, f"No save for {target} ({save.words}).", rests_on=save.rests_on)
        return wounds
    die = LD.die(save.need, 1)
    roll = table.roll(die, wounds, f"{target.called}'s save")
    if table.wordy:
        says = f"{target.subject} saves on {save.need}+ ({save.words}): {percent(die.chance(True))}."
        yield Fact(save.rule, says, f"Rolled {roll}: {roll.count(True)} of {wounds} saved.", rests_on=save.rests_on)
    return roll.count(False)
