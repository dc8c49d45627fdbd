"""Mordheim's gear and dice. It has no warband lists: the numbers come from the players."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from wavering.core.battle import Fighter
from wavering.core.dice import Die
from wavering.core.lists import Lists
from wavering.core.memory import innate
from wavering.core.nerve import Scale

DATA = Path(__file__).with_name("data")
LISTS = Lists.load(DATA / "lists.toml", DATA / "gear.toml", DATA / "effects.toml")


@dataclass(frozen=True, eq=False)
class Gear:
    id: str
    kind: str
    reach: float = 0
    strength: int = 0
    ap: int = 0
    hit: int = 0
    save: int = 0
    rules: Sequence[str] = ()

    def __str__(self) -> str:
        return "fist" if self.id == "unarmed" else self.id.replace("-", " ")


GEAR = {key: Gear(key, **row) for key, row in LISTS.gear.items()}
FIST, CLAWS = GEAR["unarmed"], Gear("natural-weapons", "melee", rules=("alone",))


@innate
def carried(fighter: Fighter, kind: str) -> Sequence[Gear]:
    return [GEAR[item] for item in fighter.gear if item in GEAR and GEAR[item].kind == kind]


def bare_hands(fighter: Fighter) -> Gear:
    return CLAWS if "natural-weapons" in fighter.traits else FIST


@innate
def first_weapon(fighter: Fighter) -> Gear:
    return next(iter(carried(fighter, "melee")), None) or bare_hands(fighter)


@innate
def guarding_with(fighter: Fighter) -> Gear:
    """The main weapon of one who is attacked. Everyone has a dagger, and nobody prefers it."""
    return next((weapon for weapon in carried(fighter, "melee") if weapon.id != "dagger"), None) or first_weapon(
        fighter
    )


@cache
def d6(need: int) -> Die[bool]:
    return Die(6, lambda face: face >= need)


@dataclass(frozen=True, eq=False)
class _Pairs(Die[bool]):
    """Throws of 2D6, scored by the lowest pair."""

    def score(self, faces: Sequence[int]) -> int:
        return sum(faces) if self.thrown == 2 else min(map(sum, zip(faces[::2], faces[1::2], strict=True)))


@cache
def _test_die(ld: int, throws: int) -> Die[bool]:
    return _Pairs(6, lambda score: score <= ld, 2 * throws, summed=True)


LD = Scale("ld", "Ld", _test_die, roll_high=False, sure_rests_on=("open.limits",))
