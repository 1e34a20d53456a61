"""Holds the API to its OpenAPI description, and tries the deployment: serve.py PATH-TO-CSP"""

import json
import os
import re
import signal
import socket
import string
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import jsonschema
import openapi_spec_validator
import yaml

CSP = Path(sys.argv[1]).resolve()
ROOT = Path(__file__).resolve().parents[2]
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextmanager
def served(**settings):
    """A server with these settings in its environment, and its address. SIGTERM must end it cleanly."""
    environment = {"CSP_PORT": "0", "CSP_TIMEOUT": "50", **settings}
    with subprocess.Popen([CSP, "serve"], env=environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://(127\.0\.0\.1:\d+)", server.stderr.readline())[1]
        finally:
            server.send_signal(signal.SIGTERM)
        assert (server.wait(), server.stderr.read()) == (0, "")


def call(address, path, body=None, headers=None):
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    try:
        reply = DIRECT.open(urllib.request.Request(f"http://{address}{path}", data, headers or {}))
    except urllib.error.HTTPError as error:
        reply = error
    kind = reply.headers.get_content_type()
    return reply.status, kind, json.load(reply) if kind == "application/json" else reply.read()


def closed(schema):
    """`schema`, refusing the fields that it does not name. Parts of an `allOf` are closed together."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    if "allOf" in schema:
        return {**schema, "unevaluatedProperties": False}
    schema = {key: closed(part) for key, part in schema.items()}
    return {**schema, "unevaluatedProperties": False} if "$ref" in schema else schema


def check_keeps(new, old, place=""):
    """`new` has all of the description `old`. Names and parameters may come in any order."""
    if isinstance(old, dict):
        for key, part in old.items():
            assert key in new, f"{place}/{key} is gone"
            check_keeps(new[key], part, f"{place}/{key}")
    elif place.endswith(("/enum", "/required")) and isinstance(old, list):
        assert set(new) >= set(old), f"{place} was {old}"
    elif place.endswith("/parameters"):
        check_keeps(*({part["name"]: part for part in parts} for parts in (new, old)), place)
    elif isinstance(old, list):
        assert len(new) >= len(old), f"{place} is shorter"
        for index, part in enumerate(old):
            check_keeps(new[index], part, f"{place}/{index}")
    else:
        assert new == old, f"{place} was {old}"


def check_description(address):
    description = call(address, "/api/v1/openapi.json")[2]
    openapi_spec_validator.validate(description)
    released = json.loads((ROOT / "tests/compat/openapi.json").read_text())
    # A jigsaw has no boxes. Every game that the release took or gave still has them.
    released["components"]["schemas"]["Game"]["required"].remove("box")
    # A new game's variant may be a pair, so it is any string, which takes all that the list did.
    parameters = released["paths"]["/api/v1/game/new"]["get"]["parameters"]
    next(it for it in parameters if it["name"] == "variant")["schema"] = {"type": "string"}
    check_keeps(description, released)
    components, tried = closed(description["components"]), set()

    def described(route, body=None, status=200, template=None):
        path = "/api/v1/" + (template or route.split("?")[0])
        found, kind, answer = call(address, "/api/v1/" + route, body)
        assert found == status, (route, found, answer)
        content = description["paths"][path]["get" if body is None else "post"]["responses"][str(status)]["content"]
        if kind == "application/json":
            jsonschema.validate(answer, {**closed(content[kind]["schema"]), "components": components})
        assert kind in content, (route, kind)
        tried.add(path)
        return answer

    described("health")
    described("strategies")
    described("game/drill?technique=xy_chain&seed=1")
    described("board/solve", described("board/random/3/hard", template="board/random/{size}/{difficulty}"))
    described("game/new?level=0", status=400)
    game = described("game/new?level=8&seed=1")["game"]
    for route in ["check", "candidates", "rate", "hint", "explain", "explain?ladder=se", "convert?format=bin"]:
        described("game/" + route, game)
    for search in ["pruning=ac3", "method=learning", "method=min-conflicts"]:
        described(f"game/search?limit=100&{search}", game)
    described("game/print", [game])
    killer = described("game/new?variant=killer&difficulty=easy&seed=1")["game"]
    for route in ["layout", "progress", "hint"]:
        described("game/" + route, game)
        described("game/" + route, killer)
    wrong = described("game/read", b":0000:x:1+4....2..3.....4:::\n1234x")["records"][0]["game"]
    described("game/hint", wrong)
    described("game/explain", wrong)
    assert tried == set(description["paths"])


def compose(**settings):
    command = ["docker-compose", "--file", ROOT / "deploy/compose.yaml", "config"]
    return yaml.safe_load(subprocess.check_output(command, env={"PATH": os.environ["PATH"], **settings}))["services"]


@contextmanager
def nginx(variables):
    """nginx with our template, filled in as its image would, and its address."""
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
        probe.close()
        template = string.Template((ROOT / "deploy/nginx.conf.template").read_text())
        site = template.safe_substitute(variables, PROXY_LISTEN=address)
        paths = "".join(f"{use}_temp_path {use};" for use in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
        Path(folder, "nginx.conf").write_text(
            f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {paths} {site} }}"
        )
        with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "errors"]) as proxy:
            try:
                while not Path(folder, "pid").exists():
                    assert proxy.poll() is None, Path(folder, "errors").read_text()
                    time.sleep(0.05)
                yield address
            finally:
                proxy.terminate()


def check_deployment():
    services = compose(CSP_ALLOW_HOST="csp.example", CSP_ALLOW_ORIGIN="https://a.example", CSP_RATE="1")
    assert Path(services["csp"]["build"]["context"], "Dockerfile").is_file()
    settings = {name: value for name, value in services["csp"]["environment"].items() if value is not None}
    with served(**settings) as upstream, nginx(services["nginx"]["environment"] | {"PROXY_UPSTREAM": upstream}) as front:
        assert call(front, "/")[:2] == (200, "text/html")
        for host, status in [("csp.example:8080", 200), ("other.example", 403)]:
            assert call(front, "/", headers={"Host": host})[0] == status
        for origin, status in [(f"http://{front}", 200), ("https://a.example", 200), ("https://b.example", 403)]:
            assert call(front, "/api/v1/board/solve", {"values": {}, "size": 2}, {"Origin": origin})[0] == status
        assert call(front, "/api/v1/game/read", b" " * (2**20 + 1))[:2] == (413, "application/json")
        assert any(call(front, "/api/v1/nothing")[:2] == (429, "application/json") for _ in range(500))
        assert call(front, "/api/v1/health")[2] == {"status": "ok"}
    with nginx(services["nginx"]["environment"] | {"PROXY_UPSTREAM": upstream}) as front:
        assert call(front, "/api/v1/health")[:2] == (502, "application/json")


with served() as server_address:
    check_description(server_address)
    taken = subprocess.run([CSP, "serve", "--port", server_address.split(":")[1]], capture_output=True, check=False)
    assert taken.returncode == 2 and b"choose another with --port" in taken.stderr
check_deployment()
print("serve: the API keeps to its description, and works behind nginx")
