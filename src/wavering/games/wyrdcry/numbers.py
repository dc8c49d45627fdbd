"""An attack's numbers, for players who roll their own dice: what the editions share."""

from collections.abc import Iterator, Sequence

from wavering.engine.influences import influences
from wavering.engine.tape import Tape
from wavering.engine.test import Test
from wavering.games.wyrdcry.aim import Aim, used_up, weapon_of
from wavering.games.wyrdcry.attack import Handicap, least_rolls, misfires
from wavering.games.wyrdcry.gear import Weapon, weapons
from wavering.games.wyrdcry.guide import SPENDING
from wavering.games.wyrdcry.psychology import paranoid
from wavering.kit import attacking
from wavering.kit.attacking import NEVER, Arm, Circumstance, Line, Need, at_least, where
from wavering.model.battle import Fighter
from wavering.model.effects import Does
from wavering.model.orders import Attack

FLANKED = Circumstance("flanked", "Flanked", "target")
PANICKED = Circumstance("panicked", "Panicked", lasts=True)
STEELED = Circumstance("steeled", "Passed Terrifying", lasts=True)
FAILED = Circumstance("failed_test", "Failed Terrifying", "order", brings="panicked", ends="steeled")
MISFIRE = Need("Misfires", "on any 1")


def as_arms(fighter: Fighter, every: Sequence[Weapon]) -> list[Arm]:
    """One who has at most a dagger for a fight is taken to be shooting, when he can."""
    ill_armed = all(weapon.id in ("unarmed", "dagger") for weapon in every if weapon.melee)
    ready = [weapon for weapon in every if ill_armed and not weapon.melee and not used_up(fighter, weapon)]
    return [Arm(weapon.id, str(weapon), weapon.melee) for weapon in dict.fromkeys((*ready[:1], *every))]


def arms(fighter: Fighter) -> list[Arm]:
    return as_arms(fighter, (weapon_of(fighter, None), *weapons(fighter)))


def circumstances(*_: object) -> Iterator[Circumstance]:
    yield from (FLANKED, attacking.IN_COVER, PANICKED)


def crowding(attacker: Fighter, target: Fighter) -> Iterator[Circumstance]:
    if paranoid(attacker):
        yield Circumstance("crowded", "Paranoia: a friend within 1 inch")
    if paranoid(target):
        yield Circumstance("crowded", "Target's paranoia: a friend within 1 inch", "target")


def one_use_helps(attacker: Fighter) -> Iterator[Circumstance]:
    """With the test for a Terrifying foe. Only the players know whether their own dice needed a re-roll."""
    for effect in (each.effect for each in influences(attacker, "bravery", "terrifying") if each.source is attacker):
        if effect.does is Does.RESERVE:
            yield Circumstance(effect.gives, SPENDING.get(effect.gives, f"Use {effect.words}"))
        elif effect.does is Does.REROLL and effect.spends not in ("", effect.name):
            yield Circumstance(effect.spends, f"{str(effect).capitalize()} used", lasts=True)


def steps(needs: tuple[int, int], damage: tuple[int, int], why: str, moved: bool) -> tuple[Need, ...]:
    hit, critical = map(at_least, needs)
    dealt = str(damage[0]) if critical == NEVER else f"{damage[0]}/{damage[1]}"
    return Need("Hit", hit, why, moved), Need("Critical", critical), Need("Damage", dealt)


def line_of(aim: Aim, handicap: Handicap, hatred: bool = False) -> Line:
    moved = bool(handicap.lower) or any(amount and why == "panicked" for amount, why in aim.offence)
    sharper, blunter = handicap.turning(aim.target, hatred)
    also = (
        *where((misfires(aim), MISFIRE), ("blast" in aim.weapon.rules, attacking.OTHERS_TOO)),
        *(Need("One hit", "is critical", why, why == "hatred") for why in sharper),
        *(Need("One critical", "is a plain hit", why) for why in blunter),
    )
    needs = steps(least_rolls(aim, handicap), aim.damage, aim.words + handicap.words, moved)
    if sharper:  # a critical hit can come of it, whatever the dice allow
        needs = (*needs[:2], Need("Damage", "{}/{}".format(*aim.damage)))
    return Line(str(aim.weapon), aim.dice, attacking.DICE, needs, also)


def first_test(test: Test | None, tape: Tape, order: Attack) -> Need | None:
    """The test for a Terrifying foe, unless it is passed unrolled or has just been failed. Panic spares nobody."""
    if not test or order.failed_test or (terms := test.terms(tape)).sure:
        return None
    why = ", ".join((test.cause.words, f"on {terms.using}'s {test.morale_stat.label}", *terms.reasons))
    dice = ["the better of two rolls"] * (terms.throws > 1)
    dice += [f"re-roll a failure: {terms.reroll.effect}"] if terms.reroll else []
    step, shown = f"Terrifying: first test {test.morale_stat.label}", test.morale_stat.needs(terms.target)
    return Need(step, shown, why, True, ", ".join(dice))


def bought_pass(test: Test | None, tape: Tape, order: Attack) -> list[str]:
    """The same test, if something is used up to pass it."""
    sure = test.sure(tape) if test and not order.failed_test else None
    return (
        [f"Terrifying: no test to roll, as {sure.effect.words or sure.effect}"] if sure and sure.effect.spends else []
    )
