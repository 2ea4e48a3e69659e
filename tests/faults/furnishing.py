"""A person with something of every kind."""

from datetime import timedelta

from tests.connections.using import connect_garmin, connect_strava
from tests.records.entering import TODAY, adopt_plan, bring, check_in, log, recorded


def furnish(person, strava, text="Likes hills", today=TODAY):
    """Puts `text` in every field that takes text. Returns a value for each path parameter."""
    person.set(mode="review", instructions=text)
    relation = {"subject": "User", "predicate": "likes", "object": text}
    fact = person.add(text, relation=relation)
    turn = person.chat(f"I'm allergic to peanuts. {text}")
    [proposal, *_] = person.learn(f"I'm allergic to peanuts. {text}")["proposals"]
    person.ok("PATCH", "/profile", {"name": text, "goal": text, "race": {"name": text, "date": "2099-09-27"}})
    check_in(person, energy=3, note=text)
    imported = bring(person, [recorded("2026-03-01", name=text)], [{"date": "2026-03-03", "hrv": 50}])
    monday = str(today - timedelta(today.weekday()))
    archived = adopt_plan(person, monday, name=text)["plan"]
    person.ok("POST", "/training/plan/archive")
    session = adopt_plan(person, monday, name=text)["plan"]["sessions"][0]
    person.ok("POST", f"/training/sessions/{session['id']}/complete")
    person.ok("PUT", f"/training/sessions/{session['id']}/reflection", {"effort": "easy", "note": text})
    connect_garmin(person)
    connect_strava(person, strava)
    return {
        "fact_id": fact["id"],
        "relation_id": fact["id"],
        "proposal_id": proposal["id"],
        "conversation_id": turn["conversation_id"],
        "activity_id": log(person, name=text)["id"],
        "import_id": imported["import_id"],
        "day": "2026-03-03",
        "plan_id": archived["id"],
        "session_id": session["id"],
    }
