from datetime import UTC, date, datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from wolverine.memory import facts
from wolverine.memory.learning import rules
from wolverine.memory.learning.schemas import Reading
from wolverine.memory.models import Finding, Memory, Statement
from wolverine.memory_settings import MemorySettings
from wolverine.values import Moment

NOW = Moment(datetime(2026, 3, 3, tzinfo=UTC))
AUTOMATIC = MemorySettings(mode="automatic")
MESSAGE = "the words that were said"
KNOWN = [("Allergic to peanuts", "constraint"), ("Takes 10 mg daily", "constraint"), ("Lives in Leeds", "identity")]


def start():
    memory = Memory()
    for content, category in KNOWN:
        memory, _ = facts.add(memory, Statement(content=content, category=category), "health", 100, NOW)
    return memory


START = start()


def applied(memory, findings, most=100):
    reading = Reading(agent_id="health", message=MESSAGE, turn_id=None, epoch="", read_at=NOW.now, findings=findings)
    return rules.apply(memory, reading, AUTOMATIC, most, NOW)


def finding(content="Lives in York", ends=(), evidence="words", confidence=0.9, **more):
    return Finding(
        fact=Statement(content=content, category="identity", **more),
        ends=ends,
        evidence=evidence,
        confidence=confidence,
    )


any_statement = st.builds(
    Statement,
    content=st.sampled_from(
        [content for content, _ in KNOWN] + ["allergic to peanuts!", "Allergic to shellfish", "Likes hills", " "]
    ),
    category=st.sampled_from(["constraint", "identity", "lesson", "unheard-of"]),
    expires_at=st.sampled_from([None, date(2020, 1, 1), date(2030, 1, 1)]),
    conversation_id=st.sampled_from([None, "c1"]),
)
any_finding = st.builds(
    Finding,
    fact=st.none() | any_statement,
    ends=st.lists(st.sampled_from([fact.id for fact in START.facts] + ["unknown"]), max_size=3).map(tuple),
    evidence=st.sampled_from(["words", "invented", ""]),
    confidence=st.sampled_from([0.1, 0.9]),
    sure=st.booleans(),
)


@settings(max_examples=300)
@given(st.lists(st.lists(any_finding, max_size=4), max_size=4))
def test_whatever_an_extractor_finds_no_constraint_is_ended_narrowed_or_reworded(turns):
    memory = START
    for findings in turns:
        memory = facts.tidy(applied(memory, findings, most=4)[0])
    assert memory.facts[:2] == START.facts[:2]
    assert facts.active_count(memory.facts) <= 4
    assert not any(fact.category in ("lesson", "unheard-of") or not fact.content.strip() for fact in memory.facts)


def test_a_finding_needs_an_exact_quote_and_enough_confidence():
    for doubtful in (finding(evidence="Words"), finding(evidence=" "), finding(confidence=0.49)):
        assert applied(START, [doubtful])[0] == START
    assert len(applied(START, [finding(confidence=0.5)])[1].saved) == 1


def test_a_passing_fact_does_not_end_a_lasting_one():
    leeds = (START.facts[2].id,)
    for passing in (finding(ends=leeds, expires_at=date(2026, 3, 6)), finding(ends=leeds, conversation_id="c1")):
        outcome = applied(START, [passing])[1]
        assert (len(outcome.saved), outcome.ended) == (1, ())


def test_a_fact_edited_since_it_was_read_is_not_replaced_unasked():
    later = Moment(datetime(2026, 3, 4, tzinfo=UTC))
    memory, leeds = facts.edit(START, START.facts[2], {"content": "Lives in Hull"}, 100, later)
    outcome = applied(memory, [finding(ends=(leeds.id,))])[1]
    assert (outcome.ended, [proposal.reason for proposal in outcome.proposals]) == ((), ["unsure"])


def test_waiting_proposals_are_bounded_and_constraints_are_the_last_to_go():
    memory = applied(START, [Finding(ends=(START.facts[0].id,), evidence="words", confidence=1)])[0]
    for number in range(rules.MAX_WAITING_PROPOSALS + 5):
        memory = applied(memory, [finding(f"Fact {number}").but(sure=False)])[0]
    assert len(memory.proposals) == rules.MAX_WAITING_PROPOSALS
    assert memory.proposals[0].content == "Allergic to peanuts"
