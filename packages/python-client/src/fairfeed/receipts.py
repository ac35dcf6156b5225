import json
import re
from base64 import urlsafe_b64decode
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Any

import rfc8785
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from .errors import VerificationError

Key = Mapping[str, Any]

BILLING = ("credits_charged", "credits_remaining", "no_charge_reason")
SIGNED = (
    *BILLING,
    *("v", "id", "endpoint", "method", "token_short", "request_hash", "response_hash"),
    *("captured_at", "server_time", "freshness_sla_seconds", "agent_nonce"),
)
FIXED = {"v": 2, "signing_alg": "EdDSA", "signing_curve": "Ed25519"}
RECEIPT_FIELDS = {*SIGNED, *FIXED, "signature", "key_id"}
# 64 bytes in unpadded base64url: the last character carries two bits, and the rest of it is zero.
SIGNATURE = re.compile(r"[A-Za-z0-9_-]{85}[AQgw]")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Parsers disagree on which of two equal keys counts, so a reader could be shown what was never checked.
    members = dict(pairs)
    if len(members) != len(pairs):
        raise VerificationError("duplicate_key")
    return members


def _as_signed(digits: str) -> float:
    # A signature covers numbers as doubles, so digits past their precision were never signed.
    return int(digits) if abs(float(digits)) < 2**53 else float(digits)


def parse_json(received: str | bytes) -> Any:
    return json.loads(received, object_pairs_hook=_without_repeats, parse_int=_as_signed)


def canonical_json(value: Any) -> bytes:
    """RFC 8785. Raises ValueError for what has no canonical form."""
    return rfc8785.dumps(value)


def _tag(data: bytes) -> str:
    return f"sha256:{sha256(data).hexdigest()}"


def request_hash(method: str, path: str, query: Iterable[tuple[str, str]], body: bytes = b"") -> str:
    """The hash by which a receipt names its request. `query` is the decoded pairs, in the order sent."""

    def escape(text: str) -> str:
        return text.replace("%", "%25").replace("&", "%26").replace("=", "%3D")

    ordered = sorted(query, key=lambda pair: pair[0].encode("utf-16-be"))
    line = f"{method.upper()} {path}?{'&'.join(f'{escape(key)}={escape(value)}' for key, value in ordered)}"
    return _tag((f"{line}\n{sha256(body).hexdigest()}" if body else line).encode())


def _is_signed(receipt: dict[str, Any], key: Key) -> bool:
    if not SIGNATURE.fullmatch(str(receipt["signature"])):
        return False
    try:
        Ed25519PublicKey.from_public_bytes(urlsafe_b64decode(key["x"] + "=")).verify(
            urlsafe_b64decode(receipt["signature"] + "=="), canonical_json({name: receipt[name] for name in SIGNED})
        )
    except (InvalidSignature, ValueError):
        return False
    return True


def _canonical_or_none(value: Any) -> bytes | None:
    try:
        return canonical_json(value)
    except ValueError:
        return None


def _fault_in(answer: Any, keys: Sequence[Key], request: str | None) -> str | None:
    receipt = answer.get("receipt") if isinstance(answer, dict) else None
    if not isinstance(receipt, dict) or RECEIPT_FIELDS - receipt.keys() or any(receipt[k] != FIXED[k] for k in FIXED):
        return "malformed_receipt"
    if receipt.keys() - RECEIPT_FIELDS:
        return "unknown_field"
    key = next((each for each in keys if each["kid"] == receipt["key_id"]), None)
    if key is None:
        return "unknown_key"
    if not _is_signed(receipt, key):
        return "signature_mismatch"
    signed = _canonical_or_none({name: value for name, value in answer.items() if name not in ("billing", "receipt")})
    if signed is None or _tag(signed) != receipt["response_hash"]:
        return "response_hash_mismatch"
    owed = {name: receipt[name] for name in BILLING}
    billing = answer.get("billing", owed)
    # As JSON, since Python takes True for 1.
    if not isinstance(billing, dict) or _canonical_or_none({"no_charge_reason": None, **billing}) != canonical_json(
        owed
    ):
        return "billing_mismatch"
    if request not in (None, receipt["request_hash"]):
        return "request_hash_mismatch"
    return "key_revoked" if "revoked_from_tree_size" in key else None


def verify_answer(
    answer: str | bytes | dict[str, Any], keys: Sequence[Key], *, request: str | None = None
) -> dict[str, Any]:
    """Checks offline that a receipt covers a whole answer, and returns the answer. Raises VerificationError.

    Give it as it was received, since only that can show a key that came twice. `request` is a `request_hash`.
    """
    try:
        parsed: dict[str, Any] = answer if isinstance(answer, dict) else parse_json(answer)
    except (ValueError, RecursionError) as error:
        raise VerificationError("malformed_receipt") from error
    if fault := _fault_in(parsed, keys, request):
        raise VerificationError(fault)
    return parsed
