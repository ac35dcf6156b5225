"""What Schemathesis must know of this API."""

import os

import schemathesis
from schemathesis import Case, CheckContext, HookContext, Response
from schemathesis.specs.openapi.checks import response_schema_conformance

CALLBACK_URL = os.environ["FAIRFEED_CALLBACK_URL"]


@schemathesis.hook
def before_call(context: HookContext, case: Case, kwargs: dict[str, object]) -> None:
    if isinstance(case.body, dict) and isinstance(case.body.get("callback_url"), str):
        case.body["callback_url"] = CALLBACK_URL


@schemathesis.check
def whole_answer_fits_schema(context: CheckContext, response: Response, case: Case) -> None:
    """An answer that `fields` has cut may lack required fields, as the document says."""
    if response.status_code != 200 or "fields" not in (case.query or {}):
        response_schema_conformance(context, response, case)


@schemathesis.check
def failure_is_free(context: CheckContext, response: Response, case: Case) -> None:
    """No failed, stale or empty answer is charged."""
    if "json" not in "".join(response.headers.get("content-type", [])):
        return
    body = response.json()
    if isinstance(body, dict) and (response.status_code != 200 or body.get("stale") or body.get("empty_reason")):
        assert body.get("billing", {}).get("credits_charged", 0) == 0, "It was charged."
