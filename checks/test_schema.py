"""An independent validator applies the JSON Schema of scenes, as an editor would."""

import json
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture
def validator(cairnsim):
    schema = json.loads(cairnsim("schema").stdout)
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


def test_every_example_and_frozen_scene_fits(validator):
    scenes = [*ROOT.glob("examples/*.toml"), *ROOT.glob("crates/*/tests/formats/*.toml")]
    assert len(scenes) > 10
    for scene in scenes:
        validator.validate(tomllib.loads(scene.read_text()))


@pytest.mark.parametrize(
    ("line", "fits"),
    [
        ('output = { interval = "none", contacts = true }', True),
        ('material.m.friction = [[0, 0.6], ["0.5 m/s", 0.4]]', True),
        ('particles = [{ count = 2e4, radius = { type = "log-normal", median = 1 } }]', True),
        ("output.intervall = 1", False),
        ('solver.method = "gauss"', False),
        ("particles = [{ velocity = [0, 0] }]", False),
        ('body = [{ shape = { type = "sphere" } }]', False),
        ('interaction = [{ between = ["a"] }]', False),
    ],
)
def test_mistakes_are_caught(validator, line, fits):
    assert validator.is_valid(tomllib.loads(f"simulation.duration = 1\n{line}")) == fits


def test_keys_come_with_their_meaning_and_units(validator):
    step = validator.schema["definitions"]["Simulation"]["properties"]["step"]
    assert "time step" in step["description"] and "ms" in step["title"]
    assert '"null"' not in json.dumps(validator.schema)


def test_an_infinite_limit_fits_as_editors_pass_it(validator):
    joint = {"type": "slider", "limits": [0.5, None]}
    assert validator.is_valid({"simulation": {"duration": 1}, "joint": [joint]})
