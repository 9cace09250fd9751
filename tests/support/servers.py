"""Requests to a running `pazienza play --web`, without a browser."""

import http.client
import json
from contextlib import closing
from urllib.parse import urlsplit

GET_STATE = b'{"kind": "GetState"}'


def send(server, body=None, target=None, **headers):
    """Gives the connection, without waiting for the response."""
    url = urlsplit(server.address)
    connection = http.client.HTTPConnection(url.hostname, url.port, timeout=120)
    connection.request("GET" if body is None else "POST", target or f"/?{url.query}", body, headers)
    return connection


def request(server, body=None, target=None, **headers):
    with closing(send(server, body, target, **headers)) as connection:
        response = connection.getresponse()
        return response.status, response.read().decode()


def state(server):
    return json.loads(request(server, GET_STATE)[1])


def body_of(server, kind, **fields):
    """By default the request is for the present state."""
    return json.dumps({"kind": kind, "version": state(server)["version"], **fields}).encode()


def post(server, kind, **fields):
    """The status, and the reply or the refusal."""
    status, text = request(server, body_of(server, kind, **fields))
    return status, json.loads(text) if status == 200 else text


def stop(server):
    """Gives what the command has printed, and its errors."""
    server.terminate()
    return server.communicate(timeout=120)


def start_path(server):
    return f"/start?{urlsplit(server.address).query}"


def start(server, kind, **fields):
    return request(server, json.dumps({"kind": kind, **fields}).encode(), start_path(server))
