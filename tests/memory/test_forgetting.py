import json

import pytest

from wolverine.inference.endpoints import ConfiguredEndpoint

SAID = "I'm allergic to peanuts and training for Berlin"


def everything(person):
    return (person.stored() + json.dumps(person.get("/export"))).lower()


def test_after_forget_the_wording_is_nowhere(person, model):
    person.set(mode="review")
    model.will("Noted: no peanuts.")
    turn = person.chat(SAID)
    person.learn(SAID, turn["conversation_id"], turn_id=turn["turn_id"])
    allergy, goal = (person.accept(proposal)["saved"][0] for proposal in person.proposals())
    person.learn("Turns out I'm not allergic to peanuts after all")
    assert "peanut" in everything(person) and person.proposals()

    person.forget(allergy)

    assert "peanut" not in everything(person)
    assert person.texts() == [goal["content"]]
    assert [(event["kind"], event["previous_content"]) for event in person.history(allergy)] == [
        ("created", None),
        ("deleted", None),
    ]


def test_forget_erases_a_shared_quote_earlier_wordings_and_ended_copies(person):
    def fact(name, content, **more):
        return {
            "id": name,
            "content": content,
            "category": "identity",
            "created_at": "2026-01-01T00:00:00Z",
            "updated_at": "2026-01-01T00:00:00Z",
            **more,
        }

    facts = [
        fact("a", "Lives in Ilkley"),
        fact("b", "Works as a baker", evidence="I'm a baker over in Ilkley"),
        fact("c", "Lives in Ilkley.", status="retracted"),
        fact("d", "Has a cat", evidence="I have a cat"),
        fact("e", "Lives in York", status="superseded", superseded_by="a"),
    ]
    person.ok(
        "POST",
        "/restore",
        {"format": "wolverine.backup", "version": 1, "exported_at": "2026-01-01T00:00:00Z", "facts": facts},
    )
    person.edit(facts[0], content="Lives in Otley")
    person.forget(facts[0])
    assert "otley" not in everything(person) and "ilkley" not in everything(person)
    assert {(each["id"], each["evidence"], each["superseded_by"]) for each in person.facts()} == {
        ("b", None, None),
        ("d", "I have a cat", None),
        ("e", None, None),
    }


def test_a_forgotten_fact_is_not_found_through_a_vector_or_a_relationship(person):
    person.set(mode="review")
    fact = person.add(
        "Coached by Priya", "entity", relation={"subject": "User", "predicate": "coached by", "object": "Priya"}
    )
    assert "Priya" in person.recall("who trains me?")["block"] and "minilm" in person.stored()
    person.forget(fact)
    recalled = person.recall("who trains me?")
    assert (recalled["facts"], recalled["relations"], recalled["block"]) == ([], [], "")
    assert person.facts("q=coach") == person.get("/memory/facts/relations?status=all")["relations"] == []
    assert "minilm" not in person.stored()


@pytest.mark.parametrize(
    ("change", "clears"),
    [({"content": "Lives in York"}, True), ({"category": "entity"}, False), ({"content": "Lives in Leeds"}, False)],
)
def test_only_a_change_of_text_clears_the_conversations(person, change, clears):
    person.set(mode="review")
    fact = person.add("Lives in Leeds", "identity")
    person.chat("Where should I run in Leeds?")
    person.edit(fact, **change)
    assert (person.conversations() == []) is clears
    assert ("Where should" not in person.stored()) is clears


def test_purge_needs_confirmation_and_erases_history_too(person):
    person.set(mode="review")
    person.add("Likes hills")
    person.add("Owns a kettlebell", agent_id="strength")
    person.learn("I work at a bakery.")
    assert person.send("DELETE", "/memory/facts").code == "confirmation_needed"

    assert person.ok("DELETE", "/memory/facts?confirm=true&agent_id=health") == {"removed": 1}
    assert person.get("/memory/history")["events"] == person.proposals() == []
    assert person.texts("agent_id=strength") == ["Owns a kettlebell"]

    assert person.ok("DELETE", "/memory/facts?confirm=true") == {"removed": 1}
    assert person.get("/export")["events"] == [] and "kettlebell" not in everything(person)


def test_asking_to_forget_deletes_nothing_and_offers_the_matching_fact(person):
    person.set(mode="automatic")
    leeds = person.add("Lives in Leeds", "identity")
    person.add("Likes hills")
    said = "Please forget that I live in Leeds."
    assert [fact["id"] for fact in person.chat(said)["forget_offers"]] == [leeds["id"]]
    person.learn(said)
    assert person.texts() == ["Likes hills", "Lives in Leeds"]
    assert person.chat("How far is a half marathon?")["forget_offers"] is None


@pytest.mark.parametrize(
    ("said", "offered"), [("I own a telescope", []), ("the last thing I told you", ["Has asthma"])]
)
def test_the_latest_fact_is_offered_only_when_the_request_names_nothing(person, said, offered):
    person.add("Lives in Leeds", "identity")
    person.add("Has asthma", "constraint")
    assert [fact["content"] for fact in person.chat(f"Forget that {said}")["forget_offers"]] == offered


@pytest.mark.parametrize("typed", ["I live in Ilkley", "Lives in Ilkley, by the moor"])
def test_forget_reaches_a_proposal_in_other_words_and_every_agents_chats(person, typed):
    person.set(mode="review")
    person.learn("I live in Ilkley. I work at a bakery.")
    person.chat("Is there a gym in Ilkley?", agent_id="strength")
    person.forget(person.add(typed, "identity"))
    assert "ilkley" not in everything(person)
    assert ["bakery" in each["content"] for each in person.proposals()] == [True]


def test_each_change_that_clears_the_chats_also_empties_the_models_cache(person, monkeypatch):
    dropped = []
    monkeypatch.setattr(ConfiguredEndpoint, "drop_cache", lambda _: dropped.append(True))
    fact = person.add("Lives in Leeds", "identity")
    person.edit(fact, content="Lives in York")
    assert len(dropped) == 1
    person.forget(fact)
    assert len(dropped) == 2
    person.ok("DELETE", "/memory/facts?confirm=true")
    assert len(dropped) == 3
