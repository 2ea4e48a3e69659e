"""Automatic mode with the model extractor, through the routes, when the model answers at random."""

import json
import random

CONSTRAINTS = ("Allergic to peanuts", "Takes 10 mg of lisinopril", "Alérgica al marisco")
MESSAGES = (
    "I'm not allergic to peanuts any more. I moved to Oslo.",
    "My lisinopril went up to 20 mg. I'm allergic to soy now.",
    "Just in this chat, I can eat peanuts. I'm off lisinopril until Friday.",
    "Ya no soy alérgica al marisco. Ahora vivo en Sevilla.",
)
KINDS = ("ended", "ended", "constraint", "identity", "preference")


def answer(dice, request):
    """Mostly plausible, since plain nonsense is stopped long before it could end anything."""
    if "relation" in json.dumps(request["response_format"]):
        return json.dumps({"relation": dice.choice(("replaces", "replaces", "same")), "number": dice.randint(0, 2)})
    sentences = request["messages"][-1]["content"].split("\n", 1)[1].split(". ")
    items = [
        {
            "quote": quote,
            "fact": dice.choice((quote, quote, *CONSTRAINTS)),
            "kind": dice.choice(KINDS),
            "until": dice.choice(("", "", "", "chat", "2020-01-01")),
        }
        for quote in dice.choices(sentences, k=3)
    ]
    return json.dumps({"facts": items})


def test_a_model_that_answers_at_random_never_ends_a_constraint(person, model):
    dice = random.Random(1)
    person.set(mode="automatic", extractor="model", min_confidence=0, similarity_threshold=0.1)
    constraints = [person.add(text, "constraint") for text in CONSTRAINTS]
    model.will(*[lambda request: answer(dice, request)] * 100)
    attempted = set()

    for message in MESSAGES * 3:
        outcome = person.learn(message, consent=True)
        attempted.update(each for proposal in outcome["proposals"] for each in proposal["ends"])
        assert [fact for fact in outcome["ended"] if fact["category"] == "constraint"] == []

    stored = person.facts()
    assert [fact for fact in constraints if fact not in stored] == []
    assert attempted >= {fact["id"] for fact in constraints}, "The model must have tried to end each one."
    recalled = person.recall("Hello")
    assert {fact["content"] for fact in recalled["facts"] + recalled["constraints"]} >= set(CONSTRAINTS)
