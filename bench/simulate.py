"""Battles a second on one core, in CPU time, beside a yardstick run in the same minute.

The yardstick is the fixed loop below, or else a file that defines `battles_per_second(count)`:
python bench/simulate.py [FILE]
"""

import resource
import runpy
import statistics
import sys
import time
from dataclasses import replace
from random import Random

import wavering
from wavering import lab

ROUNDS, BATTLES, A_SIDE = 3, 1000, 11
MATCHUPS = {
    "coreheim": ("river-watch", "grave-shift"),
    "mordheim": ("ash-wardens", "tallow-court"),
    "wyrdcry": ("lamplighters", "barrow-court"),
    "wyrdcry-early": ("lamplighters", "barrow-court"),
}


def bare_loop(count):
    """Ten turns in which each of eleven points finds the nearest of eleven others, and steps towards it."""
    start = time.process_time()
    for seed in range(count):
        uniform = Random(seed).random
        sides = [[complex(20 * uniform(), y) for _ in range(A_SIDE)] for y in (0, 40)]
        for turn in range(10):
            ours, theirs = sides[turn % 2], sides[1 - turn % 2]
            for n, here in enumerate(ours):
                ours[n] += (min(theirs, key=lambda there, here=here: abs(there - here)) - here) * uniform() / 2
    return count / (time.process_time() - start)


def eleven(name, game):
    """The example, with its last fighters repeated to make up the number."""
    roster = wavering.read_roster(f"example:{name}", game)
    more = [replace(e, name=f"{e.name} again") for e in roster.fighters[::-1][: A_SIDE - len(roster.fighters)]]
    return replace(roster, fighters=(*roster.fighters, *more))


def main():
    yardstick = runpy.run_path(sys.argv[1])["battles_per_second"] if sys.argv[1:] else bare_loop
    for game, names in MATCHUPS.items():
        matchup, rates, bare = lab.Matchup([eleven(name, game) for name in names]), [], []
        for seed in range(ROUNDS):
            bare.append(yardstick(BATTLES))
            start = time.process_time()
            lab.simulate(matchup, BATTLES, seed=seed)
            rates.append(BATTLES / (time.process_time() - start))
        rate, mark = statistics.median(rates), statistics.median(bare)
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{game}: {rate:.0f} a second, {rate / mark:.2f} of the yardstick's {mark:.0f}, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
