"""Leads the players through the game's phases, stopping wherever a rule has a question for them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from wavering.companion.activations import UNMARKED, in_debt, never_marked, owing
from wavering.companion.following import following
from wavering.companion.lacking import Blanks, needed_by
from wavering.companion.record.clock import Answer, Clock, Count, Detour, failure
from wavering.companion.record.events import Event, Passage, skips, unrolled_by
from wavering.companion.record.position import Position
from wavering.companion.walk.detours import agenda_of
from wavering.companion.walk.people import Pace, People, skipped
from wavering.companion.walk.questions import Question, latest, unused
from wavering.companion.walk.standings import counted_by, is_spared, lacks_heroes
from wavering.engine.table import Rule
from wavering.kit.endings import ENDED
from wavering.kit.turn import Agenda, Phase, When
from wavering.model.battle import Battle, Fighter, MissingStat, Warband
from wavering.model.facts import Fact, FighterChange, Gains
from wavering.model.words import listing, whose


class HeroesUnknown(Exception):
    """A sketched warband has lost its leader, and nobody has said who else could roll."""

    def __init__(self, side: int) -> None:
        self.side = side


Stop = Question | MissingStat | HeroesUnknown


def _no_rule(*_: object) -> Iterator[Fact]:
    """In place of one that a correction has taken away."""
    return iter(())


def _spends_a_free_pass(fact: Fact, battle: Battle[Any]) -> bool:
    """One that is no choice, such as a relic's, goes on the first test whether or not the players stop for it."""
    marks = {change.condition for change in fact.changes if isinstance(change, Gains)}
    return bool(unrolled_by(fact)) and any(effect.spends in marks for effect in battle.lists.effects)


class Walk:
    """A stretch of play from a position. Each rule's facts are kept only once that rule has ended."""

    def __init__(self, position: Position, pace: Pace = Pace.CAREFUL) -> None:
        self.position, self.pace, self.passages = position, pace, list[Passage]()
        self.stop: Stop | None = None
        self.entered: Mapping[str, Answer] = {}  # all that is tapped and typed in the open question, shown or not
        self._from, self._guide, self._battle = position, position.game.guide, position.battle()
        self._turn = position.game.turn
        self._not_asked: list[str] = []  # the kinds of test that a shortcut has passed over, and not yet named

    @property
    def clock(self) -> Clock:
        return self.position.clock

    @property
    def phase(self) -> Phase | None:
        return next((phase for phase in self._turn.walked if phase.key == self.clock.phase), None)

    @property
    def halted(self) -> bool:
        return bool(self.stop) or self.position.over

    def event(self, title: str) -> Event:
        aftermath = None if self.position.aftermath == self._from.aftermath else self.position.aftermath
        return Event(title, tuple(self.passages), clock=self.clock, aftermath=aftermath)

    def set(self, **changes: Any) -> "Walk":
        self.position = replace(self.position, clock=replace(self.clock, **changes))
        return self

    def onward(self) -> "Walk":
        """The one button: to the next question, or else into the next turn."""
        self.set(may_leave=(), caught_up=False).finish_turn()
        return self if self.halted else self.next_turn().open_turn()

    def resume(self) -> "Walk":
        """Go on from the open question, or from wherever the end of the battle cut a phase short."""
        self.stop = None
        if self.clock.detour:
            return self._take_detour()
        phase = self.phase
        if phase and phase.when is When.START:
            return self.open_turn()
        if phase and phase.when is When.DURING:
            return self._run_phase(phase)
        self.finish_turn()
        return self if self.halted else self.next_turn().open_turn()

    def detour(self, detour: Detour) -> "Walk":
        return self.set(detour=detour, detours=self.clock.detours + 1)._take_detour()

    def open_turn(self) -> "Walk":
        while (phase := self.phase) and phase.when is When.START and not self.halted:
            self._run_phase(phase)
        return self._name_the_unasked()

    def finish_turn(self) -> "Walk":
        while (phase := self.phase) and not self.halted:
            self._run_phase(phase)
        return self._name_the_unasked()

    def _name_the_unasked(self) -> "Walk":
        if kinds := list(dict.fromkeys(self._not_asked)):
            tests = listing([self._turn.title(kind).lower() for kind in kinds], "or")
            side = self.position.rosters[self.clock.active].name
            when = f" in {whose(side)} turn" if self._turn.alternates else ""
            self._keep([skipped(kinds[0], f"any {tests} tests{when}")], self.clock.round)
            self._not_asked = []
        return self

    def next_turn(self) -> "Walk":
        """Set the clock to the turn or round that follows, and run nothing."""
        clock = self.clock
        if not self._turn.alternates:
            return self.begin(clock.round + 1, clock.active if clock.next_active is None else clock.next_active)
        battle = self.position.restore(self._battle)
        later = [warband for warband in battle.in_order() if warband is not battle.active] or [battle.active]
        side, sides = battle.warbands.index(later[0]), len(battle.warbands)
        wraps = (side - clock.first) % sides <= (clock.active - clock.first) % sides
        return self.begin(clock.round + wraps, side)

    def begin(self, round_: int, side: int) -> "Walk":
        turn, phase = self.clock.turn + 1, self._turn.walked[0].key
        self.set(round=round_, active=side, turn=turn, phase=phase, done=(), next_active=None, failed=())
        return self.set(owing=owing(self.position, self._battle, unseen=self.pace is Pace.PASSING))

    def pass_question(self) -> "Walk":
        """Close the open question with whatever answers it has, naming the rest as skipped."""
        if self.clock.asking:
            pace, self.pace = self.pace, Pace.PASSING
            self._try(self.clock.asking, self._agenda().get(self.clock.asking, _no_rule))
            self._tick_off(self.clock.asking)
            self.pace = pace
        return self._name_the_unasked()

    def asked(self) -> Stop | None:
        """What the open rule asks now. A correction since it first asked may have left it nothing to ask."""
        key = self.clock.asking
        if not (rule := self._agenda().get(key)):
            return None
        if stop := self._try(key, rule):
            return stop
        # Format 1 asked for a Hero at the phase's first rule. That question has no entries, so it can be shown early.
        self._tick_off(key)
        self._run_agenda()
        return self.stop if isinstance(self.stop, HeroesUnknown) else None

    def unasked(self) -> list[Fact]:
        """What the open rule will say, now that it has nothing left to ask."""
        self._try(self.clock.asking, self._agenda().get(self.clock.asking, _no_rule))
        return self.event("").facts

    def _agenda(self) -> Agenda:
        battle, phase = self.position.restore(self._battle), self.phase
        if self.clock.detour:
            return agenda_of(self.clock.detour, self.position.game, battle)
        forfeit = phase and phase.when is When.DURING and battle.active.left  # it routed as its turn opened
        if not phase or forfeit:
            return {}
        agenda = self._turn.at_table(phase, battle)
        fought = phase is self._turn.walked[0] and phase.when is When.END and not self.clock.done
        if fought and self.clock.asking in ("", UNMARKED) and in_debt(self._guide, battle):
            return {UNMARKED: partial(never_marked, self.position), **agenda}
        return agenda

    def _take_detour(self) -> "Walk":
        self._run_agenda()
        return self if self.stop else self.set(detour=None)

    def _run_phase(self, phase: Phase) -> "Walk":
        if phase.when is not When.DURING and not self.clock.done and not self.clock.asking:
            self.set(count=Count())
        self._run_agenda()
        if not self.halted:
            later = self._turn.walked[self._turn.walked.index(phase) + 1 :]
            self.set(phase=later[0].key if later else "", done=())
        return self

    def _run_agenda(self) -> None:
        """The rule that was asking, and then each that has not yet run."""
        agenda, asking = self._agenda(), self.clock.asking
        for key in dict.fromkeys(filter(None, (asking, *agenda))):
            if self.position.over:
                return
            if key not in (self.clock.detour or self.clock).done:
                self.stop = self._try(key, agenda.get(key, _no_rule))
                if self.stop:
                    self.set(asking=key)
                    return
                self._tick_off(key)

    def _tick_off(self, key: str) -> None:
        if detour := self.clock.detour:
            self.set(detour=replace(detour, done=(*detour.done, key)), asking="", answers={})
        else:
            self.set(done=(*self.clock.done, key), asking="", answers={})

    def _battle_for(self, key: str) -> Battle[Any]:
        """A rule that runs late finds the round, and who was down, as they were at its proper moment."""
        battle, detour = self.position.restore(self._battle), self.clock.detour
        if detour and detour.kind == "late":
            battle.round = battle.round if self._turn.alternates else max(1, battle.round - 1)
            for fighter in (f for warband in counted_by(key, self._turn, battle) for f in warband.on_table):
                fighter.status = self.clock.count.down.get(fighter.id, fighter.status)
        return battle

    def _try(self, key: str, rule: Rule) -> Stop | None:
        clock, battle, passing = self.clock, self._battle_for(key), self.pace is Pace.PASSING
        counted = counted_by(key, self._turn, battle)
        sides = [battle.warbands.index(warband) for warband in counted]
        heroless = next((side for side in sides if lacks_heroes(self.position, side, when_due=True)), None)
        spared = [warband for warband in counted if is_spared(self._guide, battle, warband)]
        down = {fighter.id: fighter.status for warband in spared for fighter in warband.fighters if fighter.down}
        late = bool(clock.detour and clock.detour.kind == "late")
        answers = latest(self.entered, clock.answers) if clock.asking == key else {}
        people = People(
            battle,
            answers if passing else clock.answers,  # there is no later chance to ask about a row that is not shown
            self.pace,
            clock.count.taken if late else None,
            clock.detour.kind == "again" if clock.detour else bool(self.phase and self.phase.repeats),
        )
        try:
            if heroless is not None:
                raise HeroesUnknown(heroless)
            facts = [*people.play(rule), *unused(answers, self.position, people.used)]
            if key == UNMARKED or (clock.detour and clock.detour.kind == "activation"):  # it may have felled somebody
                facts += following(self._guide, battle)
        except (Question, MissingStat, HeroesUnknown) as stop:
            if not passing:
                self._offer(people.may_leave, battle.round)
                return stop
            facts = [self._skipped(key, counted, "a number was not given"), *unused(answers, self.position)]
        if clock.asking == key and not clock.detour:
            self.set(may_leave=())  # the moment for any earlier offer has passed
        if clock.asking != key or not self._guide.leaves_untested:
            self._offer(people.may_leave, battle.round)
        if key.split()[0] in self._turn.on_losses:
            still = [w for w in clock.count.spared if w not in (warband.id for warband in counted)]
            ids = (*still, *(warband.id for warband in spared))
            self.set(count=Count(ids, {**clock.count.down, **down}, (*clock.count.taken, *people.used)))
            if passing and clock.asking != key:  # today's losses say nothing of a turn that is being passed over
                spent = [fact for fact in facts if _spends_a_free_pass(fact, battle)]
                others = [fact for fact in facts if fact not in spent]
                facts = [*spent, *filter(skips, others), *self._unrolled(key, counted, battle, others)]
        self._not_asked += people.not_asked
        self._keep([fact for fact in facts if fact.text or fact.changes], battle.round)
        return None

    def _unrolled(self, key: str, counted: list[Warband], battle: Battle[Any], facts: list[Fact]) -> list[Fact]:
        """A test that needed no dice, as when nobody was fit to roll it, is named as skipped too."""
        changes = [change for fact in facts for change in fact.changes] if self._guide.walks_every_test else []
        fighters = [battle.fighters[change.fighter] for change in changes if isinstance(change, FighterChange)]
        untested = (counted or fighters) if changes else []
        return [self._skipped(key, untested, "it was passed over")] if untested else []

    def _skipped(self, key: str, untested: Sequence[Warband | Fighter], why: str) -> Fact:
        word, phase = key.split()[0], self.phase
        what = (
            f"the {word} test of {listing(untested)}" if untested else f"{word} in {phase.title if phase else 'a test'}"
        )
        return skipped(word, f"{what}, as {why}", *untested)

    def _offer(self, warbands: list[str], round_: int) -> None:
        if warbands:
            self.set(may_leave=tuple(dict.fromkeys((*self.clock.may_leave, *warbands))), offered_in=round_)

    def _keep(self, facts: list[Fact], round_: int) -> None:
        if not facts:
            return
        passage = replace(self.position.passage(facts), round=round_)
        self.position = self.position.changed(change for fact in passage.facts for change in fact.changes)
        if failed := [failure(f.test.fighter, f.test.kind) for f in passage.facts if f.test and not f.test.passed]:
            self.set(failed=tuple(dict.fromkeys((*self.clock.failed, *failed))))
        if self.passages and replace(self.passages[-1], facts=passage.facts) == passage:
            passage = replace(passage, facts=self.passages.pop().facts + passage.facts)
        self.passages.append(passage)
        if why := [finding.value for fact in facts for finding in fact.findings if finding.path == ENDED]:
            aftermath = replace(self.position.aftermath, ended=True, undecided=why != ["draw"])
            self.position = replace(self.position, aftermath=aftermath)


def towards(position: Position, side: int) -> Walk:
    """On to that side's next turn, or the round's end, stopping at whatever is compulsory on the way."""
    if not position.game.turn.alternates:
        return Walk(position).onward()
    walk = Walk(position, Pace.HURRIED).onward()
    while not walk.halted and walk.clock.active != side and not walk.position.has_left(side):
        walk.onward()
    return walk


def open_question(position: Position) -> Stop | None:
    return Walk(position).asked() if position.clock.asking else None


def numbers_awaited(position: Position) -> list[Blanks]:
    """All that the open rule lacks before it can put its question."""

    def ask(supposed: Position) -> None:
        if isinstance(stop := open_question(supposed), MissingStat):
            raise stop

    return needed_by(ask, position)
