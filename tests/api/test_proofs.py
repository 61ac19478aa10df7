from collections import defaultdict

import pytest
from pysat.formula import CNF

from tests.support import EXAMPLE, SAMPLES


def refutes(clauses, proof):
    """A checker of its own: each lemma must follow by unit propagation, up to the empty one."""
    holding, units = defaultdict(list), []

    def add(clause):
        units.extend(clause if len(set(clause)) == 1 else ())
        for literal in clause:
            holding[literal].append(clause)

    def conflicts(assumed):
        true, queue = set(), [*units, *assumed]
        while queue:
            if -(literal := queue.pop()) in true:
                return True
            if literal not in true:
                true.add(literal)
                for clause in holding[-literal]:
                    left = {other for other in clause if -other not in true}
                    if not left:
                        return True
                    queue += left if len(left) == 1 else ()
        return False

    for clause in clauses:
        add(clause)
    for line in proof.splitlines():
        if not line.startswith("d"):
            lemma = [int(word) for word in line.split()[:-1]]
            if not conflicts([-literal for literal in lemma]):
                return False
            if not lemma:
                return True
            add(lemma)
    return False


@pytest.mark.parametrize(
    "arguments",
    [
        ["traintracks", SAMPLES / "traintracks" / "branch-line.txt", "--unique"],
        ["traintracks", SAMPLES / "traintracks" / "unsolvable.txt"],
        ["pegs", "lattice: triangle\n.\nxx\nxxx\nxxxx"],
        ["boggle", "arm/bes/nim", "--word", "brims"],
    ],
)
def test_proofs_check_out(arguments, solve, tmp_path):
    assert "p.drat refutes p.cnf" in solve(*arguments, "--proof", "p.drat").err
    assert refutes(
        CNF(from_file=str(tmp_path / "p.cnf")).clauses, (tmp_path / "p.drat").read_text()
    )


def test_the_proof_of_uniqueness_needs_its_last_clause(solve, tmp_path):
    solve("traintracks", EXAMPLE, "--unique", "--proof", "p.cnf")
    clauses = CNF(from_file=str(tmp_path / "p.cnf")).clauses
    assert not refutes(clauses[:-1], (tmp_path / "p.drat").read_text())


def test_nothing_is_written_without_a_claim(solve, tmp_path):
    assert "no proof" in solve("traintracks", EXAMPLE, "--proof", "p.drat").err
    assert solve("traintracks", EXAMPLE, "--engine", "dfs", "--proof", "p.drat").code == 2
    assert not list(tmp_path.iterdir())
