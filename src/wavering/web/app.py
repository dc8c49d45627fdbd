"""Puts the routes together, and turns refusals into words."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute

from wavering.core.faults import BadInput
from wavering.store.database import NotSaved, Stale
from wavering.web import aside, battle, home, numbers, shelf
from wavering.web.club import Club
from wavering.web.rendering import page


async def _refusal(request: Request, error: Exception) -> Response:
    match error:
        case Stale():
            status, words = 409, "Someone else acted first, so your tap was not applied. This is the battle now."
        case NotSaved():
            status, words = 507, f"That was not saved, and has not happened: {error}. Free some space and try again."
        case HTTPException():
            status, words = error.status_code, error.detail
        case _:
            status, words = 422, str(error)
    return (
        page(request, "refusal", status, words=words) if request.method == "GET" else PlainTextResponse(words, status)
    )


def make_app(club: Club, *more: BaseRoute) -> Starlette:
    app = Starlette(
        routes=[*home.ROUTES, *battle.ROUTES, *numbers.ROUTES, *shelf.ROUTES, *aside.ROUTES, *more],
        exception_handlers=dict.fromkeys((BadInput, HTTPException, NotSaved, Stale), _refusal),
    )
    app.state.club = club
    return app
