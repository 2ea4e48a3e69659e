"""Reads a message as clauses, each with the subject and mood that it has or takes over from those before it."""

import re
from dataclasses import dataclass, replace

from wolverine.memory.extraction.lexicon import any_of, pattern
from wolverine.memory.extraction.reading import grammar, moods
from wolverine.memory.extraction.reading.ellipsis import completed
from wolverine.memory.extraction.reading.idioms import plainly
from wolverine.memory.extraction.reading.scope import confined
from wolverine.memory.extraction.reading.spelling import spelled_out, without_padding
from wolverine.memory.extraction.reading.splitting import Span, clause_spans, sentences
from wolverine.memory.extraction.reading.subjects import Subject, subject_of

# A longer run of words without a joint is read only this far.
MAX_CLAUSE_CHARACTERS = 380

_QUOTE_EDGES = pattern(r"^(?:[\s,;:.)*•-]|(?:and|but|so|plus|also|because|anyway|btw|oh)\b)*")
_AS_A = pattern(
    r"^(?:as|being) (?:(?P<who>someone|somebody|a person) (?:with|who has) |(?=an? |vegan|vegetarian|diabetic))"
)
_OWN_CONDITION = pattern(
    rf"\bmy (?P<what>(?:(?!(?:{any_of('people', 'advisers')}|\w+'s|for|with|and|or|is|to|of|have|has|be|cause"
    rf"|give)\b)[\w-]+ ){{0,2}}"
    rf"(?:{any_of('conditions')}|allerg(?:y|ies)|intolerance))"
)
_THIRD_PERSON = pattern(rf"{grammar.ADVERBS}(?:they|is|has|does|{any_of('verbs', ending='e?s')})\b")
_REPORTING = pattern(r"\b(?:said|says|wrote|writes|texted|asked|asks|posted|messaged|goes|was like|told me)$")
_POINTS_BACK = pattern(
    r"^(?:it|they|that|this|those|he|she|his|her|its|their)\b(?! (?:week|month|year|morning|chat))"
    r"|\b(?:it|them|that|him|her|one)(?: \w+)?$"
    r"|^(?:I )?(?:have )?(?:stopped|quit|given up|gave up)(?: now)?$|^(?:I do )?not (?:any ?more|now)$"
)


@dataclass(frozen=True)
class Clause:
    span: Span
    sentence: Span
    # Spelled out, without padding, and with its subject put back where the sentence supplies one.
    text: str
    subject: Subject
    mood: moods.Mood
    this_conversation: bool = False

    @property
    def asserted(self) -> bool:
        return self.mood in ("statement", "request")

    @property
    def points_back(self) -> bool:
        """Whether a pronoun in it needs the clause before: "they upset my stomach", "I sold it"."""
        return bool(_POINTS_BACK.search(self.text))


def read(message: str) -> list[Clause]:
    clauses: list[Clause] = []
    playing = False
    for sentence in sentences(message):
        for span in clause_spans(message, sentence):
            typed = spelled_out(message[span.start : span.end][:MAX_CLAUSE_CHARACTERS])
            clause = _alone(typed, _tight(message, span), sentence, message[span.end - 1 : span.end] in "?？؟")
            # A role play goes on over the following sentences, until the person steps out of it.
            playing = bool(moods.ROLE_PLAY.search(clause.text)) or (playing and not moods.BACK_TO_FACT.search(typed))
            if clauses and moods.JOKE.match(clause.text):
                clauses[-1] = replace(clauses[-1], mood="unreal")
            elif clauses and not clause.text and clause.this_conversation and _closes(clauses[-1], clause, message):
                clauses[-1] = replace(clauses[-1], this_conversation=True)
            elif clause.text or clause.this_conversation:
                clause = _following(clauses[-1], clause, typed) if clauses else clause
                clauses.append(replace(clause, mood="unreal") if playing else clause)
    return [part for clause in clauses if clause.text for part in (clause, *_taken_for_granted(clause))]


def read_alone(text: str) -> Clause:
    """A text that is one clause already, such as a stored fact or a line of the training data."""
    whole = Span(0, len(text))
    return _alone(spelled_out(text[:MAX_CLAUSE_CHARACTERS]), whole, whole, text.endswith("?"))


def _closes(before: Clause, scope: Clause, message: str) -> bool:
    """Whether a bare "just for this chat" belongs to what came before it, because nothing follows in its sentence."""
    return not re.search(r"\w", message[scope.span.end : scope.sentence.end]) and (
        before.sentence == scope.sentence or before.mood == "request"
    )


def _tight(message: str, span: Span) -> Span:
    text = message[span.start : span.end]
    kept = _QUOTE_EDGES.sub("", text)
    start = span.end - len(kept)
    return Span(start, start + len(kept.rstrip().rstrip(",;:.!-").rstrip()))


def _alone(typed: str, span: Span, sentence: Span, question_mark: bool) -> Clause:
    text, this_conversation = confined(plainly(without_padding(typed)))
    if as_a := _AS_A.match(text):
        text = ("I have " if as_a["who"] else "I am ") + text[as_a.end() :]
    reminding = bool(re.match(r"(?i)\W*(?:(?:can|could) you (?:please )?(?:remember|note)|(?:did|have) I)\b", typed))
    mood = moods.mood_of(text, question_mark and not (reminding and text.startswith(("I ", "my "))))
    return Clause(span, sentence, text, subject_of(text), mood, this_conversation)


def _following(before: Clause, clause: Clause, typed: str) -> Clause:
    """The clause with what it takes over from the one before."""
    text = completed(before.text, clause.text, after_somebody_else=before.subject == "other")
    if text and not typed.endswith("?"):
        mood = "statement" if before.asserted or before.mood == "question" else before.mood
        return replace(clause, text=text, subject="self", mood=mood, span=Span(before.span.start, clause.span.end))
    same_sentence = before.sentence == clause.sentence
    if before.this_conversation and (not before.text or (same_sentence and clause.subject != "self")):
        clause = replace(clause, this_conversation=True)
    if before.subject == "other" and _carries_on(clause.text, same_sentence):
        clause = replace(clause, subject="other")
    if not same_sentence:
        return clause
    if before.subject == "other" and _REPORTING.search(before.text):
        return replace(clause, subject="other", mood="unreal")
    joined_by_and = bool(re.match(r"(?i)\W*(?:and|or)\b", typed))
    if before.mood == "unreal" and not re.match(r"(?i)\W*(?:but|because)\b", typed):
        return replace(clause, mood="unreal")
    if before.mood != "statement" and joined_by_and and (clause.subject != "self" or before.mood == "forget"):
        return replace(clause, mood=before.mood)
    if before.subject == "self" and clause.subject == "unnamed" and clause.mood == "statement":
        return _with_own_subject(clause)
    return clause


def _carries_on(text: str, same_sentence: bool) -> bool:
    """Whether a clause after one about somebody else is still about them: it names no subject of its own."""
    if re.search(r"\b(?:I|[Mm]y|me|[Ww]e)\b", text) or moods.is_request(text):
        return False
    if same_sentence or _THIRD_PERSON.match(text):
        return True
    return not (grammar.starts_predicate(text) or grammar.starts_clause(text))


def _with_own_subject(clause: Clause) -> Clause:
    if re.match(
        rf"(?i){grammar.ADVERBS}(?:\w+ing (?:for|to|in|at|as|on|from)|based in|{any_of('medical states', 'diets')})",
        clause.text,
    ):
        return replace(clause, text=f"I am {clause.text}", subject="self")
    if grammar.starts_predicate(clause.text) and not re.match(r"(?i)(?:is|has|does)\b", clause.text):
        return replace(clause, text=f"I {clause.text}", subject="self")
    return clause


def _taken_for_granted(clause: Clause) -> list[Clause]:
    """ "Can I run in the cold with my asthma?" asks one thing and states another."""
    asking = clause.mood == "question" or (clause.mood == "request" and not clause.this_conversation)
    found = (
        _OWN_CONDITION.search(clause.text) if asking and not re.search(r"(?i)\b(?:if|whether)\b", clause.text) else None
    )
    if found is None or re.match(r"(?i)(?:is|are|could|might) my", clause.text) or found["what"].startswith("allerg"):
        return []
    article = "a " if found["what"].endswith(("allergy", "intolerance")) else ""
    return [replace(clause, text=f"I have {article}{found['what']}", subject="self", mood="statement")]
