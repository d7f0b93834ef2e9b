#!/usr/bin/env python3
"""Times dwindle beside a peer, on one thread, and prints both times and their ratio.

    benches/compare.py crate FILE...              9x9 sudokus, one a line, against the `sudoku` crate
    benches/compare.py gecode FILE...             9x9, 16x16 or 25x25 sudokus, one a line, against Gecode
    benches/compare.py cpsat KIND FILE...         sudoku, killer, kakuro or nonogram, against CP-SAT
    benches/compare.py generate                   2,000 minimal sudokus, against the `sudoku` crate
    benches/compare.py minizinc [MODEL.mzn...]    against Gecode; by default the models in benches/minizinc
    benches/compare.py hard [NAME...]             the models in benches/minizinc/hard, against CP-SAT

Runs alternate, and the least CPU time of each side counts. The answers must agree.
The `sudoku` crate and OR-Tools are fetched into target/peers; Gecode and MiniZinc come from
`apt-get install minizinc libgecode-dev python3-venv`.
"""
import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Sequence

BENCHES = Path(__file__).resolve().parent
RELEASE = BENCHES.parent / "target/release"
PEERS = BENCHES.parent / "target/peers"

SIZES = {
    "queens": 12, "costas": 10, "all_interval": 10, "golomb": 9, "magic_square": 4, "langford": 11,
    "magic_sequence": 60, "two_knapsacks": 24, "tour": 15, "tables": 18, "roster": 9, "jobshop": 8,
}  # fmt: skip
# Gecode is faster on these with MiniZinc's decomposition of all-different than with its own.
DECOMPOSED = {"queens", "costas"}

# The size and the seeds of each hard model.
HARD = {
    "project": (45, [1, 2, 3]), "open_shop": (5, [1, 2, 3]), "flexible_shop": (8, [1, 2, 3]), "strip": (13, [2, 3, 4]),
    "prize_tour": (15, [1, 2, 3]), "colouring": (100, [1, 3, 4]), "feedback": (18, [1, 2, 3]),
    "patience": (17, [1, 2, 3]), "stacks": (17, [1, 2, 3]), "clauses": (180, [1, 2, 4]),
}  # fmt: skip

Command = Sequence[str | Path]


@dataclass
class Run:
    seconds: float
    lines: list[str]


def run(command: Command, stdin: Path = Path(os.devnull)) -> Run:
    """A peer that reports its own solving time is charged only that, and not for starting Python."""
    with stdin.open() as source, tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        child = subprocess.Popen(command, stdin=source, stdout=out, stderr=err)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        lines, messages = out.read().splitlines(), err.read()
    # Status 1 from dwindle only says that some puzzle has no solution.
    if child.returncode and not (child.returncode == 1 and Path(command[0]).name == "dwindle"):
        sys.exit(f"{Path(command[0]).name} ended with status {child.returncode}: {messages[-400:]}")
    own = re.fullmatch(r"seconds (\S+)\n", messages)
    return Run(float(own[1]) if own else usage.ru_utime + usage.ru_stime, lines)


def duel(name: str, ours: Callable[[], Run], peer: Callable[[], Run], summary: Callable, rounds: int) -> float:
    runs = [(ours(), peer()) for _ in range(rounds)]
    if summary(runs[0][0].lines) != summary(runs[0][1].lines):
        sys.exit(f"{name}: the answers differ")
    mine, theirs = (min(one.seconds for one in side) for side in zip(*runs))
    print(f"{name:24} {mine:8.3f} s / {theirs:8.3f} s = {mine / theirs:.3f}", flush=True)
    return mine / theirs


def sudoku_crate() -> Command:
    """Built apart from the project, because the crate is AGPL-licensed, and for this very CPU."""
    folder = PEERS / "sudoku-crate"
    (folder / "src").mkdir(parents=True, exist_ok=True)
    shutil.copy2(BENCHES / "peers/sudoku_crate.rs", folder / "src/main.rs")
    shutil.copy2(BENCHES / "peers/sudoku_crate.toml", folder / "Cargo.toml")
    env = {**os.environ, "RUSTFLAGS": "-C target-cpu=native", "CARGO_TARGET_DIR": str(folder / "target")}
    subprocess.run(["cargo", "build", "-q", "--release"], cwd=folder, env=env, check=True)
    return [folder / "target/release/sudoku-crate"]


def gecode() -> Command:
    binary = PEERS / "gecode-sudoku"
    if not binary.exists():
        libraries = [f"-lgecode{name}" for name in ("int", "search", "minimodel", "kernel", "support")]
        source = BENCHES / "peers/gecode_sudoku.cpp"
        subprocess.run(["g++", "-std=c++17", "-O3", "-march=native", source, "-o", binary, *libraries], check=True)
    return [binary, "dom", "afc"]


def cpsat(script: str = "cpsat.py") -> Command:
    venv = PEERS / "venv"
    if not (venv / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        subprocess.run([venv / "bin/pip", "-q", "install", "ortools"], check=True)
        (venv / "ready").touch()
    return [venv / "bin/python", BENCHES / "peers" / script]


def dwindle(action: str, *arguments: str | Path) -> Run:
    return run([RELEASE / "dwindle", action, "--output", "line", "--threads", "1", *arguments])


def verdicts(lines: list[str]) -> list[str]:
    return ["multiple" if line.endswith("multiple") else line for line in lines]


def solvable(lines: list[str]) -> list[str]:
    """Two solvers may each find a different first solution."""
    return [line if line in ("none", "unknown", "invalid") else "solved" for line in lines]


def solution_sets(lines: list[str]) -> list[list[str]]:
    return sorted(sorted(block.split(";")) for block in "".join(lines).replace(" ", "").split("----------"))


def proof(lines: list[str]) -> str | None:
    """The optimum, or whether there is a solution, unless time ran out."""
    costs = [line for line in lines if line.startswith("cost = ")]
    if "=====UNSATISFIABLE=====" in lines:
        return "unsatisfiable"
    if costs:
        return costs[-1] if "==========" in lines else None
    return "satisfiable" if "----------" in lines else None


def compare_on_lines(args: argparse.Namespace) -> None:
    peer = args.peer()
    for file in args.files:
        duel(file.name, lambda: dwindle("solve", file), lambda: run(peer, file), verdicts, args.rounds)


def compare_with_cpsat(args: argparse.Namespace) -> None:
    peer, first = cpsat(), ["--first"] * args.first
    for file in args.files:
        duel(
            file.name,
            lambda: dwindle("solve", "--puzzle", args.kind, *first, file),
            lambda: run([*peer, args.kind, file, *first]),
            solvable if args.first else verdicts,
            args.rounds,
        )


def compare_generating(args: argparse.Namespace) -> None:
    peer, puzzles = sudoku_crate(), PEERS / "generated.txt"

    def unique_puzzles(lines: list[str]) -> int:
        puzzles.write_text("\n".join(set(lines)) + "\n")
        return sum(map(str.isdigit, run(peer, puzzles).lines))

    duel(
        "generate",
        lambda: dwindle("generate", "--count", "2000", "--seed", "1"),
        lambda: run([*peer, "generate", "2000"]),
        unique_puzzles,
        args.rounds,
    )


def install_solver() -> Path:
    subprocess.run([RELEASE / "fzn-dwindle", "--install", PEERS / "solvers"], check=True, capture_output=True)
    return PEERS / "solvers/dwindle.msc"


def flatten(model: Path, data: str, name: str, *solver: str | Path) -> Path:
    flat = PEERS / f"{name}.fzn"
    options = ["--fzn", flat, "--no-output-ozn", *(["-D", data] if data else [])]
    subprocess.run(["minizinc", "-c", "--solver", *solver, model, *options], check=True)
    return flat


def compare_on_models(args: argparse.Namespace) -> None:
    solver = install_solver()
    ratios = []
    for model in args.models or [BENCHES / f"minizinc/{name}.mzn" for name in SIZES]:
        native = [] if model.stem in DECOMPOSED else ["-I", BENCHES / "peers/gecode-globals"]
        data = args.data or (f"n={SIZES[model.stem]}" if model.stem in SIZES else "")
        ours = [RELEASE / "fzn-dwindle", "-a", flatten(model, data, "dwindle", solver)]
        peer = ["fzn-gecode", "-a", flatten(model, data, "gecode", "gecode", *native)]
        ratios.append(duel(model.stem, lambda: run(ours), lambda: run(peer), solution_sets, args.rounds))
    print(f"geometric mean {statistics.geometric_mean(ratios):.2f}")


def compare_on_hard_models(args: argparse.Namespace) -> None:
    """Each side chooses its own search. A row is the geometric mean over the seeds, and a run that is cut off counts
    for the time that it took."""
    solver, peer, ratios = install_solver(), cpsat("cpsat_flatzinc.py"), []
    for name in args.names or HARD:
        size, seeds = HARD[name]
        best = []
        for seed in args.seeds or seeds:
            data = f"n={args.size or size};seed={seed}"
            flat = flatten(BENCHES / f"minizinc/hard/{name}.mzn", data, "dwindle", solver)
            sides = [RELEASE / "fzn-dwindle", "-f", "-t", f"{args.seconds}000", flat], [*peer, flat, str(args.seconds)]
            runs = [[run(side) for side in sides] for _ in range(args.rounds)]
            if len({proof(one.lines) for pair in runs for one in pair} - {None}) > 1:
                sys.exit(f"{name} {data}: the answers differ")
            best.append([min(side, key=lambda one: one.seconds) for side in zip(*runs)])
        mine, theirs = (statistics.geometric_mean(max(one.seconds, 0.001) for one in side) for side in zip(*best))
        done = " and ".join(str(sum(proof(one.lines) is not None for one in side)) for side in zip(*best))
        print(f"{name:16} {mine:8.3f} s / {theirs:8.3f} s = {mine / theirs:.3f}, {done} of {len(best)} done", flush=True)
        ratios.append(mine / theirs)
    print(f"geometric mean {statistics.geometric_mean(ratios):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5, help="runs of each side (default 5)")
    suites = parser.add_subparsers(required=True)
    for name, peer in ("crate", sudoku_crate), ("gecode", gecode):
        suite = suites.add_parser(name)
        suite.add_argument("files", type=Path, nargs="+")
        suite.set_defaults(compare=compare_on_lines, peer=peer)
    suite = suites.add_parser("cpsat")
    suite.add_argument("kind", choices=["sudoku", "killer", "kakuro", "nonogram"])
    suite.add_argument("files", type=Path, nargs="+")
    suite.add_argument("--first", action="store_true", help="stop at the first solution")
    suite.set_defaults(compare=compare_with_cpsat)
    suites.add_parser("generate").set_defaults(compare=compare_generating)
    suite = suites.add_parser("minizinc")
    suite.add_argument("models", type=Path, nargs="*")
    suite.add_argument("-D", dest="data", help="the models' data, such as n=10")
    suite.set_defaults(compare=compare_on_models)
    suite = suites.add_parser("hard")
    suite.add_argument("names", nargs="*", help=" ".join(HARD))
    suite.add_argument("--size", type=int, help="instead of each model's usual size")
    suite.add_argument("--seeds", type=int, nargs="+", help="instead of its usual seeds")
    suite.add_argument("--seconds", type=int, default=20, help="the time limit of each run (default 20)")
    suite.set_defaults(compare=compare_on_hard_models)

    args = parser.parse_args()
    subprocess.run(["cargo", "build", "-q", "--release"], cwd=BENCHES.parent, check=True)
    PEERS.mkdir(exist_ok=True)
    args.compare(args)


if __name__ == "__main__":
    main()
