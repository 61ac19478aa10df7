import json
import re

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error

import unpuzzle
from tests.support import EXAMPLE, SAMPLES
from unpuzzle.models import registry
from unpuzzle.web import schemas
from unpuzzle.web.routes import ROUTES

#: All genres share their code, so one stands for them.
PROBED = "traintracks", "pegs", "boggle", "nurikabe"


@pytest.mark.parametrize("name", PROBED)
def test_an_example_is_solved_as_the_library_would_and_checked(api, name):
    kind = api.get(f"kinds/{name}").json()
    answer = api.post(f"{name}/solve", json={"puzzle": kind["example"]}).json()
    puzzle = unpuzzle.parse(name, kind["example"])
    assert answer.keys() == unpuzzle.solve(puzzle).to_json().keys()
    assert unpuzzle.check(puzzle, answer)
    asked = {"puzzle": kind["example"], "solution": answer}
    assert api.post(f"{name}/check", json=asked).json()["correct"]


def test_the_database_is_that_of_solve_history(api, server, solve):
    id = api.post("traintracks/save", json={"puzzle": EXAMPLE}).json()["id"]
    shown = solve("history", "show", id, "--json", "--db", server.process.cwd() + "/web.db")
    assert shown.objects[0]["solution"] == api.get(f"history/{id}").json()["result"]["solution"]
    assert api.delete(f"history/{id}").status_code == 204
    assert api.get(f"history/{id}").status_code == 404


@pytest.mark.parametrize("route", ["sudoko/solve", "model/solve", "a.py/solve", "pegs/read"])
def test_a_kind_or_a_verb_that_is_not_there_is_not_found(api, route):
    assert api.post(route, json={"puzzle": "xx."}).status_code == 404


@pytest.mark.parametrize(
    ("kind", "puzzle", "options"),
    [
        ("pegs", "xa.", {}),
        ("pegs", "aa.", {}),
        ("boggle", "abcdefghijkl", {}),
        ("boggle", "qa/té", {}),
        ("boggle", "ab/cé", {"game": "ruzzle"}),
        ("sudoku", "https://puzz.link/p?nurikabe/2/2/1i", {}),
    ],
)
def test_advice_on_flags_and_commands_stays_off_the_pages(api, kind, puzzle, options):
    try:
        told = unpuzzle.parse(kind, puzzle, **options).notes
    except unpuzzle.InputError as error:
        told = error
    assert re.search("--|`solve", str(told))
    for verb in "inspect", "solve":
        answer = api.post(f"{kind}/{verb}", json={"puzzle": puzzle, "options": options}).json()
        assert (said := answer.get("notes") or answer["reason"])
        assert not re.search("--|`solve", str(said))


def test_a_wrong_solution_is_not_saved(api):
    refused = api.post("pegs/save", json={"puzzle": "xx.x", "solution": "a1-c1"})
    assert refused.status_code == 400


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("traintracks/solve", {"puzzle": "54-1413-5423"}, "A is outside"),
        ("traintracks/solve", {"puzzle": EXAMPLE, "time_limit": 61}, "time_limit"),
        ("traintracks/solve", {}, "puzzle"),
        ("traintracks/solve", [], "JSON object"),
        ("traintracks/solve", {"puzzle": str(SAMPLES / "traintracks" / "puzzle.txt")}, ""),
        ("traintracks/solve", {"puzzle": EXAMPLE, "solver": "/bin/sh"}, "solver"),
        ("traintracks/solve", {"puzzle": EXAMPLE, "engine": "sat:/bin/sh"}, "engine"),
        ("traintracks/compare", {"puzzle": EXAMPLE, "engines": ["sat:cadical"]}, "engines"),
        ("boggle/solve", {"puzzle": "arm/bes", "options": {"words": __file__}}, "options.words"),
        ("boggle/hint", {"puzzle": "arm/bes", "options": {"found": __file__}}, "options.found"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_and_names_of_files_or_programs_are_refused(api, route, body, cause):
    refused = api.post(route, json=body)
    assert (refused.status_code, refused.json()["status"]) == (400, "invalid")
    assert cause in refused.json()["reason"]


@pytest.mark.parametrize(
    "content", [b"{", b"\xff\xfe\x00", b"[" * 100_000, b'{"puzzle":"\\ud800"}']
)
def test_a_damaged_body_is_refused(api, content):
    headers = {"Content-Type": "application/json"}
    assert api.post("pegs/solve", content=content, headers=headers).status_code == 400


def test_a_solution_is_never_read_from_a_file(api, tmp_path):
    path = tmp_path / "answer.json"
    path.write_text(json.dumps(unpuzzle.solve(unpuzzle.parse("traintracks", EXAMPLE)).to_json()))
    answer = api.post("traintracks/check", json={"puzzle": EXAMPLE, "solution": str(path)})
    assert not answer.json().get("correct")


def described_for(kind, description):
    """With the kind's own options and engines, which random text would seldom be."""
    for name, shape in description["components"]["schemas"].items():
        if "options" in (members := shape.get("properties", {})):
            stages = getattr(schemas, name).stages
            members["options"] = schemas.options_of(kind, stages).model_json_schema()
            members |= {"engine": {"enum": list(kind.engines)}} if "engine" in members else {}
    return schemathesis.openapi.from_dict(description)


@pytest.mark.parametrize(
    ("name", "mode"), [*((name, "positive") for name in PROBED), ("boggle", "negative")]
)
def test_schemathesis_finds_no_server_error(api, server, name, mode):
    kind = registry.find(name)
    schema = described_for(kind, api.get("openapi.json").json())
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) == len(ROUTES)

    @settings(max_examples=6, suppress_health_check=list(HealthCheck))
    @given(data=st.data(), with_a_real_puzzle=st.booleans())
    def probe(operation, data, with_a_real_puzzle):
        case = data.draw(operation.as_strategy(schemathesis.GenerationMode(mode)))
        if "{kind}" in operation.path:
            case.path_parameters["kind"] = name
        if isinstance(body := case.body, dict) and mode == "positive":
            body["time_limit"] = min(body.get("time_limit", 1), 0.3)
            # Random text is seldom a puzzle, and then the other members would go untried.
            if with_a_real_puzzle and "puzzle" in body and "compare" not in operation.path:
                body["puzzle"] = kind.example
        settings = {"base_url": server.root, "headers": server.authorization, "timeout": 120}
        case.call_and_validate(checks=[not_a_server_error], **settings)

    for operation in operations:
        route = ROUTES[operation.definition.raw["operationId"]]
        # Only a JSON body has a schema to break.
        if route.suits(kind) and (mode == "positive" or route.takes):
            probe(operation)
