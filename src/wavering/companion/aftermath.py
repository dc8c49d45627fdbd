"""Who leads each warband once the battle is over."""

from dataclasses import dataclass, replace

from wavering.companion.position import Position
from wavering.core.battle import MissingStat, State, Status
from wavering.core.endings import HEIR
from wavering.core.faults import BadInput
from wavering.core.orders import Orders
from wavering.core.rolling import RollingTable, seeded
from wavering.core.table import play
from wavering.core.tape import Tape


@dataclass(frozen=True)
class Succession:
    words: str
    leader: str | None = None
    candidates: tuple[str, ...] = ()


def successions(position: Position) -> dict[str, Succession]:
    """By warband. A casualty whose fate nobody has marked is still out of action."""
    marked = {
        n: State(Status.DEAD if fate == "dead" else Status.STANDING) for n, fate in position.aftermath.fates.items()
    }
    after = replace(position, states={**position.states, **marked}, conditions={})
    return {
        roster.name: _succession(replace(after, rosters=(roster,), clock=replace(after.clock, active=0)))
        for roster in position.rosters
    }


def _succession(position: Position) -> Succession:
    battle, game = position.battle(), position.game
    decisions = {(HEIR, warband): heir for warband, heir in position.aftermath.heirs.items()}
    try:
        facts = list(
            play(game.steps["succession"].rules(battle, Orders()), battle, RollingTable(Tape(), decisions, seeded(0)))
        )
    except MissingStat as missing:
        return Succession(f"Who leads next depends on {missing.fighter}'s {game.lists.stats[missing.key].label}.")
    except BadInput:  # a correction since has put the chosen heir out of the running
        return _succession(replace(position, aftermath=replace(position.aftermath, heirs={})))
    found = {finding.path[-1]: finding.value for fact in facts for finding in fact.findings}
    leader, candidates = found.get("leader"), found.get("candidates") or ()
    return Succession(
        " ".join(fact.text for fact in facts), leader if isinstance(leader, str) else None, tuple(candidates)
    )
