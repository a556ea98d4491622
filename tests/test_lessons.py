"""What nbval cannot see: unrun cells, the prose, the worked answers and the exercises."""

import re
from functools import cache

import nbformat
import pytest
from lessons import PATHS, answer_code, code_cells, is_stub, read, run, shown
from quotes import unbacked

each_lesson = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)

# Spoils its arguments and the notebook's variables, and is wrong as well.
WRONG_BODY = """global m
    m = -1
    for value in [*locals().values(), globals().get("X"), globals().get("y")]:
        if hasattr(value, "fill"):
            value.fill(0)
    return 42"""


@cache
def rerun(path):
    """The lesson with every exercise done wrongly, and what each worked answer prints after it."""
    notebook = read(path)
    for cell in filter(is_stub, notebook.cells):
        cell.source = re.sub("raise NotImplementedError.*", WRONG_BODY, cell.source)
    answers = {
        cell.id: nbformat.v4.new_code_cell(answer_code(cell))
        for cell in notebook.cells
        if answer_code(cell)
    }
    notebook.cells += answers.values()
    run(notebook)
    return notebook, {id: shown(cell) for id, cell in answers.items()}


def test_there_are_ten_lessons_and_nothing_else():
    names = sorted(path.name for path in PATHS[0].parent.glob("[!.]*"))
    assert [name[:2] for name in names] == [f"{number:02}" for number in range(1, 11)]


@each_lesson
def test_every_cell_was_run_in_order(path):
    cells = code_cells(read(path))
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert not [o for cell in cells for o in cell.outputs if o.output_type == "error"]


@each_lesson
def test_nothing_is_skipped_or_tied_to_a_kernel_or_a_machine(path):
    stored = re.sub(r"base64,[\w+/=]+", "", path.read_text(encoding="utf-8"))
    banned = r'nbval|"widgets"|widget-view|"image/png"|ipykernel_|site-packages|/(home|Users|tmp)/'
    assert not re.findall(banned, stored, re.IGNORECASE)


@each_lesson
def test_every_picture_has_a_sentence_for_screen_readers(path):
    images = re.findall("<img[^>]*>", " ".join(map(shown, read(path).cells)))
    assert images
    for image in images:
        assert re.search(r'alt="(\S+ ){9,}\S+\."', image)


@each_lesson
def test_a_prediction_comes_before_its_folded_result(path):
    cells = read(path).cells
    questions = [i for i, cell in enumerate(cells) if "**Predict.**" in cell.source]
    assert questions
    for i in questions:
        assert re.fullmatch("<details>.*</details>", shown(cells[i + 1]), re.DOTALL)


@each_lesson
def test_it_closes_with_exercises_whose_answers_are_folded(path):
    exercises = [
        cell for cell in read(path).cells if re.search(r"^\*\*\d\.\*\*", cell.source, re.M)
    ]
    assert len(exercises) in (3, 4)
    for cell in exercises:
        assert re.search("<details>.*```python.*</details>$", cell.source, re.DOTALL)


def test_each_stub_has_a_hint_and_then_the_modules_folded_source():
    names = []
    for cells in (read(path).cells for path in PATHS):
        for i in (i for i, cell in enumerate(cells) if is_stub(cell)):
            names += re.findall(r'check\("(\w+)", my_\1\)', cells[i].source)
            assert "Not tried yet" in shown(cells[i])
            assert cells[i + 1].source.startswith("<details><summary>Hint")
            assert re.match(f"<details>.*def {names[-1]}\\(", shown(cells[i + 2]), re.DOTALL)
    assert len(set(names)) == 9


@pytest.mark.parametrize("path", PATHS[:3], ids=lambda path: path.stem)
def test_no_matrix_product_comes_before_lesson_4(path):
    assert not [cell for cell in code_cells(read(path)) if " @ " in cell.source + shown(cell)]


@each_lesson
def test_wrong_exercises_change_nothing_else(path):
    for stored, fresh in zip(read(path).cells, rerun(path)[0].cells, strict=False):
        if is_stub(stored):
            assert "Not tried yet" not in shown(fresh) and "Correct" not in shown(fresh)
        else:
            assert shown(fresh) == shown(stored)


@each_lesson
def test_the_answers_run_and_the_prose_quotes_the_outputs(path):
    assert list(unbacked(read(path), rerun(path)[1])) == []


@pytest.mark.parametrize(
    ("number", "old", "new"),
    [(5, "293,282.40", "293,282.90"), (7, "405", "406"), (9, "-29,149", "29,149")],
)
def test_a_changed_output_leaves_its_quote_unbacked(number, old, new):
    path = PATHS[number - 1]
    changed = read(path)
    for cell in code_cells(changed):
        cell.outputs = nbformat.from_dict([{"text": shown(cell).replace(old, new)}])
    assert any(old.strip("-") in quote for quote in unbacked(changed, rerun(path)[1]))


@each_lesson
def test_every_cell_has_a_place_in_the_slides(path):
    kinds = [cell.metadata["slideshow"]["slide_type"] for cell in read(path).cells]
    assert kinds[0] == "slide"
    assert set(kinds) <= {"slide", "subslide", "fragment", "-", "notes", "skip"}
