"""A study or a replay as one page that needs no other file."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from wavering.lab import charts, digest
from wavering.lab.digest import Figure
from wavering.lab.study import Study
from wavering.lab.watching import Replay

_PAGES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True, undefined=StrictUndefined
)


def study_page(study: Study) -> str:
    rows, series = digest.figures(study), digest.labels(study)
    topics: dict[str, list[Figure]] = {}
    for row in rows:
        topics.setdefault(row.topic, []).append(row)
    drawn = {
        topic: Markup(charts.bars(topic, _lengths(study) if topic == "Length" else among, series))
        for topic, among in topics.items()
    }
    return _render(
        "study.html",
        " against ".join(study.matchups[0].names),
        f"{study.matchups[study.baseline].rules}. {digest.heading(study)}. {digest.NOISE}",
        small_print=digest.small_print(*study.matchups),
        study=study,
        series=series,
        topics=topics,
        charts=drawn,
        verdict=digest.verdict,
    )


def _lengths(study: Study) -> list[Figure]:
    """The share of battles that ended in each round."""
    rounds = sorted({int(measure[1]) for tally in study.tallies for measure in tally.kinds("lasted")})
    return [Figure("", f"ended in round {n}", True, [t.share("lasted", n) for t in study.tallies], []) for n in rounds]


def replay_page(replay: Replay) -> str:
    return _render(
        "replay.html",
        " against ".join(replay.matchup.names),
        f"{replay.matchup.rules}. Battle {replay.number} of seed {replay.seed}. {replay.result}",
        small_print=digest.small_print(replay.matchup),
        replay=replay,
        maps=[Markup(charts.turn_map(replay, turn)) for turn in replay.turns],
    )


def _render(template: str, title: str, about: str, **context: Any) -> str:
    return _PAGES.get_template(template).render(title=title, about=about, **context)
