"""Wyrdcry's profiles and gear."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from wavering.core import data
from wavering.core.dice import Die
from wavering.core.lists import Lists
from wavering.core.nerve import Scale
from wavering.core.roster import Entry

DATA = Path(__file__).with_name("data")
_GEAR = data.load(DATA / "gear.toml")["gear"]


@cache
def lists_of(edition: str) -> Lists:
    return Lists.load(*(DATA / file for file in ("lists.toml", "profiles.toml", "gear.toml", edition)))


@dataclass(frozen=True, eq=False, slots=True)
class Weapon:
    id: str
    kind: str
    reach: int
    attacks: int
    damage: Sequence[int]
    beyond: int = 0
    mighty: int = 0
    rules: Sequence[str] = ()
    melee: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "melee", self.kind == "melee")

    def __str__(self) -> str:
        return self.id.replace("-", " ")


WEAPONS = {key: Weapon(key, **row) for key, row in _GEAR.items() if row["kind"] in ("melee", "ranged")}


def weapons(gear: Iterable[str]) -> list[Weapon]:
    return [WEAPONS[item] for item in gear if item in WEAPONS]


def _armour(gear: Iterable[str]) -> int:
    return sum(_GEAR.get(item, {}).get("defense", 0) for item in gear)


def regear(entry: Entry, gear: tuple[str, ...]) -> Mapping[str, int]:
    """Defense is a total, so it follows the armour worn."""
    if "defense" not in entry.stats:
        return entry.stats
    return {**entry.stats, "defense": entry.stats["defense"] - _armour(entry.gear) + _armour(gear)}


@cache
def _bravery_die(target: int, throws: int) -> Die[bool]:
    return Die(6, lambda score: score >= target, throws)


BRAVERY = Scale("bravery", "Bravery", _bravery_die, roll_high=True, sure_rests_on=("open.natural",))
