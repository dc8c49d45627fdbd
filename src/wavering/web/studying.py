"""Plays the lab's battles for a page, and tells it the news as lines of JSON. static/lab.js reads them.

This runs in a process of its own, or in a phone's second worker. Either may be ended at any moment, so each look at
the answer comes with all that is needed to save it, or to go on from it.
"""

import json
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any, NamedTuple

from wavering.lab import digest, maps
from wavering.lab.enquiry import Answer, Enquiry, Look
from wavering.lab.report import replay_page, report_of
from wavering.lab.study import MOST_BATTLES
from wavering.lab.workers import cores, workers
from wavering.model.faults import BadInput
from wavering.model.words import slug
from wavering.web.rendering import left_to_right, templates

_PAUSE = 1.0  # seconds between looks, so that they can be read
_PLAY_TO_DRAW = 8  # battles get at least this many times as long as their report
_LONGEST_NAME = 60
Tell = Callable[..., None]


class Watching(NamedTuple):
    enquiry: Enquiry
    pair: int
    version: int
    number: int


class Studying(NamedTuple):
    enquiry: Enquiry
    place: str  # to go on from, if any


def do(job: Watching | Studying, send: Callable[[str], None], jobs: int = 1) -> None:
    def tell(**news: Any) -> None:
        send(json.dumps(news))

    try:
        _watch(job, tell) if isinstance(job, Watching) else _study(job, tell, jobs)
    except BadInput as error:
        tell(refused=str(error.for_players()))


def _shown(template: str, title: str, page: str, **context: Any) -> dict[str, str]:
    html = templates.get_template(f"lab/{template}.html").render(**context)
    return {"html": left_to_right(html), "page": page, "name": f"{slug(title)[:_LONGEST_NAME].strip('-')}.html"}


def _watch(job: Watching, tell: Tell) -> None:
    replay = job.enquiry.replay(job.pair, job.version, job.number)
    title = f"Battle {job.number}: {' against '.join(replay.matchup.names)}"
    small_print = digest.small_print(replay.matchup)
    tell(**_shown("steps", title, replay_page(replay), replay=replay, maps=maps, small_print=small_print), done=True)


def _study(job: Studying, tell: Tell, jobs: int) -> None:
    news = _News(tell, len(job.enquiry.plan()[0].labels))
    with workers(jobs) as pool:
        _, answer = job.enquiry.answer(news.look, job.place, executor=pool, progress=news.progress, jobs_ahead=2 * jobs)
    tell(**_reported(answer), words="Finished. Save the report, if you want to keep it.", share=1, done=True)


def _reported(answer: Answer) -> dict[str, str]:
    report = report_of(answer)
    return _shown("report", report.title, report.page, report=report)


class _News:
    def __init__(self, tell: Tell, versions: int) -> None:
        self._tell, self._versions, self._due = tell, versions, 0.0
        self._checking = False  # whether all that remains is to try other tactics

    def look(self, look: Look) -> None:
        if look.club.unchecked and not self._checking:
            self._checking, self._due = True, 0.0
        if (now := monotonic()) >= self._due:
            more = "finish checking it under other tactics" if self._checking else "sharpen it"
            rests_on = f"It rests on {look.club.battles * len(look.club.matchups):,} battles. Play on to {more}."
            self._tell(**_reported(look.answer), place=look.place, rests_on=rests_on)
            self._due = monotonic() + max(_PAUSE, _PLAY_TO_DRAW * (monotonic() - now))

    def progress(self, played: int, of: int) -> None:
        if self._checking:
            counts = f"{played * self._versions:,} of {of * self._versions:,} battles"
            self._tell(words=f"The answer is in. Checking it under other tactics: {counts}.", share=played / of)
        elif of >= MOST_BATTLES:  # there has been no look yet, to say how many are needed
            self._tell(words=f"{played * self._versions:,} battles played.")
        else:
            done, about = played * self._versions, round(of * self._versions, -1)
            words = f"{done:,} of about {about:,} battles played." if done < about else f"{done:,} battles played."
            self._tell(words=words, share=min(1, played / of))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends this
    job = pickle.load(sys.stdin.buffer)
    with suppress(BrokenPipeError), os.fdopen(sys.stdout.fileno(), "w") as pipe:  # the server may have stopped
        do(job, lambda line: print(line, file=pipe, flush=True), max(1, cores() - 1))  # one is left for the taps


if __name__ == "__main__":
    from wavering.web import studying  # the job's classes are that module's, and not this copy's

    studying.main()
