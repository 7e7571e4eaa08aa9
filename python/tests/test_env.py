import csv
import gc
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import btlab

ROOT = Path(__file__).parents[2]
COMMAND = ROOT / "dist/bin/main.js"
ROBOT = ROOT / "examples/robot/game.ts"


@pytest.fixture(autouse=True)
def built_command(monkeypatch, tmp_path):
    monkeypatch.setenv("BTLAB", str(COMMAND))
    monkeypatch.chdir(tmp_path)


def is_running(pid):
    state = subprocess.run(
        ["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True, check=False
    ).stdout.strip()
    return state != "" and not state.startswith("Z")


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"levels": ["search-1..3", "level-1"], "observation": "rich", "ticks_per_step": 3},
        {"actions": "champion", "subtrees": ["Fire", "Move"], "reward": {"time": -50}},
        {"levels": "arena", "enemy": "overlord", "against": ["brawler", "student"]},
        {"levels": "dodge-1", "level_params": {"archers": 1}},
        {"game": ROBOT},
    ],
)
def test_passes_gymnasiums_own_check(options):
    with gymnasium.make("btlab/Game-v0", **options) as env:
        check_env(env.unwrapped)
        assert len(env.unwrapped.observation_names) == env.observation_space.shape[0]


def test_gives_the_same_steps_and_rows_as_typescript():
    script = f"""
        import {{ Env, loadLevels }} from {json.dumps((ROOT / "dist/index.js").as_uri())};
        const env = new Env({{ levels: await loadLevels(["tutorial", "arena"]), ticksPerStep: 5, observation: "rich" }});
        const steps = [];
        for (const seed of [0, 1, 4294967295]) {{
          env.reset({{ seed }});
          for (let count = 0, step; !step?.info.row; count++) {{
            step = env.step([(count >> 4) % 9, 1]);
            steps.push([[...step.observation], step.reward, step.terminated, step.truncated, step.info]);
          }}
        }}
        console.log(JSON.stringify(steps));
    """
    expected = json.loads(subprocess.check_output(["node", "--input-type=module", "-e", script]))
    steps = []
    with btlab.Env(levels=["tutorial", "arena"], ticks_per_step=5, observation="rich") as env:
        for seed in [0, 1, 2**32 - 1]:
            _, info = env.reset(seed=seed)
            first = len(steps)
            while "row" not in info:
                observation, *rest, info = env.step([((len(steps) - first) >> 4) % 9, 1])
                steps.append([observation.tolist(), *rest, info])
    assert steps == expected


def test_the_vector_env_plays_as_separate_envs_do_through_autoresets_and_masks():
    options = {"levels": ["arena", "dodge-1"], "ticks_per_step": 100}
    native, plain = (
        gymnasium.make_vec("btlab/Game-v0", 3, vectorization_mode=mode, **options, **more)
        for mode, more in [("vector_entry_point", {"workers": 2}), ("sync", {})]
    )
    assert isinstance(native, btlab.VectorEnv)
    native.action_space.seed(0)
    endings = 0
    assert data_equivalence(native.reset(seed=7), plain.reset(seed=7))
    for _ in range(40):
        actions = native.action_space.sample()
        ours, theirs = native.step(actions), plain.step(actions)
        assert data_equivalence(ours, theirs, exact=True)
        endings += int((ours[2] | ours[3]).sum())
    masked = [env.reset(options={"reset_mask": np.array([False, True, False])})[0] for env in (native, plain)]
    assert data_equivalence(*masked)
    assert endings > 5
    native.close()
    plain.close()


COINS = """import { defineGame } from "btlab/game";
import { action } from "btlab/tree";
export default defineGame({
  name: "coins", rulesVersion: 1, ticksPerSecond: 1, roles: { player: { nodes: [action("Go", () => true)] } },
  measures: { share: { description: "", fractional: true } }, reward: { kept: 10 }, levels: { only: {} },
  start(_level, seed) {
    const share = seed ? 0.75 : 1;
    return { player: {}, step: () => "win", measures: () => ({ share }), rewardShares: () => ({ kept: share }) };
  },
});"""


def test_rows_keep_their_fractions_and_a_reward_held_from_the_start_is_in_the_return():
    Path("coins.ts").write_text(COINS)
    envs = btlab.VectorEnv(2, game="coins.ts")
    envs.reset(seed=0)
    _, rewards, _, _, info = envs.step(np.zeros(2, int))
    assert info["row"]["share"].tolist() == [1, 0.75]
    assert rewards.tolist() == info["row"]["reward"].tolist() == [10, 7.5]


def test_a_policys_episodes_compare_with_a_trees_and_can_be_watched():
    Path("still.yaml").write_text("tree: Stop")
    subprocess.check_call(
        ["node", COMMAND, "run", "still.yaml", "--levels=arena,dodge-2", "--seeds=3", "--out=tree.csv"]
    )
    with btlab.Env(levels=["arena", "dodge-2"], name="=net", ticks_per_step=7) as env:
        stop = env.action_names[0].index("Stop")
        env.save_rows(env.evaluate(lambda _: [stop, 0], seeds=range(3)), "net.csv")
        assert "=net on dodge-2, seed 2" in Path(env.save_replay("net.html")).read_text()
        with pytest.raises(btlab.BtlabError, match=r"ends in \.csv"):
            env.save_rows([], "still.yaml")
    assert next(csv.DictReader(Path("net.csv").read_text().splitlines()))["bot"] == "'=net"
    compared = subprocess.check_output(["node", COMMAND, "compare", "tree.csv", "net.csv", "--fail-on=change"])
    assert b"0 of 6 paired episodes changed" in compared


@pytest.mark.parametrize("action", [[-1, 0], [99, 0], [0], [0.5, 0], 1])
def test_a_bad_action_is_refused_and_the_episode_goes_on(action):
    with btlab.Env() as env:
        env.reset(seed=0)
        with pytest.raises(ValueError, match="An action must be"):
            env.step(action)
        assert env.step([0, 0])[-1]["tick"] == 1


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"levels": "tutorail"}, btlab.BtlabError, "Did you mean tutorial"),
        ({"game": ROBOT, "observation": "rich"}, btlab.BtlabError, "no rich observation"),
        ({"subtrees": ["Fire"]}, btlab.BtlabError, "so give those too"),
        ({"actions": "sidestepper"}, btlab.BtlabError, "leaves of its own"),
        ({"ticks_per_step": 0}, btlab.BtlabError, "^ticks_per_step: "),
        ({"levels": []}, ValueError, "levels is empty"),
        ({"render_mode": "human"}, ValueError, "save_replay"),
        ({"level": "arena"}, TypeError, "no option 'level'"),
    ],
)
def test_a_bad_option_is_named(options, error, message):
    with pytest.raises(error, match=message):
        btlab.Env(**options)
    with pytest.raises(error, match=message):
        btlab.VectorEnv(2, workers=2, **options)


def test_a_slip_in_a_reset_is_refused_and_a_count_stands_for_seeds():
    with btlab.Env(levels="arena", ticks_per_step=50) as env:
        with pytest.raises(ValueError, match="no option 'levl'"):
            env.reset(options={"levl": "arena"})
        assert [row["seed"] for row in env.evaluate(lambda _: [0, 0], seeds=2)] == [0, 1]


def test_a_missing_or_dead_btlab_is_a_clear_exception(monkeypatch):
    env = btlab.Env()
    with pytest.raises(btlab.BtlabError, match="Call reset before step"):
        env.step([0, 0])
    env._games.connection.processes[0].popen.kill()
    with pytest.raises(btlab.BtlabError, match="btlab has died"):
        env.reset()
    with pytest.raises(btlab.BtlabError, match="is closed"):
        env.reset()
    monkeypatch.setenv("BTLAB", "/no/such/btlab")
    with pytest.raises(btlab.BtlabError, match="could not be started"):
        btlab.Env()
    monkeypatch.delenv("BTLAB")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(btlab.BtlabError, match="was not found"):
        btlab.Env()


def test_no_process_is_left_behind():
    closed, dropped = btlab.Env(), btlab.VectorEnv(2)
    pids = [env._games.connection.processes[0].popen.pid for env in (closed, dropped)]
    closed.close()
    del dropped
    gc.collect()
    script = (
        "import btlab, os; e = btlab.Env(); print(e._games.connection.processes[0].popen.pid, flush=True); os.abort()"
    )
    crashed = subprocess.run(
        [sys.executable, "-c", script],
        capture_output=True,
        check=False,
        env={**os.environ, "PYTHONPATH": str(ROOT / "python")},
    )
    pids.append(int(crashed.stdout))
    for _ in range(600):
        if not any(map(is_running, pids)):
            break
        time.sleep(0.1)
    assert not any(map(is_running, pids))


def test_pip_installs_it_with_its_types():
    shutil.copytree(ROOT / "python", "source", ignore=shutil.ignore_patterns(".*"))
    flags = ["--no-index", "--no-deps", "--no-build-isolation", "--quiet", "--target=site"]
    subprocess.run([sys.executable, "-m", "pip", "install", *flags, "./source"], check=True)
    assert {"py.typed", "vector.py"} <= {path.name for path in Path("site/btlab").iterdir()}


def test_score_gives_the_rows_of_run_and_takes_numpy_values():
    words = "run champion --levels level-1 --seeds 8 --param keepAway=2.5 --out run.csv"
    subprocess.run(["node", COMMAND, *words.split()], check=True, capture_output=True)
    with open("run.csv", encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if row["seed"] in "1237"]
    scored = btlab.score("champion", {"keepAway": np.float32(2.5)}, np.array([1, 2, 3, 7]), levels="level-1")
    assert [{column: str(value) for column, value in row.items()} for row in scored.rows] == rows
    assert scored.reward == pytest.approx(sum(float(row["reward"]) for row in rows) / 4)
    assert btlab.score("idle", seeds=np.int64(2), levels="tutorial").win_rate == 0
    with pytest.raises(btlab.BtlabError, match="keepAway"):
        btlab.score("champion", {"keepAwey": 3})


def test_seeds_may_be_numpy_integers_and_info_names_the_level():
    levels = ["tutorial", "level-1"]
    with btlab.Env(levels=levels, ticks_per_step=1000) as env:
        assert env.reset(seed=np.int64(3))[1] == {"level": "level-1", "seed": 3, "tick": 0}
        assert env.step([0, 0])[4]["level"] == "level-1"
        assert len(env.evaluate(lambda _: [0, 0], np.int32(2))) == 4
    games = btlab.VectorEnv(2, levels=levels)
    assert list(games.reset(seed=np.int64(1))[1]["level"]) == ["level-1", "tutorial"]
    assert list(games.reset(seed=np.array([4, 7]))[1]["level"]) == levels
    games.close()
