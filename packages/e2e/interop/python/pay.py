"""Buys one answer with the stock Python x402 client, and prints it: pay.py URL, with PRIVATE_KEY set."""

import os
import sys

from eth_account import Account
from x402 import x402ClientSync
from x402.http.clients import x402_requests
from x402.mechanisms.evm import EthAccountSigner
from x402.mechanisms.evm.exact.register import register_exact_evm_client


def main(url: str, private_key: str) -> None:
    client = x402ClientSync()
    register_exact_evm_client(client, EthAccountSigner(Account.from_key(private_key)))
    with x402_requests(client) as session:
        session.trust_env = False
        response = session.get(url)
    response.raise_for_status()
    sys.stdout.buffer.write(response.content)


if __name__ == "__main__":
    main(sys.argv[1], os.environ["PRIVATE_KEY"])
