"""Who bears which effects in a battle, and whom they reach."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial

from wavering.engine.durations import fallen, lapsed
from wavering.engine.tape import Tape
from wavering.model.battle import Carried, Fighter, Mark
from wavering.model.effects import EVERYONE, NUMBER, Does, Effect, Reach, Until
from wavering.model.game_data import GameData
from wavering.model.roster import Entry

Handler = Callable[[Fighter, Fighter, Tape], bool]  # whether the bearer's effect works for this fighter now


class EffectIndex:
    """An index of everyone who has borne an effect at some point. Whether it works now is settled at look-up.

    So a topic that nobody touches costs a failed look-up, and the odds need not read the marks of bystanders.
    """

    def __init__(self, lists: GameData, handlers: Mapping[str, Handler]) -> None:
        self._lists, self._handlers = lists, handlers
        self.tape = Tape()
        self.tags = {EVERYONE, *lists.conditions, *lists.warband_conditions}
        self.topics: set[str] = set()
        self.on_growth: Callable[[], None] = lambda: None
        self.measurings = 0
        self._by_tag: dict[str, list[Effect]] = {}
        for effect in lists.effects:
            self._by_tag.setdefault(effect.name, []).append(effect)
        self._of_warbands = {*lists.warband_conditions} - {*lists.conditions}  # tags that only a warband can have
        self._places: dict[Fighter, int] = {}
        self._own: dict[tuple[Fighter, str], list[Carried]] = defaultdict(list)
        self._auras: dict[str, list[Carried]] = defaultdict(list)
        self._grants: dict[tuple[Fighter, str], list[Carried]] = defaultdict(list)
        self._noticed: set[tuple[Fighter, str]] = set()
        self._candidates: dict[tuple[Fighter, str], list[tuple[Carried, bool]]] = {}

    # Filling it.

    def traits_of(self, entry: Entry) -> frozenset[str]:
        """effect.club: the entry's traits, with those that a club's effects grant it for the whole battle."""
        traits = self._lists.traits_of(entry)
        carried = (effect for trait in traits for effect in self._by_tag.get(trait, ()))
        granted = [e.gives for e in carried if e.does is Does.GRANT and not e.on and e.until is not Until.DOWN]
        return frozenset(self._lists.implied((*traits, *granted)) if granted else traits)

    def enlist(self, fighter: Fighter) -> None:
        self._places[fighter] = len(self._places)
        fighter.topics.update(self._auras)
        self._of_warbands -= {*fighter.traits, *fighter.gear}
        self.tags.update((fighter.role, *fighter.gear))
        tags = (EVERYONE, *self._lists.warband_conditions, fighter.role, *sorted(fighter.traits), *fighter.gear)
        for tag in dict.fromkeys(tags):
            self._index(fighter, tag)

    def notice(self, fighter: Fighter, marks: Sequence[Mark]) -> None:
        for mark in marks:
            if (condition := mark.condition) in self._by_tag and (fighter, condition) not in self._noticed:
                self._noticed.add((fighter, condition))
                self._index(fighter, condition)
                self.on_growth()

    def _index(self, fighter: Fighter, tag: str, granted_by: Carried | None = None) -> None:
        for effect in self._by_tag.get(tag, ()):
            carried = Carried(effect, fighter, granted_by)
            self._candidates.clear()
            if effect.does is Does.GRANT and not effect.on:
                self._grant(carried, self._lists.implied([effect.gives]))
                continue
            copies = max(1, fighter.entry.traits.count(tag)) if effect.stacks else 1
            for topic in effect.on or self._lists.tests:
                self.topics.add(topic)
                if effect.reaches is Reach.SELF:
                    for _ in range(copies):
                        insort(self._own[fighter, topic], carried, key=self._order)
                    fighter.topics.add(topic)
                else:
                    insort(self._auras[topic], carried, key=self._order)
                    for anyone in self._places:
                        anyone.topics.add(topic)

    def _order(self, carried: Carried) -> tuple[int, int]:
        """By bearer; then what he brought, and then his conditions as the data lists them, whenever each was marked."""
        while carried.granted_by:
            carried = carried.granted_by
        name = carried.effect.name
        return self._places[carried.bearer], list(self._by_tag).index(name) if name in self._lists.conditions else -1

    def _grant(self, carried: Carried, traits: Iterable[str]) -> None:
        for trait in (trait for trait in traits if trait not in carried.bearer.traits):
            self._grants[carried.bearer, trait].append(carried)
            self.tags.add(trait)
            self._of_warbands.discard(trait)
            self._index(carried.bearer, trait, carried)

    # Asking it.

    def has_tag(self, fighter: Fighter, tag: str) -> bool:
        if tag in fighter.traits or tag == fighter.role or tag in fighter.gear or tag == EVERYONE:
            return True
        if tag in self._lists.conditions:
            return fighter.has(tag) and not all(lapsed(fighter, mark) for mark in fighter.marks_of(tag))
        grants = self._grants.get((fighter, tag))
        return (grants is not None and any(map(self._works, grants))) or (
            tag in self._lists.warband_conditions and tag in fighter.warband.conditions
        )

    def reaching(self, fighter: Fighter, topic: str, weapon: Collection[str] = ()) -> Sequence[Carried]:
        """The effects on this topic that reach the fighter, or would if he were near enough."""
        if topic not in fighter.topics:
            return ()
        if (candidates := self._candidates.get((fighter, topic))) is None:
            candidates = self._candidates[fighter, topic] = list(self._sift(fighter, topic))
        found = []
        for carried, settled in candidates:
            effect, bearer, _ = carried
            if effect.name in self._of_warbands and effect.name not in bearer.warband.conditions:
                continue
            if effect.weapons and not any(tag in weapon for tag in effect.weapons):
                continue
            if (
                not fallen(bearer, effect.until)
                if settled
                else self._reaches(carried, fighter) and self._works(carried)
            ):
                found.append(carried)
        return found

    def applying(self, fighter: Fighter, topic: str, does: Does, weapon: Collection[str] = ()) -> list[Effect]:
        """Those of one kind that are in range now."""
        found: list[Effect] = []
        for carried in self.reaching(fighter, topic, weapon):
            effect = carried.effect
            if effect.does is does and (effect.stacks or effect not in found):
                placed = effect.within is not None or effect.when
                found += [effect] if not placed or self.holds_here(carried, fighter) else []
        return found

    def holds_here(self, carried: Carried, fighter: Fighter) -> bool:
        """All that hangs on where the fighters stand. Two who have no positions are far apart, and nobody is asked."""
        self.measurings += 1
        tape, handler = self.tape.between(fighter.name, carried.bearer.name), carried.effect.when
        return in_range(carried, fighter, tape) and (
            not handler or self._handlers[handler](carried.bearer, fighter, tape)
        )

    def anywhere(self, fighter: Fighter, topic: str, does: Does) -> list[Effect]:
        """Those of one kind that hold wherever he stands."""
        found: list[Effect] = []
        for carried in self.reaching(fighter, topic):
            effect = carried.effect
            if (
                effect.does is does
                and (effect.stacks or effect not in found)
                and not _needs_measuring(carried, fighter)
            ):
                found.append(effect)
        return found

    def borne_by(self, fighter: Fighter) -> list[Effect]:
        """The fighter's working effects on tests."""
        topics = (*self._lists.tests, NUMBER)
        filed = (c for topic in topics for c in (*self._own.get((fighter, topic), ()), *self._auras.get(topic, ())))
        return list(dict.fromkeys(c.effect for c in filed if c.bearer is fighter and self._works(c)))

    def _sift(self, fighter: Fighter, topic: str) -> Iterator[tuple[Carried, bool]]:
        """Those that could ever reach him, and whether only the bearer's fall could stop each."""
        for carried in (*self._own.get((fighter, topic), ()), *self._auras.get(topic, ())):
            effect, bearer, granted_by = carried
            if (bearer.warband is fighter.warband) == (effect.reaches is Reach.FOES):
                continue
            changeable = (
                granted_by
                or effect.reaches is Reach.FOES
                or self._may_change(bearer, (effect.name, *effect.needs, *effect.unless))
                or self._may_change(fighter, (*effect.only, *effect.never))
            )
            if changeable or (self._reaches(carried, fighter) and self._suits(carried)):
                yield carried, not changeable

    def _may_change(self, fighter: Fighter, tags: Iterable[str]) -> bool:
        lists = self._lists
        return any(t in lists.conditions or t in lists.warband_conditions or (fighter, t) in self._grants for t in tags)

    def _works(self, carried: Carried) -> bool:
        effect, bearer, granted_by = carried
        borne = self._works(granted_by) if granted_by else self.has_tag(bearer, effect.name)
        return borne and not fallen(bearer, effect.until) and self._suits(carried)

    def _suits(self, carried: Carried) -> bool:
        """Whether the bearer has the tags that it needs, and none that stop it."""
        if not (effect := carried.effect).needs and not effect.unless:
            return True
        has = partial(self.has_tag, carried.bearer)
        repeated = (tag for tag in effect.needs if effect.needs.count(tag) > 1)
        enough = all(carried.bearer.entry.traits.count(tag) >= effect.needs.count(tag) for tag in repeated)
        return enough and all(map(has, effect.needs)) and not any(map(has, effect.unless))

    def _reaches(self, carried: Carried, fighter: Fighter) -> bool:
        effect, bearer, _ = carried
        if effect.reaches is Reach.FOES:
            if not bearer.warband.opposes(fighter.warband) or bearer.warband.left:
                return False
        elif bearer.warband is not fighter.warband or (effect.reaches is Reach.FRIENDS and bearer is fighter):
            return False
        has = partial(self.has_tag, fighter)
        return (not effect.only or any(map(has, effect.only))) and not any(map(has, effect.never))


def _needs_measuring(carried: Carried, fighter: Fighter) -> bool:
    return carried.effect.within is not None and (carried.bearer is not fighter or bool(carried.effect.near))


def in_range(carried: Carried, fighter: Fighter, tape: Tape) -> bool:
    effect, bearer, _ = carried
    if effect.within is None or not _needs_measuring(carried, fighter):
        return True
    if not effect.near:
        return tape.within(fighter.name, bearer.name, effect.within)
    company = bearer.battle.foes(bearer) if effect.near is Reach.FOES else bearer.battle.friends(bearer)
    return bool(tape.any_near(bearer.name, company, effect.within))
