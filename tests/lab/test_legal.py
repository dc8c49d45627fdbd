"""An umpire with a tape of its own watches every move and every attack. Its numbers are the rulebooks'."""

import re
from collections import Counter
from itertools import combinations, pairwise
from math import ceil

import pytest
from lab_kit import menagerie

from wavering.catalogue import NAMES
from wavering.lab import fight
from wavering.simulated.arena import Arena
from wavering.simulated.field import Field

BASE, SLACK = 25 / 25.4, 1e-5
ENGAGED = {"coreheim": 1, "mordheim": 0.05, "wyrdcry-1": 1, "wyrdcry": 1, "wyrdcry-early": 1}
SIZE = {"coreheim": 48, "mordheim": 48, "wyrdcry-1": 36, "wyrdcry": 36, "wyrdcry-early": 36}


def clearance(start, end, point):
    """The least gap between a base that moves along a line and one that stands."""
    along = min(1, max(0, ((point - start) / (end - start)).real)) if end != start else 0
    return abs(start + along * (end - start) - point) - BASE


def inside(box, point):
    """How far within a building a point is; outside it, minus the distance."""
    x, y = max(box.west - point.real, point.real - box.east), max(box.south - point.imag, point.imag - box.north)
    return -max(x, y) if min(x, y) < 0 else -abs(complex(x, y))


class Umpire(fight.Fight):
    def __init__(self, matchup):
        super().__init__(matchup)
        self.game, self.gear = matchup.game.name, matchup.game.lists.gear
        self.called = {fighter.called: fighter for fighter in self.battle.fighters.values()}
        self.moves, self.attacks, self.seen = Counter(), Counter(), Counter()

    def new_arena(self, luck):
        umpire = self

        class Watched(Field):
            def move(self, fighter, point, how, among=None, via=()):
                umpire.check_move(fighter, [fighter.at, *via, point], how)
                super().move(fighter, point, how, among)

        class Listening(Arena):
            def roll(self, die, count, purpose):
                if names := re.fullmatch(r"(.+)'s (?:attack on|shot at) ([^(]+)", purpose):
                    umpire.check_attack(*map(umpire.called.get, names.groups()))
                return super().roll(die, count, purpose)

        self.field = Watched(self.battle)
        return Listening(self.field, luck)

    def turn_ended(self, arena):
        self.moves.clear()
        self.attacks.clear()
        if self.battle.round == 1:
            assert all(self.gap(*pair) >= -SLACK for pair in combinations(self.present(), 2))
            assert not any(self.walled(f.at, f.at, BASE / 2) for f in self.present())

    def present(self):
        return [fighter for fighter in self.battle.fighters.values() if not (fighter.out or fighter.warband.left)]

    def gap(self, one, other):
        return abs(one.at - other.at) - BASE

    def foes(self, fighter, reach=999):
        return [f for f in self.present() if f.warband is not fighter.warband and self.gap(fighter, f) <= reach + 1e-9]

    def walled(self, start, end, berth):
        """Whether a line comes so near a building, tried at every tenth of an inch."""
        middle, half, steps = (start + end) / 2, abs(end - start) / 2, ceil(10 * abs(end - start)) or 1
        near = [b for b in (self.field.ruins.buildings if self.field.ruins else ()) if inside(b, middle) > -half - 1]
        return any(inside(b, start + (end - start) * n / steps) > SLACK - berth for b in near for n in range(steps + 1))

    def check_move(self, fighter, path, how):
        game, end, legs = self.game, path[-1], list(pairwise(path))
        inches = sum(abs(to - start) for start, to in legs) - SLACK
        assert not any(self.walled(*leg, BASE / 2) for leg in legs)
        self.seen["detours"] += len(legs) > 1
        self.seen[how] += 1
        assert fighter.standing and all(BASE / 2 <= n <= SIZE[game] - BASE / 2 for n in (end.real, end.imag))
        assert all(abs(other.at - end) >= BASE - SLACK for other in self.present() if other is not fighter)
        if how == "flees":
            assert fighter.has("fleeing")
            return
        self.moves[fighter] += 1
        foes, reach = self.foes(fighter), ENGAGED[game]
        if how == "retreats":
            assert "wyrdcry" in game and inches <= 3 and all(abs(foe.at - end) - BASE > 1 for foe in foes)
            assert all(clearance(*legs[0], foe.at) >= -SLACK for foe in foes)
            assert not fighter.has("idle") and self.moves[fighter] + self.attacks[fighter] <= 2
            return
        assert not self.foes(fighter, reach), "nobody walks out of a fight"
        for foe in foes:
            stops_him = reach == 1 and not ("wyrdcry" in game and self.foes(foe, 1))
            assert all(clearance(*leg, foe.at) >= stops_him - SLACK for leg in legs)
        engages = any(abs(foe.at - end) - BASE <= reach for foe in foes)
        if "wyrdcry" in game:
            assert not fighter.has("idle") and self.moves[fighter] + self.attacks[fighter] <= 2
            move, heavy = fighter.stats["move"], "heavy-armour" in fighter.gear
            assert inches <= (move - heavy if game == "wyrdcry-1" else min(move, 4 if heavy else 99))
            return
        assert fighter.warband is self.battle.active and self.moves[fighter] == 1 and engages == (how == "charges")
        m, stood = fighter.stats["m"], fighter.has("stood-up")
        assert not (engages and (stood or fighter.has("idle") or fighter.has("balked")))
        if game == "coreheim":
            assert not fighter.has("idle") and inches <= (ceil(m / 2) if stood else m)
        else:
            watched = any(foe.standing and not foe.has("fleeing") for foe in self.foes(fighter, 8))
            slow = stood or fighter.has("idle")
            assert not fighter.has("rallied") and inches <= (m / 2 if slow else m if watched and not engages else 2 * m)

    def check_attack(self, attacker, target):
        engaged, gap = self.foes(attacker, ENGAGED[self.game]), self.gap(attacker, target)
        arms = [self.gear[item] for item in attacker.gear if item in self.gear]
        assert attacker.standing and not target.out and attacker.warband is not target.warband
        self.seen["blows" if engaged else "shots"] += 1
        self.attacks[attacker] += 1
        if "wyrdcry" in self.game:
            assert not attacker.has("idle") and self.moves[attacker] + self.attacks[attacker] <= 2
            assert self.attacks[attacker] <= (1 if self.game == "wyrdcry-early" else 2)
        if engaged:
            assert target in engaged and not (attacker.has("panicked") and self.game == "coreheim")
            return
        assert not self.walled(attacker.at, target.at, 0)
        self.seen["covered"] += target.has("in-cover")
        able = [w for w in arms if w.get("beyond", 0) < gap <= w.get("reach", 0) + SLACK]
        if "wyrdcry" in self.game:
            assert any(w["kind"] == "melee" or not self.foes(target, 1) for w in able)
            return
        assert attacker.warband is self.battle.active and not attacker.has("idle") and self.attacks[attacker] == 1
        assert able and not self.foes(target, ENGAGED[self.game])
        assert not self.moves[attacker] or any("move-or-fire" not in w.get("rules", ()) for w in able)
        if self.game == "coreheim":
            nearer = [f for f in self.foes(attacker, gap - SLACK) if f.standing and not self.foes(f, 1)]
            assert not any(self.field.sees(attacker, foe) for foe in nearer)


@pytest.mark.parametrize("game", NAMES)
def test_no_move_or_attack_is_illegal(game):
    seen = Counter()
    plans = [
        ("shrewd", "shrewd", "ruins"),
        ("mixed", "shrewd", "ruins"),
        ("hold", "rush", "ruins"),
        ("mixed", "rush", "open"),
    ]
    for seed, (*tactics, terrain) in enumerate(plans):
        umpire = Umpire(menagerie(game, tactics=tactics, withdrawals=bool(seed), terrain=terrain))
        for number in range(1, 49):
            umpire.play(seed, number)
        seen += umpire.seen
    assert all(seen[kind] > 40 for kind in ("moves", "detours", "charges", "blows", "shots", "covered")), seen
