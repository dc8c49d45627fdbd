"""What a study comes to, in plain sentences, and what could change that."""

from collections.abc import Iterator

from wavering.catalogue import playing
from wavering.lab.club import WINS, Club
from wavering.lab.evenness import gap
from wavering.lab.findings import Finding, can_judge, findings
from wavering.lab.matchup import CAVEAT
from wavering.lab.study import FEWEST_TO_JUDGE
from wavering.lab.tally import Estimate
from wavering.model.effects import Effect
from wavering.model.words import counted, listing, owned
from wavering.rosters.doubts import NOT_APPLIED
from wavering.rosters.open_notes import open_notes
from wavering.rosters.unknowns import warnings

TOO_FEW = f"There are too few battles to conclude anything. Each warband needs {FEWEST_TO_JUDGE} or more."


def points(change: Estimate) -> str:
    """Its size, whichever way it goes."""
    return f"{100 * abs(change.value):.1f} points, give or take {100 * change.margin:.1f}"


def conclusion(club: Club) -> list[str]:
    if not can_judge(club):
        return [TOO_FEW]
    found = sorted(findings(club), key=lambda finding: -finding.change.value)
    if not club.labels[1:]:
        return [*(_standing(club, found) if club.names[2:] else _duel(club, found[0])), *drawn(club)]
    lines = [
        line
        for rules in range(len(club.labels))
        if rules != club.baseline
        for line in _changes(club, [finding for finding in found if finding.rules == rules])
    ]
    if any(finding.real for finding in found):
        lines.append(_sure("Each gain or loss named here", found))
    return [*lines, *drawn(club)]


def drawn(club: Club) -> Iterator[str]:
    """Without this, the shares of wins would seem not to add up."""
    shares = [club.draws(rules) for rules in range(len(club.labels))]
    least, most = f"{min(shares):.0%}", f"{max(shares):.0%}"
    if most != "0%":
        share = most if least == most else f"From {least} to {most}"
        yield f"{share} of the battles were drawn, and a draw is a win for nobody."


def _sure(what: str, found: list[Finding]) -> str:
    return f"{what} is more than luck: we are 95% sure, allowing for the {len(found)} comparisons of wins."


def _duel(club: Club, best: Finding) -> Iterator[str]:
    ahead, behind = (f"{club.names[n]} wins {club.share(n, 0).value:.1%}" for n in (best.warband, 1 - best.warband))
    yield f"{ahead} of the battles, and {behind}."
    sure = "We are 95% sure that it is more than luck." if best.real else "That may be luck."
    yield f"The gap is {points(best.change)}. {sure}"


def _standing(club: Club, found: list[Finding]) -> Iterator[str]:
    worst, *_, best = sorted(club.judged, key=lambda warband: club.share(warband, 0).value)
    yield (
        f"{club.names[best]} wins most, {club.share(best, 0).value:.1%} of its battles, and {club.names[worst]} "
        f"least, {club.share(worst, 0).value:.1%}. Each share is good to {club.margin:.1f} points."
    )
    for finding in (finding for finding in found if finding.real):
        does = "wins more than it loses" if finding.change.value > 0 else "loses more than it wins"
        yield f"{club.names[finding.warband]} {does}, by {points(finding.change)}."
    if any(finding.real for finding in found):
        yield _sure("Each gap named here", found)
    else:
        yield "No warband is clearly stronger or weaker than the rest: the gaps may be luck."


def _changes(club: Club, found: list[Finding]) -> Iterator[str]:
    rules, unsure = found[0].rules, [finding for finding in found if not finding.real]
    opening = f"With {club.labels[rules]}, "
    for finding in (finding for finding in found if finding.real):
        before, after = (club.share(finding.warband, n).value for n in (club.baseline, rules))
        yield (
            f"{opening}{club.names[finding.warband]} {'gains' if after > before else 'loses'} "
            f"{points(finding.change)}: its share of wins goes from {before:.1%} to {after:.1%}."
        )
        opening = ""
    if unsure:
        most = 100 * max(abs(finding.change.value) + finding.change.margin for finding in unsure)
        who = f"{opening}no warband" if opening else "No other warband"
        yield f"{who} clearly gains or loses, though a change of up to {most:.1f} points could have been missed."
    if len(unsure) < len(found):
        yield _fairness(club, rules)


def _fairness(club: Club, rules: int) -> str:
    before, after, growth = gap(club, rules)
    between = "the best warband's share of wins and the worst's" if club.names[2:] else "their shares of wins"
    goes = f"the gap between {between} goes from {100 * before:.1f} points to {100 * after:.1f}."
    fair, evenly = ("less fair", "less") if growth.value > 0 else ("fairer", "more")
    if growth.beyond_noise:
        return f"So that is {fair}, as the warbands are {evenly} evenly matched: {goes}"
    if 100 * abs(growth.value) <= 2 * club.margin:  # either end of the gap may be out by the margin
        return f"That looks about as fair as before: {goes}"
    return f"That looks {fair}, though it takes more battles to be sure: {goes}"


def doubts(club: Club) -> list[str]:
    """Anything that could change the conclusion, the gravest first."""
    matchups = club.matchups
    left_out = "; ".join(dict.fromkeys(thing for matchup in matchups for thing in matchup.left_out if thing))
    lines = [*_idle(club), *_nearly_real(club), *_tactics(club)]
    if club.studies[0].tallies[0].peeked:
        lines.append("Some battles are still unplayed, so each margin is widened to hold wherever you stop.")
    elif club.within and club.margin > club.within:
        lines.append(f"It stopped before every figure was known to within {counted(club.within, 'point')}.")
    rosters = [roster for study in club.studies for roster in study.matchups[club.baseline].rosters]
    effects = [effect for matchup in club.studies[0].matchups for effect in matchup.effects]  # some may be on trial
    with playing(matchups[club.baseline].game):
        lines += dict.fromkeys(warnings({r.name: r for r in rosters}.values(), effects))
    if noted := dict.fromkeys(r.name for r in rosters if any(NOT_APPLIED in note for note in open_notes(r))):
        lines.append(f"Some of what is written on the roster of {listing(noted)} is not applied. The notes say what.")
    if unread := _not_modelled(club, effects):
        lines.append(f"Not modelled: {owned(unread)}.")
    return [*lines, f"Left out: {left_out}.", CAVEAT]


def _idle(club: Club) -> Iterator[str]:
    for rules, label in enumerate(club.labels if club.judged[1:] else ()):
        if rules != club.baseline and not any(study.differences[rules].squares.total() for study in club.studies):
            yield f"With {label}, no battle went differently, so that may never come up for these warbands in the lab."


def _nearly_real(club: Club) -> Iterator[str]:
    found = findings(club) if can_judge(club) and club.names[2:] else []
    under = [f" with {label}" * bool(club.labels[2:]) for label in club.labels]
    if names := [club.names[f.warband] + under[f.rules] for f in found if f.change.beyond_noise and not f.real]:
        yield (
            f"The range for {listing(names)} leaves out zero, but among {len(found)} comparisons luck does that too "
            "often to call it real. More battles would settle it."
        )


def _not_modelled(club: Club, effects: list[Effect]) -> dict[str, dict[str, None]]:
    """Each thing, and who has it: fighters, or among many the warbands."""
    unread: dict[str, dict[str, None]] = {}
    for matchup in club.matchups:
        for roster in matchup.rosters:
            for thing, who in matchup.game.lists.ignored(roster.fielded, effects).items():
                name, *rest = thing.partition(" ")
                words = "".join((name.replace("-", " "), *rest))
                unread.setdefault(words, {}).update(dict.fromkeys([roster.name] if club.names[2:] else who))
    return unread


def _tactics(club: Club) -> Iterator[str]:
    real, checks = [finding for finding in findings(club) if finding.real], club.checks
    for finding in real:
        under = f" with {club.labels[finding.rules]}" if club.labels[1:] else ""
        for tactic, change in finding.reversals.items():
            words = ("gains", "loses") if under else ("leads by", "trails by")
            does = f"{club.names[finding.warband]} {words[change.value < 0]} {points(change)}"
            yield f"This reverses if everyone uses the tactic {tactic}: then{under} {does}."
    if real and (club.unchecked or not checks):
        untried = f"The check under the tactic{'s' * bool(club.unchecked[1:])} {listing(club.unchecked)} is unfinished"
        yield (
            f"{untried if club.unchecked else 'No other tactic has been tried'}, "
            "and the result may depend on how the warbands are played."
        )
    if held := [tactic for tactic in checks if not any(tactic in finding.reversals for finding in real)]:
        margin = max(checks[key].gains(f.warband, f.rules).change(*WINS).margin for key in held for f in real)
        yield (
            f"Nothing clearly reversed with everyone on the tactic {listing(held, 'or')}, "
            f"though that check is good only to {100 * margin:.1f} points."
        )
