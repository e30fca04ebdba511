"""The route that merges a device's career with its account's."""

import json
import re
from dataclasses import asdict
from itertools import accumulate
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field

from everylastcity.host.server.limits import MAX_CAREER_ANSWER_BYTES, MAX_RESULT_BYTES, MAX_RESULTS
from everylastcity.host.server.routes.shared_parameters import CallerId, RequestBody, Server
from everylastcity.host.server.storage import career_store
from everylastcity.host.server.web.errors import RefusedError
from everylastcity.host.server.web.response_bodies import CareerDifference

router = APIRouter(prefix="/v1")

_ID = r"[A-Za-z0-9_-]{1,64}"


class CareerBody(RequestBody):
    """The ids of all the results that a device has, and any `results` for the account to add."""

    held: Annotated[list[Annotated[str, Field(pattern=f"^{_ID}$")]], Field(max_length=MAX_RESULTS)]
    results: Annotated[list[dict[str, Any]], Field(max_length=MAX_RESULTS)]


@router.post("/me/career", response_model=CareerDifference)
def merge_career(body: CareerBody, caller: CallerId, server: Server) -> Response:
    """Add results to the caller's career, and return how it then differs from the device's."""
    server.count("work", caller)
    sent = dict(map(_id_and_json, body.results))
    if sent:
        with server.database.writing() as db:
            career_store.add(db, server.quota, caller, sent)
    held = dict.fromkeys([*body.held, *sent])
    with server.database.reading() as db:
        stored = career_store.sizes_by_id(db, caller)
        lacking = [key for key in stored if key not in held]
        totals = accumulate(stored[key] for key in lacking)
        fitting = lacking[: sum(total <= MAX_CAREER_ANSWER_BYTES for total in totals)]
        results = career_store.read(db, caller, fitting)
    wanted = tuple(key for key in held if key not in stored)
    difference = CareerDifference(tuple(results), wanted, more=len(fitting) < len(lacking))
    # A result is not the core's data, so it need not be canonical JSON.
    return Response(json.dumps(asdict(difference)), media_type="application/json")


def _id_and_json(result: dict[str, Any]) -> tuple[str, str]:
    key = result.get("id")
    if not isinstance(key, str) or not re.fullmatch(_ID, key):
        raise RefusedError("invalid", "A result needs an id of up to 64 letters and digits.")
    try:
        data = json.dumps(result, separators=(",", ":"), allow_nan=False)
    except ValueError:
        raise RefusedError("invalid", f"The result {key} has a number that JSON lacks.") from None
    if len(data) > MAX_RESULT_BYTES:
        raise RefusedError("too_large", f"The result {key} is over {MAX_RESULT_BYTES:,} bytes.")
    return key, data
