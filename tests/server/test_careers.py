"""An account's career: merging devices' results, its limits, and what happens to it."""

from concurrent.futures import ThreadPoolExecutor
from secrets import token_hex

import pytest
from sqlalchemy import func, select

from everylastcity.host.cli import main
from everylastcity.host.server.limits import MAX_RESULT_BYTES, MAX_RESULTS, MIB
from everylastcity.host.server.storage.tables import CareerRow
from old_server import kept_database, kept_players
from server_harness import ApiClient, ServerProcess


def result(key, **fields):
    return {"id": key, "carry": {"name": "Zoë \0 \U0001d11e", "share": 0.5}, **fields}


def merge(guest, *results, held=()):
    return guest.ok("POST", "me/career", {"held": list(held), "results": list(results)})


def refusal(guest, *results):
    return guest.refusal("POST", "me/career", {"held": [], "results": list(results)})


def career_of(guest):
    return sorted(guest.ok("GET", "me/export")["career"], key=lambda each: each["id"])


def second_device(guest):
    code = {"code": guest.ok("POST", "me/code")["code"]}
    return ApiClient(guest.host, ApiClient(guest.host, "").ok("POST", "devices", code)["token"])


def test_two_devices_each_get_what_they_lack_and_a_result_never_changes(host):
    phone = host.guest()
    laptop = second_device(phone)
    assert merge(phone, result("a"), result("b")) == {"results": [], "wanted": [], "more": False}
    answer = merge(laptop, held=["b", "c"])
    assert (answer["results"], answer["wanted"]) == ([result("a")], ["c"])
    merge(laptop, result("c"), result("b", changed=True), held=["a", "b", "c"])
    assert merge(phone, held=["a", "b"])["results"] == [result("c")]
    assert career_of(phone) == [result("a"), result("b"), result("c")]
    assert merge(host.guest())["results"] == []


def test_devices_that_send_the_same_results_at_once_are_all_answered(host):
    guest, results = host.guest(), [result(f"r{n:02}") for n in range(50)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: merge(guest, *results), range(6)))
    assert career_of(guest) == results


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        ({"kind": "game"}, "invalid"),
        ({"id": "a b"}, "invalid"),
        ({"id": "x" * 65}, "invalid"),
        ({"id": "big", "carry": "x" * MAX_RESULT_BYTES}, "too_large"),
    ],
    ids=["no id", "bad id", "long id", "too large"],
)
def test_one_bad_result_refuses_the_whole_request(host, bad, error):
    guest = host.guest()
    assert refusal(guest, result("good"), bad) == error
    assert career_of(guest) == []


def test_a_number_that_json_lacks_is_refused(host):
    body = b'{"held": [], "results": [{"id": "a", "turns": NaN}]}'
    headers = {"Content-Type": "application/json"}
    assert host.guest().refusal("POST", "me/career", body, headers=headers) == "invalid"


def test_a_full_career_takes_no_more_but_is_still_merged(host):
    guest, ids = host.guest(), [f"r{n}" for n in range(MAX_RESULTS)]
    merge(guest, *({"id": key} for key in ids))
    assert refusal(guest, result("another")) == "conflict"
    assert merge(guest, {"id": "r1"}, held=ids[1:])["results"] == [{"id": "r0"}]
    guest.ok("DELETE", "me")


def test_a_large_career_comes_in_parts_and_shares_the_quota_with_saves(new_database):
    large = [result(f"r{n:02}", padding="x" * 90_000) for n in range(24)]
    with ServerProcess(new_database(), "--account-quota", "2") as host:
        guest = host.guest()
        merge(guest, *large[:15])
        first = merge(guest)
        rest = merge(guest, held=[each["id"] for each in first["results"]])
        assert (first["more"], rest["more"]) == (True, False)
        assert len(first["results"] + rest["results"]) == 15
        assert refusal(guest, *large[15:]) == "conflict"
        label = {"name": "Mine", "turn": 1, "saved_at": 1}
        assert guest.refusal("PUT", "saves/one", bytes(MIB), params=label) == "conflict"


def test_a_guests_career_joins_that_of_the_account_that_it_signs_in_to(host):
    guest, account = host.guest(), host.guest()
    merge(guest, result("a"), result("b", whose="guest"))
    merge(account, result("b"), result("c"))
    guest.ok("POST", "me/merge", {"code": account.ok("POST", "me/code")["code"]})
    assert career_of(account) == [result("a"), result("b"), result("c")]


def test_a_career_is_deleted_with_its_account(host):
    guest, key = host.guest(), token_hex(8)
    merge(guest, result(key))
    guest.ok("DELETE", "me")
    with host.tables() as db:
        assert db.scalar(select(func.count()).where(CareerRow.id == key)) == 0


def test_a_database_of_0_1_0_takes_a_career_which_a_backup_keeps(new_database, tmp_path):
    file, restored = str(tmp_path / "backup.db"), new_database()
    with ServerProcess(kept_database(new_database(), tmp_path)) as host:
        guest = kept_players(host)[0]
        assert guest.room()["rematch"] is None
        merge(guest, result("a"))
        assert main(["backup", file, "--database", host.database]) == 0
    assert main(["restore", file, "--database", restored]) == 0
    with ServerProcess(restored) as other:
        assert career_of(guest.at(other)) == [result("a")]
