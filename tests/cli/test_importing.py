import json

import pytest

import hardturn
from hardturn.cli.importing import import_file, sequel
from tests.files.importers import examples as ex


def test_json_has_an_entry_for_each_vehicle_and_skips_go_to_standard_error(tmp_path, capsys):
    (tmp_path / "gear.json").write_text(json.dumps([ex.PUNT, ex.BLANKET]))
    import_file(tmp_path / "gear.json", as_json=True)
    printed = capsys.readouterr()
    assert [list(entry) for entry in json.loads(printed.out)] == [["name", "hp", "toml", "guessed"]]
    assert "Skipped Blanket" in printed.err


def test_a_maps_picture_never_replaces_a_file(tmp_path):
    (tmp_path / "cave.dd2vtt").write_text(json.dumps(ex.vtt_map()))
    (tmp_path / "cave.png").write_text("mine")
    with pytest.raises(hardturn.BadFile, match="already exists"):
        import_file(tmp_path / "cave.dd2vtt", force=True)
    assert (tmp_path / "cave.png").read_text() == "mine"


def test_a_map_goes_through_a_battle_into_its_sequel(tmp_path):
    scenario, later = tmp_path / "cave.toml", tmp_path / "later"
    (tmp_path / "cave.dd2vtt").write_text(json.dumps(ex.vtt_map()))
    import_file(tmp_path / "cave.dd2vtt", output=scenario)
    with scenario.open("a") as file:
        file.write(ex.imported(ex.DRAKE).entries[0].toml)
    hardturn.load(scenario, save=tmp_path / "cave.hardturn").close()
    later.mkdir()
    sequel(tmp_path / "cave.hardturn", later / "next.toml")
    assert hardturn.check(later / "next.toml") == []
    assert (later / "cave.png").read_bytes() == (tmp_path / "cave.png").read_bytes()
