"""Nothing goes to a configured model until the person allows it."""

from wolverine.errors import ForbiddenError
from wolverine.inference.models import ModelStatus


def require_consent(model: ModelStatus, consent: bool) -> None:
    if model.needs_consent and not consent:
        raise ForbiddenError(
            "consent_needed",
            f"Nothing was sent. Allow sharing with {model.destination} first.",
            destination=model.destination,
        )
