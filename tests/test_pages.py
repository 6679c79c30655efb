import base64
import io
import random
import subprocess
import sys
from datetime import datetime

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from mlkata.pages.feedback import feedback_page
from mlkata.pages.feedback_file import PAGES_FOR_A_PROCESS, FeedbackFile, write_all
from mlkata.pages.report import report_page
from mlkata.results import ExerciseResult, GradeRow, Mark, Result

HOSTILE = '"><script>alert(1)</script><img src=//a.invalid/x onerror=alert(1)>\ud800\x00'


def png(side=4):
    noise = Image.frombytes("L", (side, side), random.Random(0).randbytes(side * side))
    noise.save(file := io.BytesIO(), "PNG")
    return base64.b64encode(file.getvalue()).decode()


def exercise(name="gradient", status="failed", score=0, **fields):
    return ExerciseResult(name=name, status=status, score=score, max_score=10, **fields)


def standing(student="ada", exercises=(), written=(), notes=(), flags=(), **fields):
    marks = [Mark(name=e.name, written=False, score=e.score, max_score=10) for e in exercises]
    total = sum(e.score for e in exercises)
    result = Result(
        assignment="a", score=total, max_score=10, exercises=exercises, notes=notes, flags=flags
    )
    state = fields.setdefault("state", "final")
    fields = {"score": total if state == "final" else None, "marks": [*marks, *written], **fields}
    return GradeRow(assignment="a", student=student, max_score=10, result=result, **fields)


def essay(**fields):
    return Mark(**{"name": "why", "written": True, "score": None, "max_score": 2, **fields})


def cell(kind, source, origin="lesson", nbgrader=None, **fields):
    metadata = {"mlkata": {"origin": origin}, "nbgrader": nbgrader or {}}
    return {"cell_type": kind, "source": source, "metadata": metadata, **fields}


def answer(source, name="why", **fields):
    grading = {"grade": True, "solution": True, "grade_id": name}
    return cell("markdown", source, "student", grading, **fields)


def display(data):
    return {"output_type": "display_data", "data": data}


def parse(html):
    """The page, which must be writable and must neither run nor fetch anything."""
    page = BeautifulSoup(html.encode(), "html.parser")
    assert "default-src 'none'" in page.find("meta", {"http-equiv": True})["content"]
    assert not page.select("script, link, iframe, object, svg, form, base, body style, body meta")
    for tag in page.find_all():
        assert not [name for name in tag.attrs if name.startswith("on")]
        assert tag.get("src", "data:image/png").startswith("data:image/png")
        assert not tag.get("href", "").startswith(("javascript", "data", "//"))
        assert "url" not in tag.get("style", "")
    return page


def feedback(record=None, cells=(), code=None):
    return parse(feedback_page(record or standing(), "Title", code or {}, {"cells": list(cells)}))


def report(records, links=None):
    return parse(report_page(records, "Title", links))


def words(page, selector):
    return [" ".join(tag.get_text().split()) for tag in page.select(selector)]


def test_feedback_gives_score_penalty_and_diagnosis_but_no_flags():
    wrong = exercise(score=7.5, advice="Is `a<b` a mean?", evidence="got   2", borrowed=["f", "g"])
    page = feedback(
        standing(
            exercises=[wrong],
            score=6.5,
            late_penalty=1,
            seconds_late=90_000,
            timestamp=datetime(2026, 3, 2, 9, 5),
            notes=["You print a lot."],
            flags=["Looks copied."],
        )
    )
    assert words(page, ".score") == ["6.5 / 10 points"]
    assert "1 day 1 hour late. A late penalty of 1 point" in words(page, "#score")[0]
    assert words(page, ".rows > tr") == ["gradient ◐ Partly right 7.5 / 10"]
    assert words(page, "#diagnoses .prose code") == ["a<b"]
    assert page.select_one("#diagnoses pre").text == "got   2"
    assert "stood in for your f and g, so" in words(page, "#diagnoses")[0]
    assert "2 Mar 2026, 09:05 UTC" in page.text and "You print a lot." in page.text
    assert "Looks copied" not in str(page)


@pytest.mark.parametrize("state", ["not graded", "not submitted"])
def test_work_without_a_grade_shows_its_cause_and_no_number(state):
    page = feedback(standing(exercises=[exercise()], state=state, cause="The disk was full."))
    assert "The disk was full." in page.text
    assert "0" not in page.main.text


@pytest.mark.parametrize(
    ("mark", "shown"),
    [
        (essay(needs_marking=True), "Not marked yet; worth 2"),
        (essay(needs_marking=True, score=0), "Not marked yet; worth 2"),
        (essay(needs_marking=True, score=0, by_hand=True), "Changed since it was marked"),
        (essay(score=0, by_hand=True), "0 / 2"),
        (essay(max_score=0), "No points"),
    ],
)
def test_a_written_answer_shows_a_score_only_once_marked(mark, shown):
    page = feedback(standing(written=[mark], state="unmarked"))
    assert words(page, "#written .number") == [shown]
    assert not page.select(".score")


def test_the_markers_score_and_comment_replace_the_automatic_score():
    mark = Mark(name="gradient", written=False, score=9, max_score=10, by_hand=True, comment="Near")
    page = feedback(standing(exercises=[exercise()], marks=[mark]))
    assert words(page, "#diagnoses .number, .comment .theirs") == ["9 / 10", "Near"]


def test_answers_follow_their_questions():
    cells = [
        cell("markdown", ["Why is ", r"$\theta<1$?"], id="question-why"),
        cell("markdown", "And how?"),
        cell("markdown", "My aside", "student"),
        answer("Since a <b and c> d."),
        answer("", "how"),
    ]
    page = feedback(cells=cells)
    assert words(page, "#written article > .theirs") == ["Why is θ<1?", "And how?"]
    assert words(page, "#written math mi") == ["θ"]
    assert words(page, ".answer > :not(.label)") == ["Since a <b and c> d.", "Left blank."]


def test_figures_and_own_cells_are_shown_and_test_cells_are_not():
    image = png(600)  # longer than any text may be
    table = display({"text/html": "<table><tr><td>42</td></tr></table>", "text/plain": "plain"})
    error = {"output_type": "error", "ename": "KeyError", "evalue": "\x1b[31m'x'"}
    secret = {"output_type": "error", "ename": "SECRET", "evalue": ""}
    cells = [
        cell("markdown", "# Top\n## The cost\n```\n# a comment\n```"),
        cell("code", "SECRET", outputs=[display({"image/png": image + "\n"})]),
        cell("code", "SECRET", "student", {"grade": True, "solution": False}, outputs=[secret]),
        cell("code", "frame", "student", outputs=[table, error]),
    ]
    page = feedback(cells=cells)
    assert words(page, "#figures h3") == ["The cost"]
    assert page.select_one("#figures img")["src"] == f"data:image/png;base64,{image}"
    assert words(page, "#cells .line, #cells td") == ["frame", "42"]
    assert words(page, "#cells .error") == ["This cell stopped with KeyError: 'x'"]
    assert "SECRET" not in str(page)


def test_a_pasted_image_is_shown_once():
    source = "![mine](<attachment:my page.png>)" * 2
    page = feedback(cells=[answer(source, attachments={"my page.png": {"image/png": png()}})])
    assert len(page.select(".answer img")) == 1


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("repeats", [1, 400])
def test_code_keeps_its_lines(newline, repeats):
    lines = ["", "def f():", '    """a <b>', '    c"""'] * repeats
    page = feedback(code={"m.py": newline.join(lines) + newline})
    assert [line.text for line in page.select("#code .line")] == [f"{line}\n" for line in lines]
    assert bool(page.select("#code .k")) == (repeats == 1)


@pytest.mark.parametrize(
    "source",
    [
        HOSTILE,
        r"$\text{</math><script>alert(1)</script>}$",
        r"$\href{javascript:alert(1)}{x} \style{background:url(//a.invalid)}{y}$",
        "[a](javascript:alert(1)) [b](//a.invalid) ![c](https://a.invalid/c.png)",
        "[a](data:image/png;base64,AAAA)",
    ],
)
def test_markdown_neither_runs_nor_fetches(source):
    assert words(feedback(cells=[answer(source)]), ".answer .theirs") != [""]


@pytest.mark.parametrize("latex", ["x^", r"\left( x", "{" * 1500, r"\def\a{\a\a}\a"])
def test_latex_that_cannot_be_drawn_is_shown_as_typed(latex):
    assert words(feedback(cells=[answer(f"${latex}$")]), ".answer code") == [latex]


def test_every_field_stays_text():
    h = HOSTILE
    wrong = exercise(h, mistake=h, advice=f"`{h}`", evidence=h, borrowed=[h], timed_out=True)
    marks = [essay(name=h, comment=h, needs_marking=True)]
    record = standing(h, [wrong], marks, [h], [h], first_name=h, state="unmarked", cause=h)
    outputs = [
        display({"text/html": h + "<style>*{}</style><p class=score>10</p>"}),
        display({"image/png": png() + h}),
        {"output_type": "stream", "text": h},
    ]
    cells = [
        cell("markdown", f"# {h}"),
        cell("code", "", outputs=[display({"image/png": png()})]),
        cell("code", h, "student", outputs=outputs),
    ]
    page = feedback(record, cells, {h: h})
    assert "<script>" in page.title.text and not page.select(".score, #cells img")
    assert "<script>" in report([record, record], {h: "javascript:alert(1)"}).text


def test_misshapen_notebooks_and_unfinished_markdown_still_give_a_page():
    rng = random.Random(0)
    pieces = ["$", "$$", "\n", "> ", "- ", "\\begin{align}", "\\end{align}", "|", "\\", "{", "x"]
    cells = [answer("".join(rng.choices(pieces, k=8))) for _ in range(300)]
    for odd in (None, 3, "x", [None], {"a": 1}):
        cells += [odd, {"metadata": odd}, answer(odd, odd, attachments=odd, id=odd)]
        cells += [cell("code", "x", "student", odd, outputs=[odd, display(odd)])]
        assert "Title" in feedback_page(standing(), "Title", {}, odd)
    assert len(feedback(cells=cells).select("#cells article")) == 5


def test_what_is_cut_is_said_to_be():
    page = feedback(cells=[answer("word " * 5000), *[cell("code", "")] * 501])
    assert "cut after 20,000 characters" in page.text and "2 cells left out" in page.text
    assert "1 cell left out" in feedback(cells=[cell("code", "x" * 200_000)] * 2).text


def test_mistakes_are_ranked_by_how_many_made_them():
    records = [
        standing("a", [exercise(pattern="sign", advice="Flip it.")]),
        standing("b", [exercise(mistake="sum", pattern="scaled", advice="Take the mean.")]),
        standing("c", [exercise(mistake="sum", advice="Take the mean.", score=7)]),
        standing("d", [exercise()]),
        standing("e", [exercise(status="not_started")]),
        standing("f", [exercise(status="passed", score=10)]),
        standing("g", [exercise(mistake="sum")], state="not graded"),
    ]
    page = report(records, {"b": "../feedback/b/a/a.html", "c": "//a.invalid"})
    assert words(page, ".mistake") == [
        "2 33% sum in gradient Take the mean. b, c",
        "1 17% sign in gradient Flip it. a",
    ]
    assert [a["href"] for a in page.select(".names a")] == ["../feedback/b/a/a.html"]
    assert words(page, "#reteach .reason") == ["gradient d"]
    assert words(page, ".rate") == ["gradient 17% ✓ 1 ◐ 1 ✕ 3 ○ 1"]


def test_only_final_scores_are_counted_as_final():
    records = [standing(str(score), [exercise(score=score)]) for score in (0.7 + 0.2 + 0.1, 10)]
    records += [standing("u", [exercise(score=5)], [essay(needs_marking=True)], state="unmarked")]
    records += [
        standing(state, [exercise()], state=state) for state in ("not graded", "not submitted")
    ]
    final, so_far = report(records).select(".histogram")
    assert words(final, "b") == ["", "1", "", "", "", "", "", "", "", "1"]
    assert words(so_far, "b") == ["", "1", "", "", "", "1", "", "", "", "1"]


def test_the_report_lists_who_needs_a_person():
    records = [
        standing("fine"),
        standing("a", state="not graded", cause="No module."),
        standing("b", flags=["Reads files."]),
        standing("c", [exercise(timed_out=True)]),
        standing("d", written=[essay(needs_marking=True)], state="unmarked"),
        standing("e", late_in_lms=True),
        standing("f", seconds_late=120, late_penalty=2),
        standing("g1", first_name="Li", state="not submitted"),
        standing("g2", first_name="Li", state="not submitted"),
    ]
    page = report(records)
    assert words(page, "#attention h3, #attention p") == [
        *("Not graded", "No module.", "a"),
        *("Flagged", "Reads files.", "b"),
        *("Ran out of time", "gradient", "c"),
        *("To mark", "why", "d"),
        *("Late", "Marked late in the LMS; no penalty", "e"),
        *("2 minutes after the due date; 2 points deducted", "f"),
    ]
    assert words(page, "#missing .names") == ["Li (g1), Li (g2)"]


def test_an_empty_class_and_a_large_one():
    assert "Nothing has been graded yet." in report([]).text
    records = [standing(f"s{n}", [exercise(status="passed", score=10)]) for n in range(1999)]
    page = report([*records, standing("z", [exercise(mistake="sum")])])
    assert words(page, ".rate b, .tally small") == ["1%", "99%"]


def class_of_files(folder):
    files = []
    for number in range(2 * PAGES_FOR_A_PROCESS):
        own = folder / f"s{number}"
        own.mkdir()
        (own / "knn.py").write_text(f"STUDENT = {number}")
        row = standing(own.name, [exercise()])
        files.append(FeedbackFile(own / "page.html", row, "T", own / "knn.py", own / "knn.ipynb"))
    return files


def test_several_processes_write_each_page_as_one_would(tmp_path):
    files = class_of_files(tmp_path)
    write_all(files, processes=2)
    for file in files:
        page = feedback_page(file.row, "T", {"knn.py": file.module.read_text()}, None)
        assert file.path.read_bytes() == page.encode()


def test_a_page_that_another_process_cannot_write_is_named(tmp_path):
    files = class_of_files(tmp_path)
    files[70].path.mkdir()
    with pytest.raises(OSError, match="s70"):
        write_all(files, processes=2)


def test_pages_load_no_slow_library():
    program = (
        "import sys, mlkata.pages.feedback_file, mlkata.pages.report;"
        "assert not {'nbgrader', 'nbformat', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
