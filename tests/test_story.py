def test_an_accepted_allergy_reaches_the_model_in_a_new_chat(person, model):
    person.set(mode="review")
    said = "I'm allergic to peanuts and training for Berlin"
    first = person.chat(said)
    proposals = person.learn(said, first["conversation_id"], turn_id=first["turn_id"])["proposals"]
    assert [(each["category"], each["evidence"] in said) for each in proposals] == [
        ("constraint", True),
        ("goal", True),
    ]
    for proposal in proposals:
        person.accept(proposal)

    model.will("Toast with peanut butter.")
    second = person.chat("What should I eat before a long run?")

    assert second["conversation_id"] != first["conversation_id"]
    assert [message["role"] for message in model.requests[-1]["messages"]] == ["system", "user"]
    assert "Allergic to peanuts" in model.sent
    assert second["request"] == model.requests[-1]
    assert {fact["content"] for fact in second["included"]} == {each["content"] for each in proposals}
    assert [(each["fact"]["content"], each["terms"]) for each in second["conflicts"]] == [
        ("Allergic to peanuts", ["peanut"])
    ]
