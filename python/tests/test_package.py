"""The installed wheel, and its documentation."""

import doctest
import pydoc
from importlib import metadata
from pathlib import Path

import pytest

import nqueens

INSTALLED = metadata.distribution("nqueens-fast")


def test_the_import_is_a_typed_abi3_wheel():
    assert Path(nqueens.__file__).samefile(INSTALLED.locate_file("nqueens/__init__.py"))
    assert "Tag: cp310-abi3-" in INSTALLED.read_text("WHEEL")
    assert {"py.typed", "_native.pyi"} <= {file.name for file in INSTALLED.files}
    assert not INSTALLED.requires


def test_the_wheel_has_the_version_of_the_library():
    assert nqueens.__version__ == INSTALLED.version


@pytest.mark.parametrize(
    "documented",
    [name for name in nqueens.__all__ if ">>>" in pydoc.render_doc(getattr(nqueens, name))],
)
def test_docstrings(documented):
    runner = doctest.DocTestRunner()
    for test in doctest.DocTestFinder().find(getattr(nqueens, documented), module=False, globs=vars(nqueens)):
        runner.run(test)
    assert runner.tries
    assert not runner.failures


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text().replace("```", "")
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(manual, {}, "python.md", None, 0)
    )
    assert result.attempted
    assert not result.failed
    assert [name for name in nqueens.__all__ if f"`{name}" not in manual] == []
