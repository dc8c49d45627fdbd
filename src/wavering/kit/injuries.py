"""A game's tables of injuries after a battle, as data. `kit.injury_roll` walks a casualty through them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from wavering.kit.parsed import read_toml
from wavering.model.battle import Fighter
from wavering.model.roster import Entry
from wavering.model.words import slug

DICE = {"": (), "D6": (6,), "D12": (12,), "D66": (6, 6)}  # each die's sides; the first of two is the tens


@dataclass(frozen=True)
class Result:
    """One row of a table."""

    name: str
    to: int = 0  # the highest score that gives it
    says: str = ""
    dead: bool = False  # or otherwise gone for good
    stats: Mapping[str, int] = field(default_factory=dict)
    traits: Sequence[str] = ()
    # Whom he comes to hate. "notable" is his feller, or the leader in place of a henchman.
    hates: Literal["", "feller", "notable", "leader", "warband", "kind"] = ""
    games: int = 0  # that he misses
    lasting: bool = False  # it is recorded though no rule here reads it, and counts towards the game's limit
    before_battle: str = ""  # what the players must do as each battle is set up
    takes_gear: bool = False  # all but what the game says that he `keeps`
    takes: Sequence[str] = ()  # or just these items, or kinds of item
    written_as: Mapping[str, Any] = field(default_factory=dict)  # the `stats` or `traits` that a file may have instead
    then: str = ""  # the table that follows
    times: int | Literal["score"] = 1
    without: Sequence[str] = ()  # the results of that table which are rolled again
    at_most: int = 66  # and so is any score above this


@dataclass(frozen=True)
class Chart:
    """A table to roll on, or with no dice, a question whose answers are its rows."""

    about: str
    rows: Sequence[Result]
    dice: str = ""
    rule: str = ""

    def result(self, score: int) -> Result:
        return next((row for row in self.rows if score <= row.to), self.rows[-1])


@dataclass(frozen=True)
class Case:
    """The chart that some casualties roll on, or why they do not roll."""

    who: Sequence[str] = ()  # any of these tags; none means everybody
    chart: str = ""
    spared: str = ""  # the rest of a sentence that opens with his name
    rule: str = ""


@dataclass(frozen=True)
class Twist:
    """What a trait, an item or a circumstance does to a roll."""

    name: str
    chart: str
    who: Sequence[str] = ()
    results: Sequence[str] = ()  # those that it bears on; none means all
    but: Sequence[str] = ()
    at_least: Mapping[str, int] = field(default_factory=dict)  # of his characteristics
    asks: str = ""  # it applies only if the players say yes to this
    adds: int = 0
    reroll: bool = False  # of his first roll, once
    instead: Result | None = None
    rule: str = ""


@dataclass(frozen=True)
class Injuries:
    charts: Mapping[str, Chart]
    cases: Sequence[Case]  # the first that fits
    also: Sequence[Case] = ()  # further rolls, as for a mount
    twists: Sequence[Twist] = ()
    keeps: Sequence[str] = ()  # gear that is never taken from him
    dies_without: str = ""  # a characteristic that is fatal at 0
    most_lasting: int = 0  # if there is such a limit, one more kills, and a repeat does nothing
    unlimited: Sequence[str] = ()  # those who have no limit
    for_one_battle: Sequence[str] = ()  # the roles and traits of those who then leave the warband
    files: Sequence[Path] = ()  # that it was read from

    @classmethod
    def load(cls, *paths: Path) -> "Injuries":
        """A later file replaces some of an earlier one's charts, so an edition states only what it changes."""
        files = [read_toml(path) for path in paths]
        data: dict[str, Any] = {key: value for file in files for key, value in file.items()}
        charts = {
            key: Chart(**chart | {"rows": [Result(**row) for row in chart["rows"]]})
            for file in files
            for key, chart in file["charts"].items()
        }

        def twist(row: dict[str, Any]) -> Twist:
            """Its `instead` is a row of its own, or the name of one in its chart."""
            named, given = {result.name: result for result in charts[row["chart"]].rows}, row.get("instead")
            return replace(Twist(**row), instead=named[given] if isinstance(given, str) else given and Result(**given))

        data |= {key: [Case(**row) for row in data.get(key, ())] for key in ("cases", "also")}
        data |= {"charts": charts, "twists": [twist(row) for row in data.get("twists", ())]}
        return cls(**data, files=paths)

    @property
    def results(self) -> Iterator[Result]:
        yield from (row for chart in self.charts.values() for row in chart.rows)
        yield from (twist.instead for twist in self.twists if twist.instead)

    def named(self, name: str) -> Result:
        """The result that left an injury of this name, or a blank if this game has none."""
        return next((row for row in self.results if row.name == name), Result(name))

    def leaves(self, entry: Entry) -> bool:
        return not {entry.role, *entry.traits}.isdisjoint(self.for_one_battle)

    def before_battle(self, entry: Entry) -> list[Result]:
        """Those of his injuries that the players must see to as a battle is set up, wherever they were rolled."""
        return [row for row in self.results if row.before_battle and slug(row.name) in _written_on(entry)]

    def case_of(self, fighter: Fighter) -> Case:
        tags = tags_of(fighter)
        return next(case for case in self.cases if fits(case.who, tags))

    def spared(self, fighter: Fighter) -> str:
        """Why he makes no roll, if he does not."""
        return f"{fighter.subject} {why}" if (why := self.case_of(fighter).spared) else ""


def tags_of(fighter: Fighter) -> set[str]:
    """All by which the tables know him: his role, type, traits, gear, skills and injuries."""
    entry = fighter.entry
    return {fighter.role, entry.profile or "", *fighter.traits, *entry.gear, *_written_on(entry)}


def _written_on(entry: Entry) -> set[str]:
    return {*entry.traits, *map(slug, entry.skills), *(slug(injury.name) for injury in entry.injuries)}


def fits(who: Sequence[str], tags: Collection[str]) -> bool:
    return not who or any(tag in tags for tag in who)


# For a game with no tables.
BY_HAND = Injuries(
    {"fate": Chart("How did it end?", (Result("Recovered"), Result("Dead", dead=True)))}, (Case(chart="fate"),)
)
