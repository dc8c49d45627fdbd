"""Terrifying, panic and stupidity in the Combat Phase, alike in editions 0.5 and 1.0."""

from collections.abc import Iterator
from dataclasses import replace

from wavering.engine.calls import forced_test
from wavering.engine.effect_index import in_range
from wavering.engine.influences import influences
from wavering.engine.morale_stat import MoraleStat
from wavering.engine.table import Check, Table, take_tests
from wavering.engine.test import Cause, Consequence, Test
from wavering.kit.guide import changed
from wavering.model.battle import Battle, Carried, Fighter, Mark
from wavering.model.dice import d6
from wavering.model.effects import Does, Effect, Reach
from wavering.model.facts import Fact, Gains, Loses, newly
from wavering.model.roster import Role
from wavering.model.words import inches

STUPID_REACH = 3
_PARANOID = Mark("panicked", "paranoid")


def forced_tests(bravery: MoraleStat, fighter: Fighter, moment: str) -> Iterator[Test]:
    """Each is drawn up only when asked for, so that it knows how the one before it went."""
    for carried in fighter.battle.effects.reaching(fighter, moment):
        if carried.effect.does is Does.FORCE:
            yield _when_in_range(forced_test(bravery, fighter, carried.effect, moment), carried)


def _when_in_range(test: Test, carried: Carried) -> Test:
    effect, fighter = carried.effect, test.fighter
    if effect.within is None:
        return test
    whom = "an enemy" if effect.near is Reach.FOES else carried.bearer
    cause = test.cause._replace(words=f"{effect}, within {inches(effect.within)} of {whom}")
    return replace(test, cause=cause, only_if=lambda tape: cause if in_range(carried, fighter, tape) else None)


def panicked(fighter: Fighter, placed: bool) -> bool:
    """injury.paranoid: it comes and goes with a friend's nearness, so if he is `placed` it is measured afresh."""
    marked = fighter.has("panicked") and not (placed and {*fighter.marks_of("panicked")} == {_PARANOID})
    crowded = fighter.suffers("panicked") if placed else fighter.has("crowded") and paranoid(fighter)
    return bool(marked or crowded) and not fighter.ignores("panicked")


def paranoid(fighter: Fighter) -> bool:
    return any(carried.effect.near for carried in fighter.battle.effects.reaching(fighter, "panicked"))


def numbers(fighter: Fighter) -> dict[str, int]:
    """attack.floor: neither panic nor anything else takes Fight or Shoot below 1."""
    stats = changed(fighter, {key: key for key in ("fight", "shoot", "defense", "armour")})
    penalty = fighter.battle.options.panic_penalty * panicked(fighter, placed=False)
    return stats | {
        key: max(min(1, fighter.stats[key]), stats[key] - penalty) for key in stats.keys() & {"fight", "shoot"}
    }


def shed_panic(fighter: Fighter) -> Iterator[Fact]:
    if fighter.has("panicked") and (calm := fighter.ignores("panicked")):
        yield Fact(calm.rule, f"{fighter.subject} sheds panic ({calm}).", changes=(Loses(fighter.name, "panicked"),))


def stupid(fighter: Fighter) -> bool:
    return fighter.counts_as("stupid") and not fighter.immune_to("stupidity")


def minders(battle: Battle[object], fighter: Fighter) -> list[Fighter]:
    return [friend for friend in battle.friends(fighter) if friend.is_hero or friend.role is Role.HIRED]


def minders_if_stupid(battle: Battle[object], fighter: Fighter) -> list[Fighter]:
    return minders(battle, fighter) if stupid(fighter) else []


def terrifying_test(bravery: MoraleStat, fighter: Fighter, whom: str, *rests_on: str) -> Test:
    """terrifying.test: to attack a Terrifying enemy, pass a test or be panicked."""
    return Test(
        "bravery",
        fighter,
        bravery,
        Cause("terrifying.test", f"attacking {whom}", ("open.terrifying", *rests_on)),
        Consequence("", (Gains(fighter.name, "steeled"),)),
        Consequence("panicked", newly(fighter, "panicked")),
        influences(fighter, "bravery", "terrifying"),
    )


def stupidity(battle: Battle[object], table: Table, fighter: Fighter) -> Fact:
    """trait.stupidity: with no Hero or enemy near, he acts only on a 5+."""
    if near := table.tape.any_near(fighter.name, [*minders(battle, fighter), *battle.foes(fighter)], STUPID_REACH):
        says = f"{fighter.subject} is stupid, but {near[0]} is within {STUPID_REACH} inches: acts as normal."
        return Fact("trait.stupidity", says, assumed=(f"{fighter.subject} can see {near[0]}.",))
    return _unminded(table, fighter)


def _unminded(table: Table, fighter: Fighter, hint: str = "") -> Fact:
    roll = table.roll(d6(5), 1, f"{fighter}'s stupidity{hint}")
    says = f"{fighter.subject} is stupid, with no Hero or enemy within {STUPID_REACH} inches, and acts on a 5+."
    if roll.outcomes[0]:
        return Fact("trait.stupidity", says, f"Rolled {roll}: acts as normal.")
    idle = () if fighter.has("idle") else (Gains(fighter.name, "idle"),)
    return Fact("trait.stupidity", says, f"Rolled {roll}: only Waits.", idle)


def dreaded_places(fighter: Fighter) -> dict[str, Effect]:
    """injury.claustrophobia: the conditions that would bring a test on activating, which only the players can see."""
    calms = (fighter.immune_to(topic) for topic in ("activation", "bravery"))
    if any(calm and not calm.spends for calm in calms):
        return {}
    forcing = (effect for effect in fighter.lists.effects if effect.does is Does.FORCE and "activation" in effect.on)
    return {place: effect for effect in forcing if fighter.counts_as(effect.name) for place in effect.needs}


def owed_at_the_table(bravery: MoraleStat, table: Table, fighter: Fighter) -> Iterator[Fact]:
    """The tests of an activation. People are asked once whether anybody minds a stupid fighter."""
    unmarked = {place: effect for place, effect in dreaded_places(fighter).items() if not fighter.has(place)}
    yield from table.check([_is_in(fighter, place, effect) for place, effect in unmarked.items()])
    for test in forced_tests(bravery, fighter, "activation"):
        yield from take_tests(table, [test])
    if left := tuple(Loses(fighter.name, place) for place in unmarked if fighter.has(place)):
        yield Fact("round.activate", changes=left)  # so that he is asked afresh, wherever he moves
    if stupid(fighter):
        minded, alone = Fact("trait.stupidity", f"{fighter.subject} is minded, and acts as normal."), Fact("")
        words = f"is stupid, but can see a friendly Hero or an enemy within {STUPID_REACH} inches"
        for answer in table.check([Check(fighter, words, minded, alone, lambda _: alone)]):
            yield _unminded(table, fighter, " (5+ to act)") if answer is alone else answer


def _is_in(fighter: Fighter, place: str, dread: Effect) -> Check:
    there, elsewhere = Fact(dread.rule, changes=(Gains(fighter.name, place),)), Fact("")
    return Check(fighter, f"is {fighter.lists.conditions[place].effect}", there, elsewhere, lambda _: elsewhere)
