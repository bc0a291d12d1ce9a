"""Searches as source text, so that they can be edited, mutated and handed in."""

import ast
import re
import signal
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path


@dataclass(frozen=True)
class Program:
    name: str
    algorithm: str
    function: str
    source: str
    words: str = ""  # for a wrong one, a pattern that the report must match

    def load(self):
        """The function, with fresh globals."""
        scope = {"__name__": "student"}
        exec(compile(self.source, "student.py", "exec"), scope)
        return scope[self.function]

    def edited(self, name, *edits, words="", algorithm=None):
        """`edits` are the old text and the new, by turns."""
        source = self.source
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in source, f"{name}: {self.name} has no {old!r}"
            source = source.replace(old, new)
        return Program(name, algorithm or self.algorithm, self.function, source, words)


def written(file, algorithm):
    """Each function of a file in this folder, with the file's imports."""
    text = (Path(__file__).parent / file).read_text(encoding="utf-8")
    parts = [(node, ast.get_source_segment(text, node)) for node in ast.parse(text).body[1:]]
    imports = "\n".join(code for node, code in parts if not isinstance(node, ast.FunctionDef))
    return {
        node.name: Program(node.name, algorithm, node.name, f"{imports}\n\n{code}\n")
        for node, code in parts
        if isinstance(node, ast.FunctionDef)
    }


NAMES = {"min": "max", "max": "min", "alpha": "beta", "beta": "alpha"}
OPERATORS = {
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}


def _slips(node):
    """What a student might have written in place of `node`."""
    match node:
        case ast.Name(id=name, ctx=ast.Load()) if name in NAMES:
            yield ast.Name(NAMES[name], ast.Load())
        case ast.Compare(ops=[operator]):
            for other in OPERATORS.get(type(operator), ()):
                yield ast.Compare(node.left, [other()], node.comparators)
        case ast.UnaryOp(op=ast.USub() | ast.Not()):
            yield node.operand
        case ast.Constant(value=0 | 1 as value) if type(value) is int:
            yield ast.Constant(value + 1)
        case ast.BoolOp():
            yield from node.values
        case ast.Break() | ast.Assign():
            yield ast.Pass()


def mutants(program):
    """Every program that differs from this by one slip. Some are still right."""
    tree = ast.parse(program.source)
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            for node in value if isinstance(value, list) else [value]:
                for slip in _slips(node):
                    swapped = slip
                    if value is not node:
                        swapped = [slip if each is node else each for each in value]
                    setattr(parent, field, swapped)
                    source = ast.unparse(tree)
                    setattr(parent, field, value)
                    change = f"{ast.unparse(node)} -> {ast.unparse(slip)}"
                    name = f"{program.name}:{node.lineno}:{node.col_offset} {change}"
                    yield replace(program, name=name, source=source)


def impatient(function, seconds=10):
    """`function`, given up on once a call takes that much CPU time: some mutants never end."""
    hung = []

    def give_up(*_):
        hung.append(True)
        raise TimeoutError

    @wraps(function)
    def limited(*arguments):
        if hung:
            raise TimeoutError
        signal.signal(signal.SIGVTALRM, give_up)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        try:
            return function(*arguments)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    return limited


def sample(programs):
    """Every fifth name, and the kinds that students hand in most."""
    common = re.compile(
        r"deepen|pickles|a draw is a loss|without (the )?depth|bw\.|own search|global"
    )
    return [name for at, name in enumerate(programs) if at % 5 == 0 or common.search(name)]
