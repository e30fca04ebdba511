"""The page's PythonWorker: call order, errors, progress, crashes and failed loads."""

import json
import os

import pytest

from browser_launchers import ENGINES, open_tab

START = """() => {
  window.progress = [];
  window.crashes = [];
  window.python = new PythonWorker({
    onProgress: (fraction, stage) => progress.push([fraction, stage]),
    onCrash: (error) => crashes.push(error.message),
  });
  window.outcomes = (...promises) =>
    Promise.all(promises.map((each) => each.catch((error) => `${error.name}: ${error.message}`)));
}"""
#: Makes a call in a new worker and waits until a snapshot is cached. `damage` first corrupts the
#: old one.
CALL_IN_NEW_WORKER = """async (damage) => {
  const cache = () => caches.open(`everylastcity-snapshot ${new URL(".", location)}`);
  const kept = async () => (await (await cache()).keys())[0];
  const rubbish = new Response(new Uint8Array(4096));
  if (damage && navigator.storage) await (await cache()).put(await kept(), rubbish);
  const python = new PythonWorker({ snapshots: true });
  const answer = await python.call("note", "1");
  for (let n = 0; n < 600 && navigator.storage && !(await kept()); n++) {
    await new Promise((go) => setTimeout(go, 100));
  }
  python.terminate();
  return JSON.parse(answer);
}"""


@pytest.fixture(scope="module")
def site(stand_in_site):
    return stand_in_site(1)


def start(page, server):
    page.goto(server.url)
    page.evaluate(START)


@pytest.mark.parametrize("engine", ENGINES)
def test_calls_queue_in_order_and_carry_on_after_an_exception(playwright, server, engine):
    with open_tab(playwright, engine, server.url) as tab:
        evaluate = tab.evaluate
        evaluate(START)
        first, raised, last = evaluate("""() => outcomes(
          python.call("note", '"مدينة 🏰"'),
          python.call("raise", '"no such unit"'),
          python.call("note", "2"),
        )""")
        assert evaluate("() => crashes") == []
    assert json.loads(first) == ["مدينة 🏰"]
    assert raised == "ValueError: no such unit"
    assert json.loads(last) == ["مدينة 🏰", 2]


@pytest.mark.parametrize("engine", ENGINES if os.environ.get("ELC_SOAK") == "1" else ENGINES[:1])
def test_a_worker_starts_from_a_snapshot_unless_that_is_damaged(playwright, server, engine):
    with open_tab(playwright, engine, server.url) as tab:
        starts = [tab.evaluate(CALL_IN_NEW_WORKER, damage) for damage in (False, False, True)]
        if tab.evaluate("() => !!navigator.storage"):
            assert starts == [["warm", 1], ["warm", "warm", 1], ["warm", 1]]
        else:  # This browser cannot report its free space, so it caches no snapshot.
            assert starts == [[1]] * 3


def test_a_partial_result_goes_to_the_call_that_sent_it_before_its_answer(page, server):
    start(page, server)
    heard = page.evaluate("""async () => {
      const heard = [];
      const call = (name, n) =>
        python.call(name, n, (text) => heard.push([n, text])).then(() => heard.push(n));
      await Promise.all([call("note", "1"), call("send", "2"), call("note", "3")]);
      return heard;
    }""")
    assert heard == ["1", ["2", "2"], "2", "3"]


def test_two_workers_share_one_download_but_no_state(page, server):
    page.goto(server.url)
    answers = page.evaluate("""() => Promise.all(
      ["1", "2"].map((request) => new PythonWorker().call("note", request)))""")
    assert answers == ["[1]", "[2]"]
    assert sum(path.endswith(".wasm") for path in server.requests) == 1


def test_a_worker_that_starts_once_another_is_ready_downloads_nothing(page, server):
    page.clock.install()
    page.goto(server.url)
    page.clock.pause_at("2100-01-01")
    page.evaluate("() => new PythonWorker().ready.then(() => new PythonWorker().ready)")
    assert sum(path.endswith(".wasm") for path in server.requests) == 1


def test_a_retired_worker_answers_its_calls_and_then_stops(page, server):
    with page.expect_worker() as started:
        start(page, server)
    with started.value.expect_event("close"):
        answer = page.evaluate("() => [python.call('note', '1'), python.retire()][0]")
    assert (answer, page.evaluate("crashes")) == ("[1]", [])


def test_progress_rises_with_the_download_and_ends_at_one(page, server):
    start(page, server)
    fractions, stages = zip(*page.evaluate("() => python.ready.then(() => progress)"), strict=True)
    assert list(fractions) == sorted(fractions)
    assert fractions.index(1) == len(fractions) - 1
    assert stages.count("runtime") >= 4
    assert stages[-2:] == ("game", "game")


def test_a_crash_rejects_every_call_and_is_reported_once(page, server, allowed_errors):
    allowed_errors.append(r"pyodide\.asm\.js")
    start(page, server)
    pending = page.evaluate("() => outcomes(python.call('abort', '0'), python.call('note', '1'))")
    later = page.evaluate("() => outcomes(python.call('note', '2'))")
    (cause,) = page.evaluate("crashes")
    assert pending + later == [f"Error: {cause}"] * 3


def test_terminating_ends_an_endless_call_and_is_no_crash(page, server):
    start(page, server)
    assert page.evaluate("""async () => {
      await python.ready;
      const spinning = outcomes(python.call("spin", "0"));
      python.terminate();
      return [...(await spinning), ...crashes];
    }""") == ["Error: The Python worker was terminated."]


@pytest.mark.parametrize(
    ("pattern", "damage", "cause"),
    [
        ("*.whl", lambda _: None, "status 404"),
        ("stdlib.zip", lambda data: data[:1000], "cut short"),
        ("*.whl", lambda data: data + b"<html>", "longer"),
        ("pyodide*.wasm", lambda data: bytes(len(data)), "WebAssembly"),
        ("pyodide.asm.js", lambda _: None, "pyodide.asm.js"),
        ("interpreter-*.js", lambda _: None, "could not be loaded"),
    ],
)
def test_a_failed_load_says_why_and_can_be_retried(
    page, server, allowed_errors, pattern, damage, cause
):
    allowed_errors.append("404")
    (path,) = server.folder.rglob(pattern)
    server.replaced[path.name] = damage(path.read_bytes())
    start(page, server)
    outcomes = page.evaluate("() => outcomes(python.ready, python.call('note', '1'))")
    (message,) = page.evaluate("crashes")
    assert cause in message
    assert outcomes == [f"Error: {message}"] * 2

    server.replaced.clear()
    assert page.evaluate("() => new PythonWorker().call('note', '1')") == "[1]"


def test_a_game_that_cannot_be_imported_fails_the_load(page, server, stand_in_site):
    server.folder = stand_in_site(1, bridge="import a_missing_module")
    start(page, server)
    assert "a_missing_module" in page.evaluate("() => outcomes(python.ready)")[0]
