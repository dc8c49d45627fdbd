"""Taking damage, and what follows from it at once."""

from collections.abc import Generator, Iterator

from wavering.engine.table import Table
from wavering.engine.tape import Tape
from wavering.games.wyrdcry.attack import damaged
from wavering.games.wyrdcry.losses import fallen, health_left
from wavering.games.wyrdcry.psychology import shed_panic
from wavering.model.battle import Battle, Fighter
from wavering.model.dice import d6
from wavering.model.facts import Fact, Gains, Loses, WarbandGains

LOYALTY, LOYAL_REACH = "undying-loyalty", 3
PHYLACTERY = 4


def wounded(fighter: Fighter) -> bool:
    """attack.damage: half its Health is gone, rounding up."""
    return bool(fighter.damage) and 2 * fighter.damage >= fighter.stat("health")


def has_phylactery(fighter: Fighter) -> bool:
    return "phylactery" in fighter.gear and not fighter.has("phylactery-used")


def harm(table: Table, fighter: Fighter, rule: str, amount: int) -> Iterator[Fact]:
    if amount := (yield from gets_through(table, fighter, amount)):
        yield damaged(fighter, rule, amount)
        yield from consequences(fighter)


def gets_through(table: Table, fighter: Fighter, amount: int) -> Generator[Fact, None, int]:
    """item.phylactery: once, it may keep the last point of Health, and then no more is lost in that round."""
    if fighter.has("warded"):
        yield Fact("item.phylactery", then=f"{fighter.subject} can take no damage in this round.")
        return 0
    if has_phylactery(fighter) and amount >= health_left(fighter):
        roll = table.roll(d6(PHYLACTERY), 1, f"{fighter}'s phylactery")
        says = f"The phylactery saves {fighter} on a {PHYLACTERY}+."
        marks = ("phylactery-used", "warded") if roll.outcomes[0] else ("phylactery-used",)
        verdict = (
            f"{fighter} keeps 1 Health, and takes no more damage in this round" if roll.outcomes[0] else "it fails"
        )
        yield Fact("item.phylactery", says, f"Rolled {roll}: {verdict}.", tuple(Gains(fighter.name, m) for m in marks))
        return health_left(fighter) - 1 if roll.outcomes[0] else amount
    return amount


def harm_by_attack(table: Table, tape: Tape, target: Fighter, rule: str, amount: int) -> Iterator[Fact]:
    """undead.loyalty: a Dreg who has declared it takes the damage that would fell a Vampire, as far as he can."""
    if target.counts_as("vampire") and amount >= health_left(target) and (dreg := loyal_dreg(tape, target)):
        rest, says = amount - health_left(dreg), f"{dreg.subject} takes the blow that would fell {target}."
        yield Fact("undead.loyalty", says, changes=(Loses(dreg.name, LOYALTY),))
        yield from harm(table, dreg, "undead.loyalty", min(amount, health_left(dreg)))
        amount = rest if dreg.out else 0
    if amount:
        yield from harm(table, target, rule, amount)


def dregs_of(fighter: Fighter) -> list[Fighter]:
    """Those who could declare it for him, wherever they stand."""
    friends = fighter.battle.friends(fighter) if fighter.counts_as("vampire") else ()
    return [f for f in friends if (f.entry.knows(LOYALTY) or f.has(LOYALTY)) and not (f.out or f.has("in-reserve"))]


def loyal_dreg(tape: Tape, vampire: Fighter) -> Fighter | None:
    loyal = [friend for friend in vampire.battle.friends(vampire) if friend.has(LOYALTY)]
    # Marking a fighter who has no position says that he is near enough.
    near = tape.near(vampire.name, loyal, LOYAL_REACH) if tape.placed(vampire.name) else loyal
    return next((friend for friend in near if not friend.out), None)


def breaks_the_will(fighter: Fighter) -> bool:
    return fighter.counts_as("unbending-will") and fallen(fighter)


def consequences(fighter: Fighter) -> Iterator[Fact]:
    """undead.will: the Vampire's fall makes his warband waver at once. A wounded Raider is marked for his fury."""
    warband = fighter.warband
    if breaks_the_will(fighter) and "wavering" not in warband.conditions:
        says = f"{fighter.subject} is out of action, so {warband} is wavering for the rest of the battle."
        yield Fact("undead.will", says, changes=(WarbandGains(warband.name, "wavering"),))
    if fighter.counts_as("primal-fury") and not fighter.has("wounded") and not fighter.out and wounded(fighter):
        says = f"{fighter.subject} is wounded, and so passes every test and has +1 Fight."
        yield Fact("immune.tests", says, changes=(Gains(fighter.name, "wounded"),))


def catch_up(battle: Battle[object], *_: Table) -> Iterator[Fact]:
    """What follows from casualties and marks that the players gave, with no phase to wait for."""
    for warband in battle.in_order():
        for fighter in warband.fighters:
            yield from consequences(fighter)
            yield from shed_panic(fighter)
