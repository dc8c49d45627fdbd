"""Who gains and who loses, whether that is more than luck, and whether it holds under other tactics."""

from typing import Any, NamedTuple

from wavering.lab.club import WINS, Club
from wavering.lab.study import FEWEST_TO_JUDGE
from wavering.lab.tally import RISK, Estimate


class Finding(NamedTuple):
    warband: int
    rules: int
    change: Estimate  # in its share of wins; with one set of rules, its wins less its losses
    real: bool
    reversals: dict[str, Estimate]  # the change under each tactic that clearly turns it round

    def to_json(self) -> dict[str, Any]:
        reversals = {tactic: change._asdict() for tactic, change in self.reversals.items()}
        return self._asdict() | {"change": self.change._asdict(), "reversals": reversals}


def can_judge(club: Club) -> bool:
    return club.gains(*club.questions[0]).battles >= FEWEST_TO_JUDGE


def findings(club: Club) -> list[Finding]:
    """The risk is shared out among them (Bonferroni), so it holds for the report as a whole."""
    # Of a pair, a comparison's other figures take half; and with nothing to compare, one's lead is the other's lag.
    risk = RISK / len(club.questions) * (1 if len(club.judged) != 2 else 0.5 if club.labels[1:] else 2)
    found, checks, enough = [], club.checks, can_judge(club)
    for question in club.questions:
        gains = club.gains(*question)
        change, real = gains.change(*WINS), enough and gains.stands_out(WINS, risk)
        others = {tactic: check.gains(*question).change(*WINS) for tactic, check in checks.items() if real}
        reversals = {tactic: e for tactic, e in others.items() if e.beyond_noise and e.value * change.value < 0}
        found.append(Finding(*question, change, real, reversals))
    return found
