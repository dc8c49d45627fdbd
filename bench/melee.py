"""Exact melees beside icepool, which solves the same fight. Each is timed in a fresh process, in CPU seconds."""

import json
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

TESTS = Path(__file__).parent.parent / "tests"
sys.path += [str(TESTS), str(TESTS / "odds")]

from melee_oracle import Man, fight, scene, winner  # noqa: E402

import wavering  # noqa: E402

RUNS = 3
SKILL = {"coreheim": 9, "mordheim": 3}
INITIATIVES = {"all differ": lambda side, n: 1 + 2 * n + side, "all tie": lambda *_: 5}  # ties make the most states


def solve(solver, game, count, order):
    men = [Man(side, SKILL[game], INITIATIVES[order](side, n), 8) for side in (0, 1) for n in range(int(count))]
    situation, states, start = scene(game, men), None, time.process_time()
    if solver == "icepool":
        wins = float(fight(game, men).map(lambda end: winner(men, end), star=False).probability("A"))
    else:
        odds = wavering.melee_odds(situation)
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
                if count == 2 and order == "all differ":
                    theirs, _, their_wins, _ = measure("icepool", game, count, order, runs=1)
                    assert abs(wins - their_wins) < 1e-9
                    line += f"; icepool {theirs:.1f} s, {theirs / seconds:.0f} times as long"
                print(line, flush=True)


if __name__ == "__main__":
    print(json.dumps(solve(*sys.argv[1:]))) if sys.argv[1:] else main()
