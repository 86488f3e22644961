"""Files as other machines save them."""

import json
import os
import sqlite3
import subprocess
import sys

import pytest
from helpers import fracas

from fracas import Fight
from fracas.language.decoding import decode
from fracas.model.errors import Malformed

WESTERN = ["Zoë", "Œil", "Nazgûl", "Drów", "Ça", "Þórr", "João", "Straße", "“Grik”", "½", "£5", "ÉÉ", "A+B-C ~{x~}"]
SHAPES = ["add {}\n", "name,hp\r\n{},7\r\n", "# coding: koi8-r\nadd {}", "add Rat\n" * 30_000 + "add {}\n"]
LEGACY = [("cp1251", "Гоблин"), ("cp1250", "Książę"), ("cp932", "ゴブリン"), ("cp932", "山賊")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_unicode_and_western_files_are_read_exactly_however_short(encoding):
    for text in (shape.format(name) for shape in SHAPES for name in WESTERN):
        found = decode(text.encode(encoding))
        assert found.text == text
        unremarkable = encoding.startswith("utf-8") or text.encode(encoding) == text.encode()
        named = "Windows-1252" if encoding == "cp1252" else encoding.upper()
        assert found.remark == "" if unremarkable else named in found.remark


@pytest.mark.parametrize("text", ["", "q", "\x1b[1mGoblin\x1b[0m AC 7\n", "add Ada\r\n\x1a", "\x1b[1mZoë\x1b[0m"])
def test_a_terminal_s_codes_do_not_make_text_binary(text):
    assert decode(text.encode()).text == text


PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))


def database():
    made = sqlite3.connect(":memory:")
    made.execute("create table steps as select x'ff81' as step")
    data = made.serialize()
    made.close()
    return data


@pytest.mark.parametrize("encoding", ["", "utf-8"])
@pytest.mark.parametrize(
    ("data", "refusal"),
    [
        (PNG, "That is a picture, not a text file. Choose another file."),
        (database(), "That is a database, not a text file. If it is a backup, press Go back to a file"),
        (b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n", "That is a PDF, not a text file. Copy the text out of it"),
        (b"PK\x03\x04\x14\0\0\0\x08\0\xff\x81", "That is another kind of file, not a text file."),
    ],
    ids=["picture", "database", "pdf", "zip"],
)
def test_a_file_that_is_no_text_is_not_told_to_change_its_encoding(data, refusal, encoding):
    with pytest.raises(Malformed) as refused:
        decode(data, encoding)
    assert refused.value.cause.startswith(refusal)
    assert "UTF" not in refused.value.cause and "encoding" not in refused.value.cause


def test_an_import_says_what_such_a_file_is():
    assert "That is a picture, not a text file." in run("import", "-", "--dry-run", stdin=PNG)


def run(*words, stdin=b""):
    command = [sys.executable, "-X", "importtime", "-m", "fracas", *words]
    done = subprocess.run(command, input=stdin, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "utf-8"})
    return done.stderr.decode()


@pytest.mark.parametrize(("encoding", "name"), LEGACY)
def test_a_legacy_file_is_never_garbled_in_silence(encoding, name):
    sheet = f"name,hp,ac\n{name},7,15\n".encode(encoding)
    assert "with --encoding" in run("import", "-", "--dry-run", stdin=sheet)
    assert "with --encoding" in run("new", "x", "--from", "-", stdin=f"add {name}\n".encode(encoding))
    assert json.loads(fracas("import", "-", "--json", "--encoding", encoding, stdin=sheet))[0]["name"] == name


def test_the_report_names_the_encoding_and_shows_a_word(tmp_path):
    (tmp_path / "a.csv").write_text("name,hp,ac\nRenée,7,15\n", encoding="cp1252")
    (tmp_path / "b.csv").write_text("name,hp,ac\nZoë,7,15\n", encoding="utf-16")
    (tmp_path / "c.csv").write_text("name,hp,ac\nJoão,7,15\n", encoding="utf-8-sig")
    said = run("import", tmp_path)
    assert "a.csv: It was read as Windows-1252. If 'Renée' is garbled" in said
    assert "b.csv: It was read as UTF-16." in said and "c.csv" not in said


@pytest.mark.parametrize(
    ("command", "text", "then"),
    [
        ("new x --from -", "add Волк", "show x"),
        ("do den -", "add Волк", "show den"),
        ("play den", "add Волк", "show den"),
        ("paste den --as gm --yes", "!add Волк", "show den"),
        ("party save x --from -", "add Волк pc", "party"),
        ("encounter save x --from -", "add Волк", "encounter show x"),
        ("systems add -", 'id = "wolf"\nname = "Волк"\nscore = "d6"', "systems wolf"),
    ],
)
def test_each_command_that_reads_a_file_takes_its_encoding(command, text, then):
    Fight.create("den").close()
    fracas(*command.split(), "--encoding", "windows-1251", stdin=text.encode("cp1251"))
    assert "Волк" in fracas(*then.split())


def test_restore_and_compare_take_it_too():
    with Fight.create("Волк", "add Ada pc") as fight:
        saved = fight.export().encode("cp1251")
    fracas("restore", "-", "--name", "copy", "--encoding", "cp1251", stdin=saved)
    assert "Ada" in fracas("show", "copy")
    duel = "add Ada pc hp=3\nadd Волк".encode("cp1251")
    assert "hit points for Волк" in fracas("compare", "-", "--encoding", "cp1251", stdin=duel, status=1)


def test_a_wrong_or_idle_encoding_is_refused():
    for name in ("klingon", "base64"):
        assert "no encoding called" in fracas("import", "-", "--encoding", name, status=2)
    assert "not a text file in UTF-8." in fracas("do", "x", "-", "--encoding", "utf8", stdin=b"\xe9 ", status=2)
    assert "neither is read" in fracas("new", "x", "--from", "crypt", "--encoding", "cp1251", status=2)
    assert "no file" in fracas("compare", "typo.fracas", "--encoding", "cp1251", status=1)


def test_the_detector_is_loaded_only_to_read_a_file():
    Fight.create("den").close()
    assert "chardet" not in run("do", "den", "add Ada pc")
    assert "chardet" in run("do", "den", "-", stdin=b"add Bo pc")
