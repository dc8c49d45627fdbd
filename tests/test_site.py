import io
import zipfile

from wavering.cli import main
from wavering.site import bundle


def test_a_runtime_with_another_hash_is_refused(tmp_path, capsys):
    (tmp_path / "pyodide.tgz").write_bytes(b"something else")
    assert main(["site", str(tmp_path / "site"), "--pyodide", str(tmp_path / "pyodide.tgz")]) == 2
    assert "hash" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_folder_of_other_files_is_not_written_over(tmp_path):
    (tmp_path / "index.html").write_text("the club's own page")
    assert main(["site", str(tmp_path)]) == 2
    assert (tmp_path / "index.html").read_text() == "the club's own page"


def test_the_bundle_is_pure_python_with_its_licences_and_repeats():
    names = zipfile.ZipFile(io.BytesIO(bundle.archive())).namelist()
    assert "wavering/web/app.py" in names and "jinja2/__init__.py" in names
    assert [name for name in names if name.endswith((".so", ".pyc")) or name.startswith("uvicorn")] == []
    assert any(name.startswith("jinja2-") and "LICENSE" in name for name in names)
    assert bundle.archive() == bundle.archive()
