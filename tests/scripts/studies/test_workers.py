"""The cluster here is on the loopback interface, on ports that the system picks."""

import csv
import os
import signal

import pytest
from distributed import LocalCluster

from slotscribe.scripts.studies.plans import Planner
from slotscribe.scripts.studies.runs import Training
from slotscribe.scripts.studies.scheduling import complete
from slotscribe.scripts.studies.store import SCORES, RunStore
from slotscribe.sources.corpus_splits import read_corpus

LOOPBACK = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None, "threads_per_worker": 1}


@pytest.fixture
def runs(rows):
    return Planner.of(read_corpus(rows)).curve([1, 2, 3, 4], ["real"], [0], Training())


def deadly(mark, always=()):
    """Stands in for training. The run of size 2 kills its worker once, and those in `always` do each time."""

    def perform(run):
        if (run.size == 2 and not mark.exists()) or run.size in always:
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return dict.fromkeys(SCORES, run.size / 10)

    return perform


def stored(folder):
    return sorted(record["f1"] for record in RunStore(folder).records.values())


def test_a_killed_cluster_worker_loses_no_run(runs, tmp_path):
    with LocalCluster(n_workers=2, local_directory=str(tmp_path), **LOOPBACK) as cluster:
        failures = complete(runs, RunStore(tmp_path), cluster.scheduler_address, perform=deadly(tmp_path / "killed"))
    assert (tmp_path / "killed").exists() and not failures and stored(tmp_path) == [0.1, 0.2, 0.3, 0.4]


def test_a_run_that_keeps_killing_its_local_worker_loses_no_other(runs, tmp_path):
    failures = complete(runs, RunStore(tmp_path), workers=1, perform=deadly(tmp_path / "killed", always=[3]))
    assert [run.size for run in failures] == [3] and stored(tmp_path) == [0.1, 0.2, 0.4]


def test_local_cores_and_a_cluster_train_the_same_taggers(cli, source, tmp_path):
    def scores(name, *options):
        grid = "--sizes", "8", "--conditions", "original,uniform", "--seeds", "1", "--steps", "12", "--crf"
        done = cli("study", "curve", source, *grid, "-o", tmp_path / name, *options)
        assert done.status == 0 and "[2/2, 00:00 left]" in done.err and "uniform" in done.out, done.err
        with (tmp_path / name / "results.csv").open() as file:
            return [float(row["f1"]) for row in csv.DictReader(file)]

    with LocalCluster(n_workers=1, processes=False, local_directory=str(tmp_path), **LOOPBACK) as cluster:
        remote = scores("cluster", "--scheduler", cluster.scheduler_address)
    assert scores("local", "--workers", "1") == remote and min(remote) > 0.1
