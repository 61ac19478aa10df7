"""Links with no kind before them, and the other names of a kind."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest

import unpuzzle
from tests.support import EXAMPLE
from unpuzzle.boards.forms.tatham import GAMES
from unpuzzle.models import registry

QUERY = "slither/4/4/g1233gggg0ggg321"
LINK = f"https://puzz.link/p?{QUERY}"
TYPED = ".123/3.../.0../.321"
PAGES = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js"


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        f"http://pzv.jp/p.html?{QUERY}/",
        f"pzprxs.vercel.app/p?{QUERY.replace('/', '_edit/', 1)}",
        f"<{LINK}>",
        f"Monday's ({LINK})",
        f"{LINK}&fbclid=x",
        f"https://puzz.link/p?type=editor&{quote(QUERY, safe='')}",
        f"name,url,level\nMonday,{LINK},3",
        json.dumps({"id": "Monday", "url": LINK, "answer": []}),
        f"{PAGES}/loopy.html#4x4t0:a1233d0c321",
        f"{PAGES}/loopy.html#4x4t0%3Aa1233d0c321",
        "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :5:Loopy\n"
        "CPARAMS :7:4x4t0de\nDESC    :11:a1233d0c321",
    ],
)
def test_each_spelling_is_the_same_puzzle(text):
    assert unpuzzle.identify(text) == "slitherlink"
    assert unpuzzle.parse("slitherlink", text) == unpuzzle.parse("slitherlink", TYPED)


def test_a_typed_puzzle_does_not_say_what_it_is(solve):
    assert unpuzzle.identify(TYPED) is None
    for puzzle in TYPED, "2x2:1e3b4e2", EXAMPLE:
        assert "put the kind first" in solve(puzzle).err
    assert "no such file" in solve("links.txt").err


def test_every_verb_takes_a_link_or_a_file_of_them(solve):
    Path("links.txt").write_text(f"{LINK}\n{LINK}\n")
    assert [line["kind"] for line in solve("links.txt", "--json").objects] == ["slitherlink"] * 2
    Path("mine.txt").write_text(solve(LINK).out)
    assert solve("check", LINK, "mine.txt").code == solve("hint", LINK).code == 0
    assert solve("convert", LINK, "--to", "tatham").out == "4x4t0:a1233d0c321\n"
    other = f"{PAGES}/solo.html#2x2:1e3b4e2"
    assert "Wrote 2 puzzles" in solve("booklet", LINK, other, "-o", "book.pdf").out


def test_tathams_pages_of_the_games_need_no_kind(solve):
    tracks = unpuzzle.convert(unpuzzle.parse("traintracks", EXAMPLE), "tatham")
    assert solve(f"{PAGES}/tracks.html#{tracks}", "--json").objects[0]["kind"] == "traintracks"
    assert solve(f"{PAGES}/pegs.html#4x1:PPHP", "--json").objects[0]["kind"] == "pegs"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["https://puzz.link/p?yajikazu/2/2/d"], "no solver for 'yajikazu'"),
        ([f"{PAGES}/mines.html#9x9:4,4,m0"], "no solver for 'mines'"),
        (["https://swaroopg92.github.io/penpa-edit/#m=solve&p=abc"], "Penpa+"),
        (["sudoku", "https://swaroopg92.github.io/penpa-edit/?m=solve&p=abc"], "Penpa+"),
        (["https://example.org/today.html"], "no page is fetched"),
        ([f"{PAGES}/solo.html#3x3%23123456"], "random seed"),
        ([f"{PAGES}/solo.html"], "no game ID"),
        ([LINK[:-2]], "cut off"),
        (["https://puzz.link/p?slither/4"], "cut off"),
        (["https://puzz.link/p?slither/101/101/zzz"], "limit"),
        (["traintracks", LINK], "use `solve slitherlink`"),
        (["pegs", f"{PAGES}/pearl.html#2x1:BW"], "use `solve masyu`"),
        (["kurodoko", f"{PAGES}/rect.html#2x1:2a"], "use `solve shikaku`"),
        (["slitherlink", LINK, "--from", "grid"], "not in the form grid"),
        (["slitherlink", TYPED, "--from", "url"], "not in the form url"),
    ],
)
def test_a_refusal_names_its_cause(arguments, cause, solve):
    finished = solve(*arguments)
    assert (finished.code, finished.out) == (2, "")
    assert cause in finished.err


def test_each_other_name_finds_its_own_kind(solve):
    listed = solve("kinds", "--json").objects
    assert [line["kind"] for line in listed] == registry.names()
    assert set(GAMES) <= set(registry.names())
    for line in listed:
        assert {registry.find(alias).name for alias in line["aliases"]} <= {line["kind"]}
    assert unpuzzle.parse("lightup", "#.2/...").kind == "akari"
    assert solve("slither", TYPED, "--save").code == 0
    assert len(solve("history", "list", "--kind", "slither", "--json").objects) == 1


def test_the_help_is_short_and_a_genres_shows_its_example(solve, plugins_installed):
    main = solve("--help").out
    assert "nurikabe" not in main
    assert all(f"\n  {kind.name} " in main for kind in registry.featured())
    assert "Solved:" in solve("nurikabe", "--help").out
