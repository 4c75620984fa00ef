import io
import json
import subprocess
import sys
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

import grader
from grader.cli import main
from grader.course.syllabus import course as built_in

HALF = (
    "import numpy as np\ndef margin_width(w):\n    print('γ')\n    return 1 / np.linalg.norm(w)\n"
)
needs_solutions = pytest.mark.skipif(not built_in.solutions, reason="a student's copy")


@pytest.fixture
def foldwise(tmp_path, monkeypatch, capsys):
    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "argv", ["foldwise", *arguments])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    assert run("init", ".")[0] == 0
    return run


def test_the_module_runs_beside_a_students_typer_py(tmp_path):
    (tmp_path / "typer.py").write_text("raise SystemExit(9)")
    printed = subprocess.check_output([sys.executable, "-m", "grader", "--version"], cwd=tmp_path)
    assert printed.split() == [b"foldwise", grader.__version__.encode()]


def test_json_is_all_that_is_printed_also_for_a_zip(foldwise, tmp_path):
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        archive.writestr("ex09_margins.py", HALF)
    options = ["--only", "margin_width", "--only", "roc_auc", "--edition", "bundled"]
    status, out, _ = foldwise("check", "work.zip", "--json", *options)
    result = json.loads(out)
    assert (status, result["schema"], result["edition"]) == (1, 1, "bundled")
    verdicts = [(task["task"], task["status"], task["mistake"]) for task in result["tasks"]]
    assert verdicts == [("roc_auc", "todo", None), ("margin_width", "failed", "half-width")]


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_no_color_switches_colour_off(foldwise, monkeypatch, no_color, coloured):
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": no_color}.items():
        monkeypatch.setenv(name, value)
    assert ("\x1b[" in foldwise("check")[1]) == coloured


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("check --only margin_widht", "Did you mean margin_width?"),
        ("check nowhere", "nowhere does not exist"),
        ("check --edition other", "no data edition"),
        ("check exercises --solutions", "either"),
        ("hint kfold", "Did you mean kfold_indices?"),
        ("solution roc_acu", "Did you mean roc_auc?"),
        ("reset ex09", "Did you mean ex09_margins.py?"),
        ("watch pytest.ini", "not a folder"),
    ],
)
def test_a_wrong_call_exits_2_and_says_why(foldwise, arguments, words):
    status, out, err = foldwise(*arguments.split())
    assert (status, out) == (2, "")
    assert words in err


def test_outside_a_course_the_advice_is_init(foldwise, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    assert "foldwise init" in foldwise("check")[2]


def test_hint_takes_the_next_task_and_goes_one_further_each_time(foldwise):
    first, second = foldwise("hint")[1], foldwise("hint")[1]
    assert "Hint 1 of 3 for kfold_indices" in first
    assert ("Hint 2" in first, "Hint 2" in second, "Hint 3" in second) == (False, True, False)


@needs_solutions
@pytest.mark.parametrize(
    ("options", "typed", "shown"),
    [([], "", False), ([], "n\n", False), ([], "y\n", True), (["--yes"], "", True)],
)
def test_a_solution_before_a_pass_needs_consent(foldwise, options, typed, shown):
    status, out, _ = foldwise("solution", "margin_width", *options, typed=typed)
    assert (status == 0, "def margin_width" in out) == (shown, shown)
    assert "hinge_losses" not in out


@pytest.mark.slow
@needs_solutions
def test_the_solution_that_is_shown_passes_and_is_then_shown_freely(foldwise, tmp_path):
    code = foldwise("solution", "margin_width", "--yes")[1]
    (tmp_path / "exercises/ex09_margins.py").write_text(code, encoding="utf-8")
    assert foldwise("solution", "margin_width")[:2] == (0, code)


def test_a_copy_without_solutions_says_so(foldwise, tmp_path, move_solutions):
    move_solutions(None)
    status, _, err = foldwise("solution", "margin_width", "--yes")
    assert (status, "without the reference solutions" in err) == (2, True)


@pytest.mark.parametrize("name", ["margin_width", "ex09_margins", "exercises/ex09_margins.py"])
def test_reset_names_the_backup(foldwise, tmp_path, name):
    path = tmp_path / "exercises/ex09_margins.py"
    path.write_text(HALF, encoding="utf-8")
    backup = foldwise("reset", name)[1].split()[-1]
    assert (tmp_path / backup).read_text(encoding="utf-8") == HALF
    assert "raise NotImplementedError" in path.read_text(encoding="utf-8")


def test_fetch_refuses_a_mirror_with_other_data(foldwise, tmp_path, monkeypatch):
    monkeypatch.setenv("FOLDWISE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in ("splice", "splice.t"):
        (tmp_path / name).write_text("1 1:2\n")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        status, _, err = foldwise(
            "data", "fetch", "--url", f"http://127.0.0.1:{server.server_port}"
        )
        server.shutdown()
    assert (status, "It was not saved" in err) == (2, True), err


@pytest.mark.slow
@needs_solutions
def test_naming_a_file_checks_its_tasks_with_its_neighbours_imported(foldwise, tmp_path):
    for name in ("ex02_cross_validation.py", "ex03_grid_search.py"):
        (tmp_path / "exercises" / name).write_bytes((built_in.solutions / name).read_bytes())
    status, printed, _ = foldwise("check", "exercises/ex03_grid_search.py", "--json")
    verdicts = {task["task"]: task["status"] for task in json.loads(printed)["tasks"]}
    assert (status, verdicts) == (0, {"grid_search": "passed", "plot_grid": "passed"})
