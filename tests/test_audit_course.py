from support import COURSE, ROOT, run


def test_every_assignment_passes_the_audit():
    assert run("mlkata", "audit", cwd=ROOT).stdout.count("PASS") == len(COURSE.ids)
