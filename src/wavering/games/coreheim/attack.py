"""An attack from start to end: hit dice, then saves, then injuries."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from wavering.engine.durations import ending
from wavering.engine.table import Stage, Table
from wavering.engine.tape import Tape
from wavering.games.coreheim.blows import Blows, blows_of, fires_twice, mount_blows, to_hit
from wavering.games.coreheim.engagement import ENGAGED, linked_to
from wavering.games.coreheim.gear import Gear, main_weapon, named, unlisted_weapons
from wavering.games.coreheim.injuries import injure
from wavering.games.coreheim.leadership import LD, passes
from wavering.games.coreheim.options import CoreheimBattle
from wavering.games.coreheim.order import initiative
from wavering.games.coreheim.saves import Save, save_against
from wavering.games.coreheim.targets import MALICE, may_shoot, may_strike
from wavering.kit.attacking import may_not_attack
from wavering.kit.combat import Verdict
from wavering.kit.unknown_weapons import HAND_WEAPON, taken_as_plain
from wavering.model.battle import Fighter, Status
from wavering.model.dice import Die, lot, reading
from wavering.model.effects import Does
from wavering.model.facts import Fact, Gains
from wavering.model.orders import Attack
from wavering.model.records import record
from wavering.model.words import counted, listing, percent

AGAIN, MISS, HIT = range(-1, 2)  # but for AGAIN, an outcome is the number of wounds that a die causes
Landing = tuple[Fighter, tuple[int, ...]]  # the victim, and his wounds so far from each weapon of a volley
_BLACKBLOOD = Gear("blackblood", "melee", ws=7)


class Manner(NamedTuple):
    """What the player has declared of an attack, beyond its weapon and its target."""

    extra: bool | None = None  # a second weapon or a second shot; None is the usual choice
    flaming: bool | str = False
    also: tuple[str, ...] = ()  # others under a template
    malice: bool = False  # it is the one attack that may go to a foe who is down


PLAINLY = Manner()


def wounds_from(score: int, need: int, critical: int, critical_from: int, again: int) -> int:
    """wound.crit: a die that hits is one wound, and a natural 12 is more if less would have hit."""
    if not passes(score, need):
        return AGAIN if score <= again else MISS
    return critical if score >= critical_from and need <= 11 else HIT


def attack(order: Attack, made: int, battle: CoreheimBattle, table: Table) -> Iterator[Fact]:
    attacker, target = battle.fighters[order.by], battle.fighters[order.on]
    weapon = named(attacker.lists, order.weapon) if order.weapon else main_weapon(attacker)
    tape = table.tape.between(order.by, order.on)
    verdict = verdict_on(tape, attacker, target, weapon)
    if verdict.allowed and made:
        verdict = Verdict(False, "melee.attacks" if weapon.melee else "shoot.allowed", "this turn's attacks are made")
    if not verdict.allowed:
        yield Fact(verdict.rule, may_not_attack(attacker, verdict.why, target), rests_on=verdict.rests_on)
        return
    if verdict.why:
        yield Fact(verdict.rule, f"{attacker.subject} may pick {target}: {verdict.why}.", rests_on=verdict.rests_on)
    if not weapon.melee and "template" not in weapon.rules:
        target = yield from _stray(battle, table, tape, target)
    champions = [f for f in battle.fighters.values() if f.counts_as("blackblood") and not f.out]
    manner = Manner(order.extra, order.flaming, order.also, malice=verdict.rule == MALICE)
    yield from make_attacks(table, tape, attacker, target, weapon, manner)
    touching = [target, attacker] if weapon.melee and not tape.placed(order.by, order.on) else []
    while fallen := next((champion for champion in champions if champion.out), None):
        champions.remove(fallen)
        yield from _blackblood(battle, table, tape, fallen, touching)


def _blackblood(
    battle: CoreheimBattle, table: Table, tape: Tape, champion: Fighter, touching: Sequence[Fighter]
) -> Iterator[Fact]:
    """champion.blackblood: as he goes out of action, everyone within 1 inch takes an attack at WS 7+."""
    others = [f for f in battle.fighters.values() if f is not champion and not f.warband.left]
    for victim in [f for f in touching if not f.out] or tape.near(champion.name, others, ENGAGED):
        die = reading(12, passes, need := _BLACKBLOOD.ws - victim.stat("t"))
        roll = table.roll(die, 1, f"{champion.called}'s blackblood on {victim.called}")
        says = f"{champion.subject}'s blackblood sprays {victim}. Needs {need}+: {percent(die.chance(True))}."
        then = f"Rolled {roll}: {'1 wound' if roll.outcomes[0] else 'missed'}."
        yield Fact("champion.blackblood", says, then, rests_on=("open.blackblood",))
        if roll.outcomes[0] and (yield from _save(table, victim, save_against(victim, battle, True, 0, False), 1)):
            yield from injure(table, victim, [(_BLACKBLOOD, 1)])
            yield from ending([victim])


def make_attacks(
    table: Table,
    tape: Tape,
    attacker: Fighter,
    target: Fighter,
    weapon: Gear,
    manner: Manner = PLAINLY,
    only: Sequence[str] = (),
) -> Iterator[Fact]:
    """Attacks that are known to be allowed: all of them, or `only` those of some weapons."""
    planned = plan(attacker, weapon, manner, only)
    victims = [target, *_others_hit(tape, attacker, target, weapon, manner)]
    yield from table.say(partial(_remarks, attacker, weapon, planned.every, victims, manner))
    if "template" in weapon.rules:
        yield Fact("gear.blunderbuss", changes=(Gains(attacker.name, "spent"),))
    for victim in victims:
        yield from table.stages((victim, ()), planned.at_target if victim is target else planned.at_bystanders)
        if not victim.standing:
            yield from ending([victim])


@record
class Plan:
    every: list[Blows]  # all his attacks
    volleys: list[list[Blows]]  # those that he makes now, his mount's among them; each volley lands together
    at_target: list[Stage]
    at_bystanders: list[Stage]


def plan(attacker: Fighter, weapon: Gear, manner: Manner, only: Sequence[str] = ()) -> Plan:
    battle, malice = attacker.battle, manner.malice
    every = blows_of(battle, attacker, weapon, manner.extra, manner.flaming)
    if malice:
        every = [replace(blows, attacks=1) for blows in every[:1]]
    mount = mount_blows(attacker) if weapon.melee and not malice else []
    now, mount = ([blows for blows in some if not only or blows.weapon.id in only] for some in (every, mount))
    volleys = list(map(_merged, _volleys(battle, now)))
    swings = _volleys(battle, [blows for blows in now if blows.weapon.id == weapon.id])
    if mount:
        first = initiative(attacker, mount[0].weapon) < initiative(attacker, weapon)
        volleys = [mount, *volleys] if first else [*volleys, mount]
    return Plan(every, volleys, _stages(attacker, volleys), _stages(attacker, swings))


def _merged(volley: list[Blows]) -> list[Blows]:
    """Two weapons of a kind are rolled as one."""
    alike = len(volley) == 2 and len({(blows.weapon.id, blows.weapon.poison) for blows in volley}) == 1
    return [replace(volley[0], attacks=volley[0].attacks + volley[1].attacks)] if alike else volley


def _stray(battle: CoreheimBattle, table: Table, tape: Tape, target: Fighter) -> Generator[Fact, None, Fighter]:
    """multi.fight: a shot into other warbands' fight finds any one of those in it."""
    melee = [target, *linked_to(tape, target)]
    if len(melee) == 1:
        return target
    melee = [fighter for fighter in battle.fighters.values() if fighter in melee]
    roll = table.roll(lot(len(melee)), 1, "where the shot goes")
    says = f"The shot goes into a fight, and finds {listing(melee, 'or')} on a D{len(melee)}."
    yield Fact("multi.fight", says, f"Rolled {roll}: {melee[roll.outcomes[0]]}.")
    return melee[roll.outcomes[0]]


def verdict_on(tape: Tape, attacker: Fighter, target: Fighter, weapon: Gear) -> Verdict:
    for fighter in (attacker, target):
        if fighter.out or fighter.warband.left:
            return Verdict(False, "injury.roll", f"{fighter} is off the table")
    if weapon.melee:
        return may_strike(tape, attacker, target)
    return may_shoot(tape, attacker, target, weapon)


def _others_hit(tape: Tape, attacker: Fighter, target: Fighter, weapon: Gear, manner: Manner) -> list[Fighter]:
    """gear.flail: it swings at everyone within 1 inch. gear.blunderbuss: it hits all who are under the template."""
    if "circle-swing" not in weapon.rules and "template" not in weapon.rules:
        return []
    others = [f for f in attacker.battle.fighters.values() if f not in (attacker, target) and not f.warband.left]
    if "circle-swing" in weapon.rules:
        return tape.near(attacker.name, others, ENGAGED)
    covered = [f for f in others if f.name in manner.also]
    return tape.near(attacker.name, covered, weapon.reach) if tape.placed(attacker.name) else covered


def _remarks(
    attacker: Fighter, weapon: Gear, every: Sequence[Blows], victims: Sequence[Fighter], manner: Manner
) -> Iterator[Fact]:
    name = attacker.subject
    if not every:
        yield Fact("melee.attacks", f"{name} has no attacks.")
    if weapon.melee and any(blows.weapon.id == HAND_WEAPON for blows in every):
        yield Fact("melee.attacks", assumed=tuple(taken_as_plain(attacker, unlisted_weapons(attacker))))
    if every[1:] and weapon.melee:
        assumed = (f"{name} fights with two weapons.",) if manner.extra is None else ()
        yield Fact("melee.attacks", assumed=assumed)
    if sum(blows.attacks for blows in every) > 1:
        yield Fact("melee.attacks", rests_on=("open.batch",))
    if fires_twice(attacker, weapon) and manner.extra is None:
        yield Fact("shoot.hit", assumed=(f"{name} shoots once, not twice at -1.",))
    if "circle-swing" in weapon.rules and victims[1:]:
        yield Fact("gear.flail", f"{name}'s flail also swings at {listing(victims[1:])}.")
    if "template" in weapon.rules:
        assumed = () if manner.also else (f"Only {victims[0]} is under {attacker}'s template.",)
        if beyond := [name for name in manner.also if all(name != victim.name for victim in victims)]:
            yield Fact("gear.blunderbuss", f"The template cannot catch {listing(beyond)}.", rests_on=("open.guns",))
        yield Fact("gear.blunderbuss", assumed=assumed)


def _volleys(battle: CoreheimBattle, every: list[Blows]) -> list[list[Blows]]:
    """Split the attacks into the groups that land together."""
    if battle.options.wounds_land == "together":
        return [every]
    by_speed = sorted(every, key=lambda blows: blows.weapon.parry)
    if battle.options.wounds_land == "singly":
        return [[replace(blows, attacks=1)] for blows in by_speed for _ in range(blows.attacks)]
    return [list(group) for _, group in groupby(by_speed, key=lambda blows: blows.weapon.parry)]


def _stages(attacker: Fighter, volleys: Sequence[Sequence[Blows]]) -> list[Stage]:
    """For each volley: all the hit dice, then all the saves, and then the injuries."""
    stages = []
    for volley in volleys:
        stages += [Stage(partial(_hit, attacker, n, blows), tuple) for n, blows in enumerate(volley)]
        stages += [Stage(partial(_saves, n, blows), tuple, partial(_has_wounded, n)) for n, blows in enumerate(volley)]
        stages.append(Stage(partial(_harm, volley), tuple, lambda landing: any(landing[1])))
    return stages


def _has_wounded(n: int, landing: Landing) -> int:
    return landing[1][n]


def _saves(n: int, blows: Blows, table: Table, landing: Landing) -> Generator[Fact, None, Landing]:
    target, wounds = landing
    against = save_against(target, target.battle, blows.weapon.melee, blows.ap, blows.flaming)
    return target, (*wounds[:n], (yield from _save(table, target, against, wounds[n])), *wounds[n + 1 :])


def _harm(volley: Sequence[Blows], table: Table, landing: Landing) -> Generator[Fact, None, Landing]:
    target, wounds = landing
    yield from injure(table, target, tuple([(volley[n].weapon, count) for n, count in enumerate(wounds) if count]))
    return target, ()


@record
class HitDice:
    die: Die[int]
    again: Die[int]  # for those that are rolled again
    why_again: str
    need: int
    made_up: str
    twice: list[str]  # what makes each the better of two dice


def hit_dice(attacker: Fighter, target: Fighter, blows: Blows) -> HitDice:
    """injury.kd: a blow at the knocked down keeps the better of two dice. wound.poison: low rolls are made again."""
    weapon, (need, made_up) = blows.weapon, to_hit(blows, attacker, target)
    twice = ["the target is knocked down"] * (weapon.melee and target.down)
    twice += [str(effect).title() for effect in attacker.effects("hit", Does.BEST_OF_TWO, weapon.tags)]
    rerolls = [(effect.amount, str(effect)) for effect in attacker.effects("hit", Does.REROLL, weapon.tags)]
    up_to, why = max([(0 if target.ignores("poison") else weapon.poison, "poison"), *rerolls])
    critical = HIT if target.ignores("critical") else 3 if "triple-critical" in weapon.rules else 2
    terms = need, critical, 1 if "always-critical" in weapon.rules else 12
    die, again = (reading(12, wounds_from, *terms, low, thrown=2 ** len(twice)) for low in (up_to, 0))
    return HitDice(die, again, why, need, made_up, twice)


def _scored(outcomes: tuple[int, ...]) -> tuple[int, int]:
    """How many dice are rolled again, and the wounds from the rest."""
    again = outcomes.count(AGAIN)
    return again, sum(outcomes) - again * AGAIN


def is_sure(weapon: Gear, target: Fighter) -> bool:
    """injury.stunned: a blow at the stunned needs no roll."""
    return weapon.melee and target.down and target.status is Status.STUNNED


def _hit(attacker: Fighter, n: int, blows: Blows, table: Table, landing: Landing) -> Generator[Fact, None, Landing]:
    """The wounds of the volley's first `n` weapons, and then those that this one's dice cause."""
    target, so_far = landing
    weapon, purpose = blows.weapon, f"{attacker.called}'s attack on {target.called}"
    if target.out:
        return target, (*so_far[:n], 0)
    if is_sure(weapon, target):
        yield Fact("injury.stunned", f"{attacker.subject} strikes {target}, who is stunned: no roll is needed.")
        return target, (*so_far[:n], blows.attacks)
    dice = hit_dice(attacker, target, blows)
    roll = table.pool(dice.die, blows.attacks, purpose, _scored)
    again = roll.outcomes.count(AGAIN)
    second = table.pool(dice.again, again, f"{purpose} ({dice.why_again})", _scored) if again else None
    outcomes = (
        [outcome for outcome in roll.outcomes if outcome != AGAIN] + [*second.outcomes] if second else roll.outcomes
    )
    wounds = sum(outcomes)

    def ruling() -> Fact:
        says = f"{attacker.subject} {'strikes' if weapon.melee else 'shoots'} {target} {_needs(blows, dice)}."
        then = f"Rolled {roll}{f', and with {dice.why_again} {second}' if second else ''}"
        then += f": {counted(wounds, 'wound') if wounds else 'missed'}"
        critical = "a backstab" if "always-critical" in weapon.rules else "a 12"
        then += f", as {critical} is critical." if max(outcomes) > HIT else "."
        return Fact("melee.hit" if weapon.melee else "shoot.hit", says, then, rests_on=blows.rests_on)

    yield from table.say(ruling)
    return target, (*so_far[:n], wounds)


def _needs(blows: Blows, dice: HitDice) -> str:
    says = f"({blows.weapon}, {counted(blows.attacks, 'attack')}; {dice.made_up}). Needs {dice.need}+"
    says += f" on the best of {dice.die.thrown} dice ({listing(dice.twice)})" if dice.twice else ""
    says += ", though a 1 always misses" if dice.need < 2 else ""
    says += ", so only a 12 hits, and is not critical" if dice.need > 11 else ""
    return f"{says}: {percent(1 - dice.die.chance(AGAIN, MISS))}{' each' if blows.attacks > 1 else ''}"


def _save(table: Table, target: Fighter, save: Save, wounds: int) -> Generator[Fact, None, int]:
    if save.need is None:
        if save.words:
            yield Fact(save.rule, f"No save for {target} ({save.words}).", rests_on=save.rests_on)
        return wounds
    die = LD.die(save.need, 1)
    roll = table.roll(die, wounds, f"{target.called}'s save")
    yield from table.say(
        lambda: Fact(
            save.rule,
            f"{target.subject} saves on {save.need}+ ({save.words}): {percent(die.chance(True))}.",
            f"Rolled {roll}: {roll.count(True)} of {wounds} saved.",
            rests_on=save.rests_on,
        )
    )
    return roll.count(False)
