"""The few JSON-RPC calls that a USDC transfer needs."""

import json
from typing import TYPE_CHECKING, Any

import httpx

from .errors import FairfeedError
from .flow import Flow, Send

if TYPE_CHECKING:
    from eth_account.signers.local import LocalAccount

USDC_BY_CHAIN = {
    8453: "0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913",
    84532: "0x036CbD53842c5426634e7929541eC2318f3dCF7e",
}
TRANSFER_SELECTOR = "0xa9059cbb"


def rpc(url: str, method: str, *params: object) -> Flow[Any]:
    message = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
    try:
        reply = (yield Send("POST", httpx.URL(url), {"content-type": "application/json"}, message)).json()
    except (httpx.RequestError, ValueError) as error:
        # The URL may hold a key, so it is not named.
        raise FairfeedError(f"The chain gave no answer to {method}: {type(error).__name__}.") from error
    if "result" not in reply:
        raise FairfeedError(f"The chain refused {method}: {reply.get('error')}")
    return reply["result"]


def sign_transfer(url: str, account: "LocalAccount", chain_id: int, to: str, micro_usdc: int) -> Flow[tuple[str, str]]:
    """The hash and the bytes, in hex, of a transfer that is not yet sent."""
    call = {"to": USDC_BY_CHAIN[chain_id], "data": f"{TRANSFER_SELECTOR}{int(to, 16):064x}{micro_usdc:064x}"}
    gas = int((yield from rpc(url, "eth_estimateGas", {**call, "from": account.address})), 16)
    tip = int((yield from rpc(url, "eth_maxPriorityFeePerGas")), 16)
    base_fee = int((yield from rpc(url, "eth_getBlockByNumber", "latest", False))["baseFeePerGas"], 16)
    nonce = int((yield from rpc(url, "eth_getTransactionCount", account.address, "pending")), 16)
    fees = {"gas": gas * 6 // 5, "maxPriorityFeePerGas": tip, "maxFeePerGas": 2 * base_fee + tip}
    transaction: Any = {**call, **fees, "chainId": chain_id, "nonce": nonce}
    signed = account.sign_transaction(transaction)
    return signed.hash.to_0x_hex(), signed.raw_transaction.to_0x_hex()
