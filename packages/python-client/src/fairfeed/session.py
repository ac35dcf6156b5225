import json
import random
import re
import time
import uuid
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

import httpx

from .errors import NetworkError, ServiceError, VerificationError
from .flow import Flow, Send, Sleep
from .receipts import Key, parse_json, request_hash, verify_answer
from .routes import PAID_ROUTES

LONGEST_WAIT_SECONDS = 10
KEYS_KEPT_SECONDS = 300
PASSING = {
    "service_unavailable",
    "request_deadline_exceeded",
    "request_in_flight",
    "chain_unavailable",
    "screening_unavailable",
    "rate_limit_exceeded",
}
# Known beforehand, so that an answer cannot pass by having its billing and receipt taken off.
PAID = re.compile(
    "|".join(re.sub(r"\{\w+\}", "[^/]+", route) + "/?" for route in [*PAID_ROUTES, "GET /api/premium/private/.+"]),
    re.IGNORECASE,
)


def _spell(value: object) -> str:
    if isinstance(value, list | tuple | set):
        return ",".join(map(_spell, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def target_of(path: str, params: Mapping[str, Any] | None) -> str:
    """The path with its `{parameters}` in place, and the others as its query."""
    given = {name: _spell(value) for name, value in (params or {}).items() if value is not None}
    filled = re.sub(r"\{(\w+)\}", lambda match: quote(given.pop(match[1], ""), safe=""), "/" + path.lstrip("/"))
    return f"{filled}{'&' if '?' in filled else '?'}{urlencode(given)}" if given else filled


def _body_of(response: httpx.Response) -> dict[str, Any]:
    if "json" in response.headers.get("content-type", ""):
        body = parse_json(response.content)
        if isinstance(body, dict):
            return body
    elif response.is_success:
        return {"text": response.text}
    raise ValueError(f"Something before the service answered {response.status_code}.")


class Session:
    """Requests with one token: retried under one idempotency key, and returned only once their receipts verify."""

    def __init__(
        self, base_url: str, token: str | None, keys: Sequence[Key] | None, attempts: int, retry_seconds: float
    ) -> None:
        self.base_url = base_url.strip().rstrip("/")
        if not re.match("https?://", self.base_url, re.IGNORECASE):
            raise ValueError(f'Start the service\'s URL, "{base_url}", with https:// or http://.')
        self.token = token.strip() if token else None
        self._pinned = keys
        self._attempts = attempts
        self._retry_seconds = retry_seconds
        self._published: Sequence[Key] = []
        self._keys_read_at = 0.0

    def send(
        self, target: str, method: str = "GET", body: object = None, idempotency_key: str | None = None
    ) -> Flow[dict[str, Any]]:
        nonce = uuid.uuid4().hex
        headers = {"idempotency-key": idempotency_key or uuid.uuid4().hex, "x-agent-nonce": nonce}
        if self.token:
            headers["authorization"] = f"Bearer {self.token}"
        content = b""
        if isinstance(body, str | bytes):
            content, headers["content-type"] = body.encode() if isinstance(body, str) else body, "text/plain"
        elif body is not None:
            content, headers["content-type"] = json.dumps(body).encode(), "application/json"
        method = method.upper()
        status, answer = yield from self._with_retries(
            Send(method, httpx.URL(self.base_url + target), headers, content)
        )

        path, _, query = httpx.URL(f"http://service{target}").raw_path.decode().partition("?")
        is_billed = "billing" in answer or (status < 400 and PAID.fullmatch(f"{method} {path}"))
        # `already_charged` carries the receipt of the earlier answer, which is not this one's.
        if is_billed and not (status >= 400 and answer.get("error") == "already_charged"):
            request = request_hash(method, path, parse_qsl(query, keep_blank_values=True), content)
            yield from self._verify(status, answer, request, nonce)
        if status >= 400:
            raise ServiceError(status, answer)
        return answer

    def keys_for(self, answer: Mapping[str, Any]) -> Flow[Sequence[Key]]:
        """They are fetched again for an id that is new, and now and then for revocations."""
        if self._pinned is not None:
            return self._pinned
        receipt = answer.get("receipt")
        is_known = isinstance(receipt, dict) and any(key["kid"] == receipt.get("key_id") for key in self._published)
        if not is_known or time.monotonic() - self._keys_read_at > KEYS_KEPT_SECONDS:
            self._published = (yield from self.send("/.well-known/jwks.json"))["keys"]
            self._keys_read_at = time.monotonic()
        return self._published

    def _verify(self, status: int, answer: dict[str, Any], request: str, nonce: str) -> Flow[None]:
        billing = answer.get("billing")
        if not isinstance(billing, dict):
            raise VerificationError("billing_mismatch")
        # A free answer goes unsigned when the signer is down. A charged one never does.
        is_free = billing.get("credits_charged") == 0 and (status >= 400 or billing.get("no_charge_reason"))
        if is_free and "receipt" not in answer:
            return
        verify_answer(answer, (yield from self.keys_for(answer)), request=request)
        if answer["receipt"]["agent_nonce"] != nonce:
            raise VerificationError("the receipt is of another call")

    def _with_retries(self, request: Send) -> Flow[tuple[int, dict[str, Any]]]:
        attempt = 0
        while True:
            wait = self._retry_seconds * 2**attempt * random.uniform(1, 1.5)
            attempt += 1
            try:
                response: httpx.Response = yield request
                body = _body_of(response)
            except (httpx.RequestError, ValueError) as error:
                if attempt >= self._attempts:
                    raise NetworkError(f"{self.base_url} gave no answer in {attempt} tries: {error}") from error
            else:
                asked = response.headers.get("retry-after", "")
                wait = max(wait, int(asked) if asked.isdecimal() else 0)
                if body.get("error") not in PASSING or attempt >= self._attempts or wait > LONGEST_WAIT_SECONDS:
                    return response.status_code, body
            yield Sleep(min(wait, LONGEST_WAIT_SECONDS))
