"""An answer or a replay, laid out for a page. Its own page needs no other file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from wavering.lab import charts, club_charts, club_digest, digest, maps
from wavering.lab.club import Club
from wavering.lab.conclusion import conclusion, doubts
from wavering.lab.digest import Figure, Rows
from wavering.lab.enquiry import Answer
from wavering.lab.study import Study
from wavering.lab.watching import Replay
from wavering.lab.worth import Worth

_PAGES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True, undefined=StrictUndefined
)


class Section(NamedTuple):
    heading: str
    chart: str = ""  # SVG
    table: Rows | None = None
    foremost: bool = False  # whether it answers the question, and so is never folded away


class Report(NamedTuple):
    title: str
    conclusion: list[str]
    doubts: list[str]
    about: str
    sections: list[Section]
    small_print: dict[str, list[str]]

    @property
    def page(self) -> str:
        return _render("report.html", **self._asdict())


def report_of(answer: Answer) -> Report:
    """One that is saved part of the way through says so first."""
    if isinstance(answer, Study):
        club, report = Club.of(answer), _of_a_pair(answer)
    elif isinstance(answer, Worth):
        club, report = answer.club, _of_a_worth(answer)
    else:
        club, report = answer, _of_a_club(answer)
    return report._replace(title=f"Unfinished: {report.title}") if club.interrupted else report


def _of_a_worth(worth: Worth) -> Report:
    chart = Section("Share of wins", charts.bars("Share of wins", [worth.figure], worth.club.labels), None, True)
    return _pooled(worth.club, worth.title, worth.conclusion, worth.doubts, [chart])


def _of_a_club(club: Club) -> Report:
    title = _trying(club_digest.title(club), club)
    return _pooled(club, title, conclusion(club), doubts(club), [*_club_charts(club)])


def _trying(title: str, club: Club) -> str:
    """A page that is passed round says what was tried, unless that was a whole sweep."""
    return f"{title}, compared with {club.labels[1 - club.baseline]}" if len(club.labels) == 2 else title


def _of_a_pair(study: Study) -> Report:
    series, topics = digest.labels(study), dict[str, list[Figure]]()
    for row in digest.figures(study):
        topics.setdefault(row.topic, []).append(row)
    sections = [
        Section(
            topic,
            charts.bars(topic, _lengths(study) if topic == "Length" else among, series),
            digest.table(study, among),
            topic == "Wins",
        )
        for topic, among in topics.items()
    ]
    club, first = Club.of(study), study.matchups[study.baseline]
    title, about = f"{' against '.join(first.names)}: {first.rules}", f"{digest.heading(study)}. {digest.NOISE}"
    return Report(
        _trying(title, club), conclusion(club), doubts(club), about, sections, digest.closing(*study.matchups)
    )


def _lengths(study: Study) -> list[Figure]:
    """The share of battles that ended in each round."""
    rounds = sorted({int(measure[1]) for tally in study.tallies for measure in tally.kinds("lasted")})
    return [Figure("", f"ended in round {n}", True, [t.share("lasted", n) for t in study.tallies], []) for n in rounds]


def _club_charts(club: Club) -> Iterator[Section]:
    others = [n for n in range(len(club.labels)) if n != club.baseline]
    for n in others or [club.baseline]:
        heading = f"Share of wins{f', with {club.labels[n]}' * bool(others)}"
        yield Section(heading, club_charts.ranked(club, n), foremost=True)
    for n in others:
        heading = f"What changes, in points, with {club.labels[n]}"
        yield Section(heading, club_charts.heat_map(club, n, change=True), foremost=True)
    for n in (club.baseline, *others):
        heading = f"Who beats whom{f', with {club.labels[n]}' * bool(others)}"
        yield Section(heading, club_charts.heat_map(club, n), foremost=not others)


def _pooled(club: Club, title: str, concluded: list[str], doubted: list[str], drawn: list[Section]) -> Report:
    sections = [*drawn, Section("The figures", table=club_digest.standings(club))]
    about = f"{club_digest.heading(club)} {digest.NOISE}"
    return Report(title, concluded, doubted, about, sections, club_digest.closing(club))


def replay_page(replay: Replay) -> str:
    return _render(
        "replay.html",
        title=" against ".join(replay.matchup.names),
        about=f"{replay.matchup.rules}. Battle {replay.number} of seed {replay.seed}. {replay.result}",
        small_print=digest.small_print(replay.matchup),
        replay=replay,
        key=maps.KEY,
        maps=[Markup(maps.turn_map(replay, turn)) for turn in replay.turns],
    )


def _render(template: str, **context: Any) -> str:
    return _PAGES.get_template(template).render(**context)
