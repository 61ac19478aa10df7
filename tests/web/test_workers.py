import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import httpx
import pytest
from starlette.exceptions import HTTPException

from tests.support import EXAMPLE, FIXTURES, eventually
from unpuzzle.web import pool

HARD = {"puzzle": (FIXTURES / "hard-60x60.json").read_text(), "engine": "dfs", "time_limit": 60}


def cpu_seconds(server):
    return {worker: worker.cpu_times().user for worker in server.workers()}


def busy_workers(server):
    before = cpu_seconds(server)
    time.sleep(0.3)
    return [w for w, used in cpu_seconds(server).items() if used > before.get(w, 0) + 0.03]


@pytest.fixture(autouse=True)
def _at_rest(server):
    eventually(lambda: len(server.workers()) == pool.WORKERS and not busy_workers(server))


def test_a_time_limit_gives_unknown(api):
    assert (
        api.post("traintracks/solve", json=HARD | {"time_limit": 0.2}).json()["status"] == "unknown"
    )


def test_a_hard_puzzle_holds_up_no_other_and_a_crashed_worker_is_replaced(api, server):
    with ThreadPoolExecutor() as threads:
        hard = threads.submit(api.post, "traintracks/solve", json=HARD)
        worker, *_ = eventually(lambda: busy_workers(server))
        assert api.post("traintracks/solve", json={"puzzle": EXAMPLE}).json()["status"] == "solved"
        assert not hard.done()
        worker.kill()
        assert "crashed" in hard.result().json()["reason"]
    eventually(lambda: len(server.workers() - {worker}) == pool.WORKERS)


def test_an_abandoned_request_stops_its_work(api, server):
    before = server.workers()
    with pytest.raises(httpx.ReadTimeout):
        api.post("traintracks/solve", json=HARD, timeout=1)
    eventually(lambda: before - server.workers(), seconds=30)


def test_the_queue_is_bounded(monkeypatch):
    monkeypatch.setattr(pool, "WORKERS", 1)
    monkeypatch.setattr(pool, "QUEUE", 2)

    async def crowd():
        with closing(pool.Pool(int)) as workers:
            jobs = (workers.run(partial(abs, -n), 60) for n in range(4))
            return await asyncio.gather(*jobs, return_exceptions=True)

    *served, refused = asyncio.run(crowd())
    assert served == [0, 1, 2]
    assert isinstance(refused, HTTPException)
    assert refused.status_code == 429
