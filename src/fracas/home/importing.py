"""An import from a page: of creatures, characters and house systems, replacing nothing unless it is told to."""

from dataclasses import dataclass, field

import msgspec

from fracas.home import house
from fracas.home.bestiary.index import CreatureCard
from fracas.home.library import keep_import
from fracas.home.systems.editing import id_from
from fracas.home.systems.pasted import creatures_beside_a_system, systems_in
from fracas.initiative.toml_file import read_tables
from fracas.initiative.validation import Mistake
from fracas.language.decoding import decode
from fracas.library import importing
from fracas.library.document import Armour, Document
from fracas.library.report import Report, in_brief
from fracas.model.errors import Malformed, Refused
from fracas.model.text import listed

PASTED = "pasted"
LONGEST_NAME = 200  # of a file


@dataclass
class ImportOptions:
    ac: Armour = ""
    encoding: str = ""
    replace: bool = False
    party: str = ""
    source: str = ""
    dry_run: bool = False


@dataclass
class Outcome:
    names: list[str] = field(default_factory=list)
    report: list[str] = field(default_factory=list)
    in_the_way: list[str] = field(default_factory=list)
    first: CreatureCard | None = None  # of those that are now in the library


def unbundled(body: bytes) -> list[tuple[str, bytes]]:
    """Files come together, so that one may refer to a creature in another."""
    head, _, rest = body.partition(b"\n")
    try:
        sizes = msgspec.json.decode(head, type=list[tuple[str, int]])
    except (msgspec.DecodeError, UnicodeError):
        sizes = []
    if not sizes or min(size for _, size in sizes) < 0 or sum(size for _, size in sizes) != len(rest):
        raise Malformed("The files did not arrive whole. Import them again.")
    if len(sizes) > importing.MOST_FILES:
        raise Malformed(f"One import may have at most {importing.MOST_FILES:,} files.")
    files, at = [], 0
    for name, size in sizes:
        files.append((name, rest[at : (at := at + size)]))
    return files


def from_files(files: list[tuple[str, bytes]], options: ImportOptions) -> Outcome:
    report, outcome, systems = Report(), Outcome(), []
    for name, data in files:
        if name.casefold().endswith(".toml"):
            systems.append((name[-LONGEST_NAME:], data))
            continue
        pasted = systems_in(data) if name == PASTED else []
        systems += ((name, each) for each in pasted)
        if not pasted or creatures_beside_a_system(data):
            document = Document(name[:LONGEST_NAME], data, options.source.strip(), options.ac, options.encoding)
            importing.read_one_of_many(document, report)
    has_others = bool(report.found or report.remarks)
    if has_others:
        outcome = _kept(report, options)
    for name, data in systems:
        try:
            _add_system(name, data, options, outcome)
        except Refused as refusal:
            if len(systems) == 1 and not has_others:
                raise
            outcome.report.append(f"Skipped: {refusal.cause}")
    return outcome


def from_the_web(address: str | None, options: ImportOptions) -> Outcome:
    """With no address, the SRD. The pages that could be had are kept, even if a later one fails."""
    from fracas.library import fetching

    address, report, failures = fetching.OPEN5E_SRD if address is None else address.strip(), Report(), []
    if not address.casefold().startswith(("http://", "https://")):
        raise Malformed("A web address begins with https:// or http://.")
    try:
        for document in fetching.documents_at(
            address, options.source.strip(), options.ac, lambda done, of: None, options.encoding
        ):
            importing.read_one_of_many(document, report)
    except Refused as refusal:
        if not report.found:
            raise Malformed(refusal.cause) from None
        failures.append(refusal.cause)
    outcome = _kept(report, options)
    outcome.report[1:1] = failures
    return outcome


def _kept(report: Report, options: ImportOptions) -> Outcome:
    importing.finish(report)
    names, remarks = [each.name for each in report.creatures], in_brief(report.remarks)
    if options.dry_run:
        return Outcome(names, [f"{report} Nothing was stored.", *filter(None, [listed(names, most=100)]), *remarks])
    stored = keep_import(report, options.replace, options.party.strip())
    differing = [str(card) for card in stored.differing]
    lines = [stored.summary, *stored.parties, *remarks, *stored.problems]
    first = next((CreatureCard(each.name, each.rules, each.source) for each in report.creatures), None)
    if options.replace and differing:
        return Outcome(names, [*lines, f"Replaced the earlier {listed(differing, most=20)}."], [], first)
    return Outcome(names, lines, differing, first)


def _add_system(file: str, data: bytes, options: ImportOptions, outcome: Outcome) -> None:
    decoded = decode(data, options.encoding)
    file = _file_for(decoded.text) if file == PASTED else file
    if options.dry_run:
        outcome.report.append(f"Read the house system {house.read(decoded.text, file).id}. Nothing was stored.")
    elif not options.replace and (old := house.would_replace(decoded.text, file)):
        outcome.in_the_way.append(f"the house system {old}")
    else:
        system, replaced = house.add(decoded.text, file)
        outcome.report.append(f"{'Replaced' if replaced else 'Added'} the house system {system.id}.")
    if decoded.remark:
        outcome.report.append(f"Note: {file}: {decoded.remark}")


def _file_for(text: str) -> str:
    """A system with no id takes its file's name. Pasted text has no file, so its own name stands in."""
    try:
        name = str(read_tables(text).get("name", ""))
    except Mistake:
        return PASTED
    return id_from(name) if name else PASTED
