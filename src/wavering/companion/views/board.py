"""What the board shows of each warband, and where its buttons lead."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from wavering.companion.corrections import Doubt, doubt_about
from wavering.companion.lacking import Blanks, needed_by
from wavering.companion.outlook import outlook
from wavering.companion.record.clock import Clock, Detour
from wavering.companion.record.events import SKIPPED, UNROLLED, Passage
from wavering.companion.record.match import Match
from wavering.companion.record.position import Position
from wavering.companion.situations import at_the_offer
from wavering.companion.views.cards import Card, cards
from wavering.companion.walk.people import Pace
from wavering.companion.walk.questions import Question
from wavering.companion.walk.standings import lacks_heroes, may_leave, overdue, standing_of
from wavering.companion.walk.walk import Walk, towards
from wavering.kit.guide import ACTIVATED, Prospect, Standing
from wavering.kit.scoring import no_verdict
from wavering.kit.turn import Phase, When
from wavering.lab.holding_on import Holding, holding
from wavering.model.battle import Battle, MissingStat, Warband

_TURNS_BACK = 5  # in which a warband's last test is looked for


@dataclass
class Panel:
    side: int
    warband: Warband
    cards: list[Card]
    standing: Standing | None = None
    needs: str = ""  # the number for the warband's test, and its chance
    missing: Sequence[Blanks] = ()
    lacks_heroes: bool = False
    leaving: str = ""  # what follows if it quits, while it may
    prospects: Sequence[Prospect] = ()
    holding: Holding | None = None  # and its chances if it stays
    taken: str = ""  # how its last test went
    passed: bool = False  # else that was skipped
    shortcut: str = ""  # the words on the button that leads towards its next
    overdue: bool = False
    doubt: Doubt | None = None
    activates: bool = False  # its fighters are marked as they activate, so each has a row of his own
    loses: bool = True  # by leaving
    estimable: bool = False  # the lab can play on for this scenario

    @property
    def to_activate(self) -> int:
        return sum(card.may_activate and not card.activated for card in self.cards)


def panels(match: Match, battle: Battle[Any]) -> list[Panel]:
    position = match.position
    late, activates = overdue(position, battle), ACTIVATED in battle.lists.conditions
    shown = [panel(position, battle, side, activates) for side in range(len(battle.warbands))]
    for each in shown:
        each.overdue, each.doubt = each.warband in late, doubt_about(match, each.side)
        (each.taken, each.passed), each.shortcut = (
            _taken(match, each),
            shortcut(position, battle, each.side, each.standing),
        )
    return shown


def panel(position: Position, battle: Battle[Any], side: int, activates: bool = False) -> Panel:
    game, warband = position.game, battle.warbands[side]
    shown = Panel(side, warband, cards(game, battle, warband, singly=activates), activates=activates)
    if warband.left:
        return shown
    shown.lacks_heroes = lacks_heroes(position, side)
    shown.standing = standing_of(game.guide, battle, warband)
    if may_leave(position, battle, warband):
        follows = game.guide.leave(battle, warband)
        shown.leaving, shown.prospects = follows.says or follows.then, game.guide.prospects(battle, warband)
        shown.loses = not game.guide.forfeits and battle.scenario.rout_ends
        scoring = game.guide.scorings.of(battle)
        shown.estimable = not scoring or scoring.name == battle.scenario.name or scoring.judge is no_verdict
    try:
        _weigh(shown, position, battle)
    except MissingStat:
        draft = replace(shown, standing=None)
        shown.missing = needed_by(lambda supposed: _weigh(draft, supposed, supposed.battle()), position)
    return shown


def _weigh(shown: Panel, position: Position, battle: Battle[Any]) -> None:
    """The chances of its test, and of holding on. A standing has no test if a number for that is missing."""
    warband = battle.warbands[shown.side]
    test = (shown.standing and shown.standing.test) or position.game.guide.standing(battle, warband).test
    shown.needs = outlook(test) if test else ""
    if shown.leaving and warband.on_table:
        situation, moment = at_the_offer(position, warband.name)
        shown.holding = holding(situation, warband.name, moment=moment)


def _taken(match: Match, shown: Panel) -> tuple[str, bool]:
    if not shown.standing or not shown.standing.test:
        return "", False
    kind, ours = shown.standing.test.kind, {shown.warband.id, *(fighter.id for fighter in shown.warband.fighters)}
    for round_, passage in _lately(match):
        for fact in passage.facts:
            if fact.test and fact.test.kind == kind and fact.test.fighter in ours:
                return f"Passed its {kind} test in round {round_}." if fact.test.passed else "", fact.test.passed
            found = {f.path for f in fact.findings if not ours.isdisjoint(f.value or ())}
            if (UNROLLED, kind) in found:
                return f"Passed its {kind} test in round {round_}, without a roll.", True
            if (SKIPPED, kind) in found:
                return f"Its {kind} test in round {round_} was skipped.", False
    return "", False


def _lately(match: Match) -> Iterator[tuple[int, Passage]]:
    """The last few turns, latest first, under today's round numbers. Any that the clock went back over is left out."""
    now, renumbered = match.position, 0

    def place(when: Clock | Passage) -> tuple[int, int]:
        return now.place(when.round + renumbered, when.active if now.game.turn.alternates else 0)

    later, reached = now.clock, place(now.clock)
    for moment in reversed(match.done):
        clock = moment.position.clock
        if clock.turn < now.clock.turn - _TURNS_BACK:
            return
        renumbered += later.round - clock.round if later.turn == clock.turn else 0
        later, reached = clock, min(reached, place(clock))
        for passage in reversed(moment.event.passages):
            if place(passage) <= reached:
                yield max(1, passage.round + renumbered), passage


def shortcut(position: Position, battle: Battle[Any], side: int, standing: Standing | None) -> str:
    """The words on the button that leads to the side's next test, if nothing else must be asked first."""
    clock, guide, warband = position.clock, position.game.guide, battle.warbands[side]
    if not standing or clock.asking or clock.in_doubt:
        return ""
    if standing.to_go == 0:
        what = ": test" if standing.test else ""
    elif standing.may_leave and not may_leave(position, battle, warband):
        what = f": may {guide.leave_label.lower()}"
    else:
        return ""
    if not position.game.turn.alternates:
        return f"End round{what}"
    walk = towards(position, side)
    return f"Next turn{what}" if walk.clock.active == side and walk.clock.turn > clock.turn else ""


def askable_again(position: Position) -> list[Phase]:
    """This turn's lists that the players have closed, though they may yet think of somebody who had to test."""
    clock = position.clock
    if clock.asking or clock.in_doubt:
        return []
    passed = takewhile(lambda phase: phase.key != clock.phase, position.game.turn.walked)
    return [phase for phase in passed if phase.repeats and Walk(position).detour(Detour("again", phase.key)).stop]


def next_step(position: Position) -> tuple[str, bool]:
    """The words on the one button, and whether the players might rightly pass over where it leads."""
    walk, ends = Walk(position).onward(), "End turn" if position.game.turn.alternates else "End round"
    if not walk.stop or not walk.phase or walk.clock.turn != position.clock.turn:
        return ends, False
    if isinstance(walk.stop, Question):
        optional, tests = walk.stop.optional, [row.test for row in walk.stop.rows if row.test]
    else:
        optional, tests = Walk(position, Pace.QUIET).onward().clock.question != walk.clock.question, []
    if walk.phase.when is not When.END or (optional and not tests):
        return walk.phase.title, optional
    # The phase that closes a round is always played, so the button says only what it will bring.
    if not tests:
        return ends, optional
    brings = f"{position.game.turn.title(tests[0].kind)} test{'s' * (optional or len(tests) > 1)}"
    return (brings if optional else f"{ends}: {brings.lower()}"), optional
