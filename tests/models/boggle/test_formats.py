import io

import networkx as nx
import pytest

import unpuzzle

WORDS = ["arm", "bees", "bin", "mime", "miner", "sir"]


def parse(text, **options):
    return unpuzzle.parse("boggle", text, **options)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        *[
            (text, "a r m/b e s/n i m")
            for text in [
                "ARMBESNIM",
                "Sunday morning\n\n  a r m\n  b e s\n  n i m",
                "arm\nbes\nnim",
                ',"a","r","m",\n,b,e,s,\n,n,i,m,\n,,,,',
                "a;r;m/b;e;s/n;i;m",
                '{"rows": ["arm", "bes", "nim"]}',
            ]
        ],
        ("Quit/lea", "qu i t/l e a"),
        ("quit/lean", "q u i t/l e a n"),
        ("quitleanor", "qu i t/l e a/n o r"),
        ("Th e\nIJ .", "th e/ij #"),
        ("a\t\tb\nc\td\te", "a # b/c d e"),
        ("E\u0301a/bc", "é a/b c"),
        ("किम/लाल", "कि म/ला ल"),
        ("th,\ne,", "th/e"),
        ("abcd", "a b c d"),
    ],
)
def test_boards_are_read_and_written(text, rows):
    puzzle = parse(text)
    assert "/".join(" ".join(row) for row in puzzle.rows) == rows
    for form in "grid", "line", "json":
        assert parse(unpuzzle.convert(puzzle, form)) == puzzle


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("arm\nbe\nnim", {}, "line 2: row 2 has 2 tiles"),
        ("Monday\narm\nbes", {}, "title:"),
        ("a 1 m\nb e s", {}, "line 1: '1' is not a tile"),
        ("arm\nbes\nnim\n\ncat\ndog\nfox", {}, "several puzzles"),
        ("armbesnimcat", {}, "join the rows with /"),
        ('{"rows": [["a"], ["b", "c"]]}', {}, "list of 2"),
        ('{"rows": []}', {}, "no tiles"),
        pytest.param("/".join(["a" * 2001] * 2000), {}, "4,000,000", id="too large"),
        ("ab/cd", {"min_length": 0}, "at least 1"),
        ("ab/cd", {"word": "a b"}, "letters"),
        ("ab/cd", {"words": "missing.txt"}, "missing.txt: cannot read"),
    ],
)
def test_bad_input_names_its_cause(text, options, cause):
    with pytest.raises(unpuzzle.InputError, match=cause):
        parse(text, **options)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_word_list_is_cleaned_and_what_is_skipped_is_counted(encoding, solve, tmp_path):
    (tmp_path / "w").write_bytes(
        'CAFÉ\r\n\r\n face \r\n"ace",\r\nface\r\ncafé\'s\r\n42'.encode(encoding)
    )
    finished = solve("boggle", "ca/éf", "--words", "w", "--json")
    assert finished.objects[0]["words"] == ["café"]
    assert "skipped 2 lines" in finished.err
    folded = solve("boggle", "ca/éf", "--words", "w", "--json", "--fold-accents")
    assert folded.objects[0]["words"] == ["cafe", "face", "ace"]


def test_a_lone_q_gets_one_note(solve):
    assert solve("boggle", "qi/te", "qa/te").err.count("--qu") == 1
    finished = solve("boggle", "qi/te", "--qu", "--top", 1, "--json")
    assert (finished.err, finished.objects[0]["words"]) == ("", ["quiet"])


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("ar", "shorter than 3"),
        ("bees", "needs 2 of the letter 'e'"),
        ("rem", "not in the word list"),
        ("sir", "no path"),
    ],
)
def test_a_missing_word_gets_its_reason(word, reason):
    result = unpuzzle.solve(parse("arm/bes/nim", words=WORDS, word=word))
    assert result.status == "unsolvable"
    assert reason in result.reason


def test_a_players_list_is_scored():
    judgement = unpuzzle.check(parse("arm/bes/nim", words=WORDS), "1. ARM\n2. miner, arm\n- sir")
    assert not judgement
    assert (judgement.facts["score"], judgement.facts["possible"]) == (3, 4)
    assert (list(judgement.facts["invalid"]), judgement.facts["missed"]) == (
        ["sir"],
        ["bin"],
    )


@pytest.mark.parametrize("options", [{}, {"paths": True}, {"top": 3}, {"width": 20}])
def test_whatever_is_printed_is_accepted(options):
    puzzle = parse("arm/bes/nim")
    result = unpuzzle.solve(puzzle)
    judgement = unpuzzle.check(puzzle, result.draw(**options))
    assert judgement
    assert judgement.facts["valid"] == result.solution.words[: options.get("top")]


def test_graphml_holds_the_tiles_and_their_edges():
    text = unpuzzle.export(parse("é#/cd"), "graphml")
    graph = nx.read_graphml(io.BytesIO(text.encode()))
    assert (sorted(dict(graph.nodes(data="tile")).values()), graph.size()) == (["c", "d", "é"], 3)


GERMAN = ["bär", "bar", "maß", "säme", "räume", "öl", "arm"]


def test_each_way_to_read_accents_is_named_with_the_words_that_it_adds():
    def count(**options):
        return unpuzzle.solve(parse("bae/ssr/ame", words=GERMAN, **options)).solution.count

    assert (count(), count(fold_accents=True), count(spell_out=True)) == (2, 3, 4)
    (note,) = parse("bae/ssr/ame", words=GERMAN).notes
    assert note.endswith("--fold-accents would add 1 word and --spell-out would add 2 words")
    assert not parse("bae/ssr/ame", words=GERMAN, spell_out=True).notes
    assert not parse("bä/rm", words=GERMAN).notes


def test_on_a_huge_board_those_words_are_a_bound():
    (note,) = parse("/".join(["sameb" * 12] * 60), words=GERMAN).notes
    assert "--fold-accents would add up to 1 word" in note


@pytest.mark.parametrize(
    ("board", "words", "note"),
    [
        ("кот/рсн", None, "no word of the English list has any of the board's letters"),
        ("arm/bes", ["кот"], "no word of the word list has any of the board's letters"),
        ("arm/bés", WORDS, "has the board's 'é'; --words names another list, and --fold-accents"),
    ],
)
def test_letters_that_no_word_has_are_named(board, words, note):
    assert note in parse(board, words=words).notes[0]


@pytest.mark.parametrize("batch", ["arm/bes xyz/xyz bin/arm", "xyz/xyz arm/bes bin/arm"])
def test_boards_scored_in_bulk_have_their_own_notes(batch, solve, tmp_path):
    (tmp_path / "w").write_text("\n".join(WORDS))
    (tmp_path / "b").write_text(batch.replace(" ", "\n"))
    found = solve("boggle", "b", "--words", "w", "--score-only", "--json").objects
    assert ["notes" in each for each in found] == [b == "xyz/xyz" for b in batch.split()]


def test_a_board_that_would_gain_nothing_gets_no_count():
    assert parse("xy/zz", words=[*GERMAN, "xyz"]).notes[0].endswith("--fold-accents or --spell-out")
    assert not parse("xy/zz", words=["bär", *("x" * n for n in range(1, 30))]).notes
