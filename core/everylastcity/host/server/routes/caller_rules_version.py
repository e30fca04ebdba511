"""Finds which version of the rules a caller has, and says who must update if it is another."""

from typing import Annotated

from fastapi import Depends, Header, Request

from everylastcity.host.server.web.errors import RefusedError
from everylastcity.protocol.versions import RELEASE, RULES_VERSION

#: The rules of the last page that did not send the header.
_UNANNOUNCED_PAGE = 1


async def _callers_rules(
    request: Request,
    rules_version: Annotated[int | None, Header(alias="Rules-Version", ge=1, lt=2**31)] = None,
) -> int:
    """Return the caller's version. A program that names none is taken to have the server's."""
    if rules_version is None:
        is_page = "sec-fetch-site" in request.headers or "referer" in request.headers
        return _UNANNOUNCED_PAGE if is_page else RULES_VERSION
    if rules_version > RULES_VERSION:
        raise RefusedError(
            "other_release",
            f"The server has release {RELEASE}, which is older than this page. "
            "Whoever runs it must update it.",
        )
    return rules_version


#: The caller's version of the rules, which is the server's or an earlier one.
CallersRules = Annotated[int, Depends(_callers_rules)]


async def _require_same_rules(rules_version: CallersRules) -> None:
    if rules_version < RULES_VERSION:
        raise RefusedError(
            "other_release",
            f"The server now has release {RELEASE}. Reload this page to update it. "
            "Your orders are kept.",
        )


#: The dependency of every route that answers with a part of a View.
SAME_RULES = Depends(_require_same_rules)
