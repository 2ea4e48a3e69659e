import pytest


def test_a_fresh_store_is_off_and_the_choice_is_kept(person):
    assert person.get("/memory/settings").items() >= {"mode": "off", "mode_chosen": False}.items()
    person.set(mode="review")
    assert person.get("/memory/settings").items() >= {"mode": "review", "mode_chosen": True}.items()


def test_off_recalls_saves_and_learns_nothing_but_keeps_everything(person):
    person.set(mode="automatic")
    fact = person.add("Allergic to kiwi", "constraint")
    person.chat("Hello")
    person.set(mode="off")
    assert person.recall("kiwi")["block"] == ""
    assert person.get("/brief")["facts"] == []
    assert person.chat("Anything else?").items() >= {"saved": False, "learn": False}.items()
    assert person.learn("I live in Oslo.") == {"saved": [], "ended": [], "proposals": [], "notices": []}
    assert (person.texts(), len(person.conversations())) == (["Allergic to kiwi"], 1)
    assert person.edit(fact, category="goal")["category"] == "goal"
    assert len(person.get("/export")["facts"]) == 1


def test_the_operators_defaults_yield_to_the_person_and_null_returns_to_them(person, configure):
    configure(WOLVERINE_MEMORY_DEFAULT_MODE="automatic", WOLVERINE_MEMORY_ADAPTIVE_MIN_CONFIDENCE=0.7)
    assert person.get("/memory/settings").items() >= {"mode": "automatic", "min_confidence": 0.7}.items()
    assert person.set(min_confidence=0.2)["min_confidence"] == 0.2
    assert person.set(min_confidence=None)["min_confidence"] == 0.7


def test_when_the_operator_turns_memory_off_only_export_and_deletion_work(person, configure):
    person.set(mode="automatic")
    fact = person.add("Allergic to kiwi", "constraint")
    configure(WOLVERINE_MEMORY_ADAPTIVE_ENABLED="false")
    assert person.recall("kiwi")["facts"] == person.learn("I live in Oslo.")["saved"] == []
    assert "operator" in person.get("/memory/facts/status")["warnings"][0]
    assert len(person.get("/export")["facts"]) == 1
    person.forget(fact)
    assert person.facts() == []


@pytest.mark.parametrize(
    "change",
    [
        {"mode": "on"},
        {"max_prompt_facts": 0},
        {"min_confidence": 1.5},
        {"instructions": "x" * 241},
        {"custom_categories": ["<b>"]},
        {"extraction_model": "http://127.0.0.1:1/v1"},
        {"provider": "mem0"},
        {"base_url": "http://127.0.0.1:1"},
    ],
)
def test_a_setting_out_of_range_or_not_offered_is_refused(visitor, change):
    assert (visitor.send("PATCH", "/memory/settings", change).status, visitor.documents) == (422, {})


def test_a_custom_category_can_be_used_at_once(person):
    assert person.set(custom_categories=["Gear"])["all_categories"][-1] == "gear"
    assert person.add("Wears a cap", "gear")["category"] == "gear"
