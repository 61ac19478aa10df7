"""Three ways to solve any model.

Each has `solutions(model, run, limit)`, which yields the true variables of solutions that differ
in their answers, until there are no more or it has yielded as many as asked. Given a number
of `conflicts`, the two solvers raise `OverBudget` when they have used it up.

Only `cpsat` looks at an objective: it then yields better and better solutions, up to the best.
"""
