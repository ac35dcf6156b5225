import re
from collections.abc import Mapping
from typing import Any

from standardwebhooks.webhooks import Webhook, WebhookVerificationError

from .errors import VerificationError

STANDARD_SECRET = re.compile(r"whsec_(?=.)(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?")


def verify_webhook(secret: str, raw_body: str | bytes, headers: Mapping[str, str]) -> dict[str, Any]:
    """Checks a webhook's signature and age against its raw body, and returns the fire. Raises VerificationError."""
    verifier = Webhook(secret if STANDARD_SECRET.fullmatch(secret) else secret.encode())
    try:
        fire: dict[str, Any] = verifier.verify(raw_body, dict(headers))
    except (WebhookVerificationError, ValueError) as error:
        raise VerificationError(str(error)) from error
    return fire
