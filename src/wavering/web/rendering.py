"""Templates, and the helpers that they may call. Everything is escaped."""

import json
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from wavering.companion.actions.walking import time_of, whose
from wavering.core.battle import ALLIED
from wavering.core.roster import Role, stem
from wavering.core.words import counted, listing, owned, percent
from wavering.web.club import club_of, member_of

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
    zip=zip, counted=counted, listing=listing, owned=owned, percent=percent, stem=stem, whose=whose
)
templates.filters["spaced"] = lambda word: str(word).replace("-", " ")
templates.globals.update(
    allied=ALLIED, time_of=time_of, roles=list(Role), query=lambda **fields: urlencode(fields), json=json.dumps
)


def page(request: Request, template: str, status: int = 200, /, **context: Any) -> Response:
    html = templates.get_template(f"{template}.html").render(
        club=club_of(request), member=member_of(request), **context
    )
    return HTMLResponse(html, status, {"Cache-Control": "no-store"})


def download(name: str, content: str, media_type: str = "application/json") -> Response:
    plain = "".join(c for c in name if c.isascii() and (c.isalnum() or c in "-."))[-80:]
    return Response(content, 200, {"Content-Disposition": f'attachment; filename="{plain}"'}, media_type)


def go_to(path: str) -> Response:
    """Tell the page's script where to go next."""
    return Response(status_code=204, headers={"Location": path})
