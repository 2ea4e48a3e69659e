"""Wordings whose meaning is plain enough to overrule the classifier."""

from wolverine.memory.extraction.lexicon import any_of, pattern
from wolverine.memory.extraction.reading.grammar import ADVERBS

_I = rf"^(?:(?:I|we) )?{ADVERBS}"
_I_HAVE = rf"{_I}(?:have )?{ADVERBS}"
# Generic drug names share endings, which finds most of those that no list holds.
_DRUG = (
    rf"(?:{any_of('medicines')}|\w{{2,}}(?:pril|olol|statin|sartan|mab|azole|dipine|tide|oxetine|cillin|xaban|pam)\b)"
)

# Missing one of these is the worst fault, so they do not depend on the classifier.
CONSTRAINT = pattern(
    rf"{_I}(?:(?:am|are|have been) {ADVERBS}(?:an? )?)?(?:(?!not )\w+ )?"
    r"(?:allergic to (?!mondays|mornings|exercise|hard work)"
    rf"|(?:{any_of('medical states')}|vegan|vegetarian|pescatarian)$)"
    rf"|{_I}(?:have|have got|was diagnosed with) (?:an? )?(?:(?!no |not |\w+ (?:who|with) )[\w-]+ ){{0,2}}"
    rf"(?:allerg(?:y|ies)|intolerance|{any_of('conditions')})(?! (?:today|question|test|appointment))"
    rf"|{_I}(?:faint|pass out|black out|wheeze|(?:get|have) seizures) (?:if|when|whenever)\b"
    r"|^(?!it |that |this )(?:\w+ ){1,2}makes? me (?:throw up|vomit|swell up|(?:really |very |violently )?ill)$"
    rf"|^(?:my |the )?(?!coach|trainer|instructor){any_of('advisers')} (?:has |have )?"
    r"(?:banned|forbidden|forbade|told me (?:not|never) to|(?:says|said) no (?!problem|worries|need))"
    rf"|{_I}(?:need|wear|use) (?:an? )?(?:\w+ )?(?:orthotics|brace|wheelchair|hearing aids?|cpap|insulin pump)\b"
    rf"|{_I}(?:take|(?:am )?{ADVERBS}on) (?:(?!my )[\w.]+ ){{0,3}}{_DRUG}(?!.*\bto(?:day|night)\b)"
)
HEALTH_WORD = pattern(rf"allerg|intoleran|{any_of('conditions', 'medical states', 'diets')}")

ENDING = pattern(
    r"\bno longer\b(?! than)|\b(?:not|never)\b.{1,80}\bany ?(?:more|longer)\b|\bnot\b.{1,60}\bafter all\b"
    r"|\b(?:parted ways|split up|broke up|passed away)\b|^(?:(?-i:[A-Z])\w+|(?:my|our) (?:dog|cat)) died\b"
    rf"|{_I_HAVE}(?:stopped|quit|given up|gave up) \w+ing\b"
    rf"|{_I_HAVE}(?:quit|given up|gave up|packed in|ditched|sold|got rid of) (?:the|my|our|on)\b"
    rf"|{_I_HAVE}(?:gave|given) (?:away (?:the|my)\b|(?:the|my|our) (?:\w+ ){{1,3}}(?:away|to (?:my|a)\b))"
    rf"|{_I}used to (?:live|work|have|own)\b"
    rf"|{_I}can (?:\w+ ){{1,4}}again\b|{_I}(?:am )?{ADVERBS}not {ADVERBS}(?:allergic|\w+ intolerant)"
)
# An ending that is denied, or only the end of one workout.
NOT_AN_ENDING = pattern(
    r"\b(?:not|never) (?:yet )?(?:stop|stopped|quit|quitting|give up|given up|gave up|giving up|sold|left|cancelled)\b"
    r"|\b(?:stopped|quit|gave up|given up)\b.{0,60}\b(?:halfway|midway|early$|mid-\w+|(?:after|at) (?:mile|km|\d+ ?k\b"
    r"|(?:\w+ ){1,2}(?:lengths|laps|reps|sets|miles?|km|minutes|mins)\b)|to (?:tie|walk|stretch|take|drink|catch))"
)
# An ending that is a constraint in its own right, and so is kept even when it ends nothing known.
ABSTAINING = pattern(
    r"\b(?:stopped|quit|gave up|given up|cut out|off|no more|(?:no longer|not) (?:eat|drink|have|tolerate|do))"
    rf" (?:eating |drinking )?(?:all )?(?:{any_of('foods')}|smoking|drinking(?! \w))"
    r"|\b(?:cannot|can no longer) (?:eat|drink|have|tolerate|take|digest|jump|kneel)\b"
)
NEW_STATE = pattern(rf"{_I}(?:have |got )?(?:retired(?! from| my| the)|divorced)\b")
NEW_DISLIKE = pattern(r"\bcannot (?:stand|bear|abide)\b.{1,80}\bany ?more\b|\b(?:gone|went) (?:right )?off \w")

HOME = pattern(
    rf"{_I_HAVE}(?:live in|(?:moved|relocated) to) (?-i:[A-Z])(?!\w+days?\b)\w+"
    r"(?: (?:last|in|a|two|three|recently|now|for|with)\b|$)"
)
NEW_HABIT = pattern(
    rf"{_I_HAVE}(?:moved|switched|shifted|changed) (?:my|the) (?:long run|rest day|club night|track session)s? to"
    rf" \w+days?(?: now)?$|{_I}(?:am )?{ADVERBS}(?:back )?on (?:day|night|early|late|rotating) shifts(?: now| again)$"
)
RACED = pattern(
    rf"{_I_HAVE}(?:ran|run|finished|completed|did|raced) (?:the |my )?(?:(?-i:[A-Z])\w+ ){{1,3}}"
    r"(?:marathon|half|ultra|\d+k|triathlon)\b(?! (?:course|route|pace|plan|training|before|in 20|last year))"
)
NAMES_SOMEBODY = pattern(rf"^(?:my|our) (?:\w+ )?{any_of('people', 'advisers')},? (?-i:[A-Z])\w+")
TASTE = pattern(
    rf"{_I}(?:love|like|hate|enjoy|prefer|dislike|cannot stand) (?!.*\b(?:that|this|it|you|your|these|those)\b)"
    r"(?!the (?:idea|plan|sound|look|way|first|second|other)|how|what|where|option|to (?:say|ask|be a))"
)
# A job for the agent, done once, as opposed to a wish about how it answers.
TASK = pattern(
    r"^(?:\w+ you )?(?:please |just )?(?:(?:give|show)(?: me)? (?:an?|some|the|my|\d+|two|three|five)\b"
    rf"|{any_of('tasks')}(?! (?:things|everything|it like|(?:to me )?in {any_of('languages')})))"
)
STANDING_WISH = pattern(
    r"\b(?:from now on|from here on|going forward|in (?:the )?future|always|never|every time|by default)\b"
)
WHAT_WORKS = pattern(any_of("what works"))
AIMING = pattern(any_of("aiming", "months") + r"|\bsub\b|\d:\d\d")
UNAVAILABLE = pattern(
    r"\b(?:can['’]?t|cannot|won['’]?t|miss|skip|skipping)\b.{0,25}\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b"
)
COURTESY = pattern(
    r"^(?:sorry|apologies|thanks|thank you|cheers) (?:for|about|to)\b|^I (?:love|hate|like) it when\b(?! you)"
    r"|.{0,60}\byou (?:gave|suggested|sent|mentioned|recommended)\b(?!.*(?:allerg|work|help))"
)
# "I've switched coaches" says nothing until the next clause names the new one.
ANNOUNCES_A_CHANGE = pattern(rf"{_I_HAVE}(?:switched|changed|got a new) (?:my )?(?!minds?$|plans?$)\w+$")
