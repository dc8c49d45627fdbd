"""The hit dice of blows and shots, and what may turn a hit aside before it wounds."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial

from wavering.engine.table import Stage, Table
from wavering.engine.tape import Tape
from wavering.games.mordheim.blows import (
    Blows,
    against,
    blows_at,
    grappled,
    melee_blows,
    must_reload,
    shots,
    signed_against,
    to_hit,
)
from wavering.games.mordheim.engagement import first_round
from wavering.games.mordheim.frenzy import frenzied
from wavering.games.mordheim.gear import Gear, carried, listed, usable
from wavering.games.mordheim.hands import other_hand
from wavering.games.mordheim.hatred import feels_hatred
from wavering.games.mordheim.parry import Hits, any_hit, guard, parriable, parry
from wavering.games.mordheim.wounds import Harm, hits_left
from wavering.model.battle import Fighter, Mark
from wavering.model.dice import Die, Roll, d6, reading
from wavering.model.effects import Does
from wavering.model.facts import Fact, Gains, citing
from wavering.model.records import record
from wavering.model.words import counted, listing, percent

DODGE, CHARM = 5, 4
_MISSED = Harm()


@record
class Attempt:
    """Attacks that are known to be allowed."""

    tape: Tape
    attacker: Fighter
    target: Fighter
    weapon: Gear
    melee: bool
    extra: bool | None = None  # a second weapon or a second shot; None is the usual choice
    flaming: bool = False
    share: Sequence[Blows] | None = None  # this foe's, if he does not get them all


def hit_with(score: int, need: int, parriable: bool, lotus: bool = False) -> int:
    return 0 if score < need else score if parriable or (lotus and score == 6) else 1


def _telling(faces: Sequence[int], parries: int, lotus: bool) -> tuple[int, ...]:
    """What matters of some hit dice: how many hit, the sixes that a poison needs, and the best, for parries."""
    hits = sorted(filter(None, faces), reverse=True)
    return len(hits), lotus and hits.count(6), *hits[:parries]


def _all_telling(parries: int, open_to: Sequence[Blows], hits: Hits) -> tuple[object, ...]:
    """The same of every weapon's. A parry meets the best hits of them all, and `open_to` is in its order for a tie."""
    best = sorted([(-face, place) for place, blows in enumerate(open_to) for face in hits.get(blows, ())])
    return *[(len(faces), blows.lotus and faces.count(6)) for blows, faces in hits.items()], *best[:parries]


def is_helpless(attacker: Fighter, target: Fighter) -> bool:
    """injury.batch: nobody finishes a foe whom he felled in the same phase."""
    return target.down and Mark("felled", attacker.name) not in target.marks


def _strike(table: Table, attack: Attempt) -> Generator[Fact, None, Harm]:
    attacker, target, weapon = attack.attacker, attack.target, attack.weapon
    if attack.share:
        every, rolls = _with_rolls(attacker, target, against(attacker, target, attack.share))
    else:
        every, rolls = planned(attacker, target, weapon, attack.extra)
    yield from table.say(partial(_remarks, attack, every))
    unused = target.counts_as("tentacle") and not target.has("grappling")
    if unused and grappled(attacker, target, attack.share or melee_blows(attacker, weapon, attack.extra)):
        says = f"{target.subject}'s tentacle takes away one of {attacker}'s attacks."
        yield Fact("skill.foes", says, changes=(Gains(target.name, "grappling", attacker.name),))
    for blows in every:
        if "pistol" in blows.weapon.rules and not attacker.has("pistols-used"):
            yield Fact("gear.guns", changes=(Gains(attacker.name, "pistols-used"),))
    if "unrolled" in weapon.rules:
        yield Fact("skill.attacks", f"{attacker.subject}'s {weapon} hits {target} unrolled.")
        hits = {blows: [1] for blows in every}
    elif is_helpless(attacker, target) or target.stat("ws") == 0:
        yield from table.say(partial(_defenceless, attacker, target))
        hits = {blows: [1] * blows.count for blows in every}
    else:
        hits = yield from table.stages({}, rolls)
    return (yield from landing(table, target, hits)) if any_hit(hits) else _MISSED


def _defenceless(attacker: Fighter, target: Fighter) -> Fact:
    rule, why = ("injury.kd", "is knocked down") if is_helpless(attacker, target) else ("melee.hit", "has WS 0")
    return Fact(rule, f"{attacker.subject} hits {target}, who {why}, unrolled.")


def planned(attacker: Fighter, target: Fighter, weapon: Gear, extra: bool | None) -> tuple[list[Blows], list[Stage]]:
    """All his blows at one foe, and the stages in which they are rolled."""
    return _with_rolls(attacker, target, blows_at(attacker, target, weapon, extra))


def unrolled(attacker: Fighter, target: Fighter, every: list[Blows]) -> str:
    """Why his blows hit without a roll, if they do."""
    if is_helpless(attacker, target):
        return "the target is knocked down"
    if target.stat("ws") == 0:
        return "the target has WS 0"
    return "it needs no roll" if any("unrolled" in blows.weapon.rules for blows in every) else ""


def _with_rolls(attacker: Fighter, target: Fighter, every: list[Blows]) -> tuple[list[Blows], list[Stage]]:
    """Each weapon's dice, then any re-rolls, and then the parry. There are none if he hits unrolled."""
    if unrolled(attacker, target, every):
        return every, []
    guarded = guard(target)
    parries, purpose = guarded.parries if guarded else 0, f"{attacker.called}'s attack on {target.called}"
    open_to = sorted([blows for blows in every if guarded and parriable(target, blows)], key=lambda b: -b.strength)
    telling = partial(_all_telling, parries, open_to)

    def first(
        blows: Blows, need: int, why: str, die: Die[int], table: Table, hits: Hits
    ) -> Generator[Fact, None, Hits]:
        roll = table.pool(die, blows.count, purpose, _telling, (parries, blows.lotus))
        yield from table.say(partial(_rolled_to_hit, attacker, target, blows, need, why, die, roll))
        return hits | {blows: list(filter(None, roll.outcomes))}

    def again(blows: Blows, why: str, die: Die[int], table: Table, hits: Hits) -> Generator[Fact, None, Hits]:
        faces = yield from _reroll(table, attacker, target, blows, die, hits[blows], purpose, why, parries)
        return hits | {blows: faces}

    rolls, rerolls = list[Stage](), list[Stage]()
    for blows in every:
        need, why = to_hit(attacker, target, blows.weapon)
        die = reading(6, hit_with, need, blows in open_to, blows.lotus)
        rolls.append(Stage(partial(first, blows, need, why, die), telling))
        if why := second_try(attacker, target, blows.weapon):
            rerolls.append(Stage(partial(again, blows, why, die), telling))
    parrying = [Stage(partial(parry, target, guarded), partial(_all_telling, 0, ()), when=any_hit)] if guarded else []
    return every, [*rolls, *rerolls, *parrying]


def second_try(attacker: Fighter, target: Fighter, weapon: Gear) -> str:
    """What lets him roll a missed blow again, if anything does."""
    if weapon.kind == "mount":
        return ""
    if feels_hatred(attacker, target) and first_round(attacker):
        return "hatred"
    return next(map(str, attacker.effects("hit", Does.REROLL, weapon.in_melee)), "")


def _reroll(
    table: Table,
    attacker: Fighter,
    target: Fighter,
    blows: Blows,
    die: Die[int],
    faces: list[int],
    what: str,
    why: str,
    parries: int = 0,
) -> Generator[Fact, None, list[int]]:
    """The faces that hit, with the new ones."""
    if not (missed := blows.count - len(faces)):
        return faces
    roll = table.pool(die, missed, f"{what} ({why})", _telling, (parries, blows.lotus))
    rule, cause = ("hatred", f"hates {target}") if why == "hatred" else ("skill.attacks", f"has {why}")
    says = f"{attacker.subject} {cause}, and re-rolls misses with the {blows.weapon}."
    then = f"Rolled {roll}: {counted(missed - roll.count(0), 'more hit')}."
    yield Fact(rule, says, then, rests_on=citing({"open.reroll": attacker.has("afraid")}))
    return [*faces, *filter(None, roll.outcomes)]


def _rolled_to_hit(
    attacker: Fighter, target: Fighter, blows: Blows, need: int, why: str, die: Die[int], roll: Roll[int]
) -> Fact:
    chance, hits = 1 - die.chance(0), blows.count - roll.count(0)
    verb, noun = ("strikes", "attack") if blows.melee else ("shoots", "shot")
    says = f"{attacker.subject} {verb} {target} ({blows.weapon}, {counted(blows.count, noun)}; {why}). "
    says += f"Needs {need}+: {percent(chance)}{' each' if blows.count > 1 else ''}."
    then = f"Rolled {roll}: {counted(hits, 'hit') if hits else 'missed'}."
    return Fact(
        "melee.hit" if blows.melee else "shoot.hit", says, then, rests_on=citing({"open.limits": chance in (0, 1)})
    )


def _shoot(table: Table, attack: Attempt) -> Generator[Fact, None, Harm]:
    attacker, target, weapon = attack.attacker, attack.target, attack.weapon
    blows, need, why = shots(attack.tape, attacker, target, weapon, attack.extra)
    if attack.extra is None and ("twice" in weapon.rules or "thrice" in weapon.rules):
        once = "slings once, not twice" if "twice-near" in weapon.rules else "shoots once, and not faster"
        yield Fact("gear.missiles", assumed=(f"{attacker.subject} {once} at -1.",))
    if "once" in weapon.rules and not attacker.has("emptied"):
        yield Fact("gear.guns", changes=(Gains(attacker.name, "emptied"),))
    if must_reload(attacker, weapon, blows.count) and not attacker.has("fired"):
        yield Fact("gear.guns", changes=(Gains(attacker.name, "fired"),))
    if attack.share:
        blows = replace(blows, count=min(blows.count, attack.share[0].count))
    if "unrolled" in weapon.rules:
        yield Fact("gear.guns", f"{attacker.subject}'s {weapon} hits {target} unrolled.")
        faces = [1]
    else:
        die, purpose = reading(6, hit_with, need, False, blows.lotus), f"{attacker.called}'s shot at {target.called}"
        roll = table.pool(die, blows.count, purpose, _telling, (0, blows.lotus))
        yield from table.say(partial(_rolled_to_hit, attacker, target, blows, need, why, die, roll))
        faces = list(filter(None, roll.outcomes))
        if len(faces) < blows.count and (skills := attacker.effects("hit", Does.REROLL, weapon.at_range)):
            faces = yield from _reroll(table, attacker, target, blows, die, faces, purpose, str(skills[0]))
    if faces and target.counts_as("dodge"):
        faces = yield from _dodge(table, target, faces)
    return (yield from landing(table, target, {blows: faces})) if faces else _MISSED


def _dodge(table: Table, target: Fighter, faces: list[int]) -> Generator[Fact, None, list[int]]:
    """skill.defence: Dodge avoids a missile's hit on a 5+, before a lucky charm is tried."""
    left = []
    for face in sorted(set(faces)):
        roll = table.roll(d6(DODGE), faces.count(face), f"{target}'s dodge")
        left += [face] * roll.count(False)
        then = f"Rolled {roll}: {roll.count(True)} of {faces.count(face)} dodged."
        yield Fact("skill.defence", f"{target.subject} dodges on {DODGE}+.", then)
    return left


STRIKE, SHOOT = Stage(_strike, hits_left), Stage(_shoot, hits_left)


def landing(table: Table, target: Fighter, hits: Hits) -> Generator[Fact, None, Harm]:
    if "lucky-charm" in target.gear:
        hits = yield from _lucky_charm(table, target, hits)
    counts = {}
    for blows, faces in hits.items():
        barrels, sixes = 1 + ("two-barrels" in blows.weapon.rules), faces.count(6) if blows.lotus else 0
        if len(faces) > sixes:
            counts[blows] = barrels * (len(faces) - sixes)
        if sixes:
            counts[replace(blows, sure=True)] = sixes
    return Harm(tuple(counts.items()))


def _lucky_charm(table: Table, target: Fighter, hits: Hits) -> Generator[Fact, None, Hits]:
    hits = {blows: [*faces] for blows, faces in hits.items()}
    first = next((faces for faces in hits.values() if faces), None)
    if first and not target.has("charm-spent"):
        roll = table.roll(d6(CHARM), 1, f"{target}'s lucky charm")
        if roll.outcomes[0]:
            first.remove(max(first))
        says = f"{target.subject}'s lucky charm cancels the first hit of the game on a {CHARM}+."
        then = f"Rolled {roll}: {'cancelled' if roll.outcomes[0] else 'failed'}."
        yield Fact("item.lucky-charm", says, then, (Gains(target.name, "charm-spent"),))
    return hits


def _remarks(attack: Attempt, every: list[Blows]) -> Iterator[Fact]:
    attacker, target, weapon = attack.attacker, attack.target, attack.weapon
    name, assumed = attacker.subject, []
    if not every:
        yield Fact("melee.attacks", f"{name} has no attacks.")
    if frenzied(attacker):
        yield Fact("frenzy", f"{name} is frenzied, and has double Attacks.")
    elif attacker.may("doubling"):
        assumed.append(f"{name} makes a ferocious charge: double Attacks, at -1 to hit.")
    if signed_against(attacker, target):
        yield Fact("skill.foes", f"{name} loses the first attack to the Sign of Sigmar, unless it is the only one.")
    for unknown in (blows.weapon for blows in every if blows.weapon.unknown):
        yield Fact(
            "gear.unknown", assumed=(f"{name}'s {unknown.id!r} is unknown, and is taken as a plain hand weapon.",)
        )
    if weapon.id == "dagger" and not usable(attacker):
        yield Fact("gear.melee", assumed=(f"{name} has no weapon but the free dagger.",), rests_on=("open.armed",))
    elif (chosen := carried(attacker, "melee")) and not listed(attacker, "melee"):
        first = f"{name} is given no weapon, and has the list's first choice: {listing(chosen)}."
        yield Fact("gear.choice", assumed=(first,))
    if attack.extra is None and not any("pistol" in blows.weapon.rules for blows in every):
        held, possible = other_hand(attacker, weapon), other_hand(attacker, weapon, True)
        if possible and possible is not held:
            assumed.append(f"{name} is not using the {possible}, as that was not asked for.")
        elif held and held.kind == "melee":
            assumed.append(f"{name} fights with two weapons.")
    opening = {"tiring", "whip", "flurry"} & {*weapon.rules} or feels_hatred(attacker, target)
    if opening and not first_round(attacker):
        assumed.append(
            f'It is not the first round for {attacker}; a charge, or the condition "first-round", makes it so.'
        )
    if any(blows.weapon.kind == "mount" for blows in every):
        yield Fact("gear.mounted", rests_on=("open.mount",))
    riders = (f for f in (attacker, target) if carried(f, "mount") and not f.has("mounted"))
    assumed += [f'{rider.subject} is on foot; the condition "mounted" says otherwise.' for rider in riders]
    if assumed:
        yield Fact("melee.attacks", assumed=tuple(assumed))
