"""The lab's pages, and the endpoint that plays its battles apart from the taps."""

import asyncio
import pickle
import sys
from collections.abc import AsyncIterator
from hashlib import sha256
from importlib.metadata import version
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from wavering.model.faults import BadInput
from wavering.web.club import club_of, rulesets_of, shelf_of
from wavering.web.posted import body_of
from wavering.web.rendering import page

if TYPE_CHECKING:
    from wavering.companion.lab.choices import Choices

_MOST_BYTES = 5_000_000  # of the place that a study goes on from


def _choices(request: Request) -> "Choices":
    from wavering.companion.lab.choices import Choices  # the lab is slow to import, and a battle does without it

    shelf = {kept.listing.id: kept.now for kept in shelf_of(request).all()}
    saved = {kept.listing.id: kept.now for kept in rulesets_of(request).all()}
    return Choices(request.query_params.multi_items(), shelf, saved)


def _battle(choices: "Choices") -> dict[str, int]:
    version = int(choices.question != "wins")  # what is on trial
    return {key: choices.number(key, usual) for key, usual in (("pair", 0), ("version", version), ("number", 1))}


async def choose(request: Request) -> Response:
    return page(request, "lab/choose", choices=_choices(request))


def _asking(request: Request, template: str, choices: "Choices", **context: Any) -> Response:
    shared = {"choices": choices, "address": urlencode(choices.address)}
    try:
        enquiry = choices.enquiry()
        planned, *_ = enquiry.plan()
    except BadInput as error:
        return page(request, "lab/refused", 422, words=str(error.for_players()), **shared)
    # What a browser has kept of an answer holds only until a warband, the rules or the program change.
    key = sha256(f"{version('wavering')} {enquiry!r}".encode()).hexdigest()[:16]
    return page(request, f"lab/{template}", key=key, planned=planned, **shared, **context)


async def answer(request: Request) -> Response:
    return _asking(request, "answer", _choices(request))


async def replay(request: Request) -> Response:
    choices = _choices(request)
    return _asking(request, "replay", choices, battle=_battle(choices))


async def work(request: Request) -> Response:
    """Its answer is a line of news at a time."""
    from wavering.web import studying

    club, choices = club_of(request), _choices(request)
    place = (await body_of(request, _MOST_BYTES)).decode(errors="replace")
    enquiry, watched = choices.enquiry(), "number" in request.query_params
    job = studying.Watching(enquiry, **_battle(choices)) if watched else studying.Studying(enquiry, place)
    if not club.served:  # this is the second worker already
        studying.do(job, request.scope["tell"])
        return Response()
    turns = club.replays if watched else club.studies
    return StreamingResponse(_in_a_process(pickle.dumps(job), turns), media_type="application/x-ndjson")


async def _in_a_process(job: bytes, turns: asyncio.Semaphore) -> AsyncIterator[bytes]:
    if turns.locked():
        yield b'{"words": "Waiting for someone else\'s question to be answered."}\n'
    async with turns:
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", "wavering.web.studying", stdin=pipe, stdout=pipe
        )
        assert process.stdin and process.stdout
        try:
            process.stdin.write(job)
            process.stdin.close()
            while news := await process.stdout.read(2**20):
                yield news
            await process.wait()
        finally:  # Stop, or leaving the page, drops the connection
            if process.returncode is None:
                process.kill()


ROUTES = [
    Route("/lab", choose),
    Route("/lab/answer", answer),
    Route("/lab/replay", replay),
    Route("/lab/work", work, methods=["POST"]),
]
