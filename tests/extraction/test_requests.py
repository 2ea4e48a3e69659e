import pytest

from wolverine.memory.extraction.forgetting import forget_request
from wolverine.memory.extraction.language import looks_english


@pytest.mark.parametrize(
    ("message", "what"),
    [
        ("Please forget that I live in Leeds.", "I live in Leeds"),
        ("Thanks. Could you forget about my knee injury, please?", "my knee injury"),
        ("forget what I said about being vegan", "being vegan"),
        ("Remove my weight from your memory", "my weight"),
        ("Delete the fact about my coach", "my coach"),
        ("I don’t want you to remember my address.", "my address"),
        ("Don't forget that I'm vegan.", None),
        ("Please don't ever forget my allergy", None),
        ("I always forget my gels.", None),
        ("I go out and forget my keys", None),
        ("How do I not forget to drink?", None),
        ("Forget it, never mind.", None),
        ("Remove the long run from Sunday.", None),
    ],
)
def test_a_request_to_forget_names_what_to_forget(message, what):
    assert forget_request(message) == what


@pytest.mark.parametrize(
    "message", ["vegan, 42", "I'm allergic to soy", "I run with José in São Paulo", "👍", "10k PB 44:10"]
)
def test_terse_english_is_english(message):
    assert looks_english(message)


@pytest.mark.parametrize(
    "message", ["Soy alérgica al maní", "Ich wohne in Berlin", "Je suis végétarien", "我的左膝做过手术", "У меня астма"]
)
def test_another_language_is_noticed(message):
    assert not looks_english(message)
