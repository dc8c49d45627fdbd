"""An attack's numbers, for players who roll their own dice."""

from collections.abc import Iterator

from wavering.engine.tape import Tape
from wavering.games.coreheim.attack import HIT, Manner, hit_dice, is_sure, plan, verdict_on
from wavering.games.coreheim.blows import Blows, to_hit
from wavering.games.coreheim.fear import fear_penalty, fearless, frightens
from wavering.games.coreheim.gear import Gear, carried, main_weapon, melee_weapons, named
from wavering.games.coreheim.hatred import hates
from wavering.games.coreheim.injuries import injury, softened
from wavering.games.coreheim.saves import save_against
from wavering.games.coreheim.targets import unready
from wavering.kit import attacking
from wavering.kit.attacking import UNROLLED, Arm, Attacking, Circumstance, Line, Need, Numbers, at_least, where
from wavering.model.battle import Fighter, Status
from wavering.model.orders import Attack

_FACES = range(1, 13)


def arms(fighter: Fighter) -> list[Arm]:
    """One who has only a dagger for a fight is taken to be shooting, when he can."""
    ready = [weapon for weapon in carried(fighter, "ranged") if not unready(fighter, weapon)]
    usual = ready[:1] if main_weapon(fighter).id == "dagger" and attacking.free_to_shoot(fighter) else []
    every = dict.fromkeys((*usual, main_weapon(fighter), *melee_weapons(fighter), *carried(fighter, "ranged")))
    return [Arm(weapon.id, str(weapon), weapon.melee) for weapon in every]


def circumstances(attacker: Fighter, target: Fighter, arm: Arm) -> Iterator[Circumstance]:
    if arm.melee:
        yield from (Circumstance("charged", "Charging"), Circumstance("diving", "Diving charge"))
        yield from (Circumstance("first-round", "First round"), attacking.SECOND_WEAPON)
        if attacker.battle.options.psychology and frightens(target, attacker) and not fearless(attacker, target):
            yield Circumstance("afraid", "Failed fear test", lasts=True, caused=True)
    else:
        yield from (attacking.TWO_SHOTS, Circumstance("moved", "Moved"), attacking.IN_COVER)
    yield attacking.FLAMING


def numbers(tape: Tape, attacker: Fighter, target: Fighter, order: Attack) -> Numbers:
    battle, weapon = attacker.battle, named(attacker.lists, order.weapon or main_weapon(attacker).id)
    if not (verdict := verdict_on(tape, attacker, target, weapon)).allowed:
        return Numbers(barred=verdict.why)
    volleys = plan(attacker, weapon, Manner(order.extra, order.flaming)).volleys
    lines = tuple(_line(attacker, target, blows) for volley in volleys for blows in volley)
    minds = {
        f"Afraid: {fear_penalty(battle, attacker)[0]} to hit": any(line.needs[0].moved for line in lines),
        "Hatred: may pick this foe before others": hates(attacker, target),
    }
    spared = _spared(target, [blows.weapon for volley in volleys for blows in volley])
    also = where(
        (target.counts_as("blackblood"), Need("Blackblood", "if out, attacks all within 1 inch", by_hand=True))
    )
    says = "" if lines else "No attacks."
    return Numbers(lines, tuple(filter(minds.get, minds)), also=also, says=says, spared=spared)


def _spared(target: Fighter, weapons: list[Gear]) -> tuple[Status, ...]:
    """The injuries that none of these weapons can give one who stands."""
    injuries = (Status.KNOCKED_DOWN, Status.STUNNED, Status.OUT)
    possible = {softened(target, weapon, result)[0] for weapon in weapons for result in injuries}
    return () if target.down else tuple(result for result in injuries if result not in possible)


def _line(attacker: Fighter, target: Fighter, blows: Blows) -> Line:
    weapon, (need, why), dice = blows.weapon, to_hit(blows, attacker, target), hit_dice(attacker, target, blows)
    hits = [face for face in _FACES if dice.again.read(face) >= HIT]
    criticals = [face for face in hits if dice.again.read(face) > HIT]
    again = [face for face in _FACES if dice.die.read(face) != dice.again.read(face)]
    if hits[0] != need:
        why += "; a 1 always misses, and a 12 always hits"
    afraid = any(amount and reason == "afraid" for amount, reason in blows.modifiers)
    rolled = not is_sure(weapon, target)
    hit = Need("Hit", at_least(hits[0], 12), why, afraid) if rolled else Need("Hit", UNROLLED, f"{target} is stunned")
    save = save_against(target, attacker.battle, weapon.melee, blows.ap, blows.flaming)
    also = where(
        (rolled and dice.die.thrown > 1, Need("Best of", f"{dice.die.thrown} dice")),
        (rolled and again, Need("Re-roll", f"up to {max(again, default=0)}", dice.why_again)),
        (rolled and criticals, Need("Critical", at_least(min(criticals, default=None), 12))),
        ({"circle-swing", "template"} & weapon.tags, attacking.OTHERS_TOO),
        (target.down, Need("Out", "if wounded", f"{target} is {target.status.words}")),
        (not target.down, Need("Injury", _injury(target, weapon))),
    )
    noun = attacking.ATTACKS if weapon.melee else attacking.SHOTS
    return Line(str(weapon), blows.attacks, noun, (hit, Need("Save", at_least(save.need, 12), save.words)), also)


def _injury(target: Fighter, weapon: Gear) -> str:
    least = {softened(target, weapon, injury(face, weapon.injury))[0]: face for face in reversed(_FACES)}
    results = (Status.STUNNED, Status.OUT)
    return ", ".join(f"{each} {least[each]}+" if each in least else f"never {each}" for each in results)


def sequels(fighter: Fighter) -> Iterator[str]:
    if fighter.out and fighter.counts_as("blackblood"):
        yield f"{fighter}'s Blackblood attacks all within 1 inch"


ATTACKING = Attacking(arms, circumstances, numbers)
