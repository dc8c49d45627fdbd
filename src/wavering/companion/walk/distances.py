"""Distances as questions: "is Wim within 7 inches of the Captain?"."""

from collections.abc import Mapping, Sequence
from typing import Any

from wavering.companion.record.clock import Answer
from wavering.companion.walk.questions import FIELD, NEAR, Row
from wavering.engine.tape import Tape, Unmeasured
from wavering.model.battle import Battle
from wavering.model.words import inches, listing


def distance_key(one: str, other: str, within: float) -> str:
    """From the two fighters' ids."""
    return f"{NEAR} {one} {other} {within:g}"


class Distances:
    """What the players have said of distances, and what they chose not to say."""

    def __init__(self, battle: Battle[Any], answers: Mapping[str, Answer]) -> None:
        self._battle = battle
        names = {fighter.id: name for name, fighter in battle.fighters.items()}
        self.told: dict[Unmeasured, bool] = {}
        self.asked: set[Unmeasured] = set()
        self.near_any: list[list[Unmeasured]] = []  # one of each list is near, and the first stands for whichever
        for key, answer in answers.items():
            match key.split():
                case [word, one, *others, within] if word == NEAR and others:
                    alike = [Unmeasured(names.get(one, ""), names.get(other, ""), float(within)) for other in others]
                    self._take_in(alike, answer)

    def _take_in(self, alike: list[Unmeasured], answer: Answer) -> None:
        self.asked.update(alike)
        if answer.said == "no":
            self.told |= dict.fromkeys(alike, False)
        elif answer.said == "yes":
            self.told[alike[0]] = True
            self.near_any += [alike] if alike[1:] else []

    def tape(self, supposed: Mapping[Unmeasured, bool] = {}) -> Tape:
        return Tape(told={**self.told, **supposed})

    def row(self, *alike: Unmeasured) -> Row:
        """Whether one fighter is within the same distance of any of these others."""
        one, others = self._battle.fighters[alike[0].one], [self._battle.fighters[each.other] for each in alike]
        within = alike[0].within or 0
        key = distance_key(one.id, " ".join(other.id for other in others), within)
        return Row(key, "check", one.name, f"is within {inches(within)} of {listing(others, 'or')}", tap="yes")

    def rows(self, alike: Sequence[Unmeasured]) -> list[Row]:
        """One row for them all, unless they are too many for the name of its field."""
        row = self.row(*alike)
        return [row] if FIELD.fullmatch(f"{row.key}:tap") else list(map(self.row, alike))
