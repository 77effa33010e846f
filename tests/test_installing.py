"""The package as pip installs it, for a user who never sees the repository."""

import os
import shlex
import tarfile

import pytest

from .commands import PROJECT, environment, python
from .programs import BEYOND_REACH


@pytest.fixture(scope="module")
def sdist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    build = f"import flit_core.buildapi as flit; flit.build_sdist({str(folder)!r})"
    assert python("-W", "error", "-c", build, cwd=PROJECT).stderr == ""
    return next(folder.iterdir())


@pytest.fixture(scope="module")
def site(sdist):
    folder = sdist.parent / "site"
    result = python(
        *"-m pip install --no-index --no-build-isolation --target".split(), folder, sdist
    )
    assert result.returncode == 0, result.stderr
    return folder


def life_turtle(site, folder, *flags):
    """What the installed command prints."""
    (command,) = site.glob("bin/life-turtle*")
    path = f"{command.parent}{os.pathsep}{os.environ['PATH']}"
    env = environment(PYTHONPATH=str(site), PATH=path)
    result = python("-S", command, *flags, cwd=folder, env=env)
    assert result.stderr == ""
    return result.stdout


def test_the_sdist_has_no_part_of_the_tests(sdist):
    with tarfile.open(sdist) as archive:
        top_level = {name.split("/")[1] for name in archive.getnames()}
    assert top_level == {"LICENSE", "PKG-INFO", "README.md", "life_turtle", "pyproject.toml"}


def test_it_has_its_classics_its_types_and_its_manual(site, tmp_path):
    def manual_in(folder):
        return {each.relative_to(folder) for each in folder.glob("life_turtle/manual/**/*")}

    fate = life_turtle(site, tmp_path, "--pattern", "diehard", "--analyze")
    assert fate == "Died out at generation 130.\n"
    assert (site / "life_turtle" / "py.typed").exists()
    assert manual_in(site) == manual_in(PROJECT)
    assert str(site / "life_turtle" / "manual") in life_turtle(site, tmp_path, "--help")


def test_the_commands_that_it_prints_work_as_printed(site, tmp_path):
    (tmp_path / "my life.py").write_text(BEYOND_REACH["flat_list"])
    said = life_turtle(site, tmp_path, "--help") + life_turtle(site, tmp_path, "--starter", "a.py")
    assert "python -m" not in said + (tmp_path / "a.py").read_text()
    report = life_turtle(site, tmp_path, "--check", "my life.py")
    command, *flags = shlex.split(report.splitlines()[-1])
    assert command == "life-turtle"
    assert life_turtle(site, tmp_path, *flags).startswith("my life.py:tick: ")
