"""How quickly the referee answers.

The command, start-up included, beside a bare Python that imports what any such tool must; and the exact odds of one
attack, in CPU time, beside a sum of fractions. `attacks` as an argument measures only those.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path

import wavering
from wavering.odds.throws import throws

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


MAN = "ws = 4, s = 4, t = 3"
HATES = 'hates = ["Foe"], conditions = ["charged"]'
ATTACKS = {  # the game, the attacker and the foe
    "frenzied A3 swordsman, 3 Wounds": (
        "mordheim",
        f'{MAN}, a = 3, gear = ["sword"], traits = ["frenzy"]',
        'ws = 3, s = 3, t = 4, w = 3, gear = ["sword", "light-armour"]',
    ),
    "10 dice, parry, armour": (
        "mordheim",
        f'{MAN}, a = 5, gear = ["sword"], traits = ["frenzy"]',
        'ws = 3, s = 3, t = 4, w = 3, gear = ["sword", "heavy-armour"]',
    ),
    "10 dice, two weapons, hatred, parry, armour, ward": (
        "mordheim",
        f'{MAN}, a = 9, gear = ["sword", "club"], {HATES}',
        'ws = 3, s = 3, t = 4, w = 3, gear = ["sword", "buckler", "heavy-armour", "helmet"], traits = ["step-aside"]',
    ),
    "10 dice, two weapons, hatred, Black Lotus, parry, armour": (
        "mordheim",
        f'{MAN}, a = 9, gear = ["sword", "club", "black-lotus"], {HATES}',
        'ws = 3, s = 3, t = 4, w = 3, gear = ["sword", "heavy-armour"]',
    ),
    "10 dice, two weapons, hatred, Black Lotus, parry, armour, ward": (
        "mordheim",
        f'{MAN}, a = 9, gear = ["sword", "club", "black-lotus"], {HATES}',
        'ws = 3, s = 3, t = 4, w = 3, gear = ["sword", "buckler", "heavy-armour", "helmet"], traits = ["step-aside"]',
    ),
    "10 dice, two weapons, poison, armour": (
        "coreheim",
        'ws = 6, a = 9, gear = ["weeping-blade", "club"]',
        'w = 3, gear = ["heavy-armour"]',
    ),
    **{
        f"an attack on a fearsome foe ({game})": (
            game,
            'fight = 4, bravery = 4, gear = ["axe", "sword"]',
            f'{defence} = 2, health = 30, traits = ["fear"]',
        )
        for game, defence in (("wyrdcry", "defense"), ("wyrdcry-1", "fight = 3, armour"))
    },
}


def cpu(work):
    """The least CPU seconds of a few runs, with no rolls remembered from the last."""
    seconds = []
    for _ in range(5):
        throws.cache_clear()
        start = time.process_time()
        work()
        seconds.append(time.process_time() - start)
    return min(seconds)


def attacks():
    yardstick = cpu(lambda: sum(Fraction(n % 7, 36) for n in range(100_000)))
    print(f"yardstick, 100,000 fractions summed: {yardstick:.3f} s")
    for name, (game, attacker, foe) in ATTACKS.items():
        situation = wavering.parse_situation(
            f'game = "{game}"\nstep = "attack"\nattacks = [{{ by = "Hans", on = "Foe" }}]\n'
            f'[[warbands]]\nname = "Watch"\nfighters = [{{ name = "Hans", {attacker} }}]\n'
            f'[[warbands]]\nname = "Crypt"\nfighters = [{{ name = "Foe", {foe} }}]\n'
        )
        seconds = cpu(lambda situation=situation: wavering.exact_odds(situation))
        print(f"{game}, {name}: {seconds:.3f} s, {seconds / yardstick:.2f} times the yardstick")


def commands():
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
    attacks()
    if "attacks" not in sys.argv:
        commands()
