"""The page answers the core's platform requests as the simulated platform does."""

import base64
import json
import os

import pytest
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from browser_launchers import ENGINES, open_tab
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.platform_requests import AesCtr, Hmac, Sha256, Sign, Verify
from simulated_platform import Platform, private_key, signature

#: All the calls are made at once. The last one shows that it waited for the others.
ASK = """(requests) => {
  const python = new PythonWorker();
  const asked = requests.map((request) => python.call("ask", request));
  return Promise.all([...asked, python.call("note", "1")]);
}"""
SECRET, KEY, MESSAGE = "123456789", bytes(range(32)), b"orders " * 20
PUBLIC = private_key(SECRET).public_key()
POINT = PUBLIC.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


@pytest.fixture(scope="module")
def site(stand_in_site):
    return stand_in_site(1)


def key_as_saved():
    numbers = int(SECRET), PUBLIC.public_numbers().x, PUBLIC.public_numbers().y
    return ".".join(base64.urlsafe_b64encode(n.to_bytes(32)).decode().rstrip("=") for n in numbers)


@pytest.mark.parametrize("engine", ENGINES if os.environ.get("ELC_SOAK") == "1" else ENGINES[:1])
def test_cryptography_matches_the_reference_and_a_failure_is_a_reply(playwright, server, engine):
    signed = signature(SECRET, MESSAGE)
    alike = [
        *(Sha256(MESSAGE), Hmac(KEY, MESSAGE), AesCtr(KEY, MESSAGE), AesCtr(KEY[:16], b"")),
        *(Verify(POINT, MESSAGE, signed), Verify(POINT, b"other", signed)),
        Verify(POINT, MESSAGE, bytes(64)),
    ]
    requests = [Sign("damaged", MESSAGE), Sign(key_as_saved(), MESSAGE), *alike]
    with open_tab(playwright, engine, server.url) as tab:
        answers = tab.evaluate(ASK, [json.dumps(to_plain(each)) for each in requests])
    failed, own, *replies, order = map(json.loads, answers)

    reference = Platform()
    assert replies == [to_plain(reference.serve(each)) for each in alike]
    assert reference.serve(Verify(POINT, MESSAGE, bytes.fromhex(own["value"]))).value == "true"
    assert failed["error"]
    assert order == ["resumed"] * len(requests) + [1]
