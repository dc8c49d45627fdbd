"""Who bears which effects in a battle, and whom they reach."""

from __future__ import annotations

from bisect import insort
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from wavering.core.effects import EVERYONE, LENDING, NUMBER, Does, Effect, Reach, Until
from wavering.core.lists import Lists
from wavering.core.memory import remembered
from wavering.core.roster import Entry

if TYPE_CHECKING:
    from wavering.core.battle import Fighter, Mark
    from wavering.core.tape import Tape


_DOWN, _OUT = _WITH_SOURCE = Until.DOWN, Until.OUT


class Borne(NamedTuple):
    effect: Effect
    bearer: Fighter
    granted_by: Borne | None = None


class Bearers:
    """An index of everyone who has borne an effect at some point. Whether it works now is settled at look-up.

    So a topic that nobody touches costs a failed look-up, and the odds need not read the marks of bystanders.
    """

    def __init__(self, lists: Lists, effects: Iterable[Effect]) -> None:
        self.lists = lists
        self._of_warbands = {*lists.warband_conditions} - {*lists.conditions}  # tags that only a warband can have
        self._fighters: list[Fighter] = []
        self.carried: dict[str, list[Effect]] = defaultdict(list)  # by each tag
        self._own: dict[tuple[Fighter, str], list[Borne]] = defaultdict(list)
        self._auras: dict[str, list[Borne]] = defaultdict(list)
        self._grants: dict[tuple[Fighter, str], list[Borne]] = defaultdict(list)
        self._noticed: set[tuple[Fighter, str]] = set()
        self._candidates: dict[tuple[Fighter, str], list[tuple[Borne, bool]]] = {}
        self._others: dict[tuple[Fighter, tuple[str, ...]], list[Fighter]] = {}
        self._places: dict[Fighter, int] = {}
        self.topics: set[str] = set()  # all that any effect has touched
        self.touching: dict[Fighter, set[str]] = {}  # those that could touch each fighter
        self.shielded: set[str] = set()  # those on which one fighter could make another immune
        self.traits: set[str] = set()  # all that anybody has
        self.tags = {EVERYONE, *lists.conditions, *lists.warband_conditions}  # all that may be had other than as traits
        for effect in effects:
            self.carried[effect.name].append(effect)

    def traits_of(self, entry: Entry) -> frozenset[str]:
        """The entry's traits, with those that a club's effects grant it for the whole battle."""
        traits = self.lists.traits_of(entry)
        carried = (effect for trait in traits for effect in self.carried.get(trait, ()))
        granted = [e.gives for e in carried if e.does is Does.GRANT and not e.on and e.until is not Until.DOWN]
        return frozenset(self.lists.implied((*traits, *granted)) if granted else traits)

    def enlist(self, fighter: Fighter) -> None:
        self._places[fighter] = len(self._fighters)
        self._fighters.append(fighter)
        self.touching[fighter] = set(self._auras)
        self.traits |= fighter.traits
        self._of_warbands -= {*fighter.traits, *fighter.gear}
        self.tags.update((fighter.role, *fighter.gear))
        tags = (EVERYONE, *self.lists.warband_conditions, fighter.role, *sorted(fighter.traits), *fighter.gear)
        for tag in dict.fromkeys(tags):
            self._index(fighter, tag)

    def notice(self, fighter: Fighter, marks: Iterable[Mark]) -> None:
        for condition, _ in marks:
            if condition in self.carried and (fighter, condition) not in self._noticed:
                self._noticed.add((fighter, condition))
                self._index(fighter, condition)

    def _index(self, fighter: Fighter, tag: str, granted_by: Borne | None = None) -> None:
        for effect in self.carried.get(tag, ()):
            borne = Borne(effect, fighter, granted_by)
            self._candidates.clear()
            self._others.clear()
            if effect.does is Does.GRANT and not effect.on:
                for trait in self.lists.implied([effect.gives]):
                    if trait not in fighter.traits:
                        self._grants[fighter, trait].append(borne)
                        self.tags.add(trait)
                        self._of_warbands.discard(trait)
                        self._index(fighter, trait, borne)
                continue
            copies = max(1, fighter.entry.traits.count(tag)) if effect.stacks else 1
            for topic in effect.on or self.lists.tests:
                self.topics.add(topic)
                if effect.reaches is Reach.SELF:
                    self._own[fighter, topic] += [borne] * copies
                    self.touching[fighter].add(topic)
                else:  # in file order, whenever it was cast
                    insort(self._auras[topic], borne, key=lambda borne: self._places[borne.bearer])
                    if effect.does is Does.IMMUNE:
                        self.shielded.add(topic)
                    for topics in self.touching.values():
                        topics.add(topic)

    def tagged(self, fighter: Fighter, tag: str) -> bool:
        if tag in fighter.traits or tag == fighter.role or tag in fighter.gear or tag == EVERYONE:
            return True
        if tag in self.lists.conditions:
            return fighter.has(tag) and any(m.condition == tag and not self.lapsed(fighter, m) for m in fighter.marks)
        grants = self._grants.get((fighter, tag))
        return tag in fighter.warband.conditions or (grants is not None and any(map(self._works, grants)))

    def source_of(self, fighter: Fighter, mark: Mark) -> Fighter:
        """Who keeps a condition going: whoever it names, or else whoever has it."""
        return next((f for f in self._fighters if f.name == mark.source), fighter) if mark.source else fighter

    def tied(self, fighter: Fighter, mark: Mark) -> bool:
        """Whether it would lapse with the fall of somebody else."""
        until = self.lists.conditions[mark.condition].until
        return until in _WITH_SOURCE and self.source_of(fighter, mark) is not fighter

    def lapsed(self, fighter: Fighter, mark: Mark) -> bool:
        until = self.lists.conditions[mark.condition].until
        return until in _WITH_SOURCE and _fallen(self.source_of(fighter, mark), until)

    def _works(self, borne: Borne) -> bool:
        return self._borne_now(borne) and not _fallen(borne.bearer, borne.effect.until) and self._suits(borne)

    def _borne_now(self, borne: Borne) -> bool:
        return self._works(borne.granted_by) if borne.granted_by else self.tagged(borne.bearer, borne.effect.name)

    def _suits(self, borne: Borne) -> bool:
        """Whether the bearer has the tags that it needs, and none that stop it."""
        if not (effect := borne.effect).needs and not effect.unless:
            return True
        has = partial(self.tagged, borne.bearer)
        repeated = (tag for tag in effect.needs if effect.needs.count(tag) > 1)
        enough = all(borne.bearer.entry.traits.count(tag) >= effect.needs.count(tag) for tag in repeated)
        return enough and all(map(has, effect.needs)) and not any(map(has, effect.unless))

    def _reaches(self, borne: Borne, fighter: Fighter) -> bool:
        effect, bearer, _ = borne
        if effect.reaches is Reach.FOES:
            if not bearer.warband.opposes(fighter.warband) or bearer.warband.left:
                return False
        elif bearer.warband is not fighter.warband or (effect.reaches is Reach.FRIENDS and bearer is fighter):
            return False
        if not effect.only and not effect.never:
            return True
        has = partial(self.tagged, fighter)
        return (not effect.only or any(map(has, effect.only))) and not any(map(has, effect.never))

    def reaching(self, fighter: Fighter, topic: str, weapon: Collection[str] = ()) -> Sequence[Borne]:
        """The effects on this topic that reach the fighter, or would if he were near enough."""
        if topic not in self.touching[fighter]:
            return ()
        if (candidates := self._candidates.get((fighter, topic))) is None:
            candidates = self._candidates[fighter, topic] = list(self._sift(fighter, topic))
        if not candidates:
            return ()
        found = []
        for borne, settled in candidates:
            effect = borne.effect
            if effect.name in self._of_warbands and effect.name not in borne.bearer.warband.conditions:
                continue
            if effect.weapons and not any(tag in weapon for tag in effect.weapons):
                continue
            if (
                not _fallen(borne.bearer, effect.until)
                if settled
                else self._reaches(borne, fighter) and self._works(borne)
            ):
                found.append(borne)
        return found

    def bearing_on(self, fighter: Fighter, topics: tuple[str, ...]) -> list[Fighter]:
        """Everyone else whose state could change what bears on his test."""
        if (others := self._others.get((fighter, topics))) is None:
            bearers = [borne.bearer for topic in topics for borne, _ in self._sift(fighter, topic)]
            bearers += [borne.bearer for topic in (NUMBER, LENDING) for borne in self._auras.get(topic, ())]
            others = self._others[fighter, topics] = [f for f in dict.fromkeys(bearers) if f is not fighter]
        return others

    def _sift(self, fighter: Fighter, topic: str) -> Iterator[tuple[Borne, bool]]:
        """Those that could ever reach him, and whether only the bearer's fall could stop each."""
        for borne in (*self._own.get((fighter, topic), ()), *self._auras.get(topic, ())):
            effect, bearer, granted_by = borne
            if (bearer.warband is fighter.warband) == (effect.reaches is Reach.FOES):
                continue
            changeable = (
                granted_by
                or effect.reaches is Reach.FOES
                or self._may_change(bearer, (effect.name, *effect.needs, *effect.unless))
                or self._may_change(fighter, (*effect.only, *effect.never))
            )
            if changeable or (self._reaches(borne, fighter) and self._suits(borne)):
                yield borne, not changeable

    def _may_change(self, fighter: Fighter, tags: Iterable[str]) -> bool:
        lists = self.lists
        return any(t in lists.conditions or t in lists.warband_conditions or (fighter, t) in self._grants for t in tags)

    def borne_by(self, fighter: Fighter) -> list[Effect]:
        """The fighter's working effects on tests."""
        topics = (*self.lists.tests, NUMBER)
        filed = (b for topic in topics for b in (*self._own.get((fighter, topic), ()), *self._auras.get(topic, ())))
        return list(dict.fromkeys(b.effect for b in filed if b.bearer is fighter and self._works(b)))

    def in_range(self, borne: Borne, fighter: Fighter, tape: Tape | None) -> bool:
        """Without a tape, only what needs no measuring is in range."""
        effect, bearer, _ = borne
        if effect.within is None or (bearer is fighter and not effect.near):
            return True
        if tape is None:
            return False
        if not effect.near:
            return tape.within(fighter.name, bearer.name, effect.within)
        ours = bearer.warband
        if effect.near is Reach.FOES:
            company = [f for f in self._fighters if ours.opposes(f.warband) and not f.warband.left]
        else:
            company = [f for f in ours.fighters if f is not bearer]
        return bool(tape.any_near(bearer.name, company, effect.within))


def _fallen(source: Fighter, until: Until | None) -> bool:
    return (until is _DOWN and not source.standing) or (until is _OUT and source.out)


def applying(
    fighter: Fighter, topic: str, does: Does, weapon: Collection[str] = (), tape: Tape | None = None
) -> Sequence[Effect]:
    """The effects of one kind that bear on the fighter now. Two bearers of one effect are no better than one."""
    bearers = fighter.bearers
    if topic not in bearers.touching[fighter]:
        return ()
    found: list[Effect] = []
    for borne in bearers.reaching(fighter, topic, weapon):
        effect = borne.effect
        if effect.does is does and (effect.stacks or effect not in found) and bearers.in_range(borne, fighter, tape):
            found.append(effect)
    return found


def modifiers(
    fighter: Fighter, topic: str, weapon: Collection[str] = (), tape: Tape | None = None
) -> Sequence[tuple[int, str]]:
    if topic not in fighter.bearers.touching[fighter]:
        return ()
    return [(effect.amount, str(effect)) for effect in applying(fighter, topic, Does.MODIFY, weapon, tape)]


def bonus(fighter: Fighter, topic: str, weapon: Collection[str] = ()) -> int:
    if topic not in fighter.bearers.touching[fighter]:
        return 0
    return sum([effect.amount for effect in applying(fighter, topic, Does.MODIFY, weapon)])


def immunity(fighter: Fighter, topic: str, weapon: Collection[str] = ()) -> Effect | None:
    """What spares the fighter this wherever he stands, and at no cost."""
    bearers = fighter.bearers
    if topic not in bearers.touching[fighter]:
        return None
    return (_immunity if topic in bearers.shielded else _own_immunity)(fighter, topic, weapon)


def _immunity(fighter: Fighter, topic: str, weapon: Collection[str]) -> Effect | None:
    for effect in applying(fighter, topic, Does.IMMUNE, weapon):
        if not effect.spends:
            return effect
    return None


_own_immunity = remembered(_immunity)
