"""Two ways to learn which lines of a function ran in each call, and its locals at the end.

After each call both add the values of `names` to `seen`, and then the lines, as a number's bits.
"""

import ast
import linecache
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from types import CodeType, FrameType, FunctionType, MethodType
from typing import Any

UNMARKED = (ast.Try, ast.Match, ast.With)
FRAME = """
_ran = 0
try:
    pass
finally:
    _seen += [*map(locals().get, {names}), _ran]
"""


def traced(method: Any, names: tuple[str, ...], seen: list[Any]) -> Callable[..., Any]:
    """It works on any function, but triples the cost of a step."""
    code, ran = method.__code__, 0

    def enter(frame: FrameType, _event: str, _value: object) -> Any:
        return note if frame.f_code is code else None

    def note(frame: FrameType, event: str, _value: object) -> Any:
        nonlocal ran
        if event == "line":
            ran |= 1 << frame.f_lineno - code.co_firstlineno
        elif event == "return":
            seen.extend([*map(frame.f_locals.get, names), ran])
            ran = 0
        return note

    def call(*arguments: object) -> Any:
        previous = sys.gettrace()
        sys.settrace(enter)
        try:
            return method(*arguments)
        finally:
            sys.settrace(previous)

    return call


def marked(method: Any, names: tuple[str, ...], seen: list[Any]) -> Callable[..., Any] | None:
    """The method compiled again, with a mark in each branch. None where that cannot be done."""
    if not isinstance(method, MethodType) or not (code := marked_code(method.__code__, names)):
        return None
    real: Any = method.__func__
    function = FunctionType(code, real.__globals__, None, real.__defaults__, real.__closure__)
    function.__kwdefaults__ = {**(real.__kwdefaults__ or {}), "_seen": seen}
    return MethodType(function, method.__self__)


@lru_cache(maxsize=128)
def marked_code(code: CodeType, names: tuple[str, ...]) -> CodeType | None:
    try:
        module = ast.parse("".join(linecache.getlines(code.co_filename)))
    except SyntaxError:
        return None

    def compiled() -> CodeType | None:
        whole = compile(module, code.co_filename, "exec", dont_inherit=True)
        place = code.co_qualname, code.co_firstlineno
        return next(
            (c for c in codes_in(whole) if (c.co_qualname, c.co_firstlineno) == place), None
        )

    functions = (node for node in ast.walk(module) if isinstance(node, ast.FunctionDef))
    function = next((node for node in functions if node.lineno == code.co_firstlineno), None)
    if not function or any(isinstance(node, UNMARKED) for node in ast.walk(function)):
        return None
    if compiled() != code:  # the file may have been edited since it was imported
        return None
    start, frame = placed(FRAME.format(names=names), function)
    frame.body = with_marks(function.body[bool(ast.get_docstring(function)) :], function.lineno)
    function.body = [start, frame]
    function.args.kwonlyargs.append(ast.copy_location(ast.arg("_seen"), function))
    function.args.kw_defaults.append(None)
    return compiled() if frame.body else None


def codes_in(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from codes_in(constant)


def placed(source: str, beside: ast.AST) -> list[Any]:
    statements = ast.parse(source)
    for node in ast.walk(statements):
        ast.copy_location(node, beside)
    return statements.body


def with_marks(block: list[Any], first: int) -> list[ast.stmt]:
    """Statements that always run together share one mark."""
    done: list[ast.stmt] = []
    together, lines = [], 0
    for statement in block:
        has_branches = isinstance(statement, ast.If | ast.For | ast.While)
        head = getattr(statement, "test", getattr(statement, "iter", statement))
        lines |= (2 << head.end_lineno - first) - (1 << statement.lineno - first)
        together.append(statement)
        if has_branches:
            statement.body = with_marks(statement.body, first)
            statement.orelse = with_marks(statement.orelse, first)
        if has_branches or statement is block[-1]:
            done += [*placed(f"_ran |= {lines}", statement), *together]
            together, lines = [], 0
    return done
