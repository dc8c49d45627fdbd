"""How quickly the command answers, start-up included, beside a bare Python that imports what any such tool must."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 15
WAVERING = str(Path(sys.executable).with_name("wavering"))


def measure(*command):
    """The median seconds, and the most megabytes."""
    seconds, megabytes = [], []
    for _ in range(RUNS):
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds.append(time.perf_counter() - start)
        megabytes.append(usage.ru_maxrss / 1024)
        assert status == 0, command
    return statistics.median(seconds), max(megabytes)


def forty_a_side():
    """Both sides must test for morale, and everyone stands beside a fear-causer, so all 80 test for panic."""
    text = 'game = "wyrdcry-early"\nstep = "morale"\n'
    for side in range(2):
        text += f'[[warbands]]\nname = "Side {side}"\nfighters = [\n'
        for n in range(40):
            role = "henchman" if n else "leader"
            text += f'{{ name = "{side}-{n}", role = "{role}", bravery = {3 + n % 4}, traits = ["fear"], '
            text += f'at = [{2 * n}, {side}] }}, {{ name = "{side}-lost-{n}", status = "out" }},\n'
        text += "]\n"
    return text


def main():
    yardstick, _ = measure(sys.executable, "-c", "import argparse, dataclasses, fractions, json, tomllib")
    print(f"yardstick: {yardstick:.3f} s")
    with tempfile.TemporaryDirectory() as folder:
        big = Path(folder, "forty.toml")
        big.write_text(forty_a_side())
        for name, arguments in {
            "small resolve": ("resolve", "example:ghoul"),
            "odds, 40 a side": ("odds", big),
        }.items():
            seconds, megabytes = measure(WAVERING, *arguments)
            print(f"{name}: {seconds:.3f} s, {seconds / yardstick:.1f} times the yardstick, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
