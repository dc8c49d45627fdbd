"""Reads what a page sends: one JSON object, within a limit."""

from starlette.exceptions import HTTPException
from starlette.requests import Request

from wavering import files
from wavering.core.form import Form


async def posted(request: Request, most_bytes: int = files.MOST_BYTES) -> Form:
    """`most_bytes` limits a file in it, which comes as Base64 and so is a third longer."""
    if request.headers.get("content-type") != "application/json":
        raise HTTPException(415, "The page's script did not run. Reload it.")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes * 1.4:
            raise HTTPException(
                413, f"That is over the limit of {most_bytes // 10**6} MB. Check that it is the right file."
            )
    data = files.parse_json(body.decode(errors="replace"))
    if not isinstance(data, dict):
        raise HTTPException(400, "That is not a form.")
    return Form({key: value for key, value in data.items() if value != ""})
