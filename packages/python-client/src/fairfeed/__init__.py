"""A typed client for Fairfeed that pays within a budget and verifies every receipt."""

from .client import AsyncFairfeed, Fairfeed
from .errors import (
    BudgetError,
    FairfeedError,
    NetworkError,
    PayeeError,
    PaymentPendingError,
    PendingPayment,
    ServiceError,
    VerificationError,
)
from .purse import Wallet
from .receipts import canonical_json, request_hash, verify_answer
from .webhooks import verify_webhook

__all__ = [
    "AsyncFairfeed",
    "BudgetError",
    "Fairfeed",
    "FairfeedError",
    "NetworkError",
    "PayeeError",
    "PaymentPendingError",
    "PendingPayment",
    "ServiceError",
    "VerificationError",
    "Wallet",
    "canonical_json",
    "request_hash",
    "verify_answer",
    "verify_webhook",
]
