"""Reads each request from standard input with the schema in OpenRouter's own SDK, and prints what that keeps of it."""
import json
import sys

from openrouter.components import ChatRequest

requests = [ChatRequest.model_validate(body) for body in json.load(sys.stdin)]
print(json.dumps([request.model_dump(mode="json", by_alias=True) for request in requests]))
