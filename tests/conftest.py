import os
import shutil
import signal
from contextlib import ExitStack

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.desktop")

from .desktop import Remote, open_display  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A background job ignores Ctrl-C, and `nohup` ignores hang-ups. The apps that the tests start
# would inherit that, and the tests that send them these signals would wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):  # Windows has none.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

# Or else each of the many processes that the tests start would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    sweeps = set()
    for item in items:
        if item.get_closest_marker("sweep"):
            if item.function in sweeps:
                item.add_marker(pytest.mark.slow)
            sweeps.add(item.function)
        # Tests run in several processes, but those that share something must be in the same one.
        needs = set(getattr(item, "fixturenames", ()))
        if "display" in needs and not shutil.which("Xvfb"):
            item.add_marker(pytest.mark.xdist_group("the real screen"))
        elif shared := needs & {"marks", "beginners", "sdist"}:
            item.add_marker(pytest.mark.xdist_group(f"{item.path.stem} {shared.pop()}"))


@pytest.fixture(scope="session")
def display(request):
    with open_display(getattr(request, "param", "1366x768")) as env:
        if env is None:
            pytest.skip("there is no display, and no Xvfb to make one")
        yield env


@pytest.fixture
def launch(display, tmp_path):
    """Start the app with these flags. The test fails if the app prints anything unasked."""
    with ExitStack() as cleanup:

        def stop(app):
            app.process.kill()
            assert app.process.stderr.read() == ""

        def start(flags):
            app = Remote(display, tmp_path, flags)
            cleanup.enter_context(app.process)
            cleanup.callback(stop, app)
            app.wait_for_dialog("Conway's Game of Life")
            return app

        yield start
