from dataclasses import dataclass
from typing import Any


class FairfeedError(Exception):
    pass


class ServiceError(FairfeedError):
    """The service refused or failed. This call was not charged."""

    def __init__(self, status: int, body: dict[str, Any]) -> None:
        self.status = status
        self.body = body
        self.code = str(body.get("error"))
        super().__init__(f"{self.code}: {body.get('message')}")


class NetworkError(FairfeedError):
    """No answer came, after every retry."""


class VerificationError(FairfeedError):
    """An answer or a webhook that is not what was signed. Do not rely on it."""

    def __init__(self, reason: str) -> None:
        self.reason = reason
        super().__init__(f"The signature check failed: {reason}.")


class BudgetError(FairfeedError):
    """The purchase would pass the budget, so no money was sent."""


class PayeeError(FairfeedError):
    """The wallet, token or chain to pay on is in doubt, so no money was sent."""


@dataclass(frozen=True)
class PendingPayment:
    tx_hash: str
    memo: str


class PaymentPendingError(FairfeedError):
    """The transfer was sent but is not confirmed yet. Pass `payment` to `confirm`; do not pay again."""

    def __init__(self, payment: PendingPayment, cause: Exception) -> None:
        self.payment = payment
        super().__init__(f"Transfer {payment.tx_hash} for quote {payment.memo} is not confirmed yet: {cause}")
