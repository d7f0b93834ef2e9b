#!/usr/bin/env python3
"""OR-Tools CP-SAT as a peer, on one thread: cpsat_flatzinc.py FILE.fzn SECONDS

The Python package reads no FlatZinc, so this reads what MiniZinc makes of benches/minizinc/hard for dwindle, and no
more. Each global becomes CP-SAT's own. Prints `cost` and the status as a FlatZinc solver does, and the seconds spent
solving on standard error.
"""
import re
import sys

from ortools.sat.python import cp_model

model = cp_model.CpModel()
names = {"true": model.new_constant(1), "false": model.new_constant(0)}
weighted = cp_model.LinearExpr.weighted_sum


def evaluate(text):
    """A number, a name, or a list of such things or of lists of them."""
    stack = [[]]
    for token in re.findall(r"[\[\]]|[-\w]+", text):
        if token == "[":
            stack.append([])
        elif token == "]":
            stack[-2].append(stack.pop())
        else:
            stack[-1].append(names[token] if token in names else int(token))
    return stack[0][0]


def domain(text):
    if text.startswith("{"):
        return cp_model.Domain.from_values(evaluate(f"[{text}]"))
    return cp_model.Domain(*((0, 1) if text == "bool" else map(int, text.split(".."))))


def reify(difference, holds):
    model.add(difference <= 0).only_enforce_if(holds)
    model.add(difference > 0).only_enforce_if(~holds)


def any_is(literals, holds):
    model.add_bool_or([*literals, ~holds])
    model.add_bool_and(~literal for literal in literals).only_enforce_if(~holds)


def intervals(starts, durations):
    return [model.new_fixed_size_interval_var(start, duration, "") for start, duration in zip(starts, durations)]


def subcircuit(successors, first):
    arcs = [[model.new_bool_var("") for _ in successors] for _ in successors]
    for successor, row in zip(successors, arcs):
        model.add_map_domain(successor, row, first)
    model.add_circuit([(a, b, arc) for a, row in enumerate(arcs) for b, arc in enumerate(row)])


def inverse(f, f_first, g, g_first):
    def from_zero(value, first):
        position = model.new_int_var(0, len(f) - 1, "")
        model.add(position == value - first)
        return position

    model.add_inverse([from_zero(value, g_first) for value in f], [from_zero(value, f_first) for value in g])


CONSTRAINTS = {
    "array_bool_and": lambda xs, holds: any_is([~x for x in xs], ~holds),
    "array_bool_or": any_is,
    "array_int_element": lambda index, values, result: model.add_element(index - 1, values, result),
    "array_int_maximum": model.add_max_equality,
    "array_int_minimum": model.add_min_equality,
    "bool2int": lambda a, b: model.add(a == b),
    "bool_clause": lambda positive, negative: model.add_bool_or([*positive, *(~x for x in negative)]),
    "bool_not": lambda a, b: model.add(a + b == 1),
    "dwindle_cumulative": lambda s, d, demands, capacity: model.add_cumulative(intervals(s, d), demands, capacity),
    "dwindle_disjunctive": lambda starts, durations: model.add_no_overlap(intervals(starts, durations)),
    "dwindle_inverse": inverse,
    "dwindle_subcircuit": subcircuit,
    "dwindle_table": lambda xs, cells: model.add_allowed_assignments(xs, list(zip(*[iter(cells)] * len(xs)))),
    "int_le_reif": lambda a, b, holds: reify(a - b, holds),
    "int_lin_eq": lambda factors, xs, total: model.add(weighted(xs, factors) == total),
    "int_lin_le": lambda factors, xs, total: model.add(weighted(xs, factors) <= total),
    "int_lin_le_reif": lambda factors, xs, total, holds: reify(weighted(xs, factors) - total, holds),
    "int_lin_ne": lambda factors, xs, total: model.add(weighted(xs, factors) != total),
    "int_max": lambda a, b, result: model.add_max_equality(result, [a, b]),
    "int_min": lambda a, b, result: model.add_min_equality(result, [a, b]),
}


def read(line):
    if item := re.match(r"constraint (\w+)\((.*?)\)", line):
        CONSTRAINTS[item[1]](*evaluate(f"[{item[2]}]"))
    elif item := re.match(r"var (\S+): (\w+)[^=]*(?:= (.*))?;", line):
        names[item[2]] = model.new_int_var_from_domain(domain(item[1]), item[2])
        if item[3]:
            model.add(names[item[2]] == evaluate(item[3]))
    elif item := re.match(r"array .*?: (\w+).*= (.*);", line):
        names[item[1]] = evaluate(item[2])
    elif line.endswith(" minimize cost;"):
        model.minimize(names["cost"])
    elif not re.fullmatch(r"predicate .*|solve .* satisfy;", line):
        sys.exit(f"cannot read: {line}")


def main():
    with open(sys.argv[1]) as file:
        for line in file:
            read(line.strip())
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = float(sys.argv[2])
    status = solver.solve(model)
    if status == cp_model.MODEL_INVALID:
        sys.exit(model.validate())
    if status == cp_model.INFEASIBLE:
        print("=====UNSATISFIABLE=====")
    elif status == cp_model.OPTIMAL and model.has_objective():
        print(f"cost = {solver.value(names['cost'])};\n----------\n==========")
    elif status == cp_model.OPTIMAL:
        print("----------")
    print(f"seconds {solver.wall_time}", file=sys.stderr)


if __name__ == "__main__":
    main()
