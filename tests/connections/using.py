"""What a person does in the Connections view, as calls."""

from tests.support.garmin import KEY

GARMIN, STRAVA = "/connections/garmin", "/connections/strava"


def state(person, service):
    return next(each for each in person.get("/connections")["connections"] if each["service"] == service)


def connect_garmin(person, key=KEY):
    return person.ok("PUT", GARMIN, {"api_key": key})["connection"]


def step(person, **body):
    return person.ok("POST", f"{GARMIN}/sync", body)


def sync(person, **body):
    """Every step of a sync that meets no problem."""
    steps = [step(person, **body)]
    while not steps[-1]["done"] and not steps[-1]["problem"]:
        steps.append(step(person))
    assert steps[-1]["problem"] is None, steps[-1]
    return steps


def activities(person):
    return person.get("/activities?limit=500")["activities"]


def days(person):
    return person.get("/days")["days"]


def start_strava(person):
    return person.ok("POST", f"{STRAVA}/authorization")["url"]


def connect_strava(person, strava):
    return person.ok("PUT", STRAVA, strava.visit(start_strava(person)))["connection"]


def ask(person, question="What was my last run?", **more):
    return person.send("POST", f"{STRAVA}/ask", {"question": question, "consent": True, **more})
