import asyncio

import httpx
import pytest

from fairfeed import AsyncFairfeed, BudgetError, Fairfeed, PayeeError, PaymentPendingError, Wallet

USDC = "0x833589fCD6eDb6E08f4c7C32D4f71b54bdA02913"
LOCKFILE = "langflow==1.2.0"


def usd_left(stack, account):
    call = {"to": USDC, "data": f"0x70a08231{int(account.address, 16):064x}"}
    message = {"jsonrpc": "2.0", "id": 1, "method": "eth_call", "params": [call, "latest"]}
    return int(httpx.post(stack.rpc_url, json=message).json()["result"], 16) / 1e6


def test_it_takes_the_trial_then_buys_until_the_budget_is_spent(stack, account):
    tokens = []
    client = Fairfeed(stack.base_url, wallet=Wallet(account, stack.rpc_url, budget_usd=1.5, on_token=tokens.append))

    # 25 credits of trial, 50 bought and 50 of welcome, at 10 a call.
    for _ in range(12):
        client.cve_check(body=LOCKFILE)
    with pytest.raises(BudgetError):
        client.cve_check(body=LOCKFILE)

    assert (client.spent_usd, usd_left(stack, account), tokens[-1]) == (1, 9, client.token)
    assert [each["balance"] for each in client.recover()["accounts"]] == [5]


def test_calls_that_run_dry_together_buy_once(stack, account):
    async def run():
        async with AsyncFairfeed(stack.base_url, wallet=Wallet(account, stack.rpc_url, budget_usd=5)) as client:
            return await asyncio.gather(*(client.cve_check(body=LOCKFILE) for _ in range(6)))

    assert [answer["gate"] for answer in asyncio.run(run())] == ["HOLD"] * 6
    assert usd_left(stack, account) == 9


def test_a_payment_that_could_not_be_confirmed_is_finished_and_not_made_twice(stack, account):
    transport, outages = httpx.HTTPTransport(), ["/api/payment/confirm"]

    def handle(request):
        if request.url.path in outages:
            raise httpx.ConnectError("down")
        return transport.handle_request(request)

    http = httpx.Client(transport=httpx.MockTransport(handle))
    client = Fairfeed(stack.base_url, wallet=Wallet(account, stack.rpc_url, budget_usd=5), http=http, attempts=1)
    with pytest.raises(PaymentPendingError):
        client.buy(1)
    outages.clear()

    assert client.cve_check(body=LOCKFILE)["billing"]["credits_remaining"] == 90
    assert usd_left(stack, account) == 9


def test_no_money_goes_to_an_unexpected_wallet(stack, account):
    wallet = Wallet(account, stack.rpc_url, budget_usd=5, expected_wallet="0x" + "1" * 40)

    with pytest.raises(PayeeError, match="expected_wallet"):
        Fairfeed(stack.base_url, wallet=wallet).buy(1)
    assert usd_left(stack, account) == 10


def test_it_signs_plain_messages_for_a_service_under_another_name(stack, account):
    other_name = stack.base_url.replace("127.0.0.1", "localhost")

    assert Fairfeed(other_name, wallet=Wallet(account, stack.rpc_url, budget_usd=1)).buy(1)["credits"] == 100
