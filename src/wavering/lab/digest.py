"""A study's figures, laid out once for the terminal, the report and JSON."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from wavering.kit.options import in_words
from wavering.lab.club import Club
from wavering.lab.conclusion import conclusion, doubts
from wavering.lab.fight import ENDINGS, Measure
from wavering.lab.findings import findings
from wavering.lab.labels import told_apart
from wavering.lab.matchup import CAVEAT, Matchup
from wavering.lab.study import Study
from wavering.lab.tactics import TACTICS
from wavering.lab.tally import RISK, Estimate, Tally
from wavering.model.words import counted, owned
from wavering.rosters.open_notes import open_notes

Json = dict[str, Any]
Rows = list[list[str]]  # the first is the headings, and a row of one cell heads those below it
NOISE = (
    "Brackets hold 95% intervals, each taken alone. To be called real, a change must also allow for the number of "
    "comparisons: where nothing differs, at most one report in twenty calls anything real."
)


class Figure(NamedTuple):
    topic: str
    label: str
    is_share: bool  # of battles; or else a number for each battle
    estimates: list[Estimate]  # by match-up
    differences: list[Estimate | None]  # from the baseline
    real: Sequence[bool] = ()  # whether each is more than luck, allowing for the number of comparisons

    def shown(self, value: float, sign: str = "") -> str:
        return f"{100 * value:{sign}.1f}%" if self.is_share else f"{value:{sign}.2f}"

    def ranged(self, estimate: Estimate, sign: str = "") -> str:
        value, low, high = (self.shown(number, sign) for number in estimate)
        return f"{value} ({low} to {high})"


def figures(study: Study) -> list[Figure]:
    measures = list(_measures(study))
    in_wins = {(("wins", found.warband), found.rules) for found in findings(Club.of(study)) if found.real}
    risk = RISK / 2 / (len(measures) * max(1, len(study.matchups) - 1))  # the wins have the other half

    def real(measure: Measure, n: int) -> bool:
        if n == study.baseline or not study.can_judge:
            return False
        return (measure, n) in in_wins if measure[0] == "wins" else study.differences[n].stands_out(measure, risk)

    return [
        Figure(
            topic,
            label,
            is_share,
            [(tally.share if is_share else tally.mean)(*measure) for tally in study.tallies],
            [None if n == study.baseline else tally.mean(*measure) for n, tally in enumerate(study.differences)],
            [real(measure, n) for n in range(len(study.matchups))],
        )
        for topic, label, is_share, measure in measures
    ]


def _measures(study: Study) -> Iterator[tuple[str, str, bool, Measure]]:
    every, names = Tally(), study.matchups[0].names
    for tally in study.tallies:
        every.merge(tally)
    yield from (("Wins", name, True, ("wins", side)) for side, name in enumerate(names))
    yield "Wins", "draws", True, ("draws",)
    yield from (("Ended by", end, True, ("ended", end)) for end in ENDINGS if every.sums["ended", end])
    yield "Length", "rounds", False, ("rounds",)
    yield from (("Casualties", name, False, ("casualties", side)) for side, name in enumerate(names))
    yield from (("Fled the table", names[int(m[1])], False, m) for m in every.kinds("fled"))
    for _, side, kind in every.kinds("taken"):
        for what in ("taken", "failed"):
            yield f"Tests a battle: {names[int(side)]}", f"{kind} {what}", False, (what, side, kind)
    for measure in every.kinds("became"):
        if measure[2] != "fled":
            yield "Left by a failed test, a battle", f"{names[int(measure[1])]}: {measure[2]}", False, measure


def verdict(study: Study, figure: Figure, rules: int) -> str:
    if not study.can_judge:
        return "too few battles"
    return "real" if figure.real[rules] else "may be noise" if any(figure.differences[rules] or ()) else "no change"


def table(study: Study, among: Sequence[Figure]) -> Rows:
    """The figures of one topic, under their headings."""
    if not study.matchups[1:]:
        return [[among[0].topic, "Result"], *([figure.label, figure.ranged(figure.estimates[0])] for figure in among)]
    rows = [[among[0].topic, "Result", "Change", ""]]
    for n, name in enumerate(labels(study)):
        rows.append([f"With {name}"])
        for figure in among:
            change = figure.differences[n]
            judged = [figure.ranged(change, "+"), verdict(study, figure, n)] if change else ["", ""]
            rows.append([figure.label, figure.ranged(figure.estimates[n]), *judged])
    return rows


def labels(study: Study) -> list[str]:
    return told_apart(study.matchups, study.baseline)


def heading(study: Study) -> str:
    each = " under each set of rules" if study.matchups[1:] else ""
    stopped = " so far" if study.tallies[0].peeked else f", stopped short of {study.asked:,}" * study.interrupted
    battles = f"{study.battles:,} battles" if study.battles > 1 else counted(study.battles, "battle")
    return f"{battles}{each}{stopped} (seed {study.seed})"


def small_print(*matchups: Matchup) -> dict[str, list[str]]:
    """What every report says of itself, by heading. Headings with nothing under them are left out."""
    first = matchups[0]
    tactics = [f"{name}: {key} ({TACTICS[key].about})." for name, key in zip(first.names, first.tactics, strict=True)]
    quits = "A side quits when it may, if outnumbered two to one and not ahead on objectives."
    unread = {thing: who for matchup in matchups for thing, who in matchup.not_modelled.items()}
    left_out = dict.fromkeys(thing for matchup in matchups for thing in matchup.left_out)
    several = sum(bool(matchup.options) for matchup in matchups) > 1
    sections = {
        "House rules": list(dict.fromkeys(line for matchup in matchups for line in _house_rules(matchup, several))),
        "Scenarios": [*_scenarios(first)],
        "Tactics": [*tactics, quits if first.withdrawals else "Nobody quits by choice."],
        "Left out": [
            f"{'; '.join(left_out).capitalize()}.",
            *([f"Not modelled: {owned(unread)}."] * bool(unread)),
            CAVEAT,
        ],
        "Notes": notes(first),
    }
    return {title: lines for title, lines in sections.items() if lines}


def notes(*matchups: Matchup) -> list[str]:
    """Those on their rosters that still stand, each once."""
    rosters = (roster for matchup in matchups for roster in matchup.rosters)
    return list(dict.fromkeys(f"{roster.name}: {note}" for roster in rosters for note in open_notes(roster)))


def _scenarios(matchup: Matchup) -> Iterator[str]:
    for scenario in matchup.scenarios:
        scoring = matchup.game.guide.scorings.named(scenario.name)
        yield f"{scoring.title}. {scoring.aim}" if scoring else f"{scenario.name.capitalize()}."


def _house_rules(matchup: Matchup, one_of_several: bool) -> Iterator[str]:
    """Rules that have a name were not typed as keys, so theirs are not given."""
    for key, value in matchup.options.items():
        option = matchup.game.switches[key]
        said = f"{option.asks} {in_words(value).capitalize()}{f', with {matchup.called}' * one_of_several}."
        yield said if matchup.called else option.chosen(value)


def closing(*matchups: Matchup) -> dict[str, list[str]]:
    """The small print of a report that has already said, under its conclusion, what was left out."""
    return {title: lines for title, lines in small_print(*matchups).items() if title != "Left out"}


def to_json(study: Study) -> Json:
    """The baseline's results; and under `compared`, every other set of rules with its differences."""
    rows, names = figures(study), labels(study)
    results = [_results(matchup, tally) for matchup, tally in zip(study.matchups, study.tallies, strict=True)]
    for n, result in enumerate(results):
        result["label"] = names[n]
        if n != study.baseline:
            result["differences"] = [
                {"topic": row.topic, "label": row.label, **change._asdict()} | {"beyond_noise": row.real[n]}
                for row in rows
                if (change := row.differences[n])
            ]
    whole = results.pop(study.baseline) | {"seed": study.seed, "interrupted": study.interrupted, "caveat": CAVEAT}
    club = Club.of(study)
    whole |= {"conclusion": conclusion(club), "doubts": doubts(club), "findings": [f.to_json() for f in findings(club)]}
    return whole | ({"compared": results} if results else {})


def _results(matchup: Matchup, tally: Tally) -> Json:
    sums, sides = tally.sums, (0, 1)
    kinds = dict.fromkeys(kind for _, _, kind in tally.kinds("taken"))
    return {
        "game": matchup.game.name,
        "warbands": matchup.names,
        "battles": tally.battles,
        "wins": [sums["wins", side] for side in sides],
        "draws": sums["draws",],
        "win_rates": [tally.share("wins", side)._asdict() for side in sides],
        "rounds": tally.mean("rounds")._asdict(),
        "lasted": {str(measure[1]): sums[measure] for measure in tally.kinds("lasted")},
        "casualties": [tally.mean("casualties", side)._asdict() for side in sides],
        "fled": [tally.mean("fled", side)._asdict() for side in sides],
        "endings": {ending: sums["ended", ending] for ending in ENDINGS},
        "tests": {k: {what: [sums[what, side, k] for side in sides] for what in ("taken", "failed")} for k in kinds},
        "fell": {measure[1]: sums[measure] for measure in tally.kinds("fell")},
        "options": dict(matchup.options),
        "house_rules": matchup.game.house_rules(matchup.options),
        "tactics": list(matchup.tactics),
        "left_out": matchup.left_out,
        "not_modelled": matchup.not_modelled,
        "notes": [f"{roster.name}: {note}" for roster in matchup.rosters for note in roster.notes],
    }
