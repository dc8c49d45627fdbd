"""Puts the routes together, and turns refusals into words."""

from collections.abc import Iterable

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute

from wavering.companion.actions.context import Overtaken
from wavering.companion.unanswered import Unanswered
from wavering.model.faults import BadInput
from wavering.rosters.which_warband import WhichWarband
from wavering.store.database import Stale, StoreTrouble
from wavering.store.replay import Damaged
from wavering.web import (
    arrivals,
    attacks,
    battle,
    calculations,
    club_rules,
    game_night,
    giving,
    home,
    keeping,
    lab,
    rules,
    shelf,
    taking,
)
from wavering.web.club import Club, club_of
from wavering.web.posted import Handed
from wavering.web.rendering import page


def _asking(question: str, field: str, choices: Iterable[str]) -> Response:
    return JSONResponse({"question": question, "field": field, "choices": list(choices)}, 300)


async def _refusal(request: Request, error: Exception) -> Response:
    match error:
        case WhichWarband():
            return _asking("It holds several warbands. Which one?", "which", error.names)
        case Unanswered():
            return _asking(str(error), error.field, error.choices)
        case Overtaken() | Stale():
            status, words = 409, "Someone else acted first, so your tap was not applied. This is how things stand now."
        case StoreTrouble():
            unsaved = "That was not saved, and has not happened. " if request.method == "POST" else ""
            fix = f" {error.faults[0].fix}" if club_of(request).served else ""  # a phone's page offers its own
            status, words = 507, f"{unsaved}{error.faults[0].problem}{fix}"
        case Damaged():
            fix = "On the front page you can recover what is left of it. A backup that has it will bring it back."
            status, words = 410, f"{error.listing.title} is damaged, and has been set aside. {fix}"
        case ClientDisconnect():
            status, words = 400, "That did not arrive whole, so nothing was done. Try again."
        case HTTPException():
            status, words = error.status_code, error.detail
        case BadInput():
            status, words = 422, str(error.for_players())
        case _:
            status, words = 422, str(error)
    return (
        page(request, "refusal", status, words=words) if request.method == "GET" else PlainTextResponse(words, status)
    )


def make_app(club: Club, *more: BaseRoute) -> Starlette:
    at_the_table = (battle, attacks, calculations, rules, game_night)
    pages = (home, keeping, *at_the_table, shelf, arrivals, club_rules, giving, taking, lab)
    app = Starlette(
        routes=[*(route for module in pages for route in module.ROUTES), *more],
        exception_handlers=dict.fromkeys(
            (BadInput, ClientDisconnect, Damaged, HTTPException, Overtaken, Stale, Unanswered), _refusal
        ),
    )
    app.add_exception_handler(Handed, taking.pasted_link)
    app.state.club = club
    return app
