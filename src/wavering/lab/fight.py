"""One battle after another, from the same beginning."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from wavering.engine.durations import ended
from wavering.engine.effect_index import EffectIndex
from wavering.engine.influences import influences
from wavering.engine.morale_stat import MoraleStat
from wavering.kit.endings import ENDED, OBJECTIVES
from wavering.kit.house import BROKEN, flight_test, routing
from wavering.kit.turn import OPEN, Phase, When
from wavering.lab.matchup import Matchup
from wavering.lab.memory import Memory
from wavering.lab.setting_up import Moment, Resumed, SetUp
from wavering.lab.unread import UnreadArena
from wavering.model.battle import Warband
from wavering.model.facts import Fact, Gains, newly
from wavering.model.orders import Orders
from wavering.simulated.arena import Arena
from wavering.simulated.field import Field
from wavering.simulated.luck import Luck

# What is counted in a battle: ("wins", side), ("taken", side, kind of test) and so on. A side is 0 or 1.
Measure = tuple[str | int, ...]
Counts = Counter[Measure]
ENDINGS = ("rout", "withdrawal", "wipe-out", "objective", "last round")
_MISSION = Phase("mission", "Mission")  # it closes each turn
# In every game.
_PURE = (EffectIndex.applying, EffectIndex.reaching, MoraleStat.number, ended, flight_test, influences, newly, routing)


@lru_cache(maxsize=64)
def _orders(*objectives: str) -> Orders:
    return Orders(objectives=objectives)


class Fight:
    """Plays battles, and counts what happens in each."""

    def __init__(self, matchup: Matchup, resumed: Resumed | None = None) -> None:
        self._set_up = SetUp(matchup, resumed)
        self.battle, self.sides = self._set_up.battle, self._set_up.sides
        self._skirmish, self._turn, self._scorings = matchup.skirmish, matchup.game.turn, matchup.game.guide.scorings
        self._moment = resumed.moment if resumed else None
        self._side_of = {f.name: side for side, warband in enumerate(self.sides) for f in warband.fighters}
        self._memory = Memory(self.battle, (*_PURE, *self._skirmish.pure))
        self._taken: dict[Any, Any] = {}
        self._luck = Luck()

    def play(self, seed: int, number: int) -> Counts:
        """Battle `number` of a run. Any four in a row share out the first turn and the edges evenly."""
        with self._memory:
            return self.play_afresh(seed, number)

    def play_afresh(self, seed: int, number: int) -> Counts:
        """The same, with nothing remembered from other battles."""
        self._set_up.restore(number)
        self._luck.turn_to(seed, number)
        arena, counts = self.new_arena(self._luck), Counts()
        self._contest = self._set_up.deploy(number, arena)
        self._orders = _orders(*self.battle.scenario.objectives)
        opener, moment, over = self.battle.active, self._moment, False
        while not over:
            for phase in self._phases(moment):
                over = over or self._run(phase, moment == "opened", arena, counts) or self._decided()
            if self._contest and not over:
                over = self._run(_MISSION, False, arena, counts) or self._decided()
            self.turn_ended(arena)
            over, moment = over or not self._next_turn(opener), None
        self._count(arena, counts)
        return counts

    def _phases(self, moment: Moment | None) -> tuple[Phase, ...]:
        """A whole turn, or what is left of one that stands just before or after its tests of morale."""
        phases = self._turn.phases
        if not moment:
            return phases
        by_themselves = [n for n, phase in enumerate(phases) if phase.when is not When.DURING]
        return phases[by_themselves[-1] + 1 if moment == "tested" else by_themselves[0] :]

    def new_arena(self, luck: Luck) -> Arena:
        arena = UnreadArena(Field(self.battle, self._skirmish.engaged), luck)
        arena.battle, arena.taken = self.battle, self._taken
        return arena

    def facts(self, phase: Phase, opened: bool, arena: Arena) -> Iterator[Fact]:
        if phase is _MISSION and self._contest:
            return self._contest.turn_ends(self.battle.active)
        play = self._skirmish.plays.get(phase.key)
        return play(self.battle, arena) if play else self._by_the_rules(phase, opened, arena)

    def _by_the_rules(self, phase: Phase, opened: bool, arena: Arena) -> Iterator[Fact]:
        battle = self.battle
        for key, rule in self._turn.agenda(phase, battle, self._orders).items():
            if not battle.winner and not (opened and key == OPEN):
                yield from rule(battle, arena)

    def turn_ended(self, arena: Arena) -> None:
        """For whoever is watching."""

    def _run(self, phase: Phase, opened: bool, arena: Arena, counts: Counts) -> bool:
        """True if the rules called time."""
        battle, time = self.battle, False
        for fact in self.facts(phase, opened, arena):
            for change in fact.changes:
                change.apply(battle)
            if test := fact.test:
                side = self._side_of[test.fighter]
                counts["taken", side, test.kind] += 1
                if not test.passed:
                    counts["failed", side, test.kind] += 1
                    for change in fact.changes:
                        if isinstance(change, Gains):
                            counts["became", side, change.condition] += 1
            for finding in fact.findings:
                time |= finding.path == ENDED
                if finding.path[0] == OBJECTIVES and isinstance(finding.value, str):
                    battle.warband(finding.value).score += 1
        return time

    def _decided(self) -> bool:
        # In a shared round, the game's own last phase says what a wipe-out comes to.
        if self._turn.alternates:
            for warband in self.sides:
                for fighter in warband.fighters:
                    if not fighter.out:
                        break
                else:
                    return True
        return bool(self.battle.winner)

    def _next_turn(self, opener: Warband) -> bool:
        """False if there is none."""
        battle = self.battle
        if self._turn.alternates:
            battle.active = self.sides[battle.active is self.sides[0]]
            if battle.active is not opener:
                return True
        if battle.round >= (self._set_up.round - 1) * self._turn.alternates + battle.scenario.rounds:
            return False
        battle.round += 1
        return True

    def _verdict(self, arena: Arena) -> tuple[Warband | None, str]:
        """Who won, and which of the `ENDINGS` it was."""
        present = [warband for warband in self.sides if warband.on_table]
        winner = self._winner(present)
        if len(present) == 2:
            return winner, "objective" if self._contest and self.battle.winner else "last round"
        if present:
            loser = self.sides[present[0] is self.sides[0]]
            if arena.withdrew:
                return winner, "withdrawal"
            if BROKEN in loser.conditions or not all(fighter.out for fighter in loser.fighters):
                return winner, "rout"
        got_away = self._skirmish.names_winner and winner and any(f.out and not f.is_casualty for f in winner.fighters)
        return winner, "objective" if got_away else "wipe-out"

    def _winner(self, present: list[Warband]) -> Warband | None:
        named = self.battle.warband(self.battle.winner) if self.battle.winner else None
        if self._skirmish.names_winner or not present:
            return named
        if len(present) == 1:
            return present[0]
        if self._contest:
            return named or self._contest.ahead()
        scoring, scenario = self._scorings.of(self.battle), self.battle.scenario
        name = scenario.winner({w.name: scoring.held(w) if scoring else w.score for w in self.sides})
        return self.battle.warband(name) if name else None

    def _count(self, arena: Arena, counts: Counts) -> None:
        winner, ending = self._verdict(arena)
        rounds = self.battle.round - self._set_up.round + 1
        counts[("wins", self.sides.index(winner)) if winner else ("draws",)] = 1
        counts["ended", ending] = counts["lasted", rounds] = 1
        counts["rounds",] = rounds
        for fighter, before in self._set_up.states:
            if fighter.out and fighter.is_casualty and before.status not in ("out", "dead"):
                fled = fighter.has("fled")
                counts["fled" if fled else "casualties", self._side_of[fighter.name]] += 1
                if not fled:
                    counts["fell", fighter.name] = 1
