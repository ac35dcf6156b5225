import re
import secrets
from datetime import UTC, datetime
from typing import Literal

import httpx

from .errors import PayeeError, PendingPayment
from .flow import Flow
from .session import Session

Purpose = Literal["trial", "recover"] | PendingPayment


def message_for(session: Session, address: str, purpose: Purpose) -> Flow[str]:
    """What the wallet signs: Sign-In with Ethereum if the service takes it under the host that we are calling."""
    verification = (yield from session.send("/api/payment/info"))["verification"]
    terms = verification.get("sign_in") or {}
    # A message for another host would let this service act for the wallet there.
    is_own_host = terms.get("domain") == httpx.URL(session.base_url).netloc.decode()
    if terms.get("required") and not is_own_host:
        raise PayeeError(f"The service signs in as {terms['domain']}. Use {terms['uri']} as its URL.")

    name = verification["service_name"]
    if is_own_host:
        name = re.sub(r"[^A-Za-z0-9_ .-]", "", name)
    now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    if isinstance(purpose, PendingPayment):
        memo, tx_hash = purpose.memo.lower(), purpose.tx_hash.lower()
        statement = f"I am confirming my {name} payment."
        plain = f"memo: {memo}\ntx: {tx_hash}"
        nonce, ending = memo.removeprefix("svc-"), f"\nRequest ID: {tx_hash}"
    else:
        act = f"requesting {name} trial" if purpose == "trial" else f"recovering my {name}"
        statement = f"I am {act} credits for this wallet."
        nonce, ending = secrets.token_hex(8), ""
        plain = f"wallet: {address}\ntimestamp: {now}\nnonce: {nonce}"
    if not is_own_host:
        return f"{statement}\n\n{plain}"
    return (
        f"{terms['domain']} wants you to sign in with your Ethereum account:\n{address}\n\n{statement}\n\n"
        f"URI: {terms['uri']}\nVersion: 1\nChain ID: {terms['chain_id']}\nNonce: {nonce}\nIssued At: {now}{ending}"
    )
