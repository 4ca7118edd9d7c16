"""Random small models have the same solutions in the stand-in as in CP-SAT, whether their numbers are known or not."""

from itertools import product
from random import Random

import pytest
import z3
from ortools.sat.python import cp_model

from gridproof.symbolic import cpsat_library
from gridproof.symbolic.integers import integer
from gridproof.symbolic.limits import Unsupported
from gridproof.symbolic.paths import Path
from gridproof.symbolic.z3_library import formulas

DIVISIONS = ("add_division_equality", "add_modulo_equality")
RANGES = [(-3, 3), (-2, 4), (1, 3)]


def intervals(m, p):
    return [
        m.new_interval_var(p.x, p.rng.choice((p.z, 0, 1)), p.y, ""),
        m.new_optional_fixed_size_interval_var(p.rng.choice((p.z, p.y)), abs(p.k), p.literal(), ""),
        m.new_fixed_size_interval_var(p.z + p.k, p.rng.randint(0, 1), ""),
        m.new_optional_interval_var(p.y, 1, p.z, p.literal(), ""),
    ][p.rng.randint(0, 1) :]


CALLS = {
    "add": lambda m, p: m.add(p.comparison()),
    "Add": lambda m, p: m.Add(p.k >= 0),
    "add_linear_constraint": lambda m, p: m.add_linear_constraint(p.linear(), p.k, 3),
    "add_all_different": lambda m, p: m.add_all_different([p.x, p.y + p.k, p.z]),
    "add_bool_or": lambda m, p: m.add_bool_or(p.literals()),
    "add_at_least_one": lambda m, p: m.add_at_least_one(*p.literals()),
    "add_bool_and": lambda m, p: m.add_bool_and(p.literals()),
    "add_bool_xor": lambda m, p: m.add_bool_xor(p.literals()),
    "add_at_most_one": lambda m, p: m.add_at_most_one(iter(p.literals())),
    "add_exactly_one": lambda m, p: m.add_exactly_one(p.literals()),
    "add_implication": lambda m, p: m.add_implication(p.literal(), p.literal()),
    "add_max_equality": lambda m, p: m.add_max_equality(p.x, [p.linear(), p.k, p.y]),
    "add_min_equality": lambda m, p: m.add_min_equality(p.x, p.linear(), p.k),
    "add_abs_equality": lambda m, p: m.add_abs_equality(p.y, p.linear()),
    "add_multiplication_equality": lambda m, p: m.add_multiplication_equality(p.y, [p.x, p.z + p.k]),
    "add_division_equality": lambda m, p: m.add_division_equality(p.y, p.x + p.k, p.rng.choice((p.z, -p.z))),
    "add_modulo_equality": lambda m, p: m.add_modulo_equality(p.y, p.x + p.k, p.z),
    "add_element": lambda m, p: m.add_element(p.x, [p.k, p.z, 1], p.y),
    "AddElement": lambda m, p: m.AddElement(p.rng.randint(-2, 1), [p.k, p.z], p.y),
    "AddBoolXOr": lambda m, p: m.AddBoolXOr(p.literals()).only_enforce_if(p.literal()),
    "add_allowed_assignments": lambda m, p: m.add_allowed_assignments([p.x, p.y], [(p.k, 1), (0, 2)]),
    "add_forbidden_assignments": lambda m, p: m.add_forbidden_assignments([p.x, p.z], [(p.k, 1), (0, 2)]),
    "add_no_overlap": lambda m, p: m.add_no_overlap(intervals(m, p)),
    "new_int_var": lambda m, p: m.add(p.y == m.new_constant(1) + p.x),
}


class Parts:
    """The variables of a model, and random expressions of them. `k` is a number of the input."""

    def __init__(self, model, k, seed):
        self.k, self.rng = k, Random(seed)
        self.x, self.y, self.z = numbers = [model.new_int_var(*each, "") for each in RANGES]
        self.flags = [model.new_bool_var("") for _ in range(2)]
        self.variables = [*numbers, *self.flags]

    def literal(self):
        flag = self.rng.choice(self.flags)
        return self.rng.choice((flag, flag, ~flag, flag.Not(), True, False))

    def literals(self):
        return [self.literal() for _ in range(self.rng.randint(1, 3))]

    def linear(self):
        one, other = self.rng.sample([*self.variables, ~self.flags[0]], 2)
        return self.rng.choice((self.k * one - other, 2 - (one + other) * self.k, -one + self.k))

    def comparison(self):
        one, other = self.linear(), self.rng.choice((self.k, self.y))
        return self.rng.choice((one == other, one != other, one < other, one <= other, one > other, one >= other))


def built(model, call, k, seed):
    parts = Parts(model, k, seed)
    constraint = CALLS[call](model, parts)
    if parts.rng.random() < 0.4 and call not in DIVISIONS:
        constraint.only_enforce_if(parts.literals())
    return parts


def real_solutions(call, k, seed):
    model, solver, found = cp_model.CpModel(), cp_model.CpSolver(), set()
    parts = built(model, call, k, seed)

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            found.add(tuple(map(self.value, parts.variables)))

    solver.parameters.enumerate_all_solutions, solver.parameters.num_workers = True, 1
    assert solver.solve(model, Collector()) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return found


def solutions_of_stand_in(call, k, seed):
    """With an odd seed the model is built for an unknown k, in a run where that has another value."""
    model, given = cpsat_library.Model(), []
    with Path() as path:
        unknown = integer(*path.variable(-2, 2))
        parts = built(model, call, unknown if seed % 2 else k, seed)
        given.append((formulas().number(unknown.term), z3.IntVal(k)))
    holds = z3.simplify(z3.substitute(z3.And(cpsat_library.contents(model)[0]), *given))
    terms = [next(iter(each._factors)).term for each in parts.variables]
    choices = [[(n, z3.IntVal(n)) for n in range(low, high + 1)] for low, high in RANGES]
    choices += [[(0, z3.BoolVal(False)), (1, z3.BoolVal(True))]] * 2
    return {
        tuple(number for number, _ in values)
        for values in product(*choices)
        if z3.is_true(z3.simplify(z3.substitute(holds, *zip(terms, (term for _, term in values), strict=True))))
    }


@pytest.mark.parametrize("call", CALLS)
def test_a_call_allows_just_what_it_does_in_cpsat(call):
    for seed in range(5):
        k = Random(f"{call} {seed}").randint(-2, 2)
        assert solutions_of_stand_in(call, k, seed) == real_solutions(call, k, seed), (k, seed)


@pytest.mark.parametrize("call", DIVISIONS)
def test_a_division_that_holds_only_sometimes_is_refused(call):
    model = cpsat_library.Model()
    with pytest.raises(Unsupported, match="only_enforce_if"):
        CALLS[call](model, Parts(model, 1, 0)).only_enforce_if(True)


def test_every_constraint_of_the_stand_in_is_compared():
    assert {name for name in vars(cpsat_library.Model) if name.startswith("add")} - CALLS.keys() == {"add_hint"}
