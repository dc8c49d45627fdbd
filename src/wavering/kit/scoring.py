"""Scenarios as the players meet them: how one is rolled for, what it counts, and who wins as that stands."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from wavering.model.battle import Battle, Fighter, Warband
from wavering.model.facts import Fact, Loses
from wavering.model.scenario import Scenario, most_points
from wavering.model.words import counted

PLACES = ("first", "second", "third", "fourth")  # the values of the option `defender`
WHICH, WHO_DEFENDS = "Which scenario is played?", "Which warband is the defender?"
ESCAPED = "escaped"


class Verdict(NamedTuple):
    """How the battle would end as it stands."""

    words: str
    winner: str | None = None
    due: bool = False  # whether the moment for ending it so may have come


def no_verdict(*_: object) -> None:
    """Only a rout decides."""


@dataclass(frozen=True)
class Search:
    """Some places, each searched a few times at most. A vain search is a mark on the searcher, from that place."""

    mark: str
    places: tuple[str, ...]
    tries: int
    need: int  # on a D6, and one less for each place that is searched out

    def searchers(self, battle: Battle[Any], place: str) -> list[Fighter]:
        """Once for each search."""
        return [f for f in battle.marked(self.mark) for mark in f.marks_of(self.mark) if mark.source == place]

    def open(self, battle: Battle[Any]) -> list[str]:
        return [place for place in self.places if len(self.searchers(battle, place)) < self.tries]

    def needs(self, battle: Battle[Any]) -> int:
        return self.need - len(self.places) + len(self.open(battle))


@dataclass(frozen=True)
class Scoring:
    """How one scenario is scored and won."""

    name: str  # as the option `scenario` has it
    title: str
    aim: str  # how it is won
    rolls: tuple[int, ...] = ()  # on the game's table
    judge: "Callable[[Scoring, Battle[Any]], Verdict | None]" = no_verdict
    defended: bool = False  # it has a defender

    # The score. It is the warband's own number, unless it is kept as a mark on fighters or is worked out.
    counts: str = ""  # "Tokens carried"
    unit: str = ""  # "token"
    scorers: Literal["both", "defender", "attacker"] = "both"
    most: int = 99  # among all the warbands
    most_for_two: int = 0  # if two warbands play for fewer
    needed: int = 0
    within: float = 0  # inches from a building or an edge, for a score that counts who stands there
    mark: str = ""
    carried: bool = False  # the mark is a thing that leaves the table with its bearer
    tally: Callable[[Battle[Any], Warband], int] | None = None
    search: Search | None = None  # for what scores

    # What it changes.
    routs: bool = True
    rout_ends: bool = True
    rounds: int = 0  # if the players must see for themselves that time is up
    costs: str = ""  # what leaving gives up, beside the battle

    def changing(self, usual: Scenario) -> Scenario:
        return replace(usual, routs=self.routs, rout_ends=self.rout_ends)

    def lets_score(self, battle: Battle[Any], warband: Warband) -> bool:
        return bool(self.counts) and self.scorers in ("both", "defender" if warband is defender(battle) else "attacker")

    def supply(self, battle: Battle[Any]) -> int:
        return self.most if battle.warbands[2:] else self.most_for_two or self.most

    def holders(self, warband: Warband) -> list[Fighter]:
        among = warband.fighters if self.carried else warband.on_table
        return [fighter for fighter in among if fighter.has(self.mark) and not fighter.is_casualty]

    def held(self, warband: Warband) -> int:
        return sum(len(f.marks_of(self.mark)) for f in self.holders(warband)) if self.mark else warband.score

    def points(self, battle: Battle[Any]) -> dict[str, int]:
        scorers = (warband for warband in battle.warbands if self.lets_score(battle, warband))
        return {w.name: self.tally(battle, w) if self.tally else self.held(w) for w in scorers}

    def bars_more(self, battle: Battle[Any], warband: Warband, more: int = 1) -> str:
        """Why the warband cannot add to its score."""
        if not self.lets_score(battle, warband):
            return f"Only the {self.scorers} scores in {self.title}."
        if sum(map(self.held, battle.warbands)) + more > self.supply(battle):
            return f"{self.title} has only {counted(self.supply(battle), self.unit)}. Take one off first."
        return ""


@dataclass(frozen=True)
class Scorings:
    """Those of all a game's scenarios, and the roll that picks one."""

    listed: Sequence[Scoring] = ()
    dice: int = 0  # how many D6 are rolled for one
    otherwise: str = ""  # what follows a roll that names none
    carries: Callable[[Fighter], bool] = lambda _: True

    def named(self, name: object) -> Scoring | None:
        return next((scoring for scoring in self.listed if scoring.name == name), None)

    def of(self, battle: Battle[Any]) -> Scoring | None:
        return self.named(getattr(battle.options, "scenario", None))

    def rolled(self, total: int) -> Scoring | None:
        return next((scoring for scoring in self.listed if total in scoring.rolls), None)

    @property
    def marks(self) -> dict[str, bool]:
        """The conditions that keep a score, and whether each is a thing that is carried."""
        return {scoring.mark: scoring.carried for scoring in self.listed if scoring.mark}

    def bars(self, fighter: Fighter, condition: str) -> str:
        """Why the fighter cannot be given this mark, if it is one that scores."""
        if self.marks.get(condition) and not self.carries(fighter):
            return f"{fighter.subject} cannot carry anything."
        scoring = self.of(fighter.battle)
        return scoring.bars_more(fighter.battle, fighter.warband) if scoring and scoring.mark == condition else ""

    def dropped(self, battle: Battle[Any]) -> Iterator[Fact]:
        """What a casualty carried or held is there for anybody to take."""
        for mark, carried in self.marks.items():
            for fighter in battle.marked(mark):
                if fighter.is_casualty:
                    what = f"drops the {battle.lists.called(mark)}" if carried else "holds nothing now"
                    says = f"{fighter.subject} {what}."
                    yield Fact("effect.ends", says, changes=(Loses(fighter.name, mark),))


def defender(battle: Battle[Any]) -> Warband:
    return battle.warbands[: PLACES.index(getattr(battle.options, "defender", "first")) + 1][-1]


def attacker(battle: Battle[Any]) -> str | None:
    """The one warband that is left to attack, if it is only one."""
    names = [warband.name for warband in battle.in_order() if warband is not defender(battle)]
    return names[0] if len(names) == 1 else None


def as_it_stands(winner: str | None, due: bool = False) -> Verdict:
    return Verdict(f"As it stands, {f'{winner} wins' if winner else 'it is a draw'}.", winner, due)


def most_of_them(scoring: Scoring, battle: Battle[Any]) -> Verdict:
    """The highest score wins, when time is up or nothing is left to play for."""
    points = scoring.points(battle)
    gathered, alone = sum(points.values()) >= scoring.supply(battle), battle.in_order()
    over = not scoring.rout_ends and (gathered or not alone[1:])
    verdict = as_it_stands(most_points(points), over or 0 < scoring.rounds <= battle.round)
    if over and not gathered and alone:
        return verdict._replace(words=f"First add the {scoring.unit}s that {alone[0]} still gets. {verdict.words}")
    return verdict


def first_there(scoring: Scoring, battle: Battle[Any]) -> Verdict | None:
    """Whoever reaches the score that is needed wins at once."""
    there = {name: n for name, n in scoring.points(battle).items() if n >= scoring.needed}
    winner = most_points(there) if there else None
    return Verdict(f"{winner} has done it, and wins.", winner, due=True) if winner else None
