"""Wrong versions of a function, each one small slip away from it."""

import ast
import copy
import inspect

import numpy as np

from svmcourse.source import pasteable

OPERATORS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult}
OPERATORS |= {ast.BitAnd: ast.BitOr, ast.BitOr: ast.BitAnd, ast.Pow: ast.Mult}
COMPARISONS = ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq
CONFUSED = [{"min", "max"}, {"minimum", "maximum"}, {"argmin", "argmax"}, {"sum", "mean", "median"}]
BOUNDS = {"min", "max", "minimum", "maximum"}
DROPPABLE = {"abs", "sqrt", "exp", "sorted", "argsort"}
INDICES = [{"i", "j"}, {"row", "column"}, {"down", "right"}, {"node", "neighbour"}]


def code(text):
    return ast.parse(text, mode="eval").body


def replaced(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def call_slips(node):
    """Drop a bound or a step; confuse two functions; take a size for granted."""
    field = "attr" if isinstance(node.func, ast.Attribute) else "id"
    name = getattr(node.func, field, None)
    for group in (group for group in CONFUSED if name in group):
        for other in sorted(group - {name}):
            yield replaced(node, func=replaced(node.func, **{field: other}))
    if name in DROPPABLE or (name in BOUNDS and len(node.args) == 2):
        yield from node.args
    if name == "clip" and len(node.args) == 3:
        value, low, high = node.args
        yield from (
            replaced(node, args=[value, *b]) for b in ([low, code("None")], [code("None"), high])
        )
    if name == "len":
        yield from map(ast.Constant, (2, 3, 4))


def slips(node, names):
    """What one might have written in place of this node."""
    match node:
        case ast.BinOp():
            yield from (node.left, node.right)
            if other := OPERATORS.get(type(node.op)):
                yield replaced(node, op=other())
        case ast.AugAssign():
            yield from (ast.Pass(), ast.Assign([node.target], node.value, lineno=0))
            yield replaced(node, op=OPERATORS[type(node.op)]())
        case ast.BoolOp():
            yield from node.values
        case ast.UnaryOp():
            yield node.operand
        case ast.Compare(ops=[op]) if type(op) in COMPARISONS:
            yield from (replaced(node, ops=[o()]) for o in COMPARISONS if o is not type(op))
        case ast.IfExp():
            yield from (node.body, node.orelse)
        case ast.If():
            yield from (replaced(node, test=ast.Constant(always)) for always in (True, False))
        case ast.Constant(value=int() | float() as value) if not isinstance(value, bool):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(ctx=ast.Load()):
            for group in (group for group in INDICES if node.id in group and group <= names):
                yield from (ast.Name(other, ast.Load()) for other in group - {node.id})
        case ast.Attribute(attr="T"):
            yield node.value
        case ast.Subscript(slice=ast.Name(), ctx=ast.Load()):
            yield node.value
        case ast.Call():
            yield from call_slips(node)


def rewritten(solution):
    """The solution's source with one node changed, named by the changed line."""
    tree = ast.parse(pasteable(solution))
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    before = ast.unparse(tree).splitlines()
    for node in [node for statement in tree.body[0].body for node in ast.walk(statement)]:
        for slip in slips(node, names):
            # deepcopy takes what its memo already holds for the copy of that node.
            source = ast.unparse(copy.deepcopy(tree, {id(node): slip}))
            pairs = zip(before, source.splitlines(), strict=False)
            old, new = next(((a.strip(), b.strip()) for a, b in pairs if a != b), (None, None))
            if old:
                space = dict(solution.__globals__)
                exec(source, space)
                yield f"without {old}" if new == "pass" else new, space[solution.__name__]


def blinded(value):
    """Ways to overlook part of an argument: all of a number, a feature, an entry."""
    if isinstance(value, float):
        return {"0": lambda _: 0.0, "1": lambda _: 1.0}
    if not isinstance(value, np.ndarray) or value.dtype.kind != "f":
        return {}
    return {
        "its first column alone": lambda a: a * (np.arange(a.shape[-1]) < 1),
        "its first two columns alone": lambda a: a * (np.arange(a.shape[-1]) < 2),
        "its first three rows alone": lambda a: (a.T * (np.arange(len(a)) < 3)).T,
    }


def overlooking(solution, case):
    for position, (name, value) in enumerate(
        zip(inspect.signature(solution).parameters, case, strict=False)
    ):
        for words, blind in blinded(value).items():

            def mutant(*given, position=position, blind=blind):
                return solution(*given[:position], blind(given[position]), *given[position + 1 :])

            yield f"{name} as {words}", mutant


def mutants(exercise):
    """Pairs of a name and a function."""
    return [*rewritten(exercise.solution), *overlooking(exercise.solution, exercise.cases[0])]
