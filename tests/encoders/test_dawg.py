import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from unpuzzle.encoders import dawg

WORDS = st.sets(st.lists(st.sampled_from([1, 2, 61]), min_size=1, max_size=5).map(tuple)).map(
    sorted
)


def built(words):
    symbols = np.array([symbol for word in words for symbol in word], dtype=np.uint8)
    return dawg.build(symbols, np.array(list(map(len, words)), dtype=int))


def language(table, state=0, word=(), rank=0):
    mask, link = table[2 * state : 2 * state + 2]
    rank += link & 0xFFFFFFFF
    symbols = [symbol for symbol in range(63) if mask >> symbol & 1]
    for arc, symbol in enumerate(symbols, link >> 32):
        yield from language(table, arc, (*word, symbol), rank) if symbol else [(rank, word)]


@given(WORDS)
def test_it_accepts_exactly_the_words_and_ranks_them(words):
    assert list(language(built(words).table.tolist())) == list(enumerate(words))


@given(WORDS.filter(len))
def test_it_has_one_node_for_each_set_of_suffixes(words):
    prefixes = {word[:end] for word in words for end in range(len(word) + 1)}
    suffixes = {frozenset(w[len(p) :] for w in words if w[: len(p)] == p) for p in prefixes}
    assert built(words).nodes == len(suffixes)


def test_colliding_hashes_merge_nothing_wrongly(monkeypatch):
    honest = dawg._hashes
    monkeypatch.setattr(dawg, "_hashes", lambda trie, salt: honest(trie, salt) * (salt > 1))
    words = [(1, 2), (2, 1), (2, 2)]
    assert list(language(built(words).table.tolist())) == list(enumerate(words))
