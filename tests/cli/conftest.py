from typing import NamedTuple

import pytest

from wavering.cli import main


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run the command in an empty folder. `file` is written there first, as game.toml."""
    monkeypatch.chdir(tmp_path)
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)

    def run(*args, file=None):
        if file is not None:
            (tmp_path / "game.toml").write_text(file, encoding="utf-8")
        try:
            code = main(args)
        except SystemExit as stop:
            code = stop.code
        return Run(code, *capsys.readouterr())

    return run
