import asyncio
import json
import queue
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest

from fairfeed import AsyncFairfeed, Fairfeed, NetworkError, ServiceError, VerificationError, verify_webhook

WORKLOAD = {"model": ["gpt-4o"], "input_tokens_per_day": 1_000_000, "output_tokens_per_day": 0}


def through(stack, meddle, attempts=8):
    """A client whose paid answers pass through `meddle`, as through a proxy."""
    transport = httpx.HTTPTransport()

    def handle(request):
        response = transport.handle_request(request)
        response.read()
        if "/premium/" not in request.url.path:
            return response
        return httpx.Response(response.status_code, json=meddle(response.json()))

    http = httpx.Client(transport=httpx.MockTransport(handle))
    return Fairfeed(stack.base_url, stack.token, http=http, attempts=attempts, retry_seconds=0.02)


def test_both_clients_get_a_verified_answer(stack, client):
    async def ask():
        async with AsyncFairfeed(stack.base_url, stack.token) as other:
            return await other.cost_projection(**WORKLOAD)

    for answer in (client.cost_projection(**WORKLOAD), asyncio.run(ask())):
        assert answer["projections"][0]["daily"]["total"] == 2.5
        assert answer["billing"]["credits_charged"] == 1


def test_paths_bodies_and_awkward_text_are_hashed_as_the_service_hashes_them(client):
    assert client.verified_cve(cve_id="cve 1990 1001", fields=["cve_id"])["cve_id"] == "CVE-1990-1001"
    assert client.stack_check(body={"models": [{"id": "gpt-4o"}]})["gate"] == "GO"
    assert client.cve_check(body="# é\nlangflow==1.2.0")["gate"] == "HOLD"
    assert client.request("api/premium/news/search?q=a%26b", params={"é": "50% + 😀=1"})["ignored_parameters"] == ["é"]


def test_a_refusal_names_its_cause(client):
    with pytest.raises(ServiceError, match=r"invalid_request.*ecosystem") as raised:
        client.package_verdict(package="x", ecosystem="cargo")
    assert (raised.value.status, raised.value.body["billing"]["credits_charged"]) == (400, 0)


def test_a_lost_answer_is_fetched_again_for_one_charge(stack, client):
    lost = []

    def lose_the_first(answer):
        if not lost:
            lost.append(answer)
            raise httpx.ReadError("lost")
        return answer

    before = client.account_balance()["balance"]
    answer = through(stack, lose_the_first).cost_projection(**WORKLOAD)

    assert answer["billing"]["no_charge_reason"] == "replay"
    assert client.account_balance()["balance"] == before - 1


@pytest.mark.parametrize(
    ("meddle", "reason"),
    [
        (lambda answer: {**answer, "primary_horizon": "daily"}, "response_hash_mismatch"),
        (lambda answer: {**answer, "receipt": None}, "malformed_receipt"),
        (lambda answer: {"ok": True}, "billing_mismatch"),
        (lambda answer: {"error": "already_charged", "projections": []}, "billing_mismatch"),
    ],
)
def test_a_changed_answer_is_refused(stack, meddle, reason):
    with pytest.raises(VerificationError, match=reason):
        through(stack, meddle).cost_projection(**WORKLOAD)


def test_a_true_answer_to_another_call_is_refused(stack, client):
    earlier = client.cost_projection(**WORKLOAD)
    replaying = through(stack, lambda _: earlier)

    with pytest.raises(VerificationError, match="another call"):
        replaying.cost_projection(**WORKLOAD)
    with pytest.raises(VerificationError, match="request_hash_mismatch"):
        replaying.cost_projection(**WORKLOAD, horizon="daily")


def test_a_service_that_never_answers_is_a_network_error(stack):
    def lose(_):
        raise httpx.ReadError("lost")

    with pytest.raises(NetworkError, match="2 tries"):
        through(stack, lose, attempts=2).cost_projection(**WORKLOAD)


@pytest.mark.parametrize("own_secret", [None, "a secret of my own"])
def test_a_delivered_webhook_verifies_and_a_changed_one_does_not(client, own_secret):
    received = queue.Queue()

    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            received.put((self.rfile.read(int(self.headers["content-length"])), dict(self.headers)))
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        spec = {"type": "digest", "cadence": "weekly"}
        made = client.register_watch(body={"spec": spec, "callback_url": url, "secret": own_secret})
        client.test_watch(id=made["watch"]["id"])
        body, headers = received.get(timeout=20)
    secret = own_secret or made["secret"]

    assert verify_webhook(secret, body, headers) == json.loads(body)
    with pytest.raises(VerificationError):
        verify_webhook(secret, body + b" ", headers)
