import shutil

import pytest

from grader import experiment
from grader.authoring import stubs
from grader.cli import experiment as command
from grader.course.syllabus import course as built_in
from grader.errors import UsageError

MASK = "def support_vector_mask(w, b, X, y, tol): return y > 0\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "exercises").mkdir()
    for name, text in stubs.pristine_stubs(built_in).items():
        (tmp_path / "exercises" / name).write_text(text, encoding="utf-8")
    return tmp_path / "exercises"


def finish(folder, name):
    shutil.copy(built_in.solutions / name, folder)


def test_the_callers_functions_come_before_the_folders(folder, capsys):
    def margin_width(w):
        return 77.0

    finish(folder, "ex09_margins.py")
    experiment("q_band_width")
    assert capsys.readouterr().out.count("77.00") == 5


def test_figures_from_a_wrong_function_come_with_a_warning(folder, capsys):
    finish(folder, "ex09_margins.py")
    command.experiment("q_band_width")
    assert "Do not rely" not in capsys.readouterr().out
    with (folder / "ex09_margins.py").open("a") as file:
        file.write("def margin_width(w): return 1 / np.linalg.norm(w)\n")
    for run in (command.experiment, experiment):
        run("q_band_width")
        output = capsys.readouterr().out
        assert "band (cm)" in output
        assert output.endswith("these figures until you have fixed margin_width.\n")


def test_the_current_folder_may_be_the_exercises(folder, monkeypatch, capsys):
    finish(folder, "ex09_margins.py")
    monkeypatch.chdir(folder)
    experiment("q_band_width")
    assert "4.21" in capsys.readouterr().out


def test_a_librarys_function_is_not_the_students(folder):
    from sklearn.metrics.pairwise import rbf_kernel

    finish(folder, "ex02_cross_validation.py")
    with pytest.raises(UsageError, match="Finish rbf_kernel"):
        experiment("q_wine_best_gamma", {"rbf_kernel": rbf_kernel})


def test_an_unfinished_task_behind_a_finished_one_is_named(folder):
    finish(folder, "ex11_protocol.py")
    with pytest.raises(UsageError, match=r"Finish cross_val_scores \(ex02_cross_validation.py\)"):
        experiment("q_always_rbf")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("", "Finish margin_width"),
        ("def margin_width(w): w + 1", "Finish margin_width.*returns nothing"),
        ("def margin_width(w) return 1", "Fix margin_width first. ex09_margins.py:2 cannot be run"),
        ("def margin_width(w): return 1 / 0", "ex09_margins.py:2 raised ZeroDivisionError"),
        ("def margin_width(w): raise SystemExit", "Fix margin_width first"),
        ("def margin_width(w): return 'wide'", "a result of yours.*Check margin_width"),
        ("@missing\ndef margin_width(w): return 1", "its definition fails"),
    ],
)
def test_a_failure_names_the_task(folder, code, message):
    (folder / "ex09_margins.py").write_text(MASK + code)
    with pytest.raises(UsageError, match=message):
        experiment("q_band_width")


def test_an_experiment_in_an_exercise_file_does_not_run_again(folder, capsys):
    code = "from grader import experiment\nexperiment('q_band_width')\n"
    (folder / "ex09_margins.py").write_text(f"{MASK}def margin_width(w): return 1\n{code}")
    experiment("q_band_width")
    assert capsys.readouterr().out.count("band (cm)") == 1


def test_wrong_calls(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UsageError, match="holds no exercises"):
        experiment("q_band_width")
    with pytest.raises(UsageError, match="Did you mean q_band_width"):
        experiment("band_width")
    with pytest.raises(UsageError, match="in quotes"):
        experiment(None)


def test_the_command_runs_the_reference_where_there_is_one(folder, move_solutions, capsys):
    command.experiment("q_band_width", solutions=True)
    output = capsys.readouterr().out
    assert "4.21" in output and output.isascii()
    move_solutions(None)
    with pytest.raises(UsageError, match="without the reference solutions"):
        command.experiment("q_band_width", solutions=True)
