from support import COURSE, ROOT, run


def test_every_assignment_passes_the_audit():
    assert run("mlkata", "audit", "--jobs", 1, cwd=ROOT).stdout.count("PASS") == len(COURSE.ids)
