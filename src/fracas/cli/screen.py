"""The full-screen tracker: the board, the log and a command line."""

import io
from collections.abc import Iterable
from contextlib import suppress

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.history import FileHistory
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import BufferControl, Float, FloatContainer, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.menus import CompletionsMenu
from prompt_toolkit.layout.processors import BeforeInput
from rich.console import Console
from rich.text import Text

from fracas.cli import board
from fracas.cli.shortcuts import LEAVE, ODDS, spelled_out
from fracas.fight.api import Fight
from fracas.home import catalog
from fracas.home.library import open_library
from fracas.lab.odds.watching import Watch
from fracas.language.completion import complete
from fracas.language.grammar import VERBS
from fracas.language.sentences import verb_of
from fracas.language.source import printable
from fracas.model.errors import Refused

SIDE_BY_SIDE = 130  # columns
LOG = 200  # entries kept on hand


class Screen(Completer):
    def __init__(self, fight: Fight) -> None:
        self.fight, self.revision = fight, fight.revision()
        self.view = fight.view(log=LOG)
        self.message = Text()
        self.page: list[str] = []  # a long answer, which covers the board
        self.fresh = 0  # how many entries the last command made
        self.scroll = 0
        self.watch: Watch | None = None
        with open_library() as library:
            self.words = library.words_for_completion()
        history = FileHistory(catalog.home() / "history")
        self.buffer = Buffer(completer=self, history=history, multiline=False, accept_handler=self.accept)
        prompt = Window(BufferControl(self.buffer, [BeforeInput("> ", "bold")]), height=1)
        hint = Window(FormattedTextControl(self.hint), height=1, style="fg:ansibrightblack")
        body = HSplit([Window(FormattedTextControl(self.picture)), prompt, hint])
        menu = Float(CompletionsMenu(max_height=10), xcursor=True, ycursor=True)
        self.app: Application[None] = Application(
            Layout(FloatContainer(body, [menu]), prompt), key_bindings=self.keys(), full_screen=True, refresh_interval=1
        )
        self.app.ttimeoutlen = 0.05

    def run(self) -> None:
        try:
            self.app.run()
        finally:
            if self.watch:
                self.watch.stop()

    def keys(self) -> KeyBindings:
        keys = KeyBindings()
        request = Condition(lambda: not self.buffer.text and any("accept" in ask.options for ask in self.view.asks))
        keys.add("c-c")(lambda event: self.buffer.reset() if self.buffer.text else self.app.exit())
        keys.add("c-d", filter=Condition(lambda: not self.buffer.text))(lambda event: self.app.exit())
        keys.add("c-z")(lambda event: self.send("undo"))
        keys.add("c-y")(lambda event: self.send("redo"))
        keys.add("y", filter=request)(lambda event: self.send("accept"))
        keys.add("escape", eager=True)(lambda event: self.back())
        keys.add("pageup")(lambda event: self.turn_page(-1))
        keys.add("pagedown")(lambda event: self.turn_page(1))
        keys.add("tab")(lambda event: self.tab())
        return keys

    def tab(self) -> None:
        offers = list(self.get_completions(self.buffer.document, CompleteEvent()))
        if self.buffer.complete_state:
            self.buffer.complete_next()
        elif len(offers) == 1:
            self.buffer.apply_completion(offers[0])
            self.buffer.insert_text("" if offers[0].text.endswith("=") else " ")
        else:
            self.buffer.start_completion(select_first=True)

    def back(self) -> None:
        self.buffer.cancel_completion()
        self.page, self.scroll, self.message = [], 0, Text()

    def turn_page(self, way: int) -> None:
        if not self.page:
            self.back()
            self.page = self.fight.do("log 1000")
            self.scroll = len(self.page)
        else:
            self.scroll += way * (self.app.output.get_size().rows - 4)

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        words = self.words | {"option": catalog.option_words(self.view.system)}
        for length, word in complete(document.text_before_cursor, self.view, True, words):
            yield Completion(printable(word), -length)

    def accept(self, buffer: Buffer) -> bool:
        if buffer.text.strip().casefold() in LEAVE:
            self.app.exit()
        elif buffer.text.strip().casefold() == ODDS:
            self.switch_odds()
        elif self.page and not buffer.text.strip():
            self.back()  # Enter must not move a turn that can't be seen
        else:
            self.send(spelled_out(buffer.text, self.view))
        return False

    def switch_odds(self) -> None:
        self.back()
        if self.watch:
            self.watch.stop()
        self.watch = None if self.watch else Watch(self.fight.name)

    def odds(self) -> list[Text]:
        """Those of an earlier step stay, dimmed, until the new ones come."""
        if not self.watch:
            return []
        live = self.watch.latest()
        return [board.plain(live.line, "cyan" if live.revision == self.revision else "dim")]

    def send(self, command: str) -> None:
        self.back()
        try:
            before = self.fight.revision()
            told = self.fight.do(command)
            changed = self.fight.revision() != before
        except Refused as refusal:
            self.message = board.plain(str(refusal) if "\n" in command.strip() else refusal.cause, "bold red")
            return
        self.catch_up()
        if not changed and len(told) <= self.app.output.get_size().rows // 4:
            self.message = Text("\n").join(board.plain(line, "green") for line in told)
        elif not changed:
            self.page = told
        elif verb_of(command) in ("undo", "redo"):
            self.message = board.plain(" ".join(told), "bold green")
        else:
            self.fresh = len(told)

    def catch_up(self) -> None:
        """Also with what another terminal has done."""
        with suppress(Refused):  # the next command will report it
            if (revision := self.fight.revision()) != self.revision:
                self.revision, self.view, self.fresh = revision, self.fight.view(log=LOG), 0

    def hint(self) -> str:
        if verb := VERBS.get(verb_of(self.buffer.text)):
            return f"  {verb.usage}"
        if self.page:
            return "  PgUp, PgDn: scroll   Enter or Esc: back to the fight"
        asks = self.view.asks
        if any("accept" in ask.options for ask in asks):
            return "  y: accept the request   decline: turn it down"
        if asks and asks[0].kind in ("roll", "amount"):
            return f"  a number: {printable(asks[0].who)}'s total   roll WHO N: anyone's   roll: let Fracas roll"
        if asks:
            return {
                "draw": "  draw WHO [CARD]: what was drawn   draw: let Fracas draw",
                "choice": f"  Type {printable(' or '.join(asks[0].options))}",
            }.get(
                asks[0].kind,
                "  NAME: declare ORDER   Enter: go on" if "declare" in asks[0].text else "  ask TEXT   act",
            )
        enter = {"ready": "Enter: start   ", "over": ""}.get(self.view.stage, "Enter: next   ")
        return f"  {enter}Tab: complete   Ctrl-Z: undo   PgUp: log   odds   help   quit"

    def picture(self) -> ANSI:
        self.catch_up()
        height, width = self.app.output.get_size()
        console = Console(
            file=io.StringIO(), width=width, force_terminal=True, color_system="standard", highlight=False
        )
        with console.capture() as drawn:
            for line in self.lines(console, max(1, height - 2), width):
                console.print(line, no_wrap=True, overflow="ellipsis")
        return ANSI(drawn.get().removesuffix("\n"))

    def lines(self, console: Console, height: int, width: int) -> list[Text]:
        def wrapped(lines: Iterable[Text], columns: int) -> list[Text]:
            return [part for line in lines for part in line.wrap(console, columns)]

        if self.page:
            page = wrapped(map(board.plain, self.page), width)
            self.scroll = max(0, min(self.scroll, len(page) - height))
            return page[self.scroll : self.scroll + height]
        asked = _at_most(wrapped(board.prompts(self.view), width), max(2, height // 4))
        foot = wrapped(self.odds(), width) + asked + wrapped([self.message] if self.message else [], width)
        head = board.heading(self.fight.name, self.view)
        room = max(1, height - len(foot) - len(head))
        old = len(self.view.log) - self.fresh
        log = [
            board.log_line(line) if index >= old else board.plain(line, "dim")
            for index, line in enumerate(self.view.log)
        ]
        people, zones = board.rows(self.view), board.map_rows(self.view)
        if width >= SIDE_BY_SIDE:
            left = width * 11 // 20
            rows = _with_map(people, wrapped(zones, left), room)
            return head + _beside(rows, wrapped(log[-room:], width - left - 3)[-room:], left, room) + foot
        rows = _with_map(people, wrapped(zones, width), max(1, room - 1 - max(3, min(self.fresh, room // 4))))
        room -= len(rows) + 1
        log = wrapped(log[-room:], width)[-room:] if room > 0 else []
        return [*head, *rows, Text("─" * width, "dim"), *[Text()] * (room - len(log)), *log, *foot]


def _at_most(lines: list[Text], most: int) -> list[Text]:
    return lines if len(lines) <= most else [*lines[: most - 1], Text(f"and {len(lines) - most + 1} more", "yellow")]


def _with_map(people: list[tuple[Text, bool]], zones: list[Text], room: int) -> list[Text]:
    """The combatants and then the map, each giving way if both don't fit."""
    if not zones or room < 8:
        return _window(people, room)
    rows = _window(people, max(room // 2, room - len(zones) - 1))
    if len(zones) > (room := room - len(rows) - 1):
        here = next(
            (index for index, line in enumerate(zones) if any("reverse" in str(span.style) for span in line.spans)), 0
        )
        start = max(0, min(here - 2, len(zones) - room + 1))
        zones = [*zones[start : start + room - 1], Text("`map` shows it all.", "dim")]
    return [*rows, Text(), *zones]


def _window(rows: list[tuple[Text, bool]], room: int) -> list[Text]:
    """As many rows as fit, around the first who is up."""
    lines = [line for line, _ in rows]
    if len(lines) <= room:
        return lines
    first = next((index for index, (_, up) in enumerate(rows) if up), 0)
    if room < 5:
        return lines[first : first + room]
    start = max(0, min(first - 2, len(lines) - room + 1))
    end = start + room - 1
    return [
        *lines[start:end],
        Text(f"  {start} more above, {len(lines) - end} below. `look all` shows everyone.", "dim"),
    ]


def _beside(rows: list[Text], log: list[Text], left: int, height: int) -> list[Text]:
    rows, log = rows + [Text()] * (height - len(rows)), [Text()] * (height - len(log)) + log
    joined = []
    for row, entry in zip(rows, log, strict=True):
        cell = row.copy()
        cell.truncate(left, overflow="ellipsis", pad=True)
        joined.append(Text.assemble(cell, (" │ ", "dim"), entry))
    return joined
