"""The characteristic on which a game takes its tests: Ld, or Bravery."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from wavering.model.battle import Fighter
from wavering.model.dice import Die
from wavering.model.effects import NUMBER, Does


@dataclass(frozen=True, eq=False)
class MoraleStat:
    key: str
    label: str
    die: Callable[[int, int], Die[bool]]  # from the target, and how many throws to keep the best of
    roll_high: bool
    sure_rests_on: tuple[str, ...] = ()  # the ruling that lets a test be certain to pass or to fail
    bounds: tuple[int, int] | None = None  # the least and the most that the number can come to

    def __post_init__(self) -> None:
        object.__setattr__(self, "die", cache(self.die))  # there are few, and every test asks for one

    def better(self, one: int, other: int) -> bool:
        return one < other if self.roll_high else one > other

    def improved(self, number: int, amount: int) -> int:
        return number - amount if self.roll_high else number + amount

    def bounded(self, number: int) -> int:
        return min(max(number, self.bounds[0]), self.bounds[1]) if self.bounds else number

    def number(self, fighter: Fighter) -> int:
        """The fighter's own number, with whatever changes it wherever he stands."""
        changes = fighter.battle.effects.anywhere(fighter, NUMBER, Does.MODIFY)
        return self.bounded(self.improved(fighter.stat(self.key), sum([effect.amount for effect in changes])))

    def best(self, fighters: Iterable[Fighter], worst: bool = False) -> list[Fighter]:
        """The bravest (or the least brave) of the fighters, with any who tie, in their order."""
        among = list(fighters)
        if len(among) < 2:
            return among
        numbers = list(map(self.number, among))
        wanted = min(numbers) if self.roll_high != worst else max(numbers)
        return [fighter for fighter, number in zip(among, numbers, strict=True) if number == wanted]

    def needs(self, target: int) -> str:
        return f"{target}+" if self.roll_high else f"{target} or less"
