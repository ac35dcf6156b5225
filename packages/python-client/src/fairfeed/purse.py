from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Any

from .chain import rpc, sign_transfer
from .errors import BudgetError, FairfeedError, PaymentPendingError, PendingPayment, ServiceError
from .flow import Alone, Flow, Sleep
from .payee import check_payee
from .session import Session
from .wallet_messages import Purpose, message_for

if TYPE_CHECKING:
    from eth_account.signers.local import LocalAccount

CONFIRM_TRIES = 30
# A transfer is sent again only while its quote has this long to run.
RESEND_MARGIN = timedelta(minutes=2)
MICRO = 1_000_000


@dataclass(frozen=True)
class Wallet:
    """How a client gets credits. It needs the `wallet` extra."""

    account: "LocalAccount"
    rpc_url: str | None = field(default=None, repr=False)
    """The chain to pay on. There is no default."""
    budget_usd: float = 0
    """The most that the client may ever send. With 0 it takes only the trial."""
    top_up_usd: float = 1
    expected_wallet: str | None = None
    """The service's wallet, as you know it from elsewhere."""
    on_token: Callable[[str], object] | None = None
    on_payment: Callable[[PendingPayment], object] | None = None
    """Called before a transfer is sent. Keep it, so that a crash cannot strand the payment."""


@dataclass(frozen=True)
class _Transfer:
    payment: PendingPayment
    raw: str
    send_by: datetime


class Purse:
    """Gets credits within a budget. Whatever changes it must run `Alone`."""

    def __init__(self, session: Session, wallet: Wallet | None) -> None:
        self._session = session
        self._given = wallet
        self._pending: _Transfer | None = None
        self._has_tried_trial = False
        self._refills = 0
        self.spent_micro_usdc = 0

    def fund(self, send: Callable[[], Flow[dict[str, Any]]]) -> Flow[dict[str, Any]]:
        """Makes a call, and makes it again with more credits if it lacked them. The budget ends the loop."""
        while True:
            refills = self._refills
            try:
                return (yield from send())
            except ServiceError as error:
                if not self._given or error.code not in ("payment_required", "insufficient_credits"):
                    raise
            yield Alone(self._refill(refills))

    def take_trial(self) -> Flow[dict[str, Any]]:
        body = yield from self._sign("trial")
        return self._keep((yield from self._session.send("/api/payment/trial-credits", "POST", body)))

    def recover(self) -> Flow[dict[str, Any]]:
        body = yield from self._sign("recover")
        recovered = yield from self._session.send("/api/payment/recover", "POST", body)
        if recovered["accounts"]:
            self._keep(max(recovered["accounts"], key=lambda account: account["balance"]))
        return recovered

    def buy(self, usd: float) -> Flow[dict[str, Any]]:
        transfer = self._pending or (yield from self._prepare(usd))
        if datetime.now(UTC) < transfer.send_by:
            # The same signed bytes can be mined only once, and a lost reply does not mean that they were not.
            with suppress(FairfeedError):
                yield from rpc(str(self._wallet.rpc_url), "eth_sendRawTransaction", transfer.raw)
        return (yield from self.confirm(transfer.payment))

    def confirm(self, payment: PendingPayment) -> Flow[dict[str, Any]]:
        tries = 0
        while True:
            tries += 1
            try:
                body = {"tx_hash": payment.tx_hash, "nonce": payment.memo, **(yield from self._sign(payment))}
                purchase = yield from self._session.send("/api/payment/confirm", "POST", body, payment.memo)
            except FairfeedError as error:
                is_on_its_way = (
                    isinstance(error, ServiceError) and error.body.get("reason") == "tx_not_found_or_pending"
                )
                if isinstance(error, ServiceError) and error.status < 429 and not is_on_its_way:
                    self._forget(payment)
                    raise
                if not is_on_its_way or tries >= CONFIRM_TRIES:
                    raise PaymentPendingError(payment, error) from error
                yield Sleep(1)
            else:
                self._forget(payment)
                return self._keep(purchase)

    @property
    def _wallet(self) -> Wallet:
        if not self._given:
            raise FairfeedError("Give the client a wallet to sign with.")
        return self._given

    def _refill(self, seen: int) -> Flow[None]:
        # Calls that run dry together share one refill.
        if seen != self._refills:
            return
        if not (self._session.token or self._pending or self._has_tried_trial):
            try:
                yield from self.take_trial()
                return
            except ServiceError as error:
                if error.code != "already_claimed" and error.status != 429:
                    raise
                self._has_tried_trial = True
        yield from self.buy(self._wallet.top_up_usd)

    def _prepare(self, usd: float) -> Flow[_Transfer]:
        wallet, amount = self._wallet, round(usd * MICRO)
        if self.spent_micro_usdc + amount > round(wallet.budget_usd * MICRO):
            raise BudgetError(
                f"Buying {usd} USD more would pass the budget of {wallet.budget_usd} USD, "
                f"of which {self.spent_micro_usdc / MICRO} is spent."
            )
        if not wallet.rpc_url:
            raise FairfeedError("Give the wallet an rpc_url to buy credits.")
        order = {"amount_usd": amount / MICRO, "sender_wallet": wallet.account.address}
        quote = yield from self._session.send("/api/payment/buy-credits", "POST", order)
        payee, chain_id = yield from check_payee(self._session, wallet.rpc_url, quote["wallet"], wallet.expected_wallet)
        # Fails now, and not once the money has gone, if the payment could not be proved.
        yield from message_for(self._session, wallet.account.address, "recover")
        tx_hash, raw = yield from sign_transfer(wallet.rpc_url, wallet.account, chain_id, payee, amount)
        payment = PendingPayment(tx_hash, quote["memo"])
        transfer = _Transfer(payment, raw, datetime.fromisoformat(quote["expires_at"]) - RESEND_MARGIN)
        if wallet.on_payment:
            wallet.on_payment(payment)
        self.spent_micro_usdc += amount
        self._pending = transfer
        return transfer

    def _forget(self, payment: PendingPayment) -> None:
        if self._pending and self._pending.payment == payment:
            self._pending = None

    def _sign(self, purpose: Purpose) -> Flow[dict[str, str]]:
        from eth_account.messages import encode_defunct

        account = self._wallet.account
        message = yield from message_for(self._session, account.address, purpose)
        return {
            "message": message,
            "signature": account.sign_message(encode_defunct(text=message)).signature.to_0x_hex(),
        }

    def _keep(self, grant: dict[str, Any]) -> dict[str, Any]:
        self._session.token = grant["token"]
        self._refills += 1
        if self._wallet.on_token:
            self._wallet.on_token(grant["token"])
        return grant
