"""One attack as the players have declared it: who, with what, and the circumstances that only they can see."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from wavering.companion.activations import implied_by_deed
from wavering.companion.record.clock import failure
from wavering.companion.record.events import Event, skips
from wavering.companion.record.position import Position
from wavering.companion.views.cards import health_of
from wavering.engine.rolling import Faces, RollingTable
from wavering.engine.table import play
from wavering.engine.tape import Tape
from wavering.kit.attacking import Circumstance, Line, Numbers, may_not_attack
from wavering.model.battle import Fighter, Status
from wavering.model.effects import LENDING, NUMBER, Does
from wavering.model.facts import Fact, Gains, Loses
from wavering.model.faults import BadInput, Fault
from wavering.model.orders import Attack, Orders
from wavering.model.words import inches, slug
from wavering.situations import Situation


class Declaration(NamedTuple):
    """Fighters by id, and toggles by name. One that is neither ticked nor unticked is as the board has it."""

    by: str
    on: str
    weapon: str = ""
    ticked: Collection[str] = ()
    unticked: Collection[str] = ()


class Toggle(NamedTuple):
    name: str
    words: str
    held: bool = False  # it is so unless the players say otherwise
    mark: Gains | None = None  # the condition that it stands for,
    lasts: bool = False
    field: str = ""  # or the part of the order,
    near: tuple[frozenset[str], float] | None = None  # or two fighters and the gap between them
    brings: str = ""  # the toggle that is on whenever this one is
    ends: str = ""  # and the one that is then off
    through: str = ""  # one without which it can make no difference
    one_of: str = ""  # the choice, if it is one of several answers to it

    def excludes(self, other: "Toggle") -> bool:
        return other.name == self.ends or (other is not self and bool(self.one_of) and other.one_of == self.one_of)


def _told(order: Attack, fields: Mapping[str, Any]) -> Attack:
    return replace(order, **fields)


class Declared:
    def __init__(self, position: Position, said: Declaration) -> None:
        self.position, self.said, self.battle = position, said, position.battle()
        present = {fighter.id: fighter for warband in self.battle.warbands for fighter in warband.on_table}
        if said.by not in present or present.get(said.on) not in position.game.attacking.targets(present[said.by]):
            raise BadInput(
                Fault("", "Those two are no longer foes on the table.", "Pick the attacker and target again.")
            )
        self.attacker, self.target, self._rules = present[said.by], present[said.on], position.game.attacking
        self._activate()
        self._states = {fighter: fighter.state for fighter in present.values()}
        self.arms = self._rules.arms(self.attacker)
        self.arm = next((arm for arm in self.arms if arm.id == said.weapon), next(iter(self.arms), None))
        self._usual = Attack(self.attacker.name, self.target.name, self.arm.id if self.arm else None)
        self._offered = [*self._conditions(), *self._friends(), *self._distances()]
        self._offered = [*self._parts_of_the_order(), *self._offered]
        self.on = self._chosen()

    def _activate(self) -> None:
        """An attack is part of an activation, so the numbers are those of a fighter who has had what that brings."""
        before, facts = self.position, implied_by_deed(self.position, self.attacker)
        self.owed = list(before.game.guide.owed(self.attacker).values()) if facts else []
        self.asks_first = any(map(skips, facts))
        self.activation = (before.passage(facts),) if facts else ()
        after = before.after(Event(passages=self.activation))
        self.falls_first = after.state_of(self.attacker.id).status is Status.OUT
        if not self.falls_first:
            self.position = after
            after.restore(self.battle)

    # What might be asked.

    @cached_property
    def _circumstances(self) -> list[Circumstance]:
        return list(self._rules.circumstances(self.attacker, self.target, self.arm)) if self.arm else []

    def _conditions(self) -> Iterator[Toggle]:
        """Those that the game asks about, and any other that the board shows, as it may be out of date."""
        pair = {"attacker": self.attacker, "target": self.target}
        asked = {(each.of, each.key): each for each in self._circumstances if each.of in pair}
        for of in ("attacker", "target"):
            for key in pair[of].conditions:
                words = f"{pair[of].name}: {self.battle.lists.called(key)}"
                asked.setdefault((of, key), Circumstance(key, words, of))
        for (of, key), each in asked.items():
            mark = Gains(pair[of].name, key, self.target.name if each.caused else None)
            yield Toggle(f"{of}-{key}", each.words, pair[of].has(key), mark, each.lasts)

    def _friends(self) -> Iterator[Toggle]:
        for each in self._circumstances:
            if friend := each.friend:
                name, mark = f"{friend.id}-{each.key}", Gains(friend.name, each.key)
                yield Toggle(name, each.words, friend.has(each.key), mark, one_of=each.key)

    def _distances(self) -> Iterator[Toggle]:
        """To whoever has an effect that reaches so far, such as a leader. Two who fight in melee are that near."""
        battle, reaches = self.battle, dict[tuple[Fighter, float], None]()
        lenders, changers = reaches.copy(), reaches.copy()
        present = [fighter for warband in battle.warbands for fighter in warband.on_table]
        for effect in battle.lists.effects:
            if effect.within is not None and not effect.near:
                for bearer in (fighter for fighter in present if battle.effects.has_tag(fighter, effect.name)):
                    reach = effect.within + bearer.bonus(LENDING) * (effect.does is Does.LEND)
                    reaches[bearer, reach] = None
                    if effect.does is Does.LEND and bearer in battle.friends(self.attacker):
                        lenders[bearer, reach] = None
                    elif NUMBER in effect.on:
                        changers[bearer, reach] = None
        for bearer, reach in reaches:
            for of, fighter in (("attacker", self.attacker), ("target", self.target)):
                if fighter is not bearer:
                    words = f"{'Within' if of == 'attacker' else 'Target within'} {inches(reach)} of {bearer}"
                    gap = frozenset((fighter.name, bearer.name)), reach
                    fighting = bearer in (self.attacker, self.target) and self.arm is not None and self.arm.melee
                    yield Toggle(f"{of}-near-{bearer.id}-{reach:g}", words, fighting, near=gap)
        # A number is lent as it stands, with whatever changes it where the lender is.
        for (lender, lends), (bearer, reach) in product(lenders, changers):
            if lender is not bearer:
                yield Toggle(
                    f"{lender.id}-near-{bearer.id}-{reach:g}",
                    f"{lender.subject} within {inches(reach)} of {bearer}",
                    near=(frozenset((lender.name, bearer.name)), reach),
                    through=f"attacker-near-{lender.id}-{lends:g}",
                )

    def _parts_of_the_order(self) -> Iterator[Toggle]:
        """Each is held if saying so would change nothing, as with the usual second weapon, or if a test brought it."""
        order, tape = self._suppose(self._chosen())
        for each in self._circumstances:
            if each.of == "order":
                usual, with_it = (self._numbers(one, tape) for one in (order, _told(order, {each.key: True})))
                without = self._numbers(_told(order, {each.key: False}), tape)
                brings, ends = (key and f"attacker-{key}" for key in (each.brings, each.ends))
                held = usual == with_it != without or failure(self.target.id, each.after) in self.position.clock.failed
                yield Toggle(slug(each.words), each.words, held, field=each.key, brings=brings, ends=ends)

    def _chosen(self) -> frozenset[Toggle]:
        said = self.said
        on = [t for t in self._offered if (t.name not in said.unticked if t.held else t.name in said.ticked)]
        brought, ended = {toggle.brings for toggle in on}, {toggle.ends for toggle in on}
        return frozenset(t for t in self._offered if (t in on or t.name in brought) and t.name not in ended)

    # What follows from the answers.

    def _marks(self, on: frozenset[Toggle]) -> dict[Gains | Loses, Toggle]:
        changed = ((t, t.mark) for t in self._offered if t.mark and t.held != (t in on))
        return {Loses(mark.fighter, mark.condition) if t.held else mark: t for t, mark in changed}

    def _suppose(self, on: frozenset[Toggle]) -> tuple[Attack, Tape]:
        """Put the fighters as these toggles have them."""
        for fighter, state in self._states.items():
            fighter.state = state
        Fact("", changes=tuple(self._marks(on))).apply(self.battle)
        gaps = sorted((toggle.near for toggle in on if toggle.near), key=lambda near: -near[1])
        self.battle.effects.tape = tape = Tape(gaps=dict(gaps))
        return _told(self._usual, {t.field: t in on for t in self._offered if t.field and (t.held or t in on)}), tape

    def _numbers(self, order: Attack, tape: Tape) -> Numbers:
        return self._rules.numbers(tape, self.attacker, self.target, order)

    @cached_property
    def numbers(self) -> Numbers:
        if self.falls_first and self.asks_first:
            return Numbers(barred=f"a roll must first show whether {self.attacker} survives activating")
        if self.falls_first:
            return Numbers(barred=f"{self.attacker} is taken out of action on activating")
        return self._numbers(*self._suppose(self.on))

    @cached_property
    def toggles(self) -> list[Toggle]:
        """Those that matter now, or did before any was tapped, so that none slips from under a finger."""
        shown = {toggle for toggle in self._offered if toggle.held != (toggle in self.on)}
        pairs = [(t, o) for t in self._offered if t.through for o in self._offered if o.name == t.through]
        for on in {self.on, frozenset(toggle for toggle in self._offered if toggle.held)}:
            now = self._numbers(*self._suppose(on))
            shown |= {t for t in self._offered if t not in shown and self._numbers(*self._suppose(on ^ {t})) != now}
            for one, other in pairs:
                both, other_alone = on | {one, other}, on - {one} | {other}
                if self._numbers(*self._suppose(both)) != self._numbers(*self._suppose(other_alone)):
                    shown |= {one, other}
        places = {each.words: place for place, each in enumerate(self._circumstances)}
        return sorted((t for t in self._offered if t in shown), key=lambda t: places.get(t.words, len(places)))

    @property
    def settled(self) -> set[str]:
        """The toggles that follow from another, and so cannot be tapped."""
        return {toggle.brings for toggle in self.on}

    def rivals(self, toggle: Toggle) -> list[str]:
        """The toggles that are one choice with this: ticking it takes their ticks off."""
        return [other.name for other in self._offered if toggle.excludes(other) or other.excludes(toggle)]

    @property
    def refusal(self) -> str:
        return may_not_attack(self.attacker, self.numbers.barred)

    @property
    def corrections(self) -> list[Gains | Loses]:
        """What the toggles say of the board: a condition that is no longer so, or a new one that lasts."""
        return [change for change, toggle in self._marks(self.on).items() if toggle.held or toggle.lasts]

    @property
    def whole(self) -> int:
        """The target's Wounds or Health when unhurt."""
        game = self.position.game
        if health := health_of(game, self.target):
            return health.whole
        return self.target.stat(key) if (key := game.felled_at or game.guide.wounds) else 1  # it asks for the number

    @property
    def left(self) -> int:
        return max(0, self.whole - self.target.damage)

    @property
    def felling(self) -> int:
        """The damage that puts the target out."""
        return self.left + (stand_in.left if (stand_in := self.numbers.stand_in) else 0)

    def situation(self) -> Situation:
        order, tape = self._suppose(self.on)
        supposed = self.position.changed(map(self.position.ids.change, self._marks(self.on)))
        return replace(supposed.situation("attack", Orders(attacks=(order,))), distances=tape)

    def rehearse(self) -> None:
        """Reads every characteristic that the page will, or the dice at their worst or their best."""
        _ = self.toggles, self.left
        if "attack" in self.position.game.steps and not self.numbers.barred:
            for faces in (lambda *_: 1, lambda sides, _: sides):
                list(played(self.situation(), faces))


def played(situation: Situation, faces: Faces) -> Iterator[Fact]:
    battle = situation.battle()
    table = RollingTable(situation.tape(), situation.decisions, faces)
    return play(situation.step.rules(battle, situation.orders), battle, table)


def alike_as_one(lines: Collection[Line]) -> list[Line]:
    """Weapons that need the same rolls share a line."""
    merged: dict[object, Line] = {}
    for line in lines:
        alike = line.noun, *((need.step, need.shown) for need in (*line.needs, *line.also))
        if first := merged.get(alike):
            weapon = first.weapon if line.weapon in first.weapon.split(", ") else f"{first.weapon}, {line.weapon}"
            line = first._replace(weapon=weapon, dice=first.dice + line.dice, moved=first.moved or line.moved)
        merged[alike] = line
    return list(merged.values())
