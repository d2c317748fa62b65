import os
import shutil

from django.core.files.uploadedfile import SimpleUploadedFile

from play.review import importing
from play.review.models import Entry, Upload
from play.web import disk
from tests.engine.histories.samples import CASH


def leave_free(monkeypatch, size):
    usage = shutil.disk_usage(".")._replace(free=disk.RESERVE + size)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)


def test_a_file_that_would_eat_into_the_tables_room_is_refused(signed_in, monkeypatch, tmp_path):
    leave_free(monkeypatch, 100)
    page = signed_in.post("/hands/import/", {"files": SimpleUploadedFile("a.txt", CASH.encode())})
    assert (page.status_code, "disk has no room for a.txt" in page.text) == (400, True)
    assert (list(tmp_path.glob("imports/*")), Upload.objects.count()) == ([], 0)


def test_an_import_stops_short_of_filling_the_disk(player, monkeypatch):
    upload = importing.accept(player, SimpleUploadedFile("a.txt", CASH.encode()).file, "a.txt", "")
    leave_free(monkeypatch, -1)
    importing.import_some()
    assert "no room for more hands" in Upload.objects.get().error
    assert (Entry.objects.count(), upload.path.exists()) == (0, False)


def test_only_old_files_that_no_upload_lists_are_swept_away(player):
    listed = importing.accept(player, SimpleUploadedFile("a.txt", CASH.encode()).file, "a.txt", "").path
    new, old = listed.with_name("new"), listed.with_name("old")
    new.touch()
    old.touch()
    for path in (listed, old):
        os.utime(path, (0, 0))
    importing.remove_unlisted_files()
    assert set(listed.parent.iterdir()) == {listed, new}


def test_too_many_files_are_refused_with_the_limit(signed_in):
    files = [SimpleUploadedFile(f"{number}.txt", b"x") for number in range(101)]
    page = signed_in.post("/hands/import/", {"files": files})
    assert (page.status_code, "at most 100 files" in page.text) == (400, True)
