"""From hits to unsaved wounds: the wound roll, criticals, armour, Step Aside and regeneration."""

from collections.abc import Generator, Iterable
from dataclasses import replace
from functools import partial
from operator import attrgetter

from wavering.engine.table import Again, Stage, Table
from wavering.games.mordheim.blows import Blows
from wavering.games.mordheim.gear import Gear, carried, main_weapon
from wavering.games.mordheim.hands import held
from wavering.model.battle import Fighter
from wavering.model.dice import Die, Roll, d6, reading
from wavering.model.facts import Fact, Gains, citing
from wavering.model.records import record
from wavering.model.words import counted, listing, percent, signed

FAILS, WOUNDS, CRITICAL = range(3)
STEP_ASIDE, REGENERATION = 5, 4
_NO_SAVE = _NEVER = 7
_CRITICALS = (
    "two wounds, with one save for both",
    "two wounds, with no armour save",
    "two wounds, no armour save and +2 to injury",
)
_D3 = Die(6, lambda face: (face + 1) // 2)
_AURA = Gear("daemonic-aura", "armour", save=5)
_SPELL_ARMOURS = [Gear(spell, "armour", save=2) for spell in ("armour-of-righteousness", "scabrous-hide")]


@record
class Wounds:
    blows: Blows
    number: int
    each: int = 1  # how many wounds one failed armour save lets through
    armour: bool = True
    injury: int = 0


def to_wound(strength: int, toughness: int) -> int | None:
    gap = toughness - strength
    return None if gap > 3 else min(6, max(2, 4 + gap))


def wounding(score: int, need: int, critical: int) -> int:
    return CRITICAL if score >= critical else WOUNDS if score >= need else FAILS


def least_critical(need: int, critical: int) -> int:
    """A roll that only just wounds is never critical."""
    return max(critical, need + 1)


def critical_grade(score: int, bonus: int) -> int:
    return min(2, (score + bonus - 1) // 2)


def needs(attacker: Fighter, target: Fighter, weapon: Gear, melee: bool, strength: int) -> tuple[int | None, int, str]:
    """The roll that wounds, if any can; the one that is critical; and what went into them beside Strength."""
    softened = target.modifiers("strength-taken") if melee else ()
    hardened = target.modifiers("toughness")
    need = to_wound(strength + sum([n for n, _ in softened]), target.stat("t") + sum([n for n, _ in hardened]))
    words = f"{signed(softened)}, against T {target.stat('t')}{signed(hardened)}"
    if melee and (need or 7) > 4 and weapon.kind != "mount" and attacker.counts_as("monster-slayer"):
        need, words = 4, f"{words}; Monster Slayer"
    if need and "holy" in weapon.rules and target.counts_as("unholy"):
        need, words = need - 1, f"{words}; +1 for a holy weapon"
    if "no-critical" in weapon.rules or (melee and attacker.has("critical-used")):
        return need, _NEVER, words
    return need, 6 - attacker.bonus("criticals", weapon.in_melee if melee else ()), words


@record
class Harm:
    """How far an attack's hits have got."""

    hits: tuple[tuple[Blows, int], ...] = ()  # yet to roll to wound
    criticals: tuple[Blows, ...] = ()  # yet to roll on the chart
    wounds: tuple[Wounds, ...] = ()  # yet to be saved
    unsaved: tuple[Wounds, ...] = ()


def wound_stages(attacker: Fighter, target: Fighter, flaming: bool) -> list[Stage]:
    """From the number of hits with each weapon to the unsaved wounds."""
    stages = [
        Stage(partial(_wound, attacker, target), _so_far, when=attrgetter("hits")),
        Stage(partial(_criticals, attacker), _so_far, when=attrgetter("criticals")),
        Stage(partial(_saves, attacker, target), _so_far, when=attrgetter("wounds")),
    ]
    if target.counts_as("step-aside"):
        stages.append(Stage(partial(_step_aside, target), _so_far))
    if target.counts_as("regeneration"):
        stages.append(Stage(partial(_regenerate, target, flaming), _so_far))
    return stages


def hits_left(harm: Harm) -> tuple[object, ...]:
    return tuple([(blows.weapon.id, blows.strength, blows.sure, count) for blows, count in harm.hits])


def _so_far(harm: Harm) -> tuple[object, ...]:
    """Wounds differ only in what bears on their save, and once past armour, in their weapon and injury roll."""
    wounds: dict[object, int] = {}
    unsaved: dict[object, int] = {}
    for lot in harm.wounds:
        kind: object = lot.blows.weapon.id, lot.blows.strength, lot.blows.injury, lot.each, lot.armour, lot.injury
        wounds[kind] = wounds.get(kind, 0) + lot.number
    for lot in harm.unsaved:
        kind = lot.blows.weapon.id, lot.blows.injury + lot.injury
        unsaved[kind] = unsaved.get(kind, 0) + lot.number
    criticals = tuple([(blows.weapon.id, blows.strength, blows.injury) for blows in harm.criticals])
    return hits_left(harm), criticals, tuple(wounds.items()), tuple(unsaved.items())


def _criticals(attacker: Fighter, table: Table, harm: Harm) -> Generator[Fact, None, Harm]:
    wounds = harm.wounds
    for blows in harm.criticals:
        bonus = ("wicked" in blows.weapon.rules) + (attacker.bonus("critical-chart") if blows.melee else 0)
        roll = table.roll(reading(6, critical_grade, bonus), 1, f"{attacker}'s critical hit")
        grade = roll.outcomes[0]
        yield from table.say(partial(_critical_hit, roll))
        wounds += (Wounds(blows, 1, 2, grade == 0, 2 * (grade == 2)),)
    return Harm(wounds=wounds)


def _critical_hit(roll: Roll[int]) -> Fact:
    then = f"Critical hit, rolled {roll}: {_CRITICALS[roll.outcomes[0]]}."
    return Fact("wound.crit", then=then, rests_on=("open.crit",))


def _saves(attacker: Fighter, target: Fighter, table: Table, harm: Harm) -> Generator[Fact, None, Harm | Again]:
    """One lot of wounds at a time."""
    lot = harm.wounds[0]
    failed = (yield from _save(table, attacker, target, lot)) if lot.armour else lot.number
    number = failed * lot.each
    if failed and "d3-wounds" in lot.blows.weapon.rules:
        roll = table.roll(_D3, failed, f"the wounds of {attacker}'s {lot.blows.weapon}")
        number = sum(max(lot.each, wounds) for wounds in roll.outcomes)
        yield Fact("gear.special", then=f"Each is D3 wounds. Rolled {roll}: {counted(number, 'wound')}.")
    if number and doubles_wounds(attacker, lot.blows):
        number *= 2
        yield Fact("spell.marked", then=f"The Hammer of Sigmar doubles that to {counted(number, 'wound')}.")
    through = (Wounds(lot.blows, number, 1, lot.armour, lot.injury),) if number else ()
    harm = Harm(wounds=harm.wounds[1:], unsaved=harm.unsaved + through)
    return Again(harm) if harm.wounds else harm


def doubles_wounds(attacker: Fighter, blows: Blows) -> bool:
    return blows.melee and blows.weapon.kind != "mount" and attacker.may("double-wounds") is not None


def _step_aside(target: Fighter, table: Table, harm: Harm) -> Generator[Fact, None, Harm]:
    if not any(lot.blows.melee for lot in harm.unsaved):
        return harm
    return (
        yield from _ward(table, target, harm, STEP_ASIDE, Fact("skill.combat", "steps aside", rests_on=("open.regen",)))
    )


def burns(every: Iterable[Blows], flaming: bool) -> bool:
    return flaming or all("flaming" in blows.weapon.rules for blows in every)


def _regenerate(target: Fighter, flaming: bool, table: Table, harm: Harm) -> Generator[Fact, None, Harm]:
    if harm.unsaved and burns((lot.blows for lot in harm.unsaved), flaming):
        yield Fact("regen", f"{target.subject} cannot regenerate wounds from fire.")
        return harm
    return (yield from _ward(table, target, harm, REGENERATION, Fact("regen", "regenerates", rests_on=("open.regen",))))


def _wounded(outcomes: tuple[int, ...], most: int) -> tuple[int, int]:
    """How many dice wound, and how many of those are criticals that count."""
    return len(outcomes) - outcomes.count(FAILS), min(outcomes.count(CRITICAL), most)


def _after_wounding(harm: Harm, ordinary: int, criticals: int) -> Harm | Again:
    blows = harm.hits[0][0]
    wounds = (*harm.wounds, Wounds(blows, ordinary)) if ordinary else harm.wounds
    harm = Harm(harm.hits[1:], harm.criticals + (blows,) * criticals, wounds)
    return Again(harm) if harm.hits else harm


def _wound(attacker: Fighter, target: Fighter, table: Table, harm: Harm) -> Generator[Fact, None, Harm | Again]:
    """One weapon's hits at a time."""
    blows, count = harm.hits[0]
    need, critical, words = needs(attacker, target, blows.weapon, blows.melee, blows.strength)
    if blows.sure:
        yield Fact("item.poison", f"{attacker.subject}'s {blows.weapon} is poisoned, and a 6 to hit wounds.")
        if critical == _NEVER:
            return _after_wounding(harm, count, 0)
        need = 1  # the die is rolled only for a critical
    if need is None:
        yield Fact("wound.roll", f"{_blow(attacker, blows, words)} cannot wound.")
        return _after_wounding(harm, 0, 0)
    die = reading(6, wounding, need, least_critical(need, critical))
    most = 1 if blows.melee else count
    roll = table.pool(die, count, f"wounding {target.called}", _wounded, (most,))
    wounds, criticals = _wounded(roll.outcomes, most)
    ruling = partial(_rolled_to_wound, attacker, blows, words, need, die, roll, wounds)
    yield from table.say(ruling, (Gains(attacker.name, "critical-used"),) if criticals and blows.melee else ())
    return _after_wounding(harm, wounds - criticals, criticals)


def _blow(attacker: Fighter, blows: Blows, words: str) -> str:
    return f"{attacker.subject}'s {blows.weapon} ({blows.words}{words})"


def _rolled_to_wound(
    attacker: Fighter, blows: Blows, words: str, need: int, die: Die[int], roll: Roll[int], wounds: int
) -> Fact:
    silent = blows.melee and attacker.counts_as("art-of-silent-death") and "paws" not in blows.weapon.rules
    return Fact(
        "wound.roll",
        f"{_blow(attacker, blows, words)} wounds on {need}+: {percent(1 - die.chance(FAILS))}.",
        f"Rolled {roll}: {counted(wounds, 'wound') if wounds else 'no wound'}.",
        rests_on=citing({"open.holy": "holy" in blows.weapon.rules, "open.silent-death": silent}),
    )


def armour_save(target: Fighter, weapon: Gear, melee: bool, strength: int, magical: bool) -> tuple[int, str]:
    """The roll needed, over 6 if there is none, and how it is made up; no words if he has no armour to speak of."""
    suits = [*carried(target, "armour")]
    if target.counts_as("daemonic-aura") and not magical:
        suits.append(replace(_AURA, save=_AURA.save - target.bonus("aura")))
    worn = sorted(suits, key=lambda suit: suit.save)[:1]
    shields = held(target, main_weapon(target)) if melee else carried(target, "shield")
    if not (worn and "no-shield" in worn[0].rules):
        worn += [shield for shield in shields if shield.save][:1]
    need, tags = _NO_SAVE - sum(_NO_SAVE - item.save for item in worn), weapon.in_melee if melee else weapon.at_range
    helps = target.modifiers("save", tags)
    if conjured := [suit for suit in _SPELL_ARMOURS if target.has(suit.id)]:  # in place of all else
        suits, worn, helps = conjured, conjured[:1], ()
        need = worn[0].save
    armoured = bool(suits or helps) or any(shield.save for shield in carried(target, "shield"))
    ap = weapon.ap + ("gun" in weapon.rules and target.battle.options.guns_add_strength)
    force = min(6, max(0, strength - 3))
    if target.counts_as("scaly-skin"):  # Strength alone never takes scales past 6
        force = min(force, max(0, 6 - need + sum(amount for amount, _ in helps) - min(0, ap)))
    changes = (*helps, (-force, "Strength"), (-ap, str(weapon)))
    words = f"{listing(worn)} {need}+" if worn else "no armour"
    need -= sum(amount for amount, _ in changes)
    return need, words + signed(changes) if armoured or need < _NO_SAVE else ""


def save_needed(attacker: Fighter, target: Fighter, blows: Blows) -> tuple[int, str]:
    """As `armour_save`, with whatever the attacker does to it."""
    weapon, melee = blows.weapon, blows.melee
    need, words = armour_save(target, weapon, melee, blows.strength, attacker.counts_as("daemon"))
    if words and ("no-save" in weapon.rules or (melee and attacker.counts_as("no-armour-save"))):
        need, words = _NO_SAVE, f"none is allowed against the {weapon}"
    elif words and (piercing := attacker.modifiers("piercing")):
        need, words = need + sum(n for n, _ in piercing), words + signed([(-n, why) for n, why in piercing])
    return need, words


def _save(table: Table, attacker: Fighter, target: Fighter, lot: Wounds) -> Generator[Fact, None, int]:
    need, words = save_needed(attacker, target, lot.blows)
    rests_on = ("open.guns",) if "gun" in lot.blows.weapon.rules else ()
    if need >= _NO_SAVE:
        if words:
            yield Fact("save.roll", f"No save for {target} ({words}).", rests_on=rests_on)
        return lot.number
    roll = table.roll(d6(need), lot.number, f"{target.called}'s save")

    def ruling() -> Fact:
        says = f"{target.subject} saves on {need}+ ({words}): {percent(d6(need).chance(True))}."
        return Fact("save.roll", says, f"Rolled {roll}: {roll.count(True)} of {lot.number} saved.", rests_on=rests_on)

    yield from table.say(ruling)
    return roll.count(False)


def _ward(table: Table, target: Fighter, harm: Harm, need: int, what: Fact) -> Generator[Fact, None, Harm]:
    """A fixed roll against each wound that armour let through."""
    left = []
    for lot in harm.unsaved:
        roll = table.roll(d6(need), lot.number, f"whether {target} {what.says}")
        then = f"Rolled {roll}: {roll.count(True)} of {lot.number} cancelled."
        yield Fact(what.rule, f"{target.subject} {what.says} on {need}+.", then, rests_on=what.rests_on)
        if through := roll.count(False):
            left.append(Wounds(lot.blows, through, lot.each, lot.armour, lot.injury))
    return Harm(unsaved=tuple(left))
