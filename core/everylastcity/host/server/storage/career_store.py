"""Reads and writes accounts' careers. A career is a set of results, which only grows."""

import json
from collections.abc import Collection

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from everylastcity.host.server.limits import MAX_RESULTS
from everylastcity.host.server.storage.quota import Quota
from everylastcity.host.server.storage.tables import AccountRow, CareerRow
from everylastcity.host.server.web.errors import RefusedError
from everylastcity.kernel.canonical_json import Plain

#: A statement names at most this many ids, which is within every database's limit.
_IDS_AT_ONCE = 500


def sizes_by_id(db: Session, account: str) -> dict[str, int]:
    """Return the size in bytes of each of an account's results."""
    own = select(CareerRow.id, CareerRow.size).filter_by(account_id=account).order_by(CareerRow.id)
    return {row.id: row.size for row in db.execute(own)}


def read(db: Session, account: str, ids: Collection[str]) -> list[Plain]:
    """Return some of an account's results."""
    wanted, own = list(ids), select(CareerRow.data).filter_by(account_id=account)
    return [
        json.loads(data)
        for start in range(0, len(wanted), _IDS_AT_ONCE)
        for data in db.scalars(own.where(CareerRow.id.in_(wanted[start : start + _IDS_AT_ONCE])))
    ]


def add(db: Session, quota: Quota, account: str, results: dict[str, str]) -> None:
    """Store the results, as JSON by id, that an account lacks. Raises `RefusedError`."""
    # The lock keeps two devices from both adding the same result.
    db.get(AccountRow, account, with_for_update={"key_share": True})
    held = sizes_by_id(db, account)
    fresh = {key: data for key, data in results.items() if key not in held}
    if fresh:
        _require_room(len(held) + len(fresh))
        quota.reserve(db, account, sum(map(len, fresh.values())))
    db.add_all(
        CareerRow(account_id=account, id=key, size=len(data), data=data)
        for key, data in fresh.items()
    )


def move(db: Session, source: str, target: str) -> None:
    """Give `target` the results of `source` that it lacks. Raises `RefusedError`."""
    db.get(AccountRow, target, with_for_update={"key_share": True})
    held = select(CareerRow.id).filter_by(account_id=target)
    lacking = update(CareerRow).where(CareerRow.account_id == source, CareerRow.id.not_in(held))
    db.execute(lacking.values(account_id=target))
    _require_room(db.scalar(select(func.count()).where(CareerRow.account_id == target)) or 0)


def _require_room(count: int) -> None:
    if count > MAX_RESULTS:
        raise RefusedError("conflict", f"A career has room for {MAX_RESULTS:,} results.")
