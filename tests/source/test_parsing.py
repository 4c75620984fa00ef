"""Text to statements: IPython's syntax, and syntax errors."""

import ast
import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from grader.source.parsing import Unparsed, parse
from grader.source.statements import compile_source
from grader.submission import Source


def lines_of(text, is_cell=True):
    """Each statement with its line, and each syntax error as the line of the fault."""
    return [
        piece.line if isinstance(piece, Unparsed) else (piece.lineno, ast.unparse(piece))
        for piece in parse(text, is_cell)
    ]


@pytest.mark.parametrize(
    ("cell", "statements"),
    [
        ("%pip install x\n!ls\n%matplotlib inline\nx = 1", [(4, "x = 1")]),
        ("pip install x\npython -m pip install y\nls data\nx = 1", [(4, "x = 1")]),
        ("if x:\n    !echo it's (\n%ls", [(1, "if x:\n    pass")]),
        ("!pip install a \\\n   b\nx = 1", [(3, "x = 1")]),
        ("x = !ls\ny = %timeit -o f()", [(1, "x = []"), (2, "y = None")]),
        ("f?\nnp.sum??\n?f\nx = 1  # why?", [(4, "x = 1")]),
        ("%time x = f(1,\n  2)\ny = %time f()", [(1, "x = f(1, 2)"), (3, "y = f()")]),
        ("\n%%capture out\n%%time\n!ls\nx = 1", [(5, "x = 1")]),
        ("%%capture\n%%sh\nls\n\nx = 1", []),
        ("  x = 1\n  y = 2", [(1, "x = 1"), (2, "y = 2")]),
        ("!ls\nx = (a\n  % b\n  != c)", [(2, "x = a % b != c")]),
        ("!ls\nx = a \\\n  % b", [(2, "x = a % b")]),
        ("!ls\nx = '''\n%s\n!ls\nf?'''", [(2, "x = '\\n%s\\n!ls\\nf?'")]),
        ("x = '#(' # '''\n!ls", [(1, "x = '#('")]),
        ("!ls\na %= 2; b = a %c", [(2, "a %= 2"), (2, "b = a % c")]),
        ("%run 'my helper.py' -x", [(1, "from my_helper import *")]),
        ("get_ipython().magic('time x = 1')", [(1, "x = 1")]),
    ],
)
def test_magics_become_python_on_the_same_lines(cell, statements):
    assert lines_of(cell) == statements


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    config = Config({"HistoryManager": {"enabled": False}})
    main, folder = sys.modules["__main__"], tmp_path_factory.mktemp("ipython")
    yield InteractiveShell.instance(config=config, ipython_dir=str(folder))
    InteractiveShell.instance().restore_sys_module_state()
    InteractiveShell.clear_instance()
    sys.modules["__main__"] = main


@pytest.mark.slow
@pytest.mark.parametrize(
    "cell",
    [
        "%time a = 1",
        "a = %time 1 + 1",
        "%timeit -n1 -r1 a = 1",
        "%prun -q -l 3 a = 1",
        "%%time\na = 1\ndef b(): pass",
        "%%timeit -n1 -r1\na = 1",
        "%%timeit -n1 -r1 b = 2\na = 1",
        "%%prun -q\na = 1",
        "%%prun -q b = 2\na = 1",
        "%%capture\na = 1\n%time b = 2",
        "%%capture\n%%timeit -n1 -r1\na = 1",
        "%%latex\na = 1",
        "time a = 1",
        ">>> def a():\n...     return 1\n>>> b = 2",
        "In [1]: def a():\n   ...:     return 1",
        "    a = 1\n    b = 2",
        "import asyncio as b\nawait b.sleep(0)\na = 1",
        "for b in [1]:\n    %time a = b",
        "if __name__ == '__main__':\n    a = 1",
    ],
)
def test_a_cell_binds_the_names_that_ipython_binds(shell, cell):
    shell.reset()
    assert shell.run_cell(cell).success
    statements = compile_source(Source("m", "m", cell, form="cell"), "m")
    assert not any(statement.unparsed for statement in statements)
    assert {name for s in statements for name in s.binds} == {"a", "b"} & shell.user_ns.keys()


@pytest.mark.parametrize(
    "fault",
    [
        "print(x",
        "x = [1,\n2 +* 3,\ny=4]",
        'x = """never closed',
        "x = 'never closed",
        "def g(:\n    pass",
        "def g():",
        "@decorate\ndef g(x)\n    return x",
        "if x:\n    y = 1\n  z = 2\nelse:\n    pass",
        "x = 1)",
        "This line is prose, isn't it (or not",
        "<<<<<<< HEAD",
        "print 'hello'",
        "class A:\n    def g(self):\n        return (",
        "x = “quoted”",
    ],
)
def test_a_syntax_error_costs_the_statement_that_holds_it(fault):
    after = '@wrap\ndef f():\n    """Doc.\n\nx = 1\n"""\n    return 2\nb = 3'
    if '"""' in fault:
        after = "def f():\n    return 2\nb = 3"
    pieces = parse(f"a = 1\n{fault}\n\n{after}")
    (error,) = [piece for piece in pieces if isinstance(piece, Unparsed)]
    assert 2 <= error.line <= 3 + fault.count("\n")
    kept = [ast.unparse(piece) for piece in pieces if piece is not error]
    assert kept == [ast.unparse(node) for node in ast.parse(f"a = 1\n{after}").body]


@pytest.mark.parametrize(
    ("text", "version"),
    [
        ('print(f"{d["a"]:>{w}} and {d["b"]!r}")', (3, 12)),
        ("x = f\"{'\\n'.join(y)}\"", (3, 12)),
        ('x = f"{1 +\n 2}"', (3, 12)),
        ('x = f"{f"{d["a"]}"}"', (3, 12)),
        ("def f[T: list[int]](x: T): return x", (3, 12)),
        ("type Row[T] = list[T]", (3, 12)),
        ('x = t"{y}"', (3, 14)),
        ("try: pass\nexcept A, B: pass", (3, 14)),
        ('x = f"{y +}"', None),
        ('x = f"{y"', None),
        ('x = f"{y}" +* 2', None),
    ],
)
def test_newer_syntax_is_told_from_wrong_syntax(text, version):
    (piece,) = parse(text)
    if version and sys.version_info >= version:
        assert isinstance(piece, ast.stmt)
    else:
        assert piece.newer_python == version
