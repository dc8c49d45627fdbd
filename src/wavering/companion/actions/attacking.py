"""Actions that settle an attack: the players mark what their dice did, or have it rolled."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import takewhile
from zlib import crc32

from wavering.companion.actions.context import Action, Context, refuse
from wavering.companion.actions.harm import StoodIn, left_to_you, stand_in_for, who_stands_in
from wavering.companion.actions.marking import befallen
from wavering.companion.attacks import Declaration, Declared, played
from wavering.companion.record.events import BY_HAND, MARK_ATTACK, ROLL_ATTACK, Event, choices_spent
from wavering.companion.walk.people import skipped
from wavering.companion.walk.typed_dice import with_dice
from wavering.engine.rolling import Faces, RollingTable, seeded
from wavering.kit.attacking import Result
from wavering.model.battle import Fighter, Status
from wavering.model.dice import Roll
from wavering.model.facts import Becomes, Change, Damaged, Fact, Gains, Loses
from wavering.model.game_data import Stat
from wavering.model.words import counted
from wavering.situations import Situation

_LONGEST_TOGGLE = 200


def _declared(do: Context) -> Declared:
    form = do.form
    toggles = (form.texts(key, _LONGEST_TOGGLE) for key in ("ticked", "unticked"))
    said = Declaration(form.text("by"), form.text("on"), form.text("weapon"), *toggles)
    form.finish()
    return Declared(do.in_play(), said)


def _allowed(do: Context) -> Declared:
    if (attack := _declared(do)).numbers.barred:
        refuse(attack.refusal)
    return attack


def _corrected(attack: Declared) -> Iterator[Fact]:
    for change in attack.corrections:
        fighter, marked = attack.battle.fighters[change.fighter], attack.battle.lists.marked(change.condition)
        says = f"{fighter.subject} is {'no longer ' * isinstance(change, Loses)}{marked}."
        yield Fact(BY_HAND, says, changes=(change,))


def keep_ticks(do: Context) -> Event:
    """Put on the board what the toggles say of it, such as a failed test, though the attack is not yet made."""
    if not (facts := list(_corrected(_declared(do)))):
        refuse("The board has all of that already.")
    title = " ".join(fact.says for fact in facts).removesuffix(".")
    return befallen(do, title, [replace(fact, says="") for fact in facts])


def _untested(attack: Declared) -> Iterator[Fact]:
    """A test that comes before the dice is told of by a toggle. With none ticked, it must not pass unseen."""
    attacker, first = attack.attacker, attack.numbers.first
    if first:
        kind = attack.battle.lists.tests[0]
        yield skipped(kind, f"the test that {attacker} had to take before attacking, on {first.shown}", attacker)


def _used_up(situation: Situation) -> tuple[Change, ...]:
    """What the attack changes before any harm, with the worst dice as with the best: a gun is fired, for one."""

    def before_harm(faces: Faces) -> list[Change]:
        changes = (change for fact in played(situation, faces) for change in fact.changes)
        return list(takewhile(lambda change: isinstance(change, Gains | Loses), changes))

    best = before_harm(lambda sides, _: sides)
    return tuple(change for change in before_harm(lambda *_: 1) if change in best)


def _what_came_of_choices(situation: Situation, used: Collection[Change]) -> Iterator[str]:
    """What came of a help that the players chose to use up, such as a test passed unrolled."""
    if spent := choices_spent(used, situation.game.lists):
        yield from (fact.text for fact in played(situation, lambda *_: 1) if spent.intersection(fact.changes))


def _result(do: Context, attack: Declared) -> tuple[str, Result | None]:
    if "status" in do.form:
        falls = [str(status) for status in do.game.statuses if status not in (Status.STANDING, Status.DEAD)]
        status = Status(do.needed(do.form.one_of("status", falls), "a result"))
        return status.words, Result(status, attack.felling if attack.numbers.wounds else 0)
    if not (lost := do.number("lost", Stat("the damage", 0, max(0, attack.felling - 1)))):
        return "no effect", None
    words = f"{lost} damage" if do.game.felled_at else f"{counted(lost, 'Wound')} lost"
    return words, Result(attack.target.status, lost)


def _harm(target: Fighter, result: Result) -> Iterator[Change]:
    if result.lost:
        yield Damaged(target.name, target.damage + result.lost)
    if result.status is not target.status:
        yield Becomes(target.name, result.status)


def mark_attack(do: Context) -> Event:
    attack = _allowed(do)
    words, result = _result(do, attack)
    facts = [*_corrected(attack), *_untested(attack)]
    if "attack" in do.game.steps:
        felling = result if result and result.status is Status.OUT and not attack.numbers.stand_in else None
        chosen = stand_in_for(do, attack.target, felling.lost) if felling else None
        facts += _marked(attack.situation(), result, do.their_dice(), chosen)
    elif result:
        facts.append(Fact(BY_HAND, changes=tuple(_harm(attack.target, result))))
    facts += [left_to_you(f"{need.step} {need.shown}") for need in attack.numbers.by_hand if result]
    if result and result.status is Status.OUT and attack.target.name not in _fallen(facts):
        words = "a felling blow"
    return _event(do, attack, f"{attack.attacker.subject} attacks {attack.target}: {words}", facts)


def _marked(situation: Situation, result: Result | None, faces: Faces, chosen: StoodIn | None) -> list[Fact]:
    """All that a rolled attack with this result would have changed, whatever its dice."""
    changes = _used_up(situation)
    used = Fact(BY_HAND, " ".join(_what_came_of_choices(situation, changes)), changes=changes)
    if not result:
        return [used]
    battle, (order,), rules = situation.battle(), situation.orders.attacks, situation.game.attacking
    used.apply(battle)
    if chosen:
        chosen.declaring.apply(battle)
        result = result._replace(lost=chosen.damage)
    attacker, target, tape = battle.fighters[order.by], battle.fighters[order.on], situation.tape()
    before = target.state
    implied = Fact(BY_HAND, changes=tuple(rules.implied(tape, attacker, target, order, result)))
    facts, table = [used, implied], RollingTable(tape, {}, faces)
    implied.apply(battle)
    as_tapped = [Fact(BY_HAND, changes=tuple(_harm(target, result)))]
    for fact in rules.dealt(table, tape, target, result.lost) if rules.dealt else as_tapped:
        fact.apply(battle)
        facts.append(fact)
    harmed = (target.status, target.damage) != (before.status, before.damage)
    return [*facts, *(rules.harmed(tape, attacker, target, order) if harmed else ())]


def roll_attack(do: Context) -> Event:
    """The dice hang on how many attacks stand rolled, so undoing one buys no fresh roll."""
    if "attack" not in do.game.steps:
        refuse("This game has no rule for an attack.", "Roll it, and mark the result.")
    attack, rolled = _allowed(do), sum(moment.event.action == ROLL_ATTACK for moment in do.match.done)
    seed = crc32(f"{do.seed} attack {rolled}".encode())
    facts = list(_rolled(attack.situation(), seeded(seed)))
    if attack.target.name in _fallen(facts) and (stood_in_for := _with_a_stand_in(do, attack)):
        attack, facts = stood_in_for, list(_rolled(stood_in_for.situation(), seeded(seed)))
    return _event(do, attack, f"{attack.attacker.subject} attacks {attack.target}", [*_corrected(attack), *facts])


def _with_a_stand_in(do: Context, attack: Declared) -> Declared | None:
    """He is declared only once the blow is known to fell, so the same dice are then played again."""
    offer = None if attack.numbers.stand_in else do.game.guide.stand_ins(attack.target, attack.left)
    if not (offer and (who := who_stands_in(do, offer))):
        return None
    his = [toggle.name for toggle in attack.toggles if toggle.mark == Gains(who.name, offer.condition)]
    return Declared(do.position, attack.said._replace(ticked=[*attack.said.ticked, *his]))


def _rolled(situation: Situation, faces: Faces) -> Iterator[Fact]:
    """Each fact with the dice that it tells of, and with nothing assumed, as the toggles have said it."""
    thrown: list[tuple[int, int]] = []

    def noted(sides: int, purpose: str) -> int:
        thrown.append((sides, faces(sides, purpose)))
        return thrown[-1][1]

    for fact in played(situation, noted):
        if thrown and fact.then:
            sides, shown = zip(*thrown, strict=True)
            fact = with_dice(fact, Roll((), (shown,)), max(sides))
            thrown.clear()
        yield replace(fact, assumed=())


def _fallen(facts: list[Fact]) -> list[str]:
    changes = (change for fact in facts for change in fact.changes)
    return [change.fighter for change in changes if isinstance(change, Becomes) and change.status is Status.OUT]


def _event(do: Context, attack: Declared, title: str, facts: list[Fact]) -> Event:
    """Whoever falls is put down to the attacker, and the attacker's own fall to the target."""
    ids, by, on = do.position.ids, attack.attacker.id, attack.target.id
    felled_by = {key: on if key == by else by for key in map(ids.fighter, _fallen(facts))} or None
    event = befallen(replace(do, position=attack.position), title, facts)
    return replace(event, passages=(*attack.activation, *event.passages), felled_by=felled_by)


def _the_two(do: Context) -> object:
    position = do.position
    states = [position.state_of(do.form.text(key)) for key in ("by", "on")]
    return position.clock.turn, position.over, position.rosters, position.rulings, states


ACTIONS = {
    MARK_ATTACK: Action(mark_attack, _the_two),
    ROLL_ATTACK: Action(roll_attack, _the_two),
    "keep_ticks": Action(keep_ticks, _the_two),
}
