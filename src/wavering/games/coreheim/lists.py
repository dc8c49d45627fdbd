"""Coreheim's profiles and gear."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wavering.core.battle import Fighter
from wavering.core.lists import Lists

DATA = Path(__file__).with_name("data")
LISTS = Lists.load(DATA / "lists.toml", DATA / "profiles.toml", DATA / "gear.toml")


@dataclass(frozen=True)
class Gear:
    id: str
    kind: str
    reach: float = 1
    hit: int = 0
    ap: int = 0
    parry: int = 0
    injury: int = 0
    poison: int = 0  # natural rolls up to this are rolled again
    charge_ap: int = 0
    mounted_hit: int = 0
    mounted_ap: int = 0
    points: int = 0
    burden: int = 0
    rules: Sequence[str] = ()

    def __str__(self) -> str:
        return self.id.replace("-", " ")

    @property
    def melee(self) -> bool:
        return self.kind == "melee"


GEAR = {key: Gear(key, **row) for key, row in LISTS.gear.items()}
UNARMED = GEAR["unarmed"]


def carried(fighter: Fighter, kind: str | None = None) -> list[Gear]:
    return [GEAR[item] for item in fighter.gear if item in GEAR and kind in (None, GEAR[item].kind)]


def first_weapon(fighter: Fighter) -> Gear:
    return next(iter(carried(fighter, "melee")), UNARMED)


def wounds_of(fighter: Fighter) -> int:
    return fighter.stat("w") + ("mounted" in fighter.traits)
