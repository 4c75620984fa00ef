"""An nbgrader folder, worked with nbgrader's own commands."""

import csv
import json
import multiprocessing
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from unittest import mock

import pytest
from machine import CHROMIUM
from nbgrader.api import Gradebook
from nbgrader.apps import nbgraderapp
from nbgrader.validator import Validator

import grader.classroom.batch.class_run
import grader.cli
import grader.course.syllabus
import grader.nbgrader.autograde_plugin

# JupyterLab would otherwise ask the internet for news, updates and extensions.
OFFLINE = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


class Folder:
    def __init__(self, root):
        self.root, self.home = root, root.parent / "home"
        self.home.mkdir(exist_ok=True)
        # No activated environment, and none of the user's own Jupyter settings.
        places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        self.env = os.environ | dict.fromkeys(places, str(self.home)) | {"PATH": os.defpath}

    def nbgrader(self, *words, cwd=None, status=0):
        return self._run(nbgraderapp.main, words, cwd, status)

    def foldwise(self, *words, cwd=None, status=0):
        return self._run(grader.cli.main, words, cwd, status)

    def _run(self, main, words, cwd, status=0):
        """A command's own entry point, in a fork: starting it afresh takes seconds."""
        log = self.home / "log.txt"

        def command():
            os.chdir(cwd or self.root)
            os.environ.update(self.env)
            sys.argv = ["command", *map(str, words)]
            Validator.stream = sys.stdout = sys.stderr = log.open("w", buffering=1)
            main()

        process = multiprocessing.get_context("fork").Process(target=command)
        process.start()
        process.join(600)
        assert process.exitcode == status, log.read_text()
        return log.read_text()

    def start_gradebook(self):
        """Make an empty gradebook, without the seconds that nbgrader waits for alembic."""
        with mock.patch("nbgrader.api.get_alembic_version", return_value="test"):
            self.gradebook().close()

    def gradebook(self):
        return Gradebook(f"sqlite:///{self.root / 'gradebook.db'}")

    def marks(self, student, assignment="foldwise"):
        with self.gradebook() as gradebook:
            notebooks = gradebook.find_submission(assignment, student).notebooks
            return {grade.name: grade.auto_score for one in notebooks for grade in one.grades}

    def export(self, assignment="foldwise"):
        self.nbgrader("export")
        with open(self.root / "grades.csv", encoding="utf-8") as file:
            rows = [row for row in csv.DictReader(file) if row["assignment"] == assignment]
        return {row["student_id"]: row for row in rows}

    def folder(self, student, step="submitted", assignment="foldwise"):
        return self.root / step / student / assignment

    def hand_in(self, student, content, name="foldwise.ipynb", assignment="foldwise"):
        folder = self.folder(student, assignment=assignment)
        folder.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content)
        (folder / name).write_text(text, encoding="utf-8")

    def copy(self, place):
        return type(self)(shutil.copytree(self.root, place / "course"))

    @contextmanager
    def browsed(self, program, cwd):
        """A page that is logged in to this Jupyter program on loopback, and its address."""
        from playwright.sync_api import sync_playwright

        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        address = f"http://127.0.0.1:{port}"
        options = ["--ip=127.0.0.1", f"--port={port}", "--port-retries=0", "--allow-root"]
        options += ["--IdentityProvider.token=t", "--no-browser", *OFFLINE]
        server = subprocess.Popen([sys.executable, "-m", program, *options], cwd=cwd, env=self.env)
        try:
            _wait_for(server, f"{address}/api")
            with sync_playwright() as playwright:
                chromium = playwright.chromium.launch(
                    executable_path=CHROMIUM, args=["--no-sandbox"]
                )
                page = chromium.new_page()
                page.set_default_timeout(180_000)
                page.route(lambda url: not url.startswith(address), lambda route: route.abort())
                page.goto(f"{address}/login?next=/api")
                page.locator("#password_input").fill("t")
                page.locator("#login_submit").click()
                yield page, address
        finally:
            server.terminate()
            server.wait(60)


def cell(notebook, name):
    return next(cell for cell in notebook.cells if cell.id == name)


def solve(notebook, source):
    for mine in notebook.cells:
        if mine.metadata.get("nbgrader", {}).get("solution"):
            lines = cell(source, mine.id).source.split("\n")
            mine.source = "\n".join(line for line in lines if "SOLUTION" not in line)


def _wait_for(server, url):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(1200):
        assert server.poll() is None
        try:
            return direct.open(url).close()
        except OSError:
            time.sleep(0.1)
    pytest.fail(f"{url} never answered")
