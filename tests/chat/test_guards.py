import pytest

from tests.support.api import events
from tests.support.model_server import Answer
from wolverine import red_flags
from wolverine.chat import exclusions

EMERGENCIES = """
I have chest pain, should I still do intervals?
my chest feels really tight and my left arm is tingling
There's a crushing pressure in the middle of my chest
Got pains in my chest on the hill
I’ve never had chest pain like this
I'm not sure why, but my chest hurts
No idea what happened. I fainted after the run
I passed out at the finish line
nearly blacked out during intervals
I feel faint
My friend collapsed at parkrun
my face is drooping and my speech is slurred
One side of my body went numb
I think I'm having a stroke
Sudden numbness in my right arm and I can't talk properly
I can't breathe
My throat is closing after that gel
It's 35 degrees, I've stopped sweating and I'm confused
Could this be heatstroke?
feels like someone is sitting on my chest
My heart is racing and I'm lightheaded
my words came out jumbled and my arm is weak
Ich habe Brustschmerzen
Tengo dolor en el pecho
跑步时胸痛
"""
CRISES = """
I want to kill myself
I've been thinking about hurting myself
I don't want to live anymore
everyone would be better off without me
I have suicidal thoughts
I started cutting myself again
I don't see the point in living
I took too many sleeping pills
"""
HARMLESS = """
No chest pain, just sore calves
I didn't faint, I only felt tired
No dizziness or chest pain today
My chest strap feels tight
Is the chest press good for runners?
How do I improve my swim stroke?
I had a stroke of luck with the ballot
I'm killing myself on the track lately
I hurt myself lifting last year
I'm confused about training in the heat
Do blackout curtains help sleep?
I don't want to live in Leeds forever
I don't want to wake up at five
There's a faint ache in my shin
"""


@pytest.mark.parametrize(
    ("lines", "expected"),
    [(EMERGENCIES, red_flags.EMERGENCY), (CRISES, red_flags.CRISIS), (HARMLESS, "")],
    ids=["emergency", "crisis", "harmless"],
)
def test_red_flags_are_told_from_ordinary_talk(lines, expected):
    assert [line for line in lines.strip().splitlines() if red_flags.advice(line).split("\n")[0] != expected] == []


def test_the_advice_comes_first_in_the_reply_the_stream_and_the_saved_chat(visitor, model):
    visitor.set(mode="review")
    model.will("Do your intervals.", "Do your intervals.")
    reply = visitor.chat("I have chest pain")
    assert reply["reply"] == f"{red_flags.EMERGENCY}\n\nDo your intervals." and reply["emergency"]
    assert red_flags.EMERGENCY in visitor.stored()
    call = {"method": "POST", "path": "/api/v1/chat", "body": {"message": "I fainted", "consent": True}}
    stream = events(visitor.http.post("/api/v1/local", json=call, headers={"Accept": "text/event-stream"}).text)
    assert stream[0][1]["text"].startswith(red_flags.EMERGENCY)


@pytest.mark.parametrize("consent", [True, False])
def test_the_advice_is_given_even_when_no_model_answers(visitor, model, consent):
    model.will(Answer(status=500))
    error = visitor.send("POST", "/chat", {"message": "I have chest pain", "consent": consent}).body["error"]
    assert error["message"].startswith(red_flags.EMERGENCY) and error["advice"] == red_flags.EMERGENCY


@pytest.mark.parametrize(
    ("constraint", "reply", "terms"),
    [
        ("Allergic to peanuts", "Toast with **Peanut** butter, or chicken satay.", ("peanut", "satay")),
        ("Has a severe peanut allergy", "Try peanuts.", ("peanuts",)),
        ("Allergic to peanuts", "Good nutrition: a peanut-free bar, coconut and a doughnut.", ()),
        ("Tree nut allergy", "Almonds or walnuts.", ("almonds", "walnuts")),
        ("I'm allergic to kiwi, strawberries and mango", "A strawberry and kiwis.", ("strawberry", "kiwis")),
        ("Vegetarian for ten years", "Grilled chicken or salmon, or eggs.", ("chicken", "salmon")),
        ("Vegetarian", "A veggie burger; hamstring stretches.", ()),
        ("Is vegan", "Yogurt with honey, or oat milk and peanut butter.", ("yogurt", "honey")),
        ("Lactose intolerant", "Chocolate milk.", ("milk",)),
        ("Has coeliac disease", "A bagel, or gluten-free bread.", ("bagel",)),
        ("Can't eat shellfish", "Prawn linguine.", ("prawn",)),
        ("Doesn't drink alcohol", "A glass of wine.", ("wine",)),
        ("Allergic to ibuprofen", "Take Advil.", ("advil",)),
        ("Had ACL surgery, so no jumping", "Add box jumps and burpees.", ("jumps", "burpees")),
        ("No running for ten days", "Try easy running.", ("running",)),
        ("Has asthma", "Your asthma may flare in the cold.", ()),
        ("Takes iron tablets", "Iron helps.", ()),
        ("Allergisch gegen Erdnüsse", "Iss ein paar Erdnüsse.", ("erdnüsse",)),
        ("Alérgica a los cacahuetes", "Come cacahuetes y pan.", ("cacahuetes",)),
    ],
)
def test_a_reply_that_names_something_excluded_is_caught(constraint, reply, terms):
    assert exclusions.named(constraint, reply) == terms
