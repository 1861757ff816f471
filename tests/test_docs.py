"""The manual's commands and examples run, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import hardturn
from tests.cli.running import run

ROOT = Path(__file__).parent.parent
PAGES = {
    page.relative_to(ROOT).as_posix(): page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page].read_text(encoding="utf-8"), re.M | re.S)


def pages_with(language, containing=""):
    return [page for page in PAGES if any(containing in block for block in blocks(page, language))]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", pages_with("sh", "hardturn "))
def test_commands_run(page):
    for line in "".join(blocks(page, "sh")).splitlines():
        command, _, file = line.partition(" > ")
        program, *arguments = shlex.split(command, comments=True) or [""]
        if program == "hardturn":
            if arguments[0] == "simulate" and "-n" not in arguments:
                arguments += ["-n", "20"]
            ran = run(*arguments)
            assert ran.status == 0, f"{line}: {ran.err}"
            if file:
                Path(file).write_text(ran.out, encoding="utf-8")


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_sessions_print_what_they_show(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page, page, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.parametrize("page", pages_with("python", "import hardturn"))
def test_python_examples_run(page):
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
    assert names["hardturn"] is hardturn


@pytest.mark.parametrize("page", pages_with("toml", 'system = "'))
def test_whole_scenarios_load(page):
    for block in blocks(page, "toml"):
        if 'system = "' in block:
            assert hardturn.loads(block).acting


def test_the_tutorials_landing_plays_as_shown():
    lines = "".join(blocks("docs/tutorial.md", "session")).splitlines()
    typed = [line[len("Silat> ") :] for line in lines if line.startswith(("Silat>", "Silat?"))]
    shown = run("play", "landing", "--real-dice", stdin="\n".join(typed)).out
    for line in lines:
        assert line.startswith(("Silat>", "Silat?")) or line in shown


def test_the_worked_system_is_quoted_as_it_is():
    source = (ROOT / "tests/conformance/jousting/rules.py").read_text(encoding="utf-8")
    for block in blocks("docs/adding-a-system.md", "python"):
        assert block in source


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", PAGES[page].read_text(encoding="utf-8")):
        assert (PAGES[page].parent / target).exists(), target
