"""Ways to build a roster file, and to ask what was read from it."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from wavering import BadInput, parse_roster


def refusal(content, game=None):
    with pytest.raises(BadInput) as error:
        parse_roster(content, game)
    return str(error.value)


def said(content, game=None):
    return "\n".join(parse_roster(content, game).notes)


def models(content, game=None):
    return [(f.name, f.role, f.stats.get("ld", f.stats.get("bravery"))) for f in parse_roster(content, game).fighters]


def xlsx(**sheets):
    book, file = Workbook(), BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def edited(workbook, part, old, new):
    with ZipFile(BytesIO(workbook)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts[part]
    return zipped(parts | {part: parts[part].replace(old, new, 1)})
