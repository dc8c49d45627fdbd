"""A file that was copied out of a chat, without what the chat put around it. Its lines keep their numbers."""

import re

from wavering.rosters import own

_FENCED = re.compile(r"```\w*+\n(.*)```", re.DOTALL)
_OPENING = own.HEADER.partition(".")[0].removeprefix("# ")  # a chat may take the # for a heading, and drop it
_CURLED = re.compile("^game = [\u201c\u201d]", re.MULTILINE)
_MORE_TOML = re.compile(r"^[ \t]*+(?:\[\[|\w++[ \t]*+=)", re.MULTILINE)


def without_chat(text: str) -> str:
    return _our_file(_unfenced(text))


def _unfenced(text: str) -> str:
    before, fence, rest = text.partition("```")
    if fenced := _FENCED.match(fence + rest):
        alone = fenced[0] == text.rstrip() and not is_markdown(text)
        if alone or own.MARKED.search(fenced[1]):  # no words around our own file can be a part of it
            return "\n" * (1 + before.count("\n")) + fenced[1]
    return text


def _our_file(text: str) -> str:
    """It has a heading and a stamp, which show where it begins and ends, unless somebody has written on."""
    if not (marked := own.MARKED.search(text)):
        return text
    before, file = text[: marked.start()], text[marked.start() :]
    if _CURLED.search(file):
        file = re.sub("[\u201c\u201d]", '"', file)
    if _OPENING in before and not _MORE_TOML.search(before.rpartition(_OPENING)[2]):
        before = "\n" * before.count("\n")
    if (last := own.LAST_LINE.search(file)) and not _MORE_TOML.search(file, last.end()):
        file = file[: last.end()]
    return before + file


def is_markdown(text: str) -> bool:
    from wavering.rosters import delimited  # slow to import, and seldom needed

    return delimited.is_markdown(text)
