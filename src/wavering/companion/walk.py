"""Leads the players through the game's phases, stopping wherever a rule has a question for them."""

from dataclasses import replace
from typing import Any

from wavering.companion.events import Aftermath, Clock, Event
from wavering.companion.people import People, Question, distance_row
from wavering.companion.position import Position
from wavering.companion.standings import lacks_heroes
from wavering.core.battle import MissingStat
from wavering.core.endings import ENDED
from wavering.core.facts import Fact
from wavering.core.guide import Phase, When
from wavering.core.orders import Orders
from wavering.core.table import Rule, play


class HeroesUnknown(Exception):
    """A sketched warband has lost its leader, and nobody has said who else could roll."""

    def __init__(self, side: int) -> None:
        self.side = side


Stop = Question | MissingStat | HeroesUnknown


class Walk:
    """A stretch of play from a position. Each rule's facts are kept only once that rule has ended."""

    def __init__(self, position: Position, seed: str = "", quiet: bool = False) -> None:
        self.position, self.facts = position, list[Fact]()
        self.stop: Stop | None = None
        self._seed, self._quiet, self._phases = seed, quiet, position.game.guide.phases
        self._battle = position.battle()

    @property
    def clock(self) -> Clock:
        return self.position.clock

    @property
    def phase(self) -> Phase | None:
        return self._phases[self.clock.phase] if self.clock.phase < len(self._phases) else None

    def event(self, title: str) -> Event:
        aftermath = self.position.aftermath
        return Event(title, tuple(self.facts), clock=self.clock, aftermath=aftermath if aftermath.ended else None)

    def set(self, **changes: Any) -> "Walk":
        self.position = replace(self.position, clock=replace(self.clock, **changes))
        return self

    def move_to(self, round_: int, side: int, phase: int = 0) -> "Walk":
        """Set the clock, dropping any open question, and run nothing."""
        return self._unask().set(round=round_, active=side, phase=phase, rule=0)

    def _unask(self) -> "Walk":
        self.position = replace(self.position, clock=self.clock.unasked())
        return self

    def onward(self) -> "Walk":
        """The one button: to the next question, or else into the next turn."""
        return self.set(may_leave=())._close()

    def resume(self, skip: bool = False) -> "Walk":
        """Go on from the open question, now that there are answers to it, or passing over it."""
        if self.clock.called:
            return self._called(skip)
        if skip:
            self.set(rule=self.clock.rule + 1, answers={}, ticks={})
        phase = self.phase
        if phase and not self._run(phase):
            return self
        if phase is None or phase.when is When.START:
            return self._open()
        return self._close() if phase.when is When.END else self

    def _called(self, skip: bool) -> "Walk":
        if not skip and self.clock.called in self._battle.fighters:
            (rule,) = self.position.game.steps["test"].rules(self._battle, Orders(fighter=self.clock.called))
            self.stop = self._try(rule)
        return self if self.stop else self._unask()

    def begin(self, round_: int, side: int) -> "Walk":
        """Open this turn, whatever came before."""
        return self.move_to(round_, side)._open()

    def turn_of(self, side: int) -> "Walk":
        """Open that side's next turn."""
        sides, clock = len(self.position.rosters), self.clock
        wraps = (side - clock.first) % sides <= (clock.active - clock.first) % sides
        return self.begin(clock.round + wraps, side)

    def _open(self) -> "Walk":
        while self.phase and self.phase.when is When.START and self._run(self.phase):
            pass
        return self

    def _close(self) -> "Walk":
        while self.phase and not self.position.over:
            if not self._run(self.phase):
                return self
        return self._next_turn()

    def _next_turn(self) -> "Walk":
        if self.position.over:
            return self
        if not self.position.game.guide.turns:
            return self.begin(self.clock.round + 1, self.clock.active)
        battle = self.position.restore(self._battle)
        following = [warband for warband in battle.in_order() if warband is not battle.active] or [battle.active]
        return self.turn_of(battle.warbands.index(following[0]))

    def _run(self, phase: Phase) -> bool:
        """Run what is left of the phase. False if it stopped to ask."""
        battle = self.position.restore(self._battle)
        forfeit = phase.when is When.DURING and battle.active.left  # it routed as its turn opened
        for rule in () if forfeit else phase.rules(battle)[self.clock.rule :]:
            self.stop = self._heroes_unknown(phase) or self._try(rule)
            if self.stop:
                self.set(asking=True)
                return False
            self.set(rule=self.clock.rule + 1, answers={}, ticks={})
        self.set(phase=self.clock.phase + 1, rule=0, asking=False)
        return True

    def _heroes_unknown(self, phase: Phase) -> HeroesUnknown | None:
        position = self.position
        if position.over or phase.when is When.DURING:
            return None
        sides = [self.clock.active] if position.game.guide.turns else range(len(position.rosters))
        return next((HeroesUnknown(side) for side in sides if lacks_heroes(position, side, when_due=True)), None)

    def _try(self, rule: Rule) -> Stop | None:
        position, clock = self.position, self.clock
        battle = position.restore(self._battle)
        people = People(clock.answers, f"{self._seed} {clock.round} {clock.active} {clock.phase}", self._quiet)
        try:
            facts = list(play([rule], battle, people))
        except (Question, MissingStat) as stop:
            return stop
        finally:
            self.set(may_leave=tuple(dict.fromkeys((*clock.may_leave, *people.may_leave))))
        if people.tape.missing:
            return Question(map(distance_row, people.tape.missing))
        self.facts += [fact for fact in facts if fact.text or fact.changes]
        self.position = self.position.taken_from(battle)
        if why := [finding.value for fact in facts for finding in fact.findings if finding.path == ENDED]:
            self.position = replace(self.position, aftermath=Aftermath(ended=True, undecided=why != ["draw"]))
        return None


def open_question(position: Position, seed: str) -> Stop | None:
    """What the open rule asks now. A casualty since it first asked may have left it nothing to ask."""
    walk = Walk(position, seed).resume()
    same_rule = (walk.clock.round, walk.clock.active, walk.clock.phase, walk.clock.rule)
    clock = position.clock
    return walk.stop if same_rule == (clock.round, clock.active, clock.phase, clock.rule) else None
