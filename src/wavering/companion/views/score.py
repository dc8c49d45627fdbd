"""The scenario on the board: each side's score, how to add to it, and who would win."""

from dataclasses import dataclass
from typing import Any

from wavering.kit.scoring import Scoring, Scorings, Search, Verdict, defender
from wavering.model.battle import Battle, Fighter, Warband


@dataclass(frozen=True)
class Score:
    side: int
    warband: Warband
    points: int
    holders: list[Fighter]  # of the marks that keep it
    takers: list[Fighter]  # who could be given one more
    full: bool  # nothing can be added


@dataclass(frozen=True)
class Searches:
    tries: int
    needs: int | None  # while any place may still be searched
    searchers: dict[str, list[Fighter]]  # by place


@dataclass(frozen=True)
class Scoreboard:
    scoring: Scoring
    scores: list[Score]
    defender: Warband | None
    verdict: Verdict | None
    winner: int | None  # the side that the verdict names
    searches: Searches | None  # until somebody has what is sought


def scoreboard(scorings: Scorings, battle: Battle[Any]) -> Scoreboard | None:
    if not (scoring := scorings.of(battle)):
        return None
    points, sides = scoring.points(battle), {warband.name: side for side, warband in enumerate(battle.warbands)}
    scores = [
        Score(
            sides[w.name],
            w,
            points[w.name],
            scoring.holders(w),
            [fighter for fighter in w.on_table if scoring.mark and may_gain(scorings, fighter, scoring.mark)],
            bool(scoring.bars_more(battle, w)),
        )
        for w in map(battle.warband, points)
    ]
    verdict = scoring.judge(scoring, battle)
    winner = sides.get(verdict.winner or "") if verdict else None
    searches = _searches(scoring.search, battle) if scoring.search and not any(points.values()) else None
    return Scoreboard(scoring, scores, defender(battle) if scoring.defended else None, verdict, winner, searches)


def _searches(search: Search, battle: Battle[Any]) -> Searches:
    searchers = {place: search.searchers(battle, place) for place in search.places}
    return Searches(search.tries, search.needs(battle) if search.open(battle) else None, searchers)


def may_gain(scorings: Scorings, fighter: Fighter, condition: str) -> bool:
    again = fighter.has(condition) and not fighter.lists.conditions[condition].stacks
    return not again and not scorings.bars(fighter, condition)
