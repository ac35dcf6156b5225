"""`npm run test:python` starts a stack, and describes it in FAIRFEED_TEST_STACK."""

import json
import os
from types import SimpleNamespace

import pytest
from eth_account import Account

from fairfeed import Fairfeed


@pytest.fixture(scope="session")
def stack():
    return SimpleNamespace(**json.loads(os.environ["FAIRFEED_TEST_STACK"]))


@pytest.fixture
def client(stack):
    with Fairfeed(stack.base_url, stack.token) as client:
        yield client


@pytest.fixture
def account(stack):
    """A wallet that nobody has used, with 10 USDC."""
    return Account.from_key(stack.private_keys.pop())
