"""Every file in the modding guide is written out, and every command in it is run."""

import re
import shlex
import tomllib
from pathlib import Path

import jsonschema
import pytest
from wasmtime import wat2wasm

from everylastcity.workshop.mod_index_reader import read_index
from manual_pages import blocks
from sample_packs_and_plugins import examples
from tools.write_json_schemas import campaign_schema, map_schema, pack_schema


@pytest.mark.parametrize(("page", "count"), [("modding.md", 8), ("programs.md", 3), ("bots.md", 1)])
def test_the_commands_do_what_the_guide_says(run, page, count, capsys):
    for name, data in examples().items():
        Path(name).write_bytes(data)
    capsys.readouterr()  # Discard what building the examples printed.
    for body in blocks(page, "toml", "python", "wat"):
        path = Path(body.split()[1])
        path.write_text(body)
        if path.suffix == ".wat":
            path.with_suffix(".wasm").write_bytes(wat2wasm(body))
    commands = "".join(blocks(page, "console")).split("$ everylastcity ")[1:]
    assert len(commands) == count
    for command, _, shown in (each.partition("\n") for each in commands):
        status, out, err = run(*shlex.split(command))
        assert status == ("slip" in command), err
        assert not re.search("forfeits|refused", err)
        assert not shown or out + err == shown


def test_the_files_fit_their_schemas_and_the_index_is_read():
    *sound, slip = map(tomllib.loads, blocks("modding.md", "toml"))
    schemas = {"pack": pack_schema, "campaign": campaign_schema}
    for data in sound:
        jsonschema.validate(data, schemas.get(data["format"].split("-")[1], map_schema)())
    assert not jsonschema.Draft7Validator(pack_schema()).is_valid(slip)
    [index] = blocks("modding.md", "json")
    assert read_index(index.encode()).works[0].file == "pikes.toml"
