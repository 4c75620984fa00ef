"""What this machine can do, for the tests that depend on it."""

import shutil

import pytest

from grader.process.launcher import why_unconfined

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# To end a `foldwise grade` command with, so that it runs on any system.
UNCONFINED = " --unconfined" * bool(why_unconfined())

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
needs_confinement = pytest.mark.skipif(bool(why_unconfined()), reason="needs confinement")
