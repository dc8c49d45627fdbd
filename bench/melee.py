"""Exact melees beside icepool. Each is timed in a fresh process, in CPU seconds, once its file has been read."""

import json
import os
import resource
import statistics
import subprocess
import sys
import time
from fractions import Fraction
from math import lcm
from pathlib import Path

import icepool

TESTS = Path(__file__).parent.parent / "tests"
sys.path += [str(TESTS), str(TESTS / "odds")]

from melee_oracle import Man, fight, scene, winner  # noqa: E402

import wavering  # noqa: E402
from wavering.odds.chain.effort import Effort  # noqa: E402
from wavering.odds.chain.states import RESTING, Chain  # noqa: E402

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads would be counted as work

RUNS = 3
RIVALS = ("the same chain", "a model by whole turns")
SKILL = {"coreheim": 9, "mordheim": 3}
INITIATIVES = {"all differ": lambda side, n: 1 + 2 * n + side, "all tie": lambda *_: 5}  # ties make the most states


def same_chain(situation):
    """icepool, given our own states and moves as exact fractions."""
    effort = Effort(wavering.Limits(seconds=1e9), None)
    chain = Chain(situation.game.melee, situation.battle(), situation.tape(), situation.decisions, effort)

    def die(spread):
        chances = [Fraction(chance).limit_denominator(10**6) for _, chance in spread]
        whole = lcm(*(chance.denominator for chance in chances))
        return icepool.Die([key for key, _ in spread], times=[int(chance * whole) for chance in chances])

    def step(key):
        return key if key & RESTING and chain.winner(key) else die(chain.ahead(key)[1])

    start = die(chain.first_blows(chain.opening(situation.orders)))
    return icepool.map(step, start, repeat="inf").map(lambda key: chain.winner(key).name)


def solve(solver, game, count, order):
    men = [Man(side, SKILL[game], INITIATIVES[order](side, n), 8) for side in (0, 1) for n in range(int(count))]
    melee_odds = wavering.melee_odds  # its import is start-up, which bench/referee.py measures
    situation, states, start = scene(game, men), None, time.process_time()
    if solver == "the same chain":
        wins = float(same_chain(situation).probability("A"))
    elif solver == "a model by whole turns":
        wins = float(fight(game, men).map(lambda end: winner(men, end), star=False).probability("A"))
    else:
        odds = melee_odds(situation)
        wins, states = odds.winner["A"], odds.states
    seconds = time.process_time() - start
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, wins, states


def measure(*case, runs=RUNS):
    results = [json.loads(subprocess.check_output([sys.executable, __file__, *map(str, case)])) for _ in range(runs)]
    return statistics.median(result[0] for result in results), *results[0][1:]


def main():
    for game in SKILL:
        for count in (2, 3, 4):
            for order in INITIATIVES:
                seconds, megabytes, wins, states = measure("wavering", game, count, order)
                line = f"{game}, {count} a side, I {order}: {seconds:.3f} s, {megabytes:.0f} MB, {states:,} states"
                print(line, flush=True)
                for rival in RIVALS if (game, count, order) == ("coreheim", 2, "all differ") else ():
                    theirs, _, their_wins, _ = measure(rival, game, count, order, runs=1)
                    assert abs(wins - their_wins) < 1e-9
                    print(f"  icepool on {rival}: {theirs:.1f} s, {theirs / seconds:.0f} times as long", flush=True)


if __name__ == "__main__":
    print(json.dumps(solve(*sys.argv[1:]))) if sys.argv[1:] else main()
