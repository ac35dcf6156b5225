"""Writes `models.py` and `routes.py` from the OpenAPI document."""

import json
import keyword
import re
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

HEADER = "# Generated from the OpenAPI document. Do not edit.\n"
SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
NOT_FOR_A_CLIENT = {"mcpEndpoint", "logTile"}


def pascal(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in re.split(r"[^A-Za-z0-9]+", name))


def snake(name: str) -> str:
    plain = re.sub(r"\W", "_", re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name)).lower()
    return f"{plain}_" if keyword.iskeyword(plain) else plain


class Models:
    """Gives each schema a type. Objects of one shape share one TypedDict."""

    def __init__(self, components: dict[str, Schema]) -> None:
        self.components = components
        self.names: dict[str, str] = {}
        self.lines: list[str] = []
        # First, so that what all answers share is named for itself and not for the first route that has it.
        for component in components.values():
            for key, field in component.get("properties", {}).items():
                self.type_of(field, pascal(key))

    def type_of(self, schema: Schema, name: str) -> str:
        if "const" in schema or "enum" in schema:
            values = schema.get("enum", [schema.get("const")])
            return "float" if any(isinstance(each, float) for each in values) else f"Literal[{str(values)[1:-1]}]"
        kind = schema.get("type")
        branches = schema.get("anyOf") or schema.get("oneOf")
        if isinstance(kind, list):
            branches = [{**schema, "type": each} for each in kind]
        if branches:
            return " | ".join(dict.fromkeys(self.type_of(branch, name) for branch in branches))
        if kind == "array":
            return f"list[{self.type_of(schema.get('items') or {}, name + 'Item')}]"
        if kind == "object":
            return self.object_of(schema, name)
        return SCALARS.get(str(kind), "Any")

    def object_of(self, schema: Schema, name: str) -> str:
        parts = [self.components[each["$ref"].split("/")[-1]] for each in schema.get("allOf", [])] + [schema]
        properties = {key: field for part in parts for key, field in part.get("properties", {}).items()}
        if not properties:
            return f"dict[str, {self.type_of(schema.get('additionalProperties') or {}, name + 'Value')}]"
        required = {key for part in parts for key in part.get("required", [])}
        types = {key: self.type_of(field, name + pascal(key)) for key, field in properties.items()}
        fields = ", ".join(f"{k!r}: {t if k in required else f'NotRequired[{t}]'}" for k, t in types.items())
        if fields not in self.names:
            while name in self.names.values():
                name += "_"
            self.names[fields] = name
            self.lines.append(f"{name} = TypedDict({name!r}, {{{fields}}})")
        return self.names[fields]

    def alias(self, schema: Schema, name: str) -> str:
        """A type that `models` exports under this very name."""
        found = self.type_of(schema, name)
        if found != name:
            self.lines.append(f"{name}: TypeAlias = {found}")
        return f"_models.{name}"


def method_of(verb: str, path: str, operation: Schema, models: Models) -> str:
    """The method's source, with ASYNC and AWAIT where the two clients differ."""
    name = pascal(operation["operationId"])
    parameters = [each for each in operation["parameters"] if "name" in each]
    arguments = [
        f"{snake(each['name'])}: {models.type_of(each['schema'], name + pascal(each['name']))}"
        + ("" if each["required"] else " | None = None")
        for each in parameters
    ]
    body = "None"
    if "requestBody" in operation:
        [content] = operation["requestBody"]["content"].values()
        arguments.append(f"body: {models.alias(content['schema'], name + 'Body')}")
        body = "body"
    answer = operation["responses"]["200"]["content"].get("application/json")
    result = models.alias(answer["schema"], name + "Answer") if answer else "_models.Document"
    signature = ", ".join(["self", "*", *arguments, "idempotency_key: str | None = None"])
    params = ", ".join(f"{each['name']!r}: {snake(each['name'])}" for each in parameters)
    notes = "".join(f"\n\n{snake(each['name'])}: {each['description']}" for each in parameters)
    about = f"{operation['summary']} Credits: {operation['x-credits']}.{notes}"
    return (
        f"    ASYNC def {snake(operation['operationId'])}({signature}) -> {result}:\n"
        f"        {about!r}\n"
        f"        return cast({result!r}, AWAIT self.request({path!r}, method={verb.upper()!r}, "
        f"params={{{params}}}, body={body}, idempotency_key=idempotency_key))\n"
    )


def generate(document_path: Path, package: Path) -> None:
    document = json.loads(document_path.read_text(encoding="utf-8"))
    models = Models(document["components"]["schemas"])
    operations = [
        (verb, path, operation)
        for path, item in document["paths"].items()
        for verb, operation in item.items()
        if operation["operationId"] not in NOT_FOR_A_CLIENT
    ]
    methods = "\n".join(method_of(*each, models) for each in operations)
    paid = [f"{verb.upper()} {path}" for verb, path, operation in operations if "402" in operation["responses"]]
    request = (
        "    @abstractmethod\n    ASYNC def request(self, path: str, *, method: str, params: dict[str, Any], "
        "body: object, idempotency_key: str | None) -> dict[str, Any]: ...\n\n"
    )
    sync = (request + methods).replace("ASYNC ", "").replace("AWAIT ", "")
    asynchronous = (request + methods).replace("ASYNC ", "async ").replace("AWAIT ", "await ")
    (package / "routes.py").write_text(
        f"{HEADER}from __future__ import annotations\n\nfrom abc import ABC, abstractmethod\n"
        "from typing import TYPE_CHECKING, Any, Literal, cast\n\n"
        "if TYPE_CHECKING:\n    from . import models as _models\n\n"
        f"PAID_ROUTES = {paid!r}\n\n\nclass Routes(ABC):\n{sync}\n\nclass AsyncRoutes(ABC):\n{asynchronous}",
        encoding="utf-8",
    )
    (package / "models.py").write_text(
        f"{HEADER}from typing import Any, Literal, NotRequired, TypeAlias, TypedDict\n\n"
        + "\n".join(["Document = TypedDict('Document', {'text': str})", *models.lines, ""]),
        encoding="utf-8",
    )
