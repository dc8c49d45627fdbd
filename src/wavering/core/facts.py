"""What rules return: records of what happened, why, and what it changes."""

from dataclasses import dataclass
from fractions import Fraction

from wavering.core.battle import Battle, Mark, Status


@dataclass(frozen=True, slots=True)
class Gains:
    fighter: str
    condition: str
    source: str | None = None

    def apply(self, battle: Battle[object]) -> None:
        fighter, marks = battle.fighters[self.fighter], (Mark(self.condition, self.source),)
        fighter.marks += marks
        battle.bearers.notice(fighter, marks)


@dataclass(frozen=True, slots=True)
class Loses:
    """Every mark of the condition goes."""

    fighter: str
    condition: str

    def apply(self, battle: Battle[object]) -> None:
        fighter = battle.fighters[self.fighter]
        fighter.marks = tuple(mark for mark in fighter.marks if mark.condition != self.condition)


@dataclass(frozen=True, slots=True)
class Becomes:
    fighter: str
    status: Status

    def apply(self, battle: Battle[object]) -> None:
        battle.fighters[self.fighter].status = self.status


@dataclass(frozen=True, slots=True)
class Damaged:
    fighter: str
    total: int

    def apply(self, battle: Battle[object]) -> None:
        battle.fighters[self.fighter].damage = self.total


@dataclass(frozen=True, slots=True)
class WarbandGains:
    warband: str
    condition: str

    def apply(self, battle: Battle[object]) -> None:
        warband = battle.warband(self.warband)
        if self.condition not in warband.conditions:
            warband.conditions += (self.condition,)


@dataclass(frozen=True, slots=True)
class WarbandLoses:
    warband: str
    condition: str

    def apply(self, battle: Battle[object]) -> None:
        warband = battle.warband(self.warband)
        warband.conditions = tuple(kept for kept in warband.conditions if kept != self.condition)


@dataclass(frozen=True, slots=True)
class Wins:
    warband: str | None

    def apply(self, battle: Battle[object]) -> None:
        battle.winner = self.warband


@dataclass(frozen=True, slots=True)
class TurnPasses:
    warband: str

    def apply(self, battle: Battle[object]) -> None:
        battle.active = battle.warband(self.warband)


FighterChange = Gains | Loses | Becomes | Damaged
Change = FighterChange | WarbandGains | WarbandLoses | Wins | TurnPasses


@dataclass(frozen=True, slots=True)
class Finding:
    """An answer that changes nothing, such as who holds an objective, and its place in the result."""

    path: tuple[str, ...]
    value: str | tuple[str, ...] | None


@dataclass(frozen=True, slots=True)
class Tested:
    """The numbers of one test. `roll` is None when nobody saw the dice."""

    kind: str
    fighter: str
    target: int
    using: str
    chance: Fraction
    roll: int | None
    passed: bool


@dataclass(frozen=True, slots=True)
class Fact:
    """One ruling. Logs, screens and JSON all print this record."""

    rule: str
    says: str = ""  # what was known before any dice
    then: str = ""  # what the dice made of it
    changes: tuple[Change, ...] = ()
    rests_on: tuple[str, ...] = ()  # rulings on doubtful points that decided it
    assumed: tuple[str, ...] = ()  # choices made on a player's behalf
    findings: tuple[Finding, ...] = ()
    test: Tested | None = None

    @property
    def text(self) -> str:
        return f"{self.says} {self.then}".strip()

    def apply(self, battle: Battle[object]) -> None:
        for change in self.changes:
            change.apply(battle)


def citing(rulings: dict[str, object]) -> tuple[str, ...]:
    """The rulings whose case arose, for `Fact.rests_on`."""
    return tuple(ruling for ruling, arose in rulings.items() if arose)
