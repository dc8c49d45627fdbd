"""A club's figures, laid out once for the terminal, the report and JSON."""

from itertools import groupby

from wavering.lab import digest
from wavering.lab.club import WINS, Club
from wavering.lab.conclusion import conclusion, doubts
from wavering.lab.digest import Rows
from wavering.lab.findings import Finding, can_judge, findings
from wavering.lab.matchup import CAVEAT
from wavering.lab.tactics import TACTICS
from wavering.lab.tally import Estimate


def title(club: Club) -> str:
    return f"{len(club.names)} warbands, all against all: {club.studies[0].matchups[club.baseline].rules}"


def heading(club: Club) -> str:
    each = f" in each of {len(club.labels)} versions" if club.labels[1:] else ""
    stopped = " so far" if club.studies[0].tallies[0].peeked else ", stopped early" * club.studies[0].interrupted
    return f"Battles for each pair{each}: {club.battles:,}{stopped} (seed {club.studies[0].seed})."


def ranking(club: Club, rules: int) -> list[int]:
    return sorted(club.judged, key=lambda warband: -club.share(warband, rules).value)


def verdict(club: Club, finding: Finding) -> str:
    if not can_judge(club):
        return "too few battles"
    return "real, but reverses" if finding.reversals else "real" if finding.real else "may be noise"


def _ranged(estimate: Estimate, shown: str) -> str:
    return "{} ({} to {})".format(*(shown.format(100 * number) for number in estimate))


def standings(club: Club) -> Rows:
    if not club.labels[1:]:
        rows = [["Warband", "Wins", "Draws", "Losses"]]
        for n in ranking(club, 0):
            won = club.share(n, 0)
            lost = won.value - club.gains(n, 0).change(*WINS).value
            rows.append([club.names[n], _ranged(won, "{:.1f}%"), f"{abs(1 - won.value - lost):.1%}", f"{lost:.1%}"])
        return rows
    rows = [["Warband", "Wins", "Change in points", ""]]
    for rules, among in groupby(findings(club), key=lambda found: found.rules):
        rows.append([f"With {club.labels[rules]}"])
        for found in sorted(among, key=lambda found: -found.change.value):
            wins = " to ".join(f"{club.share(found.warband, n).value:.1%}" for n in (club.baseline, rules))
            rows.append([club.names[found.warband], wins, _ranged(found.change, "{:+.1f}"), verdict(club, found)])
    return rows


def grids(club: Club) -> list[Rows]:
    """For each set of rules, the share that each row won against each column."""
    order, tables = ranking(club, club.baseline), []
    for rules, label in enumerate(club.labels):
        grid = club.grid(rules)
        rows = [
            [f"{n} {club.names[a]}", *("-" if (share := grid[a][b]) is None else f"{share:.0%}" for b in order)]
            for n, a in enumerate(order, 1)
        ]
        tables.append([[f"Row beats column: {label}", *(str(n + 1) for n in range(len(order)))], *rows])
    return tables


def closing(club: Club) -> dict[str, list[str]]:
    first = club.studies[0].matchups
    sections = digest.closing(*first)
    if club.names[2:]:
        who = ["Everyone"] if len(set(first[0].tactics)) == 1 else [club.names[0], "The rest"]
        used = [f"{name}: {key} ({TACTICS[key].about})." for name, key in zip(who, first[0].tactics, strict=False)]
        sections["Tactics"] = [*used, *sections["Tactics"][2:]]
    return sections | ({"Notes": notes} if (notes := digest.notes(*club.matchups)) else {})


def to_json(club: Club) -> digest.Json:
    """The baseline's results; and under `compared`, those of every other set of rules."""
    results = [_results(club, rules) for rules in range(len(club.labels))]
    whole = results.pop(club.baseline) | {
        "warbands": list(club.names),
        "battles": club.battles,
        "seed": club.studies[0].seed,
        "within": club.within,
        "margin": club.margin,
        "interrupted": club.interrupted,
        "conclusion": conclusion(club),
        "doubts": doubts(club),
        "findings": [found.to_json() for found in findings(club)],
        "notes": digest.notes(*club.matchups),
        "caveat": CAVEAT,
    }
    return whole | ({"compared": results} if results else {})


def _results(club: Club, rules: int) -> digest.Json:
    matchup = club.studies[0].matchups[rules]
    pairs = [
        {
            "warbands": list(pair),
            "seed": study.seed,
            "wins": [study.tallies[rules].sums["wins", side] for side in (0, 1)],
            "draws": study.tallies[rules].sums["draws",],
        }
        for pair, study in zip(club.pairs, club.studies, strict=True)
    ]
    wins = [0] * len(club.names)
    for pair, study in zip(club.pairs, club.studies, strict=True):
        for side, warband in enumerate(pair):
            wins[warband] += study.tallies[rules].sums["wins", side]
    return {
        "game": matchup.game.name,
        "label": club.labels[rules],
        "house_rules": matchup.game.house_rules(matchup.options),
        "grid": club.grid(rules),
        "wins": wins,
        "draws": sum(study.tallies[rules].sums["draws",] for study in club.studies),
        "win_rates": [club.share(warband, rules)._asdict() for warband in range(len(club.names))],
        "pairs": pairs,
    }
