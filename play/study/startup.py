"""Called once, when the server is listening."""

from play.study.jobs import resume_studies


def start() -> None:
    resume_studies()
