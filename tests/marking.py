"""Running --check as a teacher would, and reading the marks."""

import csv
import io
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from subprocess import CompletedProcess

import pytest

from life_turtle.cli.run import run


def life(folder, *flags):
    """The command, in this process, since starting another would take as long as the check."""
    out, err = io.StringIO(), io.StringIO()
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
        patch.chdir(folder)
        code = run(list(map(str, flags)))
    return CompletedProcess(flags, code, out.getvalue(), err.getvalue())


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def marks_for(folder, sources, *flags, spec="class"):
    """Each row by its file, and the finished command."""
    write_files(folder / "class", sources)
    result = life(folder, "--check", spec, "--output", "marks.csv", *flags)
    assert result.stderr == ""
    return {
        row["file"][6:].replace("\\", "/"): row for row in rows_of(folder / "marks.csv")
    }, result


def marks_by_name(folder, sources, *flags, spec="class"):
    files = {f"a_{name}.py": source for name, source in sources.items()}
    rows, _ = marks_for(folder, files, *flags, spec=spec)
    return {row["learner"][2:]: row for row in rows.values()}


def report_on(folder, source, *flags, spec="mine.py"):
    """The exit code, and the report as one line."""
    (folder / "mine.py").write_text(source, "utf-8")
    result = life(folder, "--check", spec, *flags)
    assert result.stderr == ""
    return result.returncode, " ".join(result.stdout.split())
