"""`import` and `sequel`: scenarios made from other tools' files, and from the last battle."""

from pathlib import Path
from typing import Annotated

import typer

from hardturn.cli.options import AsJson, Force
from hardturn.cli.output import note, print_json, say, write_file
from hardturn.core.errors import BadFile

_Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write the scenario here, not to the screen."),
]


def import_file(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="JSON, YAML, CSV, a Universal VTT map or a picture.")
    ],
    system: Annotated[
        str | None, typer.Option(metavar="NAME", help="The rules to write it for, if not those that suit it.")
    ] = None,
    as_json: AsJson = False,
    output: _Output = None,
    picture: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where a map's picture goes, if not beside the scenario."),
    ] = None,
    force: Force = False,
) -> None:
    """Turn PSRD vehicles, Foundry actors, 5e SRD entries, a spreadsheet or a map into scenario blocks."""
    from msgspec import structs

    from hardturn.api import importing
    from hardturn.core.names import counted
    from hardturn.files.text import read_bytes

    _guard(output, file, force)
    found = importing.import_file(read_bytes(file, importing.LARGEST_IMPORT), str(file), system)
    if found.map and found.map.backdrop:
        folder = (output or file).parent
        picture = picture or folder / found.map.backdrop["picture"]
        name = _name_from(folder if output else None, picture)
        _write_picture(picture, found.map.picture, "Name another with --picture.")
        found = structs.replace(found, map=found.map.pictured_as(name))
    if as_json:
        listed = [(entry.name, entry.hp, entry.toml, entry.guessed) for entry in found.entries]
        listed += [(file.stem, None, found.map.toml, found.map.guessed)] if found.map else []
        print_json([dict(zip(("name", "hp", "toml", "guessed"), entry, strict=True)) for entry in listed])
    if output or not as_json:
        _deliver(found.toml, output, force)
    for skipped in found.skipped:
        note(f"Skipped {skipped.name}: {skipped.why}")
    what = counted(len(found.map.terrain), "wall") if found.map else counted(len(found.entries), "block")
    note(f"Imported {what} for {found.system} ({found.format}). Each guess is a comment beside its key.")


def sequel(
    save: Annotated[Path, typer.Argument(metavar="SAVE", help="A save (.hardturn).")],
    output: _Output = None,
    force: Force = False,
) -> None:
    """Write a new scenario from a battle's survivors, with their damage, casualties and repairs."""
    from hardturn.api import sequels
    from hardturn.api.battle import open_battle
    from hardturn.files.importers.maps import suffix_of

    _guard(output, save, force)
    with open_battle(save) as battle:
        if battle.backdrop is None:
            _deliver(sequels.sequel(battle), output, force)
            return
        lie, picture = battle.backdrop
        # The name comes from the save, so it is trusted with neither a folder nor a file type.
        name = f"{Path(lie.picture).stem.lstrip('.') or 'map'}{suffix_of(picture)}"
        text = sequels.sequel(battle, name)
    _write_picture((output or save).parent / name, picture.data, "Write the sequel to another folder.")
    _deliver(text, output, force)


def _guard(output: Path | None, source: Path, force: bool) -> None:
    """Before anything is written, so that a refusal leaves no picture behind."""
    if output and output.exists():
        if source.exists() and output.samefile(source):
            raise BadFile(f"{output} is the file being read. Name another to write.")
        if not force:
            raise BadFile(f"{output} already exists. Name a new file, or add --force to replace it.")


def _deliver(text: str, output: Path | None, force: bool) -> None:
    if output is None:
        say(text.rstrip())
    else:
        write_file(output, text, force)
        note(f"Wrote {output}.")


def _name_from(folder: Path | None, picture: Path) -> str:
    """What a scenario in a folder calls a picture."""
    if folder is None:
        return picture.name
    if not picture.resolve().is_relative_to(folder.resolve()):
        raise BadFile(f"{picture} must be in or below the scenario's folder.")
    return picture.resolve().relative_to(folder.resolve()).as_posix()


def _write_picture(path: Path, data: bytes, remedy: str) -> None:
    try:
        if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
            return
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError:
        raise BadFile(f"{path} already exists, and is not this map's picture. {remedy}") from None
    except OSError as error:
        raise BadFile(f"{path} cannot be written: {error.strerror}.") from None
    except ValueError:
        raise BadFile(f"This computer cannot name a file {path.name!a}. {remedy}") from None
    note(f"Wrote {path}. Keep it with the scenario.")
