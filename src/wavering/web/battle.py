"""A battle's pages, and the one endpoint through which it changes."""

import logging
from dataclasses import replace
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from wavering.catalogue import playing
from wavering.companion.actions import event_of
from wavering.companion.actions.catching_up import rounds_to_pick
from wavering.companion.actions.context import Context, refuse
from wavering.companion.corrections import doubt_about
from wavering.companion.helps import helps
from wavering.companion.record.match import Match
from wavering.companion.record.position import MOST_SIDES
from wavering.companion.shelf.warband import possible_leaders
from wavering.companion.treating import questions
from wavering.companion.views import board, result
from wavering.companion.views import log as logged
from wavering.companion.views.club import offer
from wavering.companion.views.outcomes import outcomes
from wavering.companion.views.question import asked
from wavering.companion.views.score import scoreboard
from wavering.companion.views.sheet import sections
from wavering.companion.walk.questions import Question
from wavering.companion.walk.walk import HeroesUnknown, Walk, numbers_awaited, open_question
from wavering.model.battle import MissingStat
from wavering.model.roster import Roster
from wavering.model.words import slug
from wavering.reading.form import Form
from wavering.rosters.reader import example_rosters
from wavering.situations.club import DURATIONS, KINDS
from wavering.situations.club_rules import ClubRules
from wavering.store import backup
from wavering.store.records import Listing
from wavering.web.club import battle_of, club_of, listing_of, member_of, rulesets_of, shelf_of
from wavering.web.codes import qr_code
from wavering.web.posted import posted, tap_of
from wavering.web.rendering import download, go_to, page

_LOG_PAGE = 100
_LONG_POLL = 10


def battle_page(request: Request, template: str, /, **context: Any) -> Response:
    listing, match = battle_of(request)
    position = match.position
    shared = {"listing": listing, "here": f"/b/{listing.id}", "match": match, "position": position, "game": match.game}
    lists = match.game.lists.under(match.game.options(**position.rulings), position.effects)
    with playing(match.game):
        return page(request, template, lists=lists, **shared, **context)


async def main(request: Request) -> Response:
    match = battle_of(request)[1]
    if not match.position.started:
        return await sides(request)
    try:
        return _result(request, match) if match.position.over else _board_once(request, match)
    except Exception:  # whatever our fault is, the players must still be able to undo, and to save their battle
        logging.exception("A battle could not be shown")
        return battle_page(request, "stuck")


def _board_once(request: Request, match: Match) -> Response:
    boards = club_of(request).boards
    seen = listing_of(request), match.number, match.events[-1].id, bool(member_of(request))
    if not (drawn := next((drawn for key, drawn in boards if key == seen), None)):
        boards.append((seen, drawn := _board(request, match)))
    return Response(drawn.body, headers=drawn.headers)


def _board(request: Request, match: Match) -> Response:
    position, battle = match.position, match.position.battle()
    stop, waiting = open_question(position), position.clock.asking or position.clock.in_doubt
    question = stop if isinstance(stop, Question) else None
    rows = question.shown(match.entries) if question else []
    settled = question.so_far if question else Walk(position).unasked() if position.clock.asking and not stop else []
    return battle_page(
        request,
        "board",
        panels=board.panels(match, battle),
        scoreboard=scoreboard(match.game.guide.scorings, battle),
        news=logged.news(match),
        next_step=None if waiting else board.next_step(position),
        askable_again=board.askable_again(position),
        rounds=rounds_to_pick(position),
        rows=rows,
        asked=asked(position, rows, match.entries),
        helps=helps(position, rows),
        so_far=outcomes(position, ((0, fact) for fact in settled if fact.text)),
        missing=numbers_awaited(position) if isinstance(stop, MissingStat) else [],
        heroless=stop.side if isinstance(stop, HeroesUnknown) else None,
    )


def _result(request: Request, match: Match) -> Response:
    position = match.position
    shelf, seed = shelf_of(request), listing_of(request).seed
    kept = {
        roster.id: result.Kept(last.home.listing.id, last.home.now.settled().roster, last.roster)
        for roster in position.rosters
        if (last := shelf.keeping_of(seed, match, roster.id))
    }
    sides = result.afterwards(position, kept)
    return battle_page(
        request,
        "result",
        sides=sides,
        score=result.score(position),
        summary=result.summary(position, sides, logged.last_round(match), logged.unsettled(match)),
        last_round=logged.last_round(match),
        drawn=result.is_drawn(position),
        ending=logged.ending(match),
        doubts=[doubt_about(match, side) for side in range(len(position.rosters))],
    )


async def act(request: Request) -> Response:
    form = await posted(request)
    # Nothing below awaits, so no other action can come between the check and the save.
    listing, match = battle_of(request)
    if not isinstance(seen := form.data.get("number"), int):
        raise HTTPException(400, "That is not a tap on this battle. Reload the page.")
    if all(event.id != form.text("tap") for event in match.events):
        perform(request, listing, match, form, seen)
    return go_to("")


def perform(
    request: Request, listing: Listing, match: Match, form: Form, seen: int, handed: Roster | ClubRules | None = None
) -> None:
    def from_shelf(key: str) -> Roster:
        shelved = shelf_of(request).get(key).now
        if not shelved.suits(match.game):
            refuse(f"{shelved.roster.name} is a warband for {shelved.game.title}.")
        return shelved.fielded(match.game)

    earlier = shelf_of(request).rosters_of(match.game)
    do = Context(match, match.position, form, from_shelf, listing.seed, earlier, handed)
    with playing(match.game):  # so that rosters are read with the club's lists
        event = event_of(form.text("do"), do, seen)
    club_of(request).store.record(listing, replace(event, id=tap_of(form)))
    club_of(request).announce(listing.id)


def hand_to(request: Request, listing: Listing, handed: Roster | ClubRules, tap: str, **fields: object) -> None:
    """Field a warband in the battle, or play it by some rules."""
    match, action = club_of(request).store.match(listing), "handed" if isinstance(handed, Roster) else "club_rules"
    if all(event.id != tap for event in match.events):
        perform(request, listing, match, Form({"do": action, "tap": tap, **fields}), match.number, handed)


async def wait(request: Request) -> Response:
    """Answers with the state number once it differs from the page's, or after a while regardless."""
    listing, match = battle_of(request)
    if request.query_params.get("number") == str(match.number):
        await club_of(request).change_in(listing.id, _LONG_POLL)
    return PlainTextResponse(str(battle_of(request)[1].number), headers={"Cache-Control": "no-store"})


async def sides(request: Request) -> Response:
    position, shelf = battle_of(request)[1].position, shelf_of(request)
    choosing = not all(roster.fighters for roster in position.rosters)
    return battle_page(
        request,
        "sides",
        examples=example_rosters(position.game.name),
        shelf=[each for each in shelf.all() if each.now.suits(position.game)] if choosing else [],
        unkept=shelf.last_if_unkept(position.game) if choosing else None,
        twins=[None if position.started else shelf.twin_of(position, roster) for roster in position.rosters],
        picked=[None if position.started else shelf.picked(position, roster) for roster in position.rosters],
        candidates=[possible_leaders(position.game, roster) for roster in position.rosters],
        asked=[questions(roster, position.effects) for roster in position.rosters],
        offer=offer(position, {kept.listing.id: kept.now for kept in rulesets_of(request).all(position.game.name)}),
        kinds=KINDS,
        durations=DURATIONS,
        most_sides=MOST_SIDES,
    )


async def fighter(request: Request) -> Response:
    key, position = request.query_params.get("id"), battle_of(request)[1].position
    entry = next((entry for roster in position.rosters for entry in roster.fighters if entry.id == key), None)
    if entry is None:
        return await main(request)
    battle = position.battle()
    return battle_page(request, "fighter", entry=entry, battle=battle, fighter=battle.fighters.get(entry.name))


async def log(request: Request) -> Response:
    match, asked = battle_of(request)[1], request.query_params.get("before", "")
    end = min(int(asked), match.number) if asked.isdecimal() and len(asked) < 9 else match.number
    steps = [number for number in range(end) if match.events[number].is_step]
    start = steps[-_LOG_PAGE] if len(steps) > _LOG_PAGE else 0
    return battle_page(request, "log", lines=logged.lines(match, start, end), older=start)


async def sheet(request: Request) -> Response:
    return battle_page(request, "sheet", sections=sections(battle_of(request)[1].position))


async def share(request: Request) -> Response:
    link = (lan := club_of(request).lan) and f"{lan}/b/{listing_of(request).id}"
    return battle_page(request, "share", link=link, code=link and qr_code(link))


async def export(request: Request) -> Response:
    listing = listing_of(request)
    return download(f"{slug(listing.title)}.wavering.json", "".join(backup.written(club_of(request).store, [listing])))


ROUTES = [
    Route("/b/{battle}", main),
    Route("/b/{battle}/do", act, methods=["POST"]),
    *(Route(f"/b/{{battle}}/{view.__name__}", view) for view in (wait, sides, fighter, log, sheet, share, export)),
]
