import json
from pathlib import Path

import pytest

from fairfeed import VerificationError, canonical_json, request_hash, verify_answer
from fairfeed.receipts import parse_json

VECTORS = json.loads((Path(__file__).parents[2] / "receipts/test-vectors.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", VECTORS["canonical"])
def test_canonical_json(case):
    assert canonical_json(parse_json(case["json"])).decode() == case["canonical"]


@pytest.mark.parametrize("case", VECTORS["requests"])
def test_request_hash(case):
    assert request_hash(case["method"], case["path"], case["query"], case["body"].encode()) == case["hash"]


@pytest.mark.parametrize("case", VECTORS["answers"], ids=lambda case: case["about"])
def test_answer(case):
    try:
        verify_answer(case["text"], VECTORS["keys"])
        fault = None
    except VerificationError as error:
        fault = error.reason
    assert fault == case["fault"]
