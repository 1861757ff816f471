import asyncio
from concurrent.futures import BrokenExecutor, Future
from unittest import mock

import pytest

from hardturn.core.errors import RuleFault
from hardturn.web import workers


def test_a_late_failure_of_a_dead_pool_leaves_the_new_pool_alone(monkeypatch):
    early, late, fresh = Future(), Future(), Future()
    dead, new = mock.Mock(), mock.Mock()
    dead.submit.side_effect, new.submit.return_value = [early, late], fresh
    monkeypatch.setattr(workers, "ProcessPoolExecutor", mock.Mock(side_effect=[dead, new]))

    async def play():
        hired = workers.Workers()
        jobs = [asyncio.create_task(hired.run(int)) for _ in range(2)]
        await asyncio.sleep(0)
        for failing, job in zip((early, late), jobs, strict=True):
            failing.set_exception(BrokenExecutor())
            with pytest.raises(RuleFault):
                await job
            if failing is early:
                third = asyncio.create_task(hired.run(int))
        fresh.set_result(3)
        assert await third == 3

    asyncio.run(play())
    new.shutdown.assert_not_called()
