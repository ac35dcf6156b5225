import re

from .chain import USDC_BY_CHAIN, rpc
from .errors import PayeeError
from .flow import Flow
from .session import Session


def check_payee(session: Session, rpc_url: str, quoted: str, expected: str | None) -> Flow[tuple[str, int]]:
    """The wallet and the chain to pay on, once every place that publishes them agrees."""
    info = yield from session.send("/api/payment/info")
    manifest = yield from session.send("/.well-known/x402")
    in_text = re.search(r"wallet (0x[0-9a-f]{40})", (yield from session.send("/llms.txt"))["text"], re.IGNORECASE)
    payee = info["wallet"]
    wallet: str = payee["address"].lower()
    others = {
        "the quote": quoted,
        "/.well-known/x402": manifest["items"][0]["accepts"][0]["payTo"],
        "/llms.txt": in_text and in_text[1],
        "expected_wallet": expected or wallet,
    }
    for place, address in others.items():
        if str(address).lower() != wallet:
            raise PayeeError(f"/api/payment/info names the wallet {wallet}, but {place} names {address}.")

    chain_id = int((yield from rpc(rpc_url, "eth_chainId")), 16)
    if chain_id != payee["chain_id"] or USDC_BY_CHAIN.get(chain_id, "none").lower() != payee["contract"].lower():
        raise PayeeError(
            f"The service takes {payee['contract']} on chain {payee['chain_id']}, "
            f"which is not USDC on your chain, {chain_id}."
        )
    # A sandbox's chain has Base's id, so the id alone would let real money be sent to it.
    if info["mode"] == "sandbox" and "anvil" not in (yield from rpc(rpc_url, "web3_clientVersion")).lower():
        raise PayeeError("The service is a sandbox, but rpc_url is not its local chain.")
    return wallet, chain_id
