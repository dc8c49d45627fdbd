"""After the battle: who leads."""

from collections.abc import Iterator
from dataclasses import replace

from wavering.engine.table import Rule, Table
from wavering.games.mordheim.leadership import LD
from wavering.games.mordheim.options import MordheimBattle
from wavering.kit.endings import choose_heir, led_by
from wavering.model.battle import Fighter, Status, Warband
from wavering.model.facts import Fact, Finding
from wavering.model.orders import Orders
from wavering.model.roster import Role
from wavering.model.words import listing

_RULE = "leader.succession"


def succession(_: MordheimBattle, orders: Orders) -> list[Rule]:
    def rule(battle: MordheimBattle, table: Table) -> Iterator[Fact]:
        for warband in battle.warbands:
            yield from _next_leader(table, warband, orders.rehired.get(warband.name))

    return [rule]


def _next_leader(table: Table, warband: Warband, rehired: str | None) -> Iterator[Fact]:
    living = [fighter for fighter in warband.fighters if fighter.status is not Status.DEAD]
    undead = any(
        f.counts_as("vampire") or f.counts_as("necromancer") or f.counts_as("undead")
        for f in warband.fighters
        if f.role is not Role.HIRED
    )
    if recruit := next((fighter for fighter in living if fighter.name == rehired), None):
        if undead:
            yield led_by(_RULE, warband, recruit, f"{recruit.subject} is a new Vampire, and takes over {warband}.")
            return
        living.remove(recruit)
        yield Fact(_RULE, f"{warband} cannot hire {recruit}: only the Undead may buy a new leader.")
    if leader := next((fighter for fighter in living if fighter.role is Role.LEADER), None):
        yield led_by(_RULE, warband, leader, f"{leader.subject} still leads {warband}.")
        return
    heroes = [f for f in living if f.role is Role.HERO and not f.counts_as("never-leads")]
    if undead:  # the only wizard whom the Undead can hire is a Necromancer
        heroes = [f for f in heroes if f.counts_as("necromancer")] or [f for f in heroes if f.counts_as("wizard")]
    heirs = LD.best(heroes)
    if not heirs:
        why = "no Necromancer, so it disbands" if undead else "no Hero to follow"
        fact = led_by(_RULE, warband, None, f"{warband} has no leader, and {why}.")
        lacks = Finding(("warbands", warband.name, "lacks"), "necromancer")
        yield replace(fact, findings=(*fact.findings, lacks)) if undead else fact
        return
    why = f"{warband} has lost its leader, and the {'Necromancer' if undead else 'Hero with the highest Ld'} follows"
    if heirs[1:]:
        heirs, tie = _by_experience(heirs)
        why = f"{why}. {tie[0].upper()}{tie[1:]}"
    yield choose_heir(table, _RULE, warband, heirs, why)


def _by_experience(tied: list[Fighter]) -> tuple[list[Fighter], str]:
    """leader.succession: those who may have the most experience, and why. A blank may be a veteran's."""
    blank = [hero for hero in tied if "xp" not in hero.stats]
    most = max(hero.stats.get("xp", 0) for hero in tied)
    left = [hero for hero in tied if hero.stats.get("xp", most) == most]
    each = (f"{hero} ({'XP not given' if hero in blank else str(hero.stats['xp']) + ' XP'})" for hero in tied)
    tie = f"{listing(each)} tie on Ld {LD.number(tied[0])}"
    if blank:
        return left, f"{tie}. Most experience wins, and then a die, but the roster does not say who has most"
    return left, f"{tie}, and {'experience leaves a tie, so roll a die' if left[1:] else 'most experience wins'}"
