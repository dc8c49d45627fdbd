"""Melees of men with clubs, written from the rulebooks with icepool. It shares no code with the referee."""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import icepool
from icepool import Die, d6, d12
from kit import band, fighter, situation

STANDING, KD, STUNNED, OUT, FLED = range(5)


class Man(NamedTuple):
    side: int
    ws: int
    i: int
    ld: int
    a: int = 1
    w: int = 1
    leader: bool = False
    hates: int | None = None  # a foe's place in the list


def scene(game, men, **top):
    """The same fight, for the referee. Mordheim's men have S 3 and T 3."""

    def row(n, man):
        keys = {key: getattr(man, key) for key in ("ws", "i", "ld", "a", "w")}
        keys |= {"s": 3, "t": 3} if game == "mordheim" else {}
        keys |= {} if man.hates is None else {"hates": [f"Man {man.hates}"]}
        return fighter(f"Man {n}", role="leader" if man.leader else "henchman", gear=["club"], **keys)

    sides = ([row(n, man) for n, man in enumerate(men) if man.side == side] for side in (0, 1))
    return situation(game, "melee", *(band(name, *side) for name, side in zip("AB", sides, strict=True)), **top)


def winner(men, fates):
    left = {man.side for man, (status, _) in zip(men, fates, strict=True) if status < OUT}
    return "AB"[left.pop()] if len(left) == 1 else None


def fight(game, men, turns="inf"):
    """A die of each man's (status, Wounds left)."""
    rules = {"coreheim": _Coreheim, "mordheim": _Mordheim}[game](men)
    start = 0, tuple((STANDING, man.w) for man in men)
    return icepool.map(rules.turn, Die([start]), repeat=turns, star=False).map(lambda end: end[1], star=False)


def _put(fates, n, status, wounds=1):
    return (*fates[:n], (status, wounds), *fates[n + 1 :])


class _Rules:
    def __init__(self, men):
        self.men = men

    def turn(self, state):
        side, fates = state
        if winner(self.men, fates):
            return state
        ours = [n for n, man in enumerate(self.men) if man.side == side]
        risen = [n for n in ours if fates[n][0] == KD]
        for n in ours:
            if fates[n][0] in (KD, STUNNED):
                fates = _put(fates, n, fates[n][0] - 1)
        able = [n for n in range(len(fates)) if fates[n][0] == STANDING]
        places = {n: (n in risen, self.speed(n)) for n in able}
        orders = Die(
            [order for order in permutations(able) if sorted(map(places.get, order)) == [*map(places.get, order)]]
        )

        def phase(order, frozen):
            now = Die([fates])
            for n in order:
                now = now if n == frozen else now.map(lambda fates, n=n: self.strike(n, fates), star=False)
            return now.map(lambda fates: self.close(ours, fates), star=False)

        after = icepool.map(phase, orders, self.frozen(ours, fates), star=False)
        return after.map(lambda fates: (1 - side, fates), star=False)

    def strike(self, n, fates):
        foes = [k for k, man in enumerate(self.men) if man.side != self.men[n].side and fates[k][0] < OUT]
        if fates[n][0] != STANDING or not foes:
            return fates
        k = self.pick(n, foes, fates)
        return self.blows(self.men[n], self.men[k], *fates[k]).map(lambda fate: _put(fates, k, *fate), star=False)

    def pick(self, n, foes, fates):
        return next((k for k in foes if fates[k][0] == STANDING), foes[0])

    def frozen(self, ours, fates):
        return Die([-1])

    def close(self, ours, fates):
        return fates

    @staticmethod
    def injured(left, wounds, roll):
        """`roll` gives the status from so many injury dice."""
        return (STANDING, left - wounds) if wounds < left else roll(wounds - left + 1).map(lambda s: (s, 1))


class _Coreheim(_Rules):
    def speed(self, n):
        return self.men[n].i

    def pick(self, n, foes, fates):
        return self.men[n].hates if self.men[n].hates in foes else super().pick(n, foes, fates)

    def frozen(self, ours, fates):
        here = [n for n in range(len(fates)) if fates[n][0] < OUT]
        us = [n for n in here if n in ours]
        if len(us) > 1 or len(here) < 3 or fates[us[0]][0] != STANDING:
            return Die([-1])
        return (d12 >= self.men[us[0]].ld).if_else(-1, us[0])

    @staticmethod
    @cache
    def blows(man, foe, status, left):
        if status == STUNNED:
            return Die([(OUT, 1)])
        roll, need = (d12.highest(2), man.ws - 1) if status == KD else (d12, man.ws)
        wounds = man.a @ roll.map(lambda face: (face >= need) + (face == 12))
        if status == KD:
            return wounds.map(lambda n: (OUT if n else KD, 1))
        return wounds.map(lambda n: _Rules.injured(left, n, lambda dice: (d12.highest(dice) + 3) // 4))


class _Mordheim(_Rules):
    def speed(self, n):
        return -self.men[n].i

    def close(self, ours, fates):
        up = [n for n in range(len(fates)) if fates[n][0] == STANDING]
        us = [n for n in up if n in ours]
        if len(us) != 1 or len(up) < 3:
            return fates
        return (2 @ d6 <= self.men[us[0]].ld).map({True: fates, False: _put(fates, us[0], FLED)})

    @staticmethod
    @cache
    def blows(man, foe, status, left):
        if status == STUNNED:
            return Die([(OUT, 1)])
        if status == KD:
            return (man.a @ (d6 >= 4)).map(lambda n: (OUT if n else KD, 1))
        need = 3 if man.ws > foe.ws else 5 if foe.ws > 2 * man.ws else 4
        each = icepool.map(lambda hit, wound: 0 if hit < need or wound < 4 else 1 + 100 * (wound == 6), d6, d6)

        def land(total, grade):
            sixes, wounds = divmod(total, 100)
            boosted = 2 if sixes and grade >= 5 else 0
            wounds += bool(sixes)

            def roll(dice):
                strong = min(dice, boosted)
                best = icepool.highest(*[d6 + 2] * strong, *[d6] * (dice - strong), 0)
                return best.map(lambda score: OUT if score >= 5 else STUNNED if score >= 2 else KD)

            return _Rules.injured(left, wounds, roll)

        return icepool.map(land, man.a @ each, d6)
