"""Who may reach a served companion.

The host is whoever comes in on 127.0.0.1. On the LAN address a visitor needs the club's link or a battle's.
"""

import hmac
from hashlib import sha256

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wavering.store.database import unguessable
from wavering.web.club import HOST, Club

LOOPBACK = "127.0.0.1"
_YEAR = 365 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Gate:
    def __init__(self, app: ASGIApp, club: Club) -> None:
        self._app, self._club, self._key = app, club, club.key
        self._signing_key = club.battles.database.secret("members").encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        cookies = Response()

        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                for cookie in cookies.headers.getlist("set-cookie"):
                    headers.append("set-cookie", cookie)
            await send(message)

        return await (self._judge(Request(scope), cookies) or self._app)(scope, receive, stamped)

    def _judge(self, request: Request, cookies: Response) -> Response | None:
        """The answer to give in the app's place, if the request goes no further."""
        address, host = request.scope["server"][0], request.headers.get("host", "")
        if host.partition(":")[0] not in (address, *(["localhost"] if address == LOOPBACK else [])):
            return PlainTextResponse("This is not the address of this companion.", 400)
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("Another site may not act here.", 403)
        member = HOST if address == LOOPBACK else self._member(request.cookies.get("member", ""))
        request.scope["member"] = member
        first, second = f"{request.scope['path']}//".split("/")[1:3]
        if first == "club" and hmac.compare_digest(second.encode(), self._key.encode()):
            if not member:
                cookies.set_cookie("member", self._signed(unguessable()), _YEAR, httponly=True, samesite="lax")
            return RedirectResponse("/", 303)
        if member:
            return None
        listing = self._club.battles.database.listing
        if first == "b" and listing(second):
            cookies.set_cookie("guest", second, _YEAR, httponly=True, samesite="lax")
            return None
        if first in ("static", "rules") and listing(request.cookies.get("guest", "")):
            return None
        return PlainTextResponse("Scan the club's QR code, or your opponent's, to come in.", 403)

    def _signed(self, member: str) -> str:
        return f"{member}.{hmac.new(self._signing_key, member.encode(), sha256).hexdigest()}"

    def _member(self, cookie: str) -> str | None:
        member = cookie.partition(".")[0]
        return member if hmac.compare_digest(cookie.encode(), self._signed(member).encode()) else None
