"""Writing to a terminal. Every string passes through `printable`, so a name can never act as markup or a command."""

import io
import re
import sys
from collections.abc import Iterable, Sequence
from fractions import Fraction

# Control characters, line separators, and the marks that reverse the direction of text.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_BAR_WIDTH = 20
_WIDEST = 110


def printable(text: str) -> str:
    return _ACTIVE.sub(lambda match: ascii(match[0])[1:-1], text)


def bar(chance: Fraction | float) -> str:
    return "\u2588" * round(chance * _BAR_WIDTH)


class Page:
    def __init__(self) -> None:
        from rich.console import Console  # slow to import, and --json never needs it

        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        self._console = Console(markup=False, emoji=False, highlight=False)
        self._console.width = min(self._console.width, _WIDEST) if self._console.is_terminal else 10_000

    def line(self, text: str = "", style: str = "", indent: int = 0) -> None:
        from rich.text import Text

        for line in Text(printable(text), style).wrap(self._console, self._console.width - indent):
            line.rstrip()
            self._console.print(Text(" " * indent) + line)

    def drawing(self, line: str) -> None:
        """A line whose spacing matters, so it is never wrapped."""
        self._console.print(printable(line), no_wrap=True, overflow="crop")

    def section(self, heading: str, lines: Iterable[str], style: str = "") -> None:
        for number, line in enumerate(lines):
            if number == 0:
                self.line()
                self.line(heading, f"bold {style}")
            self.line(line, style, indent=2)

    def table(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        from rich.table import Column, Table

        if rows:
            table = Table(*(Column(printable(h), overflow="fold") for h in headings), box=None, pad_edge=False)
            for row in rows:
                table.add_row(*map(printable, row))
            self.line()
            self._console.print(table)
