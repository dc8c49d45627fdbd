"""What unsaved wounds do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from wavering.engine.table import Table
from wavering.games.mordheim.gear import Gear
from wavering.games.mordheim.wounds import Wounds
from wavering.model.battle import Fighter, Status
from wavering.model.dice import d6, reading
from wavering.model.facts import Becomes, Damaged, Fact, Gains, citing
from wavering.model.words import counted, signed

_SEVERITY = (Status.STANDING, Status.KNOCKED_DOWN, Status.STUNNED, Status.OUT)
_ANY = -9


def injury(score: int, bonus: int, stuns: int, fells: int) -> Status:
    """injury.roll: knocked down on 1 or 2, stunned on 3 or 4, and out of action on 5 or 6."""
    return _SEVERITY[1 + (score + bonus >= stuns) + (score + bonus >= fells)]


def chart(attacker: Fighter, target: Fighter, melee: bool, concussion: bool) -> tuple[int, int]:
    """skill.injury: the least rolls that stun him, and that put him out of action."""
    weedy = target.counts_as("snotling-mob")
    gritty = target.counts_as("true-grit")
    stuns = _ANY if melee and attacker.counts_as("eadbasher") else 2 if concussion or weedy else 4 if gritty else 3
    return stuns, 4 if weedy else 6 if gritty or target.counts_as("hard-to-kill") else 5


def concusses(weapon: Gear, target: Fighter) -> bool:
    return "concussion" in weapon.rules and not target.ignores("concussion")


def wounds_left(fighter: Fighter) -> int:
    return 0 if fighter.down or fighter.has("stood-up") else max(0, fighter.stat("w") - fighter.damage)


def _worse(one: Status, other: Status) -> Status:
    return one if _SEVERITY.index(one) > _SEVERITY.index(other) else other


def injure(
    table: Table, attacker: Fighter, target: Fighter, wounds: Sequence[Wounds], helpless: bool
) -> Iterator[Fact]:
    """Apply all of one warrior's wounds together, so that he cannot both fell a foe and finish him."""
    name, whole, total = target.name, target.stat("w"), sum([lot.number for lot in wounds])
    if helpless:
        then = f"{target.subject} is wounded while knocked down, and is out of action."
        yield Fact("injury.kd", then=then, changes=(Becomes(name, Status.OUT),))
        return
    left = wounds_left(target)
    if total < left:
        then = f"{target.subject} loses {counted(total, 'Wound')}, and has {left - total} left."
        yield Fact("injury.roll", then=then, changes=(Damaged(name, target.damage + total),))
        return
    if target.counts_as("downtrodden"):
        then = f"{target.subject} is downtrodden, and is out of action with no injury roll."
        yield Fact("skill.injury", then=then, changes=(Damaged(name, whole), Becomes(name, Status.OUT)))
        return
    melee, purpose = wounds[0].blows.melee, f"{target.called}'s injury"
    result, softened, rolls = Status.STANDING, "", {}
    for (bonus, club), dice in _injury_dice(target, wounds, max(0, left - 1)).items():
        die = reading(6, injury, bonus, *chart(attacker, target, melee, club), thrown=dice)
        roll = rolls[bonus, club] = table.roll(die, 1, purpose)
        result = _worse(result, roll.outcomes[0])
    if result is Status.STUNNED and target.status is not Status.STUNNED:
        result, softened = _soften(table, target)
    elif result is Status.KNOCKED_DOWN and target.standing and target.ignores("knock-down"):
        result, softened = Status.STANDING, ", not knocked down (Jump Up)"
    result = _worse(result, target.status)

    def ruling() -> Fact:
        rolled = (
            f"{roll}{signed([(bonus, 'to injury')])}{', concussion' * club}" for (bonus, club), roll in rolls.items()
        )
        then = f"Injury roll for {target}: {'; '.join(rolled)}. {target.subject} is {result.words}{softened}."
        return Fact("injury.roll", then=then, rests_on=citing({"open.shot-down": target.down and not melee}))

    felled = [Gains(name, "felled", attacker.name)] if melee and result in _SEVERITY[1:3] else []
    yield from table.say(ruling, (Damaged(name, whole), Becomes(name, result), *felled))


def _injury_dice(target: Fighter, wounds: Sequence[Wounds], spare: int) -> dict[tuple[int, bool], int]:
    """The dice, by bonus and concussion. The mildest wounds use up the `spare` Wounds, as an attacker would wish."""
    dice: dict[tuple[int, bool], int] = defaultdict(int)
    for lot in wounds:
        dice[lot.blows.injury + lot.injury, concusses(lot.blows.weapon, target)] += lot.number
    if not spare:
        return dice
    for kind in sorted(dice):
        absorbed = min(spare, dice[kind])
        dice[kind], spare = dice[kind] - absorbed, spare - absorbed
    return {kind: number for kind, number in dice.items() if number}


def stun_save(target: Fighter) -> tuple[str, int]:
    """What may turn a stun into a knock-down, if anything, and on what roll."""
    helmet = "helmet" in target.gear
    if target.counts_as("thick-skull"):
        return "thick skull", 2 if helmet else 3
    return ("helmet", 4) if helmet else ("cooking pot", 5) if "cooking-pot-helmet" in target.gear else ("", 0)


def _soften(table: Table, target: Fighter) -> tuple[Status, str]:
    """What a stun comes to."""
    if numb := target.ignores("stun"):
        return Status.KNOCKED_DOWN, f", not stunned ({str(numb).title()})"
    what, need = stun_save(target)
    if not what:
        return Status.STUNNED, ""
    roll = table.roll(d6(need), 1, f"{target}'s {what}")
    result = Status.KNOCKED_DOWN if roll.outcomes[0] else Status.STUNNED
    return result, f" (a {what} needs {need}+, and rolled {roll})"


def spared(fighter: Fighter) -> tuple[Status, ...]:
    """One who feels no pain is never stunned, by any weapon."""
    return (Status.STUNNED,) if fighter.ignores("stun") else ()
