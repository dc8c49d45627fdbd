"""Templates, and the helpers that they may call. Everything is escaped."""

import json
import operator
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from wavering.companion.entries import standing_notes
from wavering.companion.groups import all_gear, group_of, groups_of, left_to_players, may_be_several, offers, what_he_is
from wavering.companion.picks import all_traits, all_types
from wavering.companion.shelf.renamings import still_hated
from wavering.companion.short_types import likely_lists
from wavering.companion.treating import key_of, labels, questions, said
from wavering.companion.views.cards import health_of, morale_numbers
from wavering.companion.views.score import may_gain
from wavering.kit.options import in_words
from wavering.model import injured
from wavering.model.roster import Role, stem
from wavering.model.words import counted, listing, percent, whose
from wavering.web.club import club_of, member_of
from wavering.web.icons import strokes

HERE = Path(__file__).parent
templates = Environment(
    loader=FileSystemLoader(HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters.update(
    zip=zip, counted=counted, listing=listing, percent=percent, stem=stem, whose=whose, in_words=in_words
)
templates.filters["owned"] = left_to_players
templates.filters["injury_in_words"] = injured.in_words
templates.filters["spaced"] = lambda word: str(word).replace("-", " ")
templates.tests["holding"] = operator.contains
templates.tests["dice_field"] = lambda name: name.endswith((":dice", ":roll"))
templates.globals.update(roles=list(Role), query=lambda **fields: urlencode(fields), json=json.dumps)
_STYLESHEETS = sorted((path.name for path in HERE.glob("static/*.css")), key=lambda name: (name != "app.css", name))
templates.globals.update(stylesheets=_STYLESHEETS, strokes=strokes)
templates.globals.update(health_of=health_of, may_gain=may_gain, morale_numbers=morale_numbers)
_FOR_BUILDING = (all_gear, all_traits, all_types, group_of, groups_of, likely_lists, may_be_several, offers, what_he_is)
_FOR_ROSTERS = (*_FOR_BUILDING, key_of, labels, questions, said, standing_notes, still_hated)
templates.globals.update({each.__name__: each for each in _FOR_ROSTERS})


_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_OVERRIDES = "\u202a-\u202e\u2066-\u2069"
_DIRECTED = re.compile(f"[{_RTL}{_OVERRIDES}]")
_IN_A_NAME = r"(?:[ \u2019-]|&#39;|&#34;|\(\d+\))+"  # but no comma or full stop, which may stand between two names
_RUN = f"[{_RTL}]+(?:{_IN_A_NAME}[{_RTL}]+)*"
_MARKUP_OR_RUN = re.compile(f"(<textarea.*?</textarea>|<[^>]*>)|({_RUN})|[{_OVERRIDES}]", re.DOTALL)


def left_to_right(html: str) -> str:
    """Keeps a right-to-left name from turning the words and numbers beside it round. Fields' values are left alone."""
    if not _DIRECTED.search(html):
        return html
    return _MARKUP_OR_RUN.sub(lambda found: found[1] or (f"{found[2]}\u200e" if found[2] else ""), html)


def page(request: Request, template: str, status: int = 200, /, **context: Any) -> Response:
    html = templates.get_template(f"{template}.html").render(
        club=club_of(request), member=member_of(request), **context
    )
    return HTMLResponse(left_to_right(html), status, {"Cache-Control": "no-store"})


def download(name: str, content: str, media_type: str = "application/json") -> Response:
    plain = "".join(c for c in name if c.isascii() and (c.isalnum() or c in "-."))[-80:]
    return Response(content, 200, {"Content-Disposition": f'attachment; filename="{plain}"'}, media_type)


def go_to(path: str, words: str = "") -> Response:
    """Tell the page's script where to go next, and what to say there."""
    return Response(words, 200 if words else 204, {"Location": path}, "text/plain")
