"""Battles a second on one core, in CPU time, beside a yardstick run in the same minute.

The yardstick is the loop below, a file that defines `battles_per_second(count)`, or another checkout's src folder:
python bench/simulate.py [FILE | FOLDER]
"""

import os
import resource
import runpy
import statistics
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from random import Random

import wavering
from wavering import lab

ROUNDS, BATTLES, A_SIDE = 3, 2000, 11  # as many battles as a run has by default
IN_TURN = "--in-turn"  # how this file runs itself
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


def matchup_of(game):
    """The plainest battle, which every version can play."""
    plain = lab.Matchup([eleven(name, game) for name in MATCHUPS[game]], tactics=("mixed", "mixed"))
    return replace(plain, scenario=plain.scenarios[0].name, terrain="open") if hasattr(plain, "terrain") else plain


def play_in_turn(game, seed):
    """One run from cold. After each batch it tells its seconds so far, and waits to be told to go on."""

    def wait(*_):
        print(time.process_time() - start, flush=True)
        input()

    matchup = matchup_of(game)
    print(Path(wavering.__file__).parent.parent, flush=True)
    input()
    start = time.process_time()
    lab.simulate(matchup, BATTLES, seed=int(seed), progress=wait)


def side_by_side(folders, game, seed):
    """Each checkout's rate. They take turns, so that whatever else the machine is doing slows both alike."""
    command, pipes = (
        [sys.executable, __file__, IN_TURN, game, str(seed)],
        {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE},
    )
    runs = [subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(f)}, text=True, **pipes) for f in folders]
    for run, folder in zip(runs, folders, strict=True):
        if run.stdout.readline().strip() != str(folder):
            sys.exit(f"{folder} holds no wavering that can play {game}.")
    seconds, playing = {}, runs.copy()
    while playing:
        run = playing.pop(0)
        print(file=run.stdin, flush=True)
        if told := run.stdout.readline():
            seconds[run] = float(told)
            playing.append(run)
        elif run.wait():
            sys.exit(f"A run of {game} failed.")
    return [BATTLES / seconds[run] for run in runs]


def beside_a_checkout(folder):
    folders = Path(wavering.__file__).parent.parent, folder.resolve()
    for game in MATCHUPS:
        rounds = [side_by_side(folders, game, seed) for seed in range(ROUNDS)]
        rate, mark = map(statistics.median, zip(*rounds, strict=True))
        ratios = [ours / theirs for ours, theirs in rounds]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"{game}: {rate:.0f} a second, {statistics.median(ratios):.2f} of the other's {mark:.0f} ({spread})")


def beside_a_function(yardstick):
    for game in MATCHUPS:
        matchup, rates, bare = matchup_of(game), [], []
        for seed in range(ROUNDS):
            bare.append(yardstick(BATTLES))
            start = time.process_time()
            lab.simulate(matchup, BATTLES, seed=seed)
            rates.append(BATTLES / (time.process_time() - start))
        rate, mark = statistics.median(rates), statistics.median(bare)
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{game}: {rate:.0f} a second, {rate / mark:.2f} of the yardstick's {mark:.0f}, {megabytes:.0f} MB")


def main(yardstick=None, *run):
    if yardstick == IN_TURN:
        play_in_turn(*run)
    elif yardstick and Path(yardstick).is_dir():
        beside_a_checkout(Path(yardstick))
    else:
        beside_a_function(runpy.run_path(yardstick)["battles_per_second"] if yardstick else bare_loop)


if __name__ == "__main__":
    main(*sys.argv[1:])
