"""The sizes at which a piece of code could stop, or start to go wrong, as far as its text shows.

It errs towards finding one: that only costs the time of a large case.
"""

import ast
import re

BYTE = 256  # stands for a limit that is not written out, as that of a small integer type
RECURSION = 100  # under Python's own limit, which a right solution need not overcome
_UNMISTAKABLE = r"u?int(8|16)|float(16|32)|bytes|bytearray|chr|ascii_\w+|exec|eval"
_BARE_NAME = re.compile(_UNMISTAKABLE)
_MEMBER = re.compile(rf"{_UNMISTAKABLE}|u?byte|u?short|half|single|digits|printable", re.IGNORECASE)
_NARROW_TYPE_CODE = re.compile(r"[<>=|]?([iu][12]|f[24]|[bBhHef]|[US]\d+)")
_DECIMAL = re.compile(r"\d[\d_]{0,20}(\.\d*)?(e\d\d?)?")
_MOST_BITS = 20  # a larger power is past every case
_MANY_ITEMS = 8  # in a literal that something may be zipped with


def bound_in(node: ast.AST) -> float:
    """The size that this one node could set as a limit, or 0."""
    match node:
        case ast.Attribute(attr="head" | "tail"):
            return 5
        case ast.Name(name):
            return BYTE if _BARE_NAME.fullmatch(name) else 0
        case ast.Attribute(attr=name) | ast.alias(name):
            return BYTE if _MEMBER.fullmatch(name) else 0
        case ast.Constant(str(text)):
            return _bound_in_text(text)
        case ast.Constant(int(number) | float(number)):
            return 1 / number if 0 < number < 1 else number  # a step of 0.01 makes 100 of them
        case ast.BinOp(left, ast.Mult() | ast.Pow() | ast.LShift() as operator, right):
            return _bound_in_arithmetic(
                getattr(left, "value", None), operator, getattr(right, "value", None)
            )
        case ast.Compare(ops=[ast.Is() | ast.IsNot()], comparators=[other]):
            return 0 if isinstance(other, ast.Constant) else BYTE  # only small integers are shared
        case ast.Tuple(items) | ast.List(items) | ast.Set(items) | ast.Dict(items):
            return len(items) * (len(items) >= _MANY_ITEMS)
    return 0


def _bound_in_arithmetic(left: object, operator: ast.operator, right: object) -> float:
    """Each side is a number if it is written out as one."""
    if isinstance(left, int) and isinstance(right, int):
        if isinstance(operator, ast.Mult):
            return left * right
        if max(left, right) > _MOST_BITS:
            return 0
        return float(left**right if isinstance(operator, ast.Pow) else left << right)
    grows = isinstance(operator, ast.LShift) or (isinstance(operator, ast.Pow) and left in (2, 10))
    return BYTE if grows and not isinstance(right, float) else 0


def _bound_in_text(text: str) -> float:
    if _MEMBER.fullmatch(text) or _NARROW_TYPE_CODE.fullmatch(text):
        return BYTE
    if _DECIMAL.fullmatch(text):
        return max(float(text.replace("_", "")), len(text) * (len(text) >= _MANY_ITEMS))
    is_alphabet = _MANY_ITEMS <= len(text) == len(set(text)) and text.isalnum()
    return len(text) * is_alphabet
