"""The table for a battle with nobody at it: seeded dice, a field, and a player for each side."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from wavering.engine.table import WITHDRAW, Choice, Table
from wavering.model.battle import Fighter, Warband
from wavering.model.dice import Die, Outcome, Roll
from wavering.simulated.field import Field
from wavering.simulated.luck import Luck


class Player(Protocol):
    """Tactics. They say what a fighter would like to do; the game's rules say whether he may."""

    @property
    def cunning(self) -> bool:
        """Whether he goes out of his way to win the scenario."""

    def marching_order(self, fighters: Sequence[Fighter]) -> list[Fighter]:
        """Take stock, and say in which order these will act."""

    def quarry(self, fighter: Fighter, reach: float) -> list[Fighter]:
        """The foes within reach whom he would charge, the likeliest first."""

    def goal(self, fighter: Fighter) -> complex | None:
        """Where he would go if he does not charge, or None to stand."""

    def claim(self, fighter: Fighter) -> complex | None:
        """A marker to which he would push through, ahead of any charge."""

    def withdraws(self) -> bool: ...


class Arena(Table):
    """It words every fact, as a replay needs."""

    def __init__(self, field: Field, luck: Luck) -> None:
        super().__init__(field, {})
        self.field, self.luck = field, luck
        self.players: Mapping[str, Player] = {}  # by warband
        self.unmoved: list[
            Fighter
        ] = []  # those of the active warband who have not charged in this turn, and may yet act
        self.withdrew = False

    def player(self, warband: Warband) -> Player:
        return self.players[warband.name]

    def roll(self, die: Die[Outcome], count: int, purpose: str) -> Roll[Outcome]:
        draw, throws = self.luck.draw, die.throws
        outcomes: tuple[Outcome, ...] = ()
        faces: tuple[tuple[int, ...], ...] = ()
        for _ in range(count):
            throw = throws[draw(purpose, len(throws))] if throws else die.showing(self._faces(die, purpose))
            outcomes += throw.outcomes
            faces += throw.faces
        return Roll(outcomes, faces)

    def _faces(self, die: Die[Outcome], purpose: str) -> tuple[int, ...]:
        return tuple(self.luck.draw(purpose, die.sides) + 1 for _ in range(die.thrown))

    def choose(self, choice: Choice) -> str | None:
        if choice.key == WITHDRAW and self.players[choice.warband].withdraws():
            self.withdrew = True
            return "leave"
        return choice.default
