"""The formats of a post. Each keeps users' text as text, whatever marks it has in it."""

import re
import time

BREAK = "\u200b"  # shows as nothing, and keeps a mention, a tag or a link from being read as one
DISCORD_MOST = 2_000


class Text:
    def plain(self, text: str) -> str:
        return text

    def bold(self, marked: str) -> str:
        return marked

    def title(self, marked: str) -> str:
        return marked

    def heading(self, marked: str) -> list[str]:
        return ["", f"{marked}:"]

    def item(self, marked: str, depth: int = 0) -> str:
        return f"{'  ' * depth}- {marked}"

    def moment(self, seconds: int) -> str:
        when = time.gmtime(seconds)
        return time.strftime(f"%a {when.tm_mday} %b, %H:%M UTC", when)

    def messages(self, lines: list[str]) -> list[str]:
        return ["\n".join(lines)]


class Markdown(Text):
    def plain(self, text: str) -> str:
        text = re.sub(r"[\\`*_\[\]<>#|~$]|&(?=#?\w+;)", r"\\\g<0>", text)
        # At the start of an item, these would begin a list of their own.
        text = re.sub(r"^([0-9]*)([-+=]|(?<=[0-9])[.)](?= |$))", r"\1\\\2", text)
        return _inert(text)

    def bold(self, marked: str) -> str:
        return f"**{marked}**"

    def title(self, marked: str) -> str:
        return f"## {marked}"

    def heading(self, marked: str) -> list[str]:
        return ["", self.bold(marked), ""]


class Discord(Markdown):
    def heading(self, marked: str) -> list[str]:
        return ["", self.bold(marked)]

    def moment(self, seconds: int) -> str:
        return f"<t:{seconds}:f>"  # which each reader sees in their own time

    def messages(self, lines: list[str]) -> list[str]:
        messages = [""]
        for line in (piece for whole in lines for piece in _pieces(whole)):
            if length(messages[-1]) + 1 + length(line) > DISCORD_MOST:
                messages.append("")
            messages[-1] += f"\n{line}" if messages[-1] else line
        return [message.rstrip("\n") for message in messages if message.strip()]


class BBCode(Text):
    def plain(self, text: str) -> str:
        return _inert(text.replace("[", f"[{BREAK}"))  # forums share no way to escape a tag

    def bold(self, marked: str) -> str:
        return f"[b]{marked}[/b]"

    def title(self, marked: str) -> str:
        return f"[b][u]{marked}[/u][/b]"

    def heading(self, marked: str) -> list[str]:
        return ["", self.bold(marked)]

    def item(self, marked: str, depth: int = 0) -> str:
        return f"{'• – ' if depth else '• '}{marked}"


FORMATS: dict[str, Text] = {"markdown": Markdown(), "discord": Discord(), "bbcode": BBCode(), "text": Text()}


def _inert(text: str) -> str:
    """With no mention, link or emoji code in it."""
    return re.sub(r"@|:(?=//)|:(?=[\w\\]+:)|\bwww(?=\.)|\.(?=[a-z]+/)", rf"\g<0>{BREAK}", text, flags=re.IGNORECASE)


def length(text: str) -> int:
    """In UTF-16, the longer of the two ways to count."""
    return len(text.encode("utf-16-le")) // 2


def _pieces(line: str) -> list[str]:
    """A line too long for any message is cut between words, and never between a backslash and its mark."""
    if length(line) <= DISCORD_MOST:
        return [line]
    pieces = [""]
    for word in re.findall(r"(?:\\.|[^ ]){1,400} *| +", line):
        if length(pieces[-1] + word) > DISCORD_MOST:
            pieces.append("")
        pieces[-1] += word
    return pieces
