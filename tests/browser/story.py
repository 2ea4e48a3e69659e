"""The main story, on whatever serves the page, and the steps of a chat."""

import re

from playwright.sync_api import expect

from tests.browser.driving import button, go

INTRODUCTION = "I'm allergic to peanuts and training for Berlin"
QUESTION = "What should I eat before a long run?"


def box(page):
    return page.get_by_role("textbox", name="Message")


def say(page, message):
    box(page).fill(message)
    button(page, "Send").click()


def last_exchange(page):
    return page.get_by_role("log").get_by_role("article").last


def ask(page, message, seconds=30):
    """Sends a message, allows sharing if that is asked for, and gives the answered exchange."""
    say(page, message)
    exchange = page.get_by_role("log").get_by_role("article").filter(has_text=message).last
    proof, allow = button(exchange, "Exact request"), button(page, "Allow and send")
    expect(proof.or_(allow)).to_be_visible(timeout=seconds * 1000)
    if allow.is_visible():
        allow.click()
        expect(proof).to_be_visible(timeout=seconds * 1000)
    return exchange


def tell_story(page, seconds=30):
    """Takes a fresh profile from an allergy mentioned in one chat to an answer in the next that was given it."""
    page.goto("/")
    go(page, "Chat")
    expect(page.get_by_text("What you save stays in this browser")).to_be_visible()
    page.get_by_role("button", name="Ask me first").click()
    expect(button(page, "Memory asks first")).to_be_visible()

    exchange = ask(page, INTRODUCTION, seconds)
    proposals = exchange.get_by_role("region", name="Remember this?")
    expect(proposals.get_by_role("listitem")).to_have_count(2)
    expect(proposals).to_contain_text("evidence to check, not proof")
    button(proposals, "Accept all").click()
    expect(exchange.get_by_text("Remembered", exact=True)).to_have_count(2)

    button(page, "New chat").click()
    expect(page.get_by_role("article")).to_have_count(0)
    exchange = ask(page, QUESTION, seconds)
    expect(exchange.locator(".markdown")).to_contain_text(re.compile(r"\w"))
    exchange.get_by_text("Memory included").click()
    expect(exchange.get_by_role("listitem").filter(has_text="Constraint")).to_contain_text("peanuts")
    expect(exchange.get_by_text("Supplied does not mean used")).to_be_visible()
    button(exchange, "Exact request").click()
    request = page.get_by_role("dialog", name="The exact request")
    expect(request.locator("pre").first).to_contain_text("peanuts")
    expect(request).not_to_contain_text(INTRODUCTION)
    button(request, "Close").click()
    return exchange
