"""An attack's numbers in edition 0.5."""

from collections.abc import Iterator

from wavering.engine.tape import Tape
from wavering.games.wyrdcry import numbers as shared
from wavering.games.wyrdcry.aim import forbids, screened, weapon_of
from wavering.games.wyrdcry.current.attack import aimed, terror_test
from wavering.kit.attacking import Attacking, Circumstance, Numbers
from wavering.model.battle import Fighter
from wavering.model.orders import Attack


def circumstances(attacker: Fighter, target: Fighter, *_: object) -> Iterator[Circumstance]:
    yield from (shared.FAILED, shared.STEELED, *shared.one_use_helps(attacker), *shared.circumstances())
    yield from shared.crowding(attacker, target)
    yield Circumstance("accused", "Accused", "target", lasts=True)


def numbers(tape: Tape, attacker: Fighter, target: Fighter, order: Attack) -> Numbers:
    weapon = weapon_of(attacker, order.weapon)
    if bar := forbids(tape, attacker, target, weapon, screened):
        return Numbers(barred=bar[1])
    if attacker.has("idle"):
        return Numbers(barred=f"{attacker} only Waits in this activation")
    aim, handicap = aimed(attacker.battle, tape, attacker, target, weapon)
    skill, hatred = "Fight" if weapon.melee else "Shoot", attacker.hates(target)
    minds = [f"Panicked: {amount} {skill}" for amount, why in aim.offence if amount and why == "panicked"]
    minds += ["Hatred: one hit is critical"] * hatred
    test = terror_test(tape, attacker, target)
    minds += shared.bought_pass(test, tape, order)
    return Numbers((shared.line_of(aim, handicap, hatred),), tuple(minds), shared.first_test(test, tape, order))


ATTACKING = Attacking(shared.arms, circumstances, numbers)
