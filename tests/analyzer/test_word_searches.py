"""The quick searches for words give what the plain ones do."""

import random
import re

from rapidfuzz import fuzz, utils

from suite_static.analyzer.claims.words import find_word, spelt_like


def texts(seed, letters, longest):
    chance = random.Random(seed)
    return ["".join(chance.choices(letters, k=chance.randint(1, longest))) for _ in range(300)]


def test_a_word_is_found_only_where_it_stands_alone():
    for text, word in zip(texts(0, "aé_ .", 12), texts(1, "aé.", 2), strict=True):
        match = re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text)
        assert find_word(text, word) == (match.start() if match else -1)


def test_no_word_that_is_spelt_alike_is_lost_for_its_length():
    words = frozenset(texts(2, "aAb_", 14))
    for name in texts(3, "aAb_", 14):
        scores = {word: fuzz.ratio(name, word, processor=utils.default_process) for word in words}
        assert spelt_like(name, words) == sorted(w for w in words - {name} if scores[w] >= 85)
