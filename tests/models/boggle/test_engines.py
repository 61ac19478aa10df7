import hashlib
import json
import os
import random
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import unpuzzle
from tests.support import COMMAND, DATA, interrupted, posix_only, projected_models, reference
from unpuzzle.core.run import Run
from unpuzzle.models.boggle import graph
from unpuzzle.models.boggle.engines import sweep
from unpuzzle.models.boggle.engines.scores import totals
from unpuzzle.models.boggle.puzzle import Finds, Grid
from unpuzzle.models.boggle.words.lexicon import lexicon_of
from unpuzzle.models.boggle.words.wordlist import word_list

ENGINES = ["graph", "sat", "dfs"]


def parse(text, **options):
    return unpuzzle.parse("boggle", text, **options)


def words_of(puzzle, engine="graph", **options):
    return unpuzzle.solve(puzzle, engine, **options).solution.words


def every_path(rows, wrap, diagonals, letters):
    height, width = len(rows), len(rows[0])
    steps = [s for s in product((-1, 0, 1), repeat=2) if diagonals or 0 in s]

    def extend(path, word):
        yield word, path
        for down, across in steps if len(word) < letters else ():
            r, c = path[-1][0] + down, path[-1][1] + across
            r, c = (r % height, c % width) if wrap else (r, c)
            if 0 <= r < height and 0 <= c < width and rows[r][c] and (r, c) not in path:
                yield from extend((*path, (r, c)), word + rows[r][c])

    cells = [(r, c) for r in range(height) for c in range(width) if rows[r][c]]
    return [found for r, c in cells for found in extend(((r, c),), rows[r][c])]


TILES = st.sampled_from(["a", "a", "b", "é", "ab", "aba", "z", None])
ROWS = st.integers(1, 4).flatmap(
    lambda width: st.lists(st.lists(TILES, min_size=width, max_size=width), min_size=1, max_size=3)
)
LISTS = st.lists(st.text("aabé", min_size=1, max_size=5), min_size=1, max_size=30)


@settings(max_examples=150)
@given(ROWS, LISTS, st.booleans(), st.booleans(), st.integers(1, 3))
def test_engines_and_exports_agree_with_brute_force(rows, words, wrap, diagonals, shortest):
    options = {"words": words, "wrap": wrap, "no_diagonals": not diagonals, "min_length": shortest}
    text = json.dumps({"rows": rows})
    paths = every_path(rows, wrap, diagonals, 5)
    truth = {word for word, _ in paths if word in words and len(word) >= shortest}
    for engine in ENGINES:
        assert words_of(parse(text, **options), engine) == sorted(truth, key=lambda w: (-len(w), w))
    word = max(words, key=len)
    one = parse(text, word=word, **options)
    assert (unpuzzle.solve(one).status == "solved") == (word in truth)
    model = unpuzzle.to_cnf(one)
    decoded = [model.decode(true).path(word) for true in projected_models(model.cnf)]
    assert sorted(decoded) == sorted({path for spelt, path in paths if spelt == word})


@pytest.mark.parametrize("record", reference("boggle/boards.jsonl"))
def test_reference_boards(record):
    finds = unpuzzle.solve(parse(json.dumps(record), words=DATA / "boggle/enable2k.txt")).solution
    assert (finds.count, finds.score) == (record["count"], record["score"])
    assert hashlib.sha256("\n".join(sorted(finds.words)).encode()).hexdigest() == record["sha256"]


@given(st.integers(1, 5), st.integers(1, 5), st.booleans(), st.booleans())
def test_arrays_built_directly_equal_the_graphs(height, width, wrap, diagonals):
    grid = Grid(height, width, wrap, diagonals)
    direct, through_graph = graph.grid_adjacency(grid), graph.graph_adjacency(graph.graph_of(grid))
    assert [(a.dtype, a.tolist()) for a in direct] == [(a.dtype, a.tolist()) for a in through_graph]


def test_one_small_board_runs_uncompiled_and_finds_the_same_words():
    command = [COMMAND[0], "-X", "importtime", *COMMAND[1:], "boggle", "quit/lers/ando", "--json"]
    finished = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "llvmlite" not in finished.stderr
    assert json.loads(finished.stdout)["words"] == words_of(parse("quit/lers/ando"), "dfs")


def test_threads_find_what_the_baseline_finds():
    letters = random.Random(1).choices("aeinrstlxyzkw", k=70 * 70)
    puzzle = parse("/".join("".join(letters[at : at + 70]) for at in range(0, len(letters), 70)))
    assert words_of(puzzle, threads=3) == words_of(puzzle, "dfs")


def test_a_batch_scores_as_its_boards_do_alone(solve):
    chance = random.Random(2)
    boards = [
        "/".join("".join(chance.choices("aeinrstq", k=n)) for _ in range(3))
        for n in [3, 4] * 5 + [4] * 30
    ]
    finished = solve(
        "boggle", "-", "--score-only", "--qu", "--json", stdin="\n".join([*boards, "a/bc"])
    )
    alone = [unpuzzle.solve(parse(board, qu=True)).solution.score for board in boards]
    assert [result.get("score") for result in finished.objects] == [*alone, None]
    assert "words" not in finished.objects[0]


def test_a_batch_goes_on_where_a_call_of_the_kernel_stops():
    boards = [parse(text) for text in ("pers/latg/sine/ters", "suit/lers/ando/mist")]
    expected = [unpuzzle.solve(board, "dfs").solution for board in boards]
    found = totals(boards * 3000, lexicon_of(boards[0].rules.words), Run())
    assert found == [[finds.count, finds.score] for finds in expected] * 3000


#: Ways to type a board whose letters stand for the `_`.
PATTERNS = [
    "___/___/___",
    "_________",
    "_ _ _/_ _ _",
    "qu__/___",
    "q__/_#_",
    "_ th _/_ _ _",
    "é__/___",
]
FAULTY = ["__7/___", "___/__", "_"]


@pytest.mark.parametrize(
    "flags", [[], ["--qu"], ["--wrap", "--min-length", "4"], ["--words", "tr"]]
)
def test_lines_scored_unread_give_what_each_gives_when_it_is_read(flags, solve, tmp_path):
    (tmp_path / "tr").write_text("ısı\nisi\nsır\nsir\nşiir\nışık\nağır\niris\n", encoding="utf-8")
    chance = random.Random(3)
    lines = [
        re.sub("_", lambda _: chance.choice("aeinrstuqISR"), pattern)
        for pattern in (PATTERNS + FAULTY) * 12
    ]

    def answers(*boards):
        text = "\n".join(boards)
        finished = solve("boggle", "-", "--score-only", "--json", *flags, stdin=text)
        keys = "kind", "engine", "status", "count", "score", "notes"
        return [[result.get(key) for key in keys] for result in finished.objects]

    together = answers(*lines)
    assert together == [answers("ab/cd", "ab/c#", line)[2] for line in lines]
    assert len({score for *_, score, _ in together}) > 2


@given(st.sets(st.text("aé𝒶z", min_size=1, max_size=4), min_size=1), st.text("aéb𝒶z", max_size=4))
def test_a_lexicon_holds_its_words_and_no_other(words, other):
    lexicon = lexicon_of(word_list(sorted(words), False))
    assert all(word in lexicon for word in lexicon.words)
    assert (other in lexicon) == (other in lexicon.words)


def test_a_users_own_graph_may_be_directed():
    ring = nx.cycle_graph("wxyz", nx.DiGraph)
    nx.set_node_attributes(ring, dict(zip("wxyz", "TEAM", strict=True)), "tile")
    words = ["team", "mate", "tea", "eat", "met", "tma"]
    finds = unpuzzle.solve(unpuzzle.from_graph("boggle", ring, words=words)).solution
    assert (finds.words, finds.path("tea")) == (["team", "tea"], ("w", "x", "y"))
    assert "tma" in words_of(unpuzzle.from_graph("boggle", ring.to_undirected(), words=words))


def test_an_alphabet_larger_than_a_mask():
    letters = [chr(0x4E00 + index) for index in range(200)]
    words = ["".join(letters[at : at + 3]) for at in range(198)]
    assert words_of(parse(" ".join(letters[60:66]), words=words)) == words[60:64]


@pytest.mark.parametrize("language", ["ngerman", "dutch", "spanish"])
def test_debians_lists(language):
    path = Path("/usr/share/dict", language)
    if not path.exists():
        pytest.skip(f"{path} is not installed")
    board, word = {
        "ngerman": ("GRÖ/NEß", "größe"),
        "dutch": ("v r/d IJ", "vrij"),
        "spanish": ("ni/oñ", "niño"),
    }[language]
    assert word in words_of(parse(board, words=path))


@pytest.mark.parametrize(
    ("board", "words", "expected"),
    [
        ("/".join(["aaaaa"] * 5), ["a" * n for n in range(20, 28)], range(25, 19, -1)),
        ("/".join(["aaaa#aaaa"] * 4), ["a" * 16, "a" * 17], [16]),
        ("/".join(["aaaaaa#b"] * 6), ["a" * 20 + "b", "b" * 4], [4]),
        ("/".join(["a" * 60] * 60), ["a" * 30, "a" * 29 + "b"], [30]),
    ],
)
def test_repetitive_boards_do_not_hang(board, words, expected, solve, tmp_path):
    assert list(map(len, words_of(parse(board, words=words), time_limit=60))) == list(expected)
    (tmp_path / "words").write_text("\n".join(words))
    finished = solve("boggle", board, board, "--words", "words", "--score-only", "--json")
    assert [result["count"] for result in finished.objects] == [len(expected)] * 2


def test_the_way_out_finds_the_same_words(monkeypatch):
    puzzle = parse("ste/ral/ind")
    expected = words_of(puzzle, "dfs")
    monkeypatch.setattr(sweep, "_allowance", lambda cells: 40)
    monkeypatch.setattr(sweep, "_UNCOMPILED_CELLS", 0)
    assert words_of(puzzle) == expected


@pytest.fixture(scope="module")
def endless(tmp_path_factory):
    path = tmp_path_factory.mktemp("boggle") / "dense.txt"
    path.write_text("\n".join(row * 500 for row in ["pers", "latg", "sine", "ters"] * 500))
    return path


def test_the_time_limit_reaches_into_the_kernel(endless):
    assert unpuzzle.solve(unpuzzle.load("boggle", endless), time_limit=1).status == "unknown"


@posix_only
def test_ctrl_c_reaches_into_the_kernel(endless):
    assert interrupted("boggle", *[endless] * 20, "--json", after=6)[::2] == (130, "")


@pytest.mark.parametrize("state", ["damaged", "truncated", "stale", "unwritable", "contended"])
def test_the_cache_changes_no_result(state, tmp_path, monkeypatch):
    def compiled(letters):
        words = ["".join(word) for word in product(letters, repeat=4)]
        assert lexicon_of.__wrapped__(word_list(words, False)).words == words

    monkeypatch.setenv("UNPUZZLE_CACHE", str(tmp_path))
    compiled("abcdef")
    (file,) = tmp_path.iterdir()
    content = file.read_bytes()
    file.unlink()
    if state == "damaged":
        file.write_bytes(content.replace(b"abca", b"zzzz"))
    elif state == "truncated":
        file.write_bytes(content[:999])
    elif state == "stale":
        compiled("uvwxyz")
        next(tmp_path.iterdir()).rename(file)
    elif state == "unwritable":
        file.touch()
        monkeypatch.setenv("UNPUZZLE_CACHE", str(file / "below-a-file"))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(compiled, ["abcdef"] * (8 if state == "contended" else 1)))
    assert state == "unwritable" or np.load(file)["text"].tobytes().startswith(b"aaaa\naaab\n")


@pytest.mark.parametrize(
    ("tiles", "fault"),
    [
        ({"arm": [0, 1, 8]}, "do not touch"),
        ({"arm": [0, 1, 4]}, "spell another"),
        ({"arm": [0, 1, 9]}, "leaves the board"),
        ({"rare": [1, 0, 1, 4]}, "twice"),
        ({"arms": [0, 1, 2, 5], "rms": [1, 2, 5]}, "not in the word list"),
        ({"ar": [0, 1]}, "too short"),
    ],
)
def test_the_checker_rejects(tiles, fault):
    puzzle = parse("arm/bes/nim")
    assert fault in unpuzzle.check(puzzle, Finds.of(puzzle, tiles)).message
    assert not unpuzzle.check(puzzle, replace(Finds.of(puzzle, {"arm": [0, 1, 2]}), score=2))


@pytest.mark.parametrize("word", ["bem", "be"])
def test_a_false_unsatisfiable_is_refused_for_a_word_that_does_not_count(word, solve):
    solve("export", "boggle", "arm/bes/nim", "--word", word, "-o", "p.cnf")
    finished = solve("decode", "p.cnf", "-", stdin="s UNSATISFIABLE")
    assert (finished.code, "has a solution" in finished.err) == (2, True)


def test_a_count_is_correct_only_if_it_is_the_boards():
    board = unpuzzle.parse("boggle", "arm/bes/nim")
    totals = unpuzzle.solve(board, score_only=True).solution
    assert unpuzzle.check(board, totals)
    for claim in replace(totals, count=999), Finds(0, 0), Finds.of(board, {}):
        assert f"the board has {totals.count} words" in unpuzzle.check(board, claim).message
        assert not unpuzzle.check(board, claim)


def test_a_damaged_kernel_in_the_cache_heals(tmp_path):
    def run():
        command = [*COMMAND, "boggle", "arm/bes/nim", "arm/bes/nit", "--score-only", "--json"]
        printed = subprocess.check_output(
            command, env=os.environ | {"UNPUZZLE_CACHE": str(tmp_path)}
        )
        return [json.loads(line)["score"] for line in printed.splitlines()]

    scores = run()
    (kernel,) = tmp_path.glob("kernel-*")
    with kernel.open("r+b") as stream:
        stream.seek(kernel.stat().st_size // 2)
        stream.write(bytes(4096))
    damaged = kernel.read_bytes()
    assert run() == scores
    healed = kernel.stat().st_mtime_ns
    assert kernel.read_bytes() != damaged
    assert (run(), kernel.stat().st_mtime_ns) == (scores, healed)
