import json

import nbformat
import pytest

from grader.intake import Refused, limits, notebook_sources, read_submission

WORK = "def f():\n    return 1\n"
STUB = "def f():\n    raise NotImplementedError\n"


def notebook(*cells):
    return {"cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]}


def read(folder, files):
    for name, content in files.items():
        text = content if isinstance(content, str) else json.dumps(content)
        (folder / name).write_text(text, encoding="utf-8")
    return read_submission(folder, ["ex01_folds"])


@pytest.mark.parametrize("version", [3, 4])
def test_real_notebooks_of_both_formats(tmp_path, version):
    new = nbformat.v4
    test = new.new_code_cell(
        "assert f()", metadata={"nbgrader": {"grade": True, "solution": False}}
    )
    both = new.new_code_cell("y = 2", metadata={"nbgrader": {"grade": True, "solution": True}})
    cells = [new.new_markdown_cell("Text"), new.new_code_cell(WORK), test, both]
    text = nbformat.writes(new.new_notebook(cells=[*cells, new.new_code_cell(WORK)]), version)
    sources = read(tmp_path, {"ex01_folds.ipynb": text}).sources
    assert [source.filename for source in sources] == [
        f"ex01_folds.ipynb, cell {number}" for number in (2, 4, 5)
    ]
    assert {source.module for source in sources} == {"notebook_ex01_folds"}
    assert sources[0].text.strip() == WORK.strip()


def test_a_cell_of_no_known_type_is_not_lost():
    cells = [{"cell_type": kind, "source": WORK} for kind in ("Code", None, "raw")]
    assert len(notebook_sources({"cells": cells}, "work.ipynb")) == 2


@pytest.mark.parametrize(("handed_in", "is_first"), [(None, True), (STUB, True), (WORK, False)])
def test_writefile_yields_a_file_which_ranks_below_a_real_one(tmp_path, handed_in, is_first):
    cells = ["%%writefile ex01_folds.py\nold = 1", f"%%writefile ex01_folds.py\n{WORK}"]
    files = {"work.ipynb": notebook(*cells, "%%writefile -a ex01_folds.py\nx = 1")}
    sources = read(tmp_path, files | ({"ex01_folds.py": handed_in} if handed_in else {})).sources
    texts = [source.text for source in sources if source.module == "ex01_folds"]
    assert texts == ([f"\n{WORK}", "\nx = 1"] if is_first else [WORK])


def test_several_notebooks_are_ordered_and_keep_apart(tmp_path):
    files = {
        "a.ipynb": notebook(STUB),
        "work.ipynb": notebook(WORK),
        "work (1).ipynb": notebook(WORK),
        "renamed.py": notebook(STUB),
        "notebook_work.py": WORK,
    }
    submission = read(tmp_path, files)
    order = ["work (1).ipynb", "work.ipynb", "a.ipynb", "renamed.py", "notebook_work.py"]
    assert [source.filename.removesuffix(", cell 1") for source in submission.sources] == order
    assert len({source.module for source in submission.sources}) == 5


@pytest.mark.parametrize(
    "content",
    ["[]", "{}", "[" * 100_000, {"cells": [1]}, {"cells": [{"source": 1}]}, {"worksheets": 1}],
    ids=range(6),
)
def test_json_that_is_no_notebook_is_unreadable(tmp_path, content):
    (source,) = read(tmp_path, {"work.ipynb": content}).sources
    assert source.unreadable.startswith("work.ipynb is")


def test_large_outputs_are_not_code(tmp_path):
    content = notebook(WORK)
    content["cells"][0]["outputs"] = [{"text": "x" * 2 * limits.MAX_CODE_BYTES}]
    assert read(tmp_path, {"work.ipynb": content}).sources[0].text == WORK


def test_json_that_would_fill_the_memory_is_refused(tmp_path):
    with pytest.raises(Refused, match="brackets"):
        read(tmp_path, {"work.ipynb": "[" + "[]," * limits.MAX_BRACKETS + "1]"})


def test_too_many_cells_are_refused():
    with pytest.raises(Refused, match="cells"):
        notebook_sources(notebook(*["x"] * (limits.MAX_CELLS + 1)), "work.ipynb")
