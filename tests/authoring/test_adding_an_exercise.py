"""Follow docs/adding-an-exercise.md to the letter, in a copy of the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from grader.files import ROOT

PAGE = (ROOT / "docs" / "adding-an-exercise.md").read_text(encoding="utf-8")


def test_the_page_adds_a_task_with_new_files_only(tmp_path):
    for folder in ("grader", "solutions", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    written = dict(re.findall(r"^`(\S+\.py)`\n\n```python\n(.*?)```", PAGE, re.M | re.S))
    assert len(written) == 4
    for name, text in written.items():
        assert not (tmp_path / name).exists()
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")

    def run(command, status=0):
        program, *arguments = command.split()
        start = {"python": [sys.executable], "foldwise": [sys.executable, "-m", "grader"]}[program]
        own = {"PYTHONPATH": str(tmp_path), "FOLDWISE_CACHE": str(tmp_path / "cache")}
        done = subprocess.run(
            start + arguments, cwd=tmp_path, env=os.environ | own, capture_output=True, text=True
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    (commands,) = re.findall(r"```sh\n(.*?)```", PAGE, re.S)
    _, verified, graded = map(run, commands.splitlines())

    stub = Path(tmp_path, "exercises", "ex90_errors.py").read_text(encoding="utf-8")
    assert "raise NotImplementedError" in stub and "np.mean" not in stub
    assert [line.split()[0] for line in verified.splitlines()] == ["ok"] * 5
    assert "That is the accuracy." in graded
    assert "right passed 1/1, wrong failed 1/1" in graded
    (task,) = json.loads(run("foldwise check --only error_rate --json"))["tasks"]
    assert (task["status"], task["max_score"]) == ("todo", 2)
