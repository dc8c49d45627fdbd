"""An attack's numbers, for players who roll their own dice."""

from collections.abc import Iterator

from wavering.engine.tape import Tape
from wavering.games.mordheim.animosity import turns_on
from wavering.games.mordheim.attack import parting_blow
from wavering.games.mordheim.blows import (
    Blows,
    blows_at,
    grappled,
    innate,
    is_pistol,
    melee_blows,
    shots,
    tired,
    to_hit,
)
from wavering.games.mordheim.declared import judged, weapon_for
from wavering.games.mordheim.engagement import first_round
from wavering.games.mordheim.fear import frightens
from wavering.games.mordheim.frenzy import calmed, frenzied
from wavering.games.mordheim.gear import GEAR, carried, listed, main_weapon, one_handed
from wavering.games.mordheim.hatred import feels_hatred
from wavering.games.mordheim.hits import CHARM, DODGE, is_helpless, second_try, unrolled
from wavering.games.mordheim.injuries import chart, concusses, spared, stun_save, wounds_left
from wavering.games.mordheim.parry import guard, parriable
from wavering.games.mordheim.targets import cannot_shoot
from wavering.games.mordheim.wounds import (
    REGENERATION,
    STEP_ASIDE,
    burns,
    doubles_wounds,
    least_critical,
    needs,
    save_needed,
)
from wavering.kit import attacking
from wavering.kit.attacking import UNROLLED, Arm, Attacking, Circumstance, Line, Need, Numbers, Result, at_least, where
from wavering.model.battle import Fighter, Mark, Status
from wavering.model.effects import Does
from wavering.model.facts import Change, Fact, Gains, newly
from wavering.model.orders import Attack

_SPURTS = (
    "hits each foe in contact once for each Wound lost: "
    f"roll to wound at Strength {GEAR['blackblood'].strength}, with no criticals"
)
_BLACKBLOOD = Need("Blackblood", _SPURTS, by_hand=True)


def arms(fighter: Fighter) -> list[Arm]:
    """One who has only a dagger for a fight is taken to be shooting, when he can."""
    own = (g for g in GEAR.values() if g.kind == "melee" and "innate" in g.rules and fighter.counts_as(g.id))
    known = (weapon for weapon in carried(fighter, "melee") if not weapon.unknown)
    ready = [weapon for weapon in carried(fighter, "ranged") if not cannot_shoot(fighter, weapon)]
    usual = ready[:1] if main_weapon(fighter).id == "dagger" and attacking.free_to_shoot(fighter) else []
    every = dict.fromkeys((*usual, main_weapon(fighter), *known, *own, *carried(fighter, "ranged")))
    return [Arm(weapon.id, str(weapon), weapon.kind == "melee") for weapon in every]


def circumstances(attacker: Fighter, target: Fighter, arm: Arm) -> Iterator[Circumstance]:
    pistol = not arm.melee and is_pistol(weapon_for(attacker, Attack(attacker.name, target.name, arm.id)))
    if arm.melee and target.has("fleeing") and target.standing:
        yield Circumstance("parting", "Free hit, as the foe breaks off", "order", after="alone")
    if arm.melee:
        yield Circumstance("charged", "Charging")
    if arm.melee or pistol:
        yield Circumstance("first-round", "In combat, first round" if pistol else "First round")
        if frightens(attacker.battle, target, attacker) and not attacker.immune_to("fear"):
            yield Circumstance("afraid", "Failed fear test", lasts=True)
        yield Circumstance("parried", "Parry used", "target", lasts=True)
        if target.counts_as("tentacle"):
            yield Circumstance("grappling", "Tentacle busy with another", "target", lasts=True)
    yield attacking.SECOND_WEAPON if arm.melee else attacking.TWO_SHOTS
    if not arm.melee:
        yield from (Circumstance("moved", "Moved"), Circumstance("long-range", "Long range"), attacking.IN_COVER)
    if carried(attacker, "mount"):
        yield Circumstance("mounted", "Mounted", lasts=True)
    if carried(target, "mount"):
        yield Circumstance("mounted", "Target mounted", "target", lasts=True)
    if "lucky-charm" in target.gear:
        yield Circumstance("charm-spent", "Lucky charm used", "target", lasts=True)
    yield Circumstance("indoors", "Indoors")
    yield attacking.FLAMING


def numbers(tape: Tape, attacker: Fighter, target: Fighter, order: Attack) -> Numbers:
    weapon, (melee, bar) = weapon_for(attacker, order), judged(attacker.battle, tape, order)
    if bar:
        return Numbers(barred=bar[1])
    free = "free" in weapon.rules
    if melee and not free and is_helpless(attacker, target) and target.status is Status.STUNNED:
        return Numbers(says=f"{target.subject} is stunned, and goes out of action without a roll.")
    if free:
        hits = [(innate(attacker, weapon), Need("Hit", UNROLLED), "")]
    elif order.parting:
        hit = Need("Hit", UNROLLED, f"{target} is breaking off")
        hits = [(blows, hit, "") for blows in parting_blow(attacker, target, weapon)]
    elif melee:
        every = blows_at(attacker, target, weapon, order.extra)
        hits = [_blow(attacker, target, blows, unrolled(attacker, target, every)) for blows in every]
    else:
        blows, need, why = shots(tape, attacker, target, weapon, order.extra)
        hit = Need("Hit", UNROLLED) if "unrolled" in weapon.rules else Need("Hit", at_least(need), why)
        hits = [(blows, hit, next(map(str, attacker.effects("hit", Does.REROLL, weapon.at_range)), ""))]
    doubled = melee and not order.parting and frenzied(attacker) and not {"pistol", "free"} & {*weapon.rules}
    lines = tuple(
        _line(attacker, target, blows, hit, again)._replace(moved=doubled and blows.weapon is weapon)
        for blows, hit, again in hits
    )
    hating, rolled = melee and feels_hatred(attacker, target), any(hit.shown != UNROLLED for _, hit, _ in hits)
    minds = {
        "Frenzied: double Attacks": doubled,
        f"Afraid: hits only on {attacker.battle.options.afraid_needs}+": any(hit.moved for _, hit, _ in hits),
        "Hatred: re-roll misses": any(again == "hatred" for *_, again in hits),
        "Hatred: re-rolls only if charging, or in the first round": hating and rolled and not first_round(attacker),
    }
    defences = _defences(target, [blows for blows, *_ in hits], melee, bool(order.flaming))
    greedy = melee and attacker.counts_as("bloodgreed") and not attacker.counts_as("frenzy")
    armed = melee and not free and not order.parting
    held = armed and grappled(attacker, target, melee_blows(attacker, weapon, order.extra))
    taken_for_him = carried(attacker, "melee") and not listed(attacker, "melee")
    also = defences + where(
        (greedy, Need("Bloodgreed", "frenzied on 4+ once no foe is left")),
        (held, Need("Tentacle", "has taken away the strongest attack")),
        (armed and taken_for_him, Need("No weapon is listed:", "the first choice of a Hired Sword is taken")),
        (armed and one_handed(attacker), Need("One hand free:", f"no second weapon for {attacker}")),
        (armed and one_handed(target) and carried(target, "shield"), Need("One hand free:", f"no shield for {target}")),
    )
    says, wounds = "" if lines else "No attacks.", "fells" not in weapon.rules
    never = spared(target) if wounds else (Status.STUNNED, Status.OUT)
    return Numbers(lines, tuple(filter(minds.get, minds)), also=also, says=says, spared=never, wounds=wounds)


def _blow(attacker: Fighter, target: Fighter, blows: Blows, sure: str) -> tuple[Blows, Need, str]:
    """With its roll to hit, and what lets a miss be rolled again."""
    if sure:
        return blows, Need("Hit", UNROLLED, sure), ""
    need, why = to_hit(attacker, target, blows.weapon)
    return blows, Need("Hit", at_least(need), why, why == "afraid"), second_try(attacker, target, blows.weapon)


def _line(attacker: Fighter, target: Fighter, blows: Blows, hit: Need, again: str) -> Line:
    weapon, rolled = blows.weapon, hit.shown != UNROLLED
    wound, critical, against = needs(attacker, target, weapon, blows.melee, blows.strength)
    critical = least_critical(wound or 6, critical)
    save, armour = save_needed(attacker, target, blows)
    steps = Need("Wound", at_least(wound), blows.words + against), Need("Save", at_least(save), armour)
    finishes = blows.melee and is_helpless(attacker, target)
    guarded = guard(target) if rolled and blows.melee else None
    parry = guarded if guarded and parriable(target, blows) else None
    also = where(
        (again, Need("Re-roll", "misses", again, again == "hatred")),
        (blows.melee and tired(attacker, weapon), Need(f"Strength +{weapon.strength}", "only in the first round")),
        (blows.lotus and rolled, Need("Poison", "wounds on a 6 to hit")),
        (parry, Need("Parry", _parrying(*parry) if parry else "")),
    )
    if "fells" in weapon.rules:
        return Line(str(weapon), blows.count, attacking.ATTACKS, (hit,), (*also, Need("A hit", "knocks down")))
    also += where(
        ("line" in weapon.rules, attacking.OTHERS_TOO),
        ("hugs" in weapon.rules, Need("Two hits", "hug instead: Strength and a D6 each")),
        ("two-barrels" in weapon.rules, Need("Each hit", "rolls twice to wound")),
        (critical <= 6 and not finishes, Need("Critical", at_least(critical))),
        ("d3-wounds" in weapon.rules, Need("Each wound", "is D3")),
        (doubles_wounds(attacker, blows), Need("Wounds", "are doubled")),
        (blows.melee and target.counts_as("blackblood"), _BLACKBLOOD),
    )
    noun, injury = attacking.ATTACKS if blows.melee else attacking.SHOTS, _injury(attacker, target, blows, finishes)
    return Line(str(weapon), blows.count, noun, (hit, *steps), also + injury)


def _injury(attacker: Fighter, target: Fighter, blows: Blows, finishes: bool) -> tuple[Need, ...]:
    if finishes:
        return (Need("Out", "if wounded", f"{target} is knocked down"),)
    if target.counts_as("downtrodden"):
        return (Need("Out", "at the last Wound", "downtrodden"),)
    stuns, fells = chart(attacker, target, blows.melee, concusses(blows.weapon, target))
    numb, (helmet, need) = target.ignores("stun"), stun_save(target)
    out, stunned = at_least(fells - blows.injury), at_least(stuns - blows.injury)
    if numb:
        return (Need("Injury", f"out {out}, never stunned", str(numb)),)
    return Need("Injury", f"stunned {stunned}, out {out}"), *where((helmet, Need(helmet.capitalize(), at_least(need))))


def _parrying(parries: int, again: str, margin: int) -> str:
    hits = "two hits" if parries > 1 else "hit"
    return f"{'beat' if margin else 'match'} the best {hits}{', with a re-roll' if again else ''}"


def _defences(target: Fighter, every: list[Blows], melee: bool, flaming: bool) -> tuple[Need, ...]:
    return where(
        (not melee and target.counts_as("dodge"), Need("Dodge", at_least(DODGE))),
        (_charmed(target), Need("Lucky charm", at_least(CHARM))),
        (melee and target.counts_as("step-aside"), Need("Step aside", at_least(STEP_ASIDE))),
        (target.counts_as("regeneration") and not burns(every, flaming), Need("Regenerate", at_least(REGENERATION))),
    )


def _charmed(target: Fighter) -> bool:
    return "lucky-charm" in target.gear and not target.has("charm-spent")


def implied(tape: Tape, attacker: Fighter, target: Fighter, order: Attack, result: Result) -> Iterator[Change]:
    """A blow that fells is remembered, and a shot is not. Any hit has used up the one try at a parry."""
    weapon, (melee, _) = weapon_for(attacker, order), judged(attacker.battle, tape, order)
    if not melee or is_helpless(attacker, target):
        return
    if result.status in (Status.KNOCKED_DOWN, Status.STUNNED) and Mark("felled", attacker.name) not in target.marks:
        yield Gains(target.name, "felled", attacker.name)
    if "free" in weapon.rules:
        return
    every = parting_blow(attacker, target, weapon) if order.parting else blows_at(attacker, target, weapon, order.extra)
    if not order.parting and guard(target) and not unrolled(attacker, target, every):
        yield Gains(target.name, "parried")
    if min(result.lost, wounds_left(target)) > sum(_most_wounds(attacker, blows) for blows in every):
        yield from newly(attacker, "critical-used")


def _most_wounds(attacker: Fighter, blows: Blows) -> int:
    """With no critical hit."""
    rules, doubled = blows.weapon.rules, 1 + doubles_wounds(attacker, blows)
    return blows.count * (1 + ("two-barrels" in rules)) * (3 if "d3-wounds" in rules else 1) * doubled


def harmed(_: Tape, __: Fighter, target: Fighter, ___: Attack) -> Iterator[Fact]:
    if _charmed(target):
        yield Fact("item.lucky-charm", f"{target.subject}'s lucky charm is used.", changes=newly(target, "charm-spent"))
    yield from calmed(target)


def sequels(fighter: Fighter) -> Iterator[str]:
    if fighter.counts_as("blackblood"):
        yield f"in close combat, {fighter}'s Blackblood {_SPURTS}"


ATTACKING = Attacking(arms, circumstances, numbers, implied, harmed, turns_on=turns_on)
