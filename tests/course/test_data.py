import gzip
import os
import subprocess
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from grader.course import data
from grader.course.fetch import fetch
from grader.errors import GraderFault, UsageError

REAL_LESSON_FOLDER = os.environ.get("FOLDWISE_DATA")
TRAIN, TEST = "+1 1:2.000000 2:1.000000 \n-1 1:3.000000 2:4.000000 \n", "-1 1:1 2:4\n"
ARRAYS = [[[2, 1], [3, 4]], [1, -1], [[1, 4]], [-1]]
WRONG_TRAINING_FILES = [
    ("", "splice is empty"),
    ("<html>Sign in</html>", "LIBSVM format"),
    ("é", "LIBSVM format"),
    (TRAIN[:-13], "LIBSVM format"),
    (TRAIN.replace("+1", "1.5"), "LIBSVM format"),
    (TRAIN.replace("2:", "3:"), "LIBSVM format"),
    (TRAIN.replace("3.0", "4.0"), "not those of the lesson"),
    ("".join(reversed(TRAIN.splitlines(keepends=True))), "not those of the lesson"),
    (TRAIN * 30, "larger than 1,000 bytes"),
]


@pytest.fixture(autouse=True)
def no_lesson_edition(tmp_path, monkeypatch):
    monkeypatch.delenv("FOLDWISE_DATA", raising=False)
    monkeypatch.setenv("FOLDWISE_CACHE", str(tmp_path / "cache"))
    data.parse_lesson_edition.cache_clear()
    yield
    data.parse_lesson_edition.cache_clear()


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    """A folder whose tiny files pass for the lesson edition."""
    monkeypatch.setattr(data, "LESSON_DIGEST", data.digest_arrays(map(np.array, ARRAYS)))
    monkeypatch.setattr(data, "MAX_LESSON_FILE_BYTES", 1000)
    folder = tmp_path / "lesson"
    folder.mkdir()
    (folder / "splice").write_text(TRAIN, encoding="utf-8")
    (folder / "splice.t").write_text(TEST, encoding="utf-8")
    return folder


@pytest.fixture
def server(lesson, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = partial(SimpleHTTPRequestHandler, directory=lesson)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_bundled_data_is_what_was_built():
    splice, spam = data.splice("bundled"), data.spam()
    assert [array.shape for array in splice] == [(1000, 60), (1000,), (2175, 60), (2175,)]
    assert np.sum(splice.y_train == 1) + np.sum(splice.y_test == 1) == 1648
    assert [array.shape for array in spam] == [(3220, 57), (3220,), (1381, 57), (1381,)]
    assert spam.y_train.sum() + spam.y_test.sum() == 1813
    assert data.data_digest("bundled").startswith("6bec00f1fa6d5b611df5fa46cdca249b")


def test_arrays_are_read_only_with_fixed_types():
    arrays = [*data.splice("bundled"), *data.spam(), *data.iris("sepals"), *data.wine()]
    assert [array.dtype for array in arrays] == [np.float64, np.int64] * 6
    assert not any(array.flags.writeable for array in arrays)


@pytest.mark.parametrize(
    ("C", "band", "supports"), [(0.01, 4.21, 70), (1, 0.71, 22), (100, 0.37, 12)]
)
def test_petals_give_the_lesson_figures(C, band, supports):
    split = data.holdout(*data.iris("petals"))
    model = SVC(kernel="linear", C=C).fit(split.X_train, split.y_train)
    assert round(2 / np.linalg.norm(model.coef_), 2) == band
    assert len(model.support_) == supports
    assert model.score(split.X_test, split.y_test) == 1
    assert model.predict([[4, 1], [6, 2.3]]).tolist() == [-1, 1]


@pytest.mark.parametrize(
    ("features", "right"), [("petals", [64, 65, 65, 65, 62]), ("sepals", [53, 50, 51, 53, 53])]
)
def test_iris_folds_give_the_lesson_figures(features, right):
    X, y, _, _ = data.holdout(*data.iris(features))
    models = [SVC(kernel="linear", C=C) for C in (0.01, 0.1, 1, 10, 100)]
    means = [cross_val_score(model, X, y, cv=data.lesson_folds(y)).mean() for model in models]
    assert [round(70 * mean) for mean in means] == right


def test_wine_gives_the_lesson_figures():
    X, y = data.wine()
    models = [SVC(), make_pipeline(StandardScaler(), SVC())]
    means = [cross_val_score(model, X, y, cv=data.lesson_folds(y)).mean() for model in models]
    assert np.round(means, 3).tolist() == [0.657, 0.983]


def test_seeds_change_the_splits():
    X, y = data.wine()
    assert not np.array_equal(data.holdout(X, y).X_test, data.holdout(X, y, seed=1).X_test)
    assert not np.array_equal(data.lesson_folds(y)[0][1], data.lesson_folds(y, seed=1)[0][1])


@pytest.mark.skipif(not REAL_LESSON_FOLDER, reason="FOLDWISE_DATA is not set")
def test_both_editions_hold_the_same_rows_in_different_splits(monkeypatch):
    def rows(split):
        table = np.vstack([np.column_stack(split[:2]), np.column_stack(split[2:])])
        return sorted(table.tolist())

    monkeypatch.setenv("FOLDWISE_DATA", REAL_LESSON_FOLDER)
    assert rows(data.splice("lesson")) == rows(data.splice("bundled"))
    assert np.sum(data.splice("lesson").y_train == 1) == 517
    assert data.data_digest("lesson") != data.data_digest("bundled")


def test_an_empty_variable_means_the_bundled_edition(monkeypatch):
    monkeypatch.setenv("FOLDWISE_DATA", "")
    assert data.find_edition() == "bundled"
    with pytest.raises(UsageError, match="foldwise data fetch"):
        data.splice("lesson")
    with pytest.raises(UsageError, match="no data edition 'latest'"):
        data.splice("latest")


def test_a_named_folder_is_read_however_its_numbers_are_written(lesson, monkeypatch):
    (lesson / "splice").write_bytes(b"1 1:2 2:1\r\n-1 1:3 2:4\r\n\r\n")
    monkeypatch.setenv("FOLDWISE_DATA", str(lesson))
    assert data.find_edition() == "lesson"
    assert [array.tolist() for array in data.splice("lesson")] == ARRAYS


def test_a_named_folder_must_hold_both_files(lesson, monkeypatch):
    (lesson / "splice.t").unlink()
    for folder, cause in [(lesson, r"has no splice\.t"), (lesson / "typo", "is not a folder")]:
        monkeypatch.setenv("FOLDWISE_DATA", str(folder))
        with pytest.raises(UsageError, match=f"FOLDWISE_DATA .* {cause}"):
            data.find_edition()


@pytest.mark.parametrize(("text", "cause"), WRONG_TRAINING_FILES)
def test_wrong_files_are_neither_fetched_nor_read(lesson, server, monkeypatch, text, cause):
    (lesson / "splice").write_text(text, encoding="utf-8")
    with pytest.raises(UsageError, match=cause):
        fetch(server.url)
    assert not data.download_folder().exists()
    monkeypatch.setenv("FOLDWISE_DATA", str(lesson))
    with pytest.raises(UsageError, match=f"{cause}.*FOLDWISE_DATA"):
        data.find_edition()


def test_finding_the_edition_imports_no_heavy_library(monkeypatch):
    monkeypatch.setenv("FOLDWISE_DATA", REAL_LESSON_FOLDER or "")
    code = (
        "import sys; from grader.course import data, fetch; data.data_digest(data.find_edition());"
        "print({'sklearn', 'pooch'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("content", [b"not gzip", gzip.compress(b"# format 2\n1,1\n", mtime=0)])
def test_damaged_bundled_data_is_the_graders_fault(tmp_path, monkeypatch, content):
    monkeypatch.setattr(data, "DATA", tmp_path)
    (tmp_path / "damaged.csv.gz").write_bytes(content)
    with pytest.raises(GraderFault, match=r"damaged\.csv\.gz"):
        data._read_bundled("damaged")


def test_fetch_fills_the_cache_once(lesson, server):
    assert fetch(server.url) == data.download_folder()
    assert data.find_edition() == "lesson"
    (lesson / "splice").unlink()
    assert sorted(path.name for path in fetch(server.url).iterdir()) == ["splice", "splice.t"]


def test_fetch_repairs_a_damaged_cache(server):
    (fetch(server.url) / "splice.t").write_bytes(b"-1 1:1")
    with pytest.raises(UsageError, match="foldwise data fetch"):
        data.find_edition()
    fetch(server.url + "/")
    assert data.find_edition() == "lesson"


def test_fetch_saves_nothing_if_the_second_file_is_missing(lesson, server):
    (lesson / "splice.t").unlink()
    with pytest.raises(UsageError, match=r"splice\.t: 404"):
        fetch(server.url)
    assert not data.download_folder().exists()


def test_fetch_says_when_the_server_cannot_be_reached(server):
    server.shutdown()
    server.server_close()
    with pytest.raises(UsageError, match="offline"):
        fetch(server.url)


def test_fetch_says_when_the_cache_cannot_be_written(server, tmp_path):
    (tmp_path / "cache").touch()
    with pytest.raises(UsageError, match="FOLDWISE_CACHE"):
        fetch(server.url)
