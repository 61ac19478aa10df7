"""The public surface, a line an item: `python -m tests.surface > tests/fixtures/surface.txt`."""

import inspect
import json
import subprocess
import tempfile
from pathlib import Path

import click

import unpuzzle
from tests.support import COMMAND, EXAMPLE, ROOT, SAMPLES
from unpuzzle import kit
from unpuzzle.commands import root
from unpuzzle.models import registry
from unpuzzle.store.history import History
from unpuzzle.web.app import create_app

KINDS = "traintracks", "pegs", "boggle"
SMALL = {"traintracks": "42-1420-2221-33SW", "pegs": "cross", "boggle": "arm/bes/nim"}
#: The attributes that the manual names.
ATTRIBUTES = {
    "Result": "status solution solutions reason facts puzzle name engine seconds stats "
    "to_json draw notes",
    "Judgement": "correct message facts to_json notes",
    "Advice": "reason status data to_json notes",
    "Comparison": "engines disagreements trials interrupted plot",
    "Trial": "result fate seconds to_json",
    "CnfModel": "cnf decode dimacs",
    "Model": "variables rule clause implies count at_most at_least one_path one_loop connected "
    "minimise false rules drop clues copy puzzle name",
    "Edges": "visits at get",
    "Grid": "kind name height width clues cells rows lines graph corners sides_of around ray",
    "History": "save entries get export delete import_lines",
    "InputError": "cause source line",
    "traintracks puzzle": "kind name width height cols rows ends given track empty photo notes "
    "progress",
    "traintracks solution": "rows pieces",
    "pegs puzzle": "kind name holes start goal lattice notes diagonals",
    "pegs solution": "jumps moves positions",
    "boggle puzzle": "kind name rows tiles notes photo",
    "boggle solution": "count score words path points",
}


def parameters_of(function):
    marks = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        default = "" if each.default is each.empty else f"={each.default!r}"
        if " at 0x" in default:
            default = "=..."
        where = "keyword" if each.kind in (each.KEYWORD_ONLY, each.VAR_KEYWORD) else place
        yield f"{where} {marks.get(each.kind.name, '')}{each.name}{default}"


def python():
    for module in unpuzzle, kit:
        for name in module.__all__:
            yield f"python {module.__name__}.{name}"
            value = getattr(module, name)
            is_made_by_users = name in ("History", "Model") or (
                module is kit
                and inspect.isclass(value)
                and name not in ("Name", "Cell", "GaveUp", "Grid")
            )
            if inspect.isfunction(value) or is_made_by_users:
                yield from (f"python {module.__name__}.{name}({p})" for p in parameters_of(value))
    results = {kind: unpuzzle.solve(unpuzzle.parse(kind, SMALL[kind])) for kind in KINDS}
    result = results["traintracks"]
    comparison = unpuzzle.compare([result.puzzle], ["dfs"])
    made = [result, unpuzzle.check(result.puzzle, result), unpuzzle.hint(result.puzzle), comparison]
    made += [
        comparison.trials[0],
        unpuzzle.to_cnf(result.puzzle),
        History(),
        unpuzzle.InputError(""),
        model := unpuzzle.to_model(result.puzzle),
        model["joined"],
        kit.Grid("grid", 1, 1),
    ]
    samples = {type(value).__name__: value for value in made}
    for kind, each in results.items():
        samples |= {f"{kind} puzzle": each.puzzle, f"{kind} solution": each.solution}
        yield from (f"engine {kind} {n} {e}" for n, e in enumerate(registry.find(kind).engines))
    for name in ATTRIBUTES["Model"].split():
        if inspect.ismethod(method := getattr(model, name)):
            yield from (f"python unpuzzle.Model.{name}({p})" for p in parameters_of(method))
    for owner, names in ATTRIBUTES.items():
        yield from (f"attribute {owner}.{n}" for n in names.split() if hasattr(samples[owner], n))


def flags(command=root.solve, path="solve"):
    yield f"command {path}"
    for parameter in command.params:
        for name in parameter.opts:
            yield f"flag {path} {name}"
            for choice in getattr(parameter.type, "choices", ()):
                yield f"flag {path} {name} {choice}"
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            if name in KINDS or not registry.has(name):
                yield from flags(command.get_command(context, name), f"{path} {name}")


def json_keys():
    runs = [
        f"traintracks {EXAMPLE} --unique --save",
        "traintracks unsolvable",
        "traintracks nonsense",
        "traintracks ??-open --all",
        "pegs cross --fewest-moves --count-solutions --symmetries --boards",
        "pegs unsolvable",
        "pegs triangle --table --fewest-moves",
        "boggle arm/bes/nim --game wordhunt --common --top 0",
        "check boggle arm/bes/nim xyz --game wordhunt --common",
        "boggle arm/bes/nim --paths",
        "boggle arm/bes/nim --score-only",
        "check boggle arm/bes/nim arm",
        "check pegs cross d3-b3",
        "compare pegs cross --engines dfs",
        "read photo",
        "history list",
        "history show 1",
    ]
    runs += [f"{verb} {kind} {SMALL[kind]}" for verb in ("hint", "grade") for kind in KINDS]
    runs += [f"generate {kind} --seed 1" for kind in KINDS]
    with tempfile.TemporaryDirectory() as folder:
        for run in runs:
            words = run.split()
            stand_ins = {
                "unsolvable": SAMPLES / words[0] / "unsolvable.txt",
                "??-open": "? ?\nA . . ?\n. . B ?",
                "photo": ROOT / "docs/pictures/photo.jpg",
            }
            words = [stand_ins.get(word, word) for word in words] + ["--json"]
            words += ["--db", Path(folder, "db")] * ("history" in run or "--save" in run)
            printed = subprocess.run([*COMMAND, *words], capture_output=True, check=False).stdout
            yield from (f"key {run}: {key}" for key in json.loads(printed.splitlines()[0]))


def routes():
    description = create_app(None, History(), print, bool).openapi()
    for path, methods in description["paths"].items():
        yield from (f"route {method.upper()} {path}" for method in methods)
    for name, schema in description["components"]["schemas"].items():
        yield from (f"member {name}.{member}" for member in schema.get("properties", ()))


def surface():
    return sorted({*python(), *flags(), *json_keys(), *routes()})


if __name__ == "__main__":
    print("\n".join(surface()))
