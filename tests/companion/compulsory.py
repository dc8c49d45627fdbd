"""Which tests the rules make compulsory, worked out from the marks alone, and whether the log has each just once."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from math import ceil, floor

from wavering.model.battle import State

UNFAILING = {"unbreakable", "immune-to-panic", "immune-to-psychology", "undead", "thrall"}
TRIALS = ("rout", "morale")  # a warband's own tests
LAST = ("flight", "panic")  # taken last in their phase, so that they hang on what was rolled in it
UNTAKEN = ("skipped", "denied")
CHECKS = {"stupid.idle": "minder", "stupid.check": "minder"}  # by rule
KINDS = {
    "mordheim": ("rout", "flight", "rally", "stupidity", "animosity"),
    "coreheim": ("rout", "flight", "minder"),
    "wyrdcry-early": ("morale", "panic"),
    "wyrdcry": ("roll",),
    "wyrdcry-1": ("roll", "bravery"),
}


def has_left(position, roster):
    return not {"routed", "withdrawn"}.isdisjoint(position.state_of_warband(roster.id).conditions)


def _has_lost_enough(position, roster, out):
    game, rulings, size = position.game.name, position.rulings, len(roster.fielded)
    held = position.state_of_warband(roster.id).held_at
    if rulings.get("retest") == "after-a-new-loss" and held is not None and out <= held:
        return False
    if game == "coreheim":
        return out >= (rulings.get("rout_at") or roster.settings.get("rout_threshold", 4)) or size - out <= 3
    return 100 * out >= size * rulings.get("break_at", 25 if game == "mordheim" else 50)


def _will_waver(position, roster):
    """In Wyrdcry 1.0 it takes over half, and the tests follow in the same phase."""
    counted = [entry for entry in roster.fielded if entry.role != "hired"]
    fallen = [entry for entry in counted if position.state_of(entry.id) == State(status="out")]
    share = len(counted) * position.rulings.get("break_at", 50) / 100
    most = floor(share) if position.rulings.get("half") == "exact" else ceil(share)
    return len(fallen) > most or any("unbending-will" in entry.traits for entry in fallen)


def _is_ordinary(position, entry):
    implied = position.game.lists.implied(entry.traits)
    return position.rulings.get("psychology", True) and UNFAILING.isdisjoint((*entry.traits, *implied))


def due(position, side, uncounted=False):
    """The kind of each test and who owes it, as this side's turn opens or (with no side) as the round closes."""
    game, owed = position.game.name, set()
    for roster in position.rosters if side is None else [position.rosters[side]]:
        has, states = (
            position.state_of_warband(roster.id).conditions,
            {e.id: position.state_of(e.id) for e in roster.fielded},
        )
        present = [entry for entry in roster.fielded if states[entry.id].status != "out"]
        if game == "wyrdcry" or has_left(position, roster):
            continue
        if _has_lost_enough(position, roster, len(states) - len(present)) and not {"broken", "wavering"} & {*has}:
            owed.add(("morale" if side is None else "rout", roster.id))
        wavering = "wavering" in has or (game == "wyrdcry-1" and uncounted and _will_waver(position, roster))
        heroes = [e for e in present if e.role in ("leader", "hero") and states[e.id].status == "standing"]
        for entry in present:
            status, marks, _ = states[entry.id]
            standing, marks = status == "standing", {mark.condition for mark in marks}
            ordinary = _is_ordinary(position, entry)
            kinds = {
                "flight": "broken" in has and standing,
                "panic": wavering and ordinary,
                "bravery": wavering and ordinary and "in-reserve" not in marks,
                "rally": "fleeing" in marks and standing,
                "stupidity": "stupid" in entry.traits and ordinary,
                "minder": "stupid" in entry.traits and ordinary and any("stupid" not in e.traits for e in heroes),
                "animosity": "animosity" in entry.traits and entry.role == "henchman",
            }
            owed |= {(kind, entry.id) for kind, so in kinds.items() if so}
    if position.clock.round == 4:
        owed.add(("roll", ""))
    return {test for test in owed if test[0] in KINDS[game]}


@dataclass
class Period:
    """A turn's Recovery, or a round's close."""

    side: int | None
    dues: list = field(default_factory=list)  # before each step that ran some of it; corrections may come between
    allowed: set = field(default_factory=set)  # what losses that were marked late have made due
    logged: Counter = field(default_factory=Counter)
    excused: bool = False  # the players have set the clock back, or taken a result back

    def check(self, complete):
        assert all(times == 1 for times in self.logged.values()), f"taken twice: {self.logged}"
        if self.excused:
            return
        unbidden = {test for test in self.logged if test[0] in TRIALS} - self.allowed.union(*self.dues)
        assert not unbidden, f"taken though not due: {unbidden}"
        if complete and self.dues:
            owed = set.intersection(*self.dues) | {test for test in self.dues[-1] if test[0] in LAST}
            assert owed <= self.logged.keys(), f"passed over in silence: {owed - self.logged.keys()}"


def _id_of(subject, position):
    return position.ids.fighter(subject if subject in position.battle().fighters else subject.removeprefix("The "))


def _logged(fact, position):
    """The tests that this fact takes, passes unrolled, or names as skipped."""
    found = [(f.path[1], who) for f in fact.findings if f.path[0] in UNTAKEN for who in f.value or [""]]
    if fact.test:
        found.append((fact.test.kind, fact.test.fighter))
    elif unrolled := re.match(r"(.*) need not roll for (\w+)", fact.says):
        found.append((unrolled[2], _id_of(unrolled[1], position)))
    elif checked := re.match(r"(.*) (takes offence|is stupid, )", fact.says) if not found else None:
        found.append((fact.rule, _id_of(checked[1], position)))
    elif fact.rule in ("rout.roller", "morale.no-heroes"):
        found.append((fact.rule.split(".")[0], fact.changes[0].warband))
    elif fact.rule == "round.length" and fact.then:
        found.append(("roll", ""))
    warbands = {entry.id: roster.id for roster in position.rosters for entry in roster.fighters}
    found = [(CHECKS.get(kind, kind), warbands.get(who, who) if kind in TRIALS else who) for kind, who in found]
    return [(kind, who) for kind, who in found if kind in KINDS[position.game.name] and (who or kind == "roll")]


def _span(before, after):
    """The round and side of each turn from the one position to the other; a round has no side."""
    one, other, sides = before.clock, after.clock, len(before.rosters)
    if not before.game.turn.alternates:
        return [(one.round + n, None) for n in range(other.turn - one.turn + 1)]
    turns = [(one.round, one.active) if before.started else (1, other.first)]
    while other.turn > one.turn and turns[-1] != (other.round, other.active):
        side = (turns[-1][1] + 1) % sides
        turns.append((turns[-1][0] + (side == other.first), side))
    return turns


def check_activations(match):
    """In Wyrdcry 0.5, a wavering warband's fighter tests as he first activates. Returns how many did."""
    owed, taken, total = None, 0, 0
    for (_, _, before), (_, event, after) in zip(match.done, match.done[1:], strict=False):
        if event.action == "activate":
            fresh = {c.fighter for f in event.facts for c in f.changes if getattr(c, "condition", "") == "activated"}
            wavering = (r for r in before.rosters if "wavering" in before.state_of_warband(r.id).conditions)
            ordinary = (e.id for r in wavering for e in r.fielded if _is_ordinary(before, e))
            owed, taken = next((key for key in ordinary if key in fresh and not before.state_of(key).marks), None), 0
        elif event.action not in ("answer", "skip", "jump"):
            owed = None  # a correction may have taken away the grounds
        if owed:
            taken += sum(_takes_a_wavering_test(fact, owed) for fact in event.facts)
            if not after.clock.detour:
                assert taken == 1, f"{after.names.fighter(owed)} activated, and tested {taken} times"
                owed, total = None, total + 1
    return total


def _takes_a_wavering_test(fact, fighter):
    if fact.test:
        return (fact.rule, fact.test.fighter) == ("waver.test", fighter)
    return "need not roll" in fact.says or any(f.path == ("skipped", "bravery") for f in fact.findings)


def check_compulsory_tests(match):
    """Goes through the steps that stand. Returns how many compulsory tests they have."""
    turns, periods = match.game.turn.alternates, []
    for (_, _, before), (_, event, after) in zip(match.done, match.done[1:], strict=False):
        if not after.started:
            continue
        periods = periods or [Period(after.clock.first if turns else None)]
        if event.title.startswith(("Back to", "Clock set back")):
            periods[-1].excused = True
            periods.append(Period(after.clock.active, excused=True))
            continue
        if event.action == "take_back":
            for period in periods[-2:]:
                period.excused, period.logged = True, Counter()
        if not before.started and not turns:
            continue
        span, detour = _span(before, after), before.clock.detour
        if event.action == "late" or (detour and detour.kind == "late"):
            periods[-1 if turns else -2].allowed |= due(before, before.clock.active if turns else None)
        called = detour.who if detour and detour.kind != "late" else None
        state, passages = before, list(event.passages)
        if not turns and len(periods) > 1:
            for passage in [p for p in passages if p.round < before.clock.round]:
                periods[-2].logged.update(t for fact in passage.facts for t in _logged(fact, after))
                state = state.changed(change for fact in passage.facts for change in fact.changes)
        for nth, (round_, side) in enumerate(span):
            if nth:
                periods.append(Period(side))
            period, last = periods[-1], nth == len(span) - 1
            if turns:
                runs = nth or not before.started or before.clock.phase == "recovery"
            else:
                runs = not last or (after.clock.done and not after.clock.detour)
            if runs and (nth or turns or before.clock.phase):
                moment = state if turns else replace(state, clock=replace(state.clock, round=round_))
                # Today's losses say nothing of a round that is passed over.
                counts = round_ >= after.clock.round - (not after.clock.done)
                uncounted = counts and (nth or "losses" not in before.clock.done)
                period.dues.append(due(moment, side, uncounted))
            if event.action == "warband_condition":  # a test that unticking brings may fail unrolled, in the same step
                period.allowed |= due(before.changed(event.facts[0].changes), side)
            # Withdrawing is in place of the tests, and unticking Wavering takes away their grounds.
            spared = event.action in ("leave", "warband_condition") and runs and after.game.guide.leaves_untested
            if after.over or spared or (turns and has_left(after, after.rosters[side])):
                period.allowed = period.allowed.union(*period.dues)
                period.dues.append(set())
            for fact in (f for p in passages if p.round == round_ and side in (None, p.active) for f in p.facts):
                state = state.changed(fact.changes)
                for test in _logged(fact, after) if event.action not in ("call", "activate") else ():
                    if test == ("panic", called):
                        called = None
                    elif test != ("bravery", called) or "is wavering" in fact.says:
                        period.logged[test] += 1
    opened = turns and match.position.clock.phase != "recovery"
    for period in periods:
        period.check(complete=opened or period is not periods[-1])
    return sum(len(period.logged) for period in periods)
