"""An imported course on Dask workers that lack its folder, and then in a review."""

import csv
from functools import partial
from pathlib import Path

import pytest
from assignments import FULL, imported, solved, write, write_source
from bs4 import BeautifulSoup

from grader.classroom.batch.class_run import Batch
from grader.classroom.review.class_marks import handle
from grader.classroom.review.open_review import Review
from grader.classroom.review.server import make_app
from grader.cli.review import find_setup
from grader.process.launcher import why_unconfined

LOOPBACK = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
SLIP = "def spread(values):\n    return max(values) + min(values)"


def grades():
    with open("out/grades.csv", encoding="utf-8-sig") as table:
        return {row["student"]: row for row in csv.DictReader(table)}


def test_a_cluster_marks_alike_and_a_review_gives_the_mark_by_hand(foldwise, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FOLDWISE_CACHE", str(tmp_path / "worker"))
    imported(write_source(Path("here/ps1")), Path("here/course"))
    write(Path("in/ada/rain.ipynb"), solved())
    write(Path("in/bo/rain.ipynb"), solved(a_spread=SLIP, why="The sea is near."))
    write(Path("in/cy/rain.ipynb"), solved(why="Mountains."))
    write(Path("in/cy/rain (1).ipynb"), solved(a_list="total = []", why="Mountains."))
    run = Batch.run

    def run_without_the_folder(batch):
        Path("here").rename("away")
        run(batch)
        Path("away").rename("here")

    monkeypatch.setattr(Batch, "run", run_without_the_folder)
    options = {"n_workers": 1, "threads_per_worker": 1, "processes": False, "protocol": "tcp"}
    with distributed.LocalCluster(**LOOPBACK, **options) as cluster:
        command = f"grade in --out out --course here/course --scheduler {cluster.scheduler_address}"
        printed = foldwise(command + " --unconfined" * bool(why_unconfined()))
    assert list(Path("worker/courses").glob("*/solutions/ps1/data/rain.csv"))
    assert {name: float(grades()["ada"][name]) for name in FULL} == FULL
    assert [grades()["bo"][name] for name in ("spread", "why", "score")] == ["3", "", ""]
    assert "Graded 3 of 3" in printed and "Could not be graded" not in printed
    assert "flagged for a look (1):\n  cy" in printed

    review = Review(Path("out"), partial(find_setup, Path("out"), None, None), [], None)
    client = make_app(review, "t").test_client()
    page = BeautifulSoup(client.get(f"/t/task/why/{handle('bo')}").text, "html.parser")
    assert "Why is Oslo wetter?" in page.text and "The sea is near." in page.text
    form = page.select_one("#marking")
    fields = {one["name"]: one.get("value", "") for one in form.select("input[type=hidden]")}
    assert client.post(form["action"], data=fields | {"mark": "2"}).status_code == 200
    review.follower.catch_up()
    assert grades()["bo"]["score"] == "10"
