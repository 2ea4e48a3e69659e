from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wolverine.memory.text import estimate_tokens, find_keywords, identity, keywords

WORDS = (
    "run runs running Runner dying die happy happiness flies fly the a 10K 5 café cafe 左膝 手术 knee's knees_ Орехи"
)
sentences = st.lists(st.sampled_from(WORDS.split()), max_size=6).map(", ".join)


@given(sentences, st.lists(sentences, max_size=4))
def test_the_quick_keyword_search_agrees_with_stemming_every_word(query, texts):
    for term, found in find_keywords(keywords(query), texts).items():
        assert found == Counter(
            position for position, text in enumerate(texts) for word in keywords(text) if word == term
        )


@pytest.mark.parametrize(("one", "other"), [("HR < 160", "HR > 160"), ("1.5 h", "15 h"), ("दूध", "दध"), ("🏃", "🚴")])
def test_texts_that_differ_in_more_than_case_and_punctuation_are_different(one, other):
    assert identity(one) != identity(other)


def test_the_token_estimate_is_not_below_a_real_tokenizers_count():
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download("HuggingFaceTB/SmolLM2-135M-Instruct", "tokenizer.json"))
    for text in (
        "What should I eat before a long run? I'm allergic to peanuts and training for Berlin.",
        "2026-03-08 run 16.09 km in 1:33:00, 146 bpm (wearable estimate)",
        "Я готовлюсь к марафону и у меня аллергия на орехи",
        "我的左膝做过手术，能跑下坡吗",
    ):
        assert estimate_tokens(text) >= len(tokenizer.encode(text).ids), text
