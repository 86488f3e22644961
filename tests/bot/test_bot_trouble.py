"""Setting the bot up, and all that can go wrong between it and Discord."""

import os
import signal
import subprocess
import sys

import pytest
from people import Person, pair, pinged, seat, settled
from stand_in import BOT, CHANNEL, TOKEN, until

from fracas import Fight, Refused
from fracas.bot import setting_up
from fracas.bot.outages import Outages
from fracas.bot.running import Bot
from fracas.home import safekeeping
from fracas.post import pairing
from fracas.post.courier import make_rounds

DEN = """system players-first
option auto_hit=true
add Ada pc hp=20 attack="sword +5 3" source=none
add Grik hp=50 source=none"""


def fracas(*words, typed=""):
    return subprocess.run([sys.executable, "-m", "fracas", *words], input=typed, capture_output=True, text=True)


def trouble():
    return pairing.all_channels()["den"].trouble


def test_a_code_works_once_and_not_for_long(stand_in, bot, clock):
    fight, gm, thief = Fight.create("den", DEN), Person(stand_in, 0, "Gwen"), Person(stand_in, 1, "thief")
    assert "No fight is played in this channel" in gm.slash("status")
    old = pairing.new_code(fight)
    clock.now += 16 * 60
    assert "too old" in gm.slash("pair", code=old)
    code = pairing.new_code(fight)
    assert "you are its GM" in gm.slash("pair", code=f" {code.lower().replace('-', ' ')}")
    assert "used" in thief.slash("pair", code=code)
    assert pairing.pairing_of(fight).gm == "Gwen"


def test_the_next_fight_in_a_channel_keeps_its_players(stand_in, bot):
    Fight.create("den", DEN).close()
    gm, ada = seat(stand_in, "den", "Ada")
    fight = Fight.create("road", f"add Bo pc\n{DEN}\nstart")
    pair(gm, "road")
    ada.slash("done")
    assert (fight.view().up, [each.fight for each in pairing.pairings()]) == (["Bo"], ["road"])
    safekeeping.put_away("road")
    assert "No fight" in ada.slash("status")


def test_a_missing_permission_is_told_to_the_gm_and_the_channel_catches_up(stand_in, bot):
    Fight.create("den", DEN).close()
    gm, ada = seat(stand_in, "den", "Ada")
    stand_in.forbidden.add(CHANNEL)
    gm.slash("do", command="start")
    until(trouble)
    assert "Send Messages" not in ada.slash("attack", target="Grik")
    assert "Send Messages" in gm.slash("status")
    stand_in.forbidden.clear()
    ada.slash("done")
    settled("den")
    told = "".join(each["content"] for each in stand_in.channels[CHANNEL])
    assert (told.count("Ada attacks Grik"), trouble()) == (1, "")


def test_a_deleted_channel_keeps_its_news_for_the_next(stand_in, bot):
    fight = Fight.create("den", DEN)
    _, ada = seat(stand_in, "den", "Ada")
    stand_in.channels = {"7": []}
    fight.do("start")
    assert "has been deleted" in until(trouble)
    pair(Person(stand_in, 0, "Gwen", "7"), "den")
    assert any("The fight begins" in each["content"] and pinged(each) == {ada.id} for each in stand_in.channels["7"])


def test_a_deleted_status_is_made_again_and_a_blocked_message_holds_up_no_other(stand_in, bot):
    fight = Fight.create("den", DEN)
    seat(stand_in, "den", "Ada")
    said = stand_in.channels[CHANNEL]
    said.clear()
    stand_in.blocked_word = "begins"
    fight.do("start")
    settled("den")
    assert [each["content"].split("\n")[0][:18] for each in said] == ["*Discord refused a", "## den: round 1"]


def test_a_lost_connection_loses_no_command_and_does_none_twice(stand_in, bot):
    fight = Fight.create("den", f"{DEN}\nstart")
    _, ada = seat(stand_in, "den", "Ada")
    stand_in.down = True
    stand_in.hang_up()
    assert "is lost" in until(lambda: setting_up.connection().trouble)
    for _ in range(2):  # Discord says that it failed, so she tries again
        ada.send("do", command="attack Grik")
    fight.do("damage Ada 5")
    stand_in.down = False
    said = stand_in.channels[CHANNEL]
    until(lambda: sum("It has been done" in each["content"] for each in said) == 2)
    settled("den")
    told = "".join(each["content"] for each in said[1:])
    assert (told.count("Ada attacks Grik"), told.count("Ada takes 5")) == (1, 1)
    assert (setting_up.connection().state, setting_up.connection().trouble, stand_in.logins) == ("connected", "", 1)


def test_a_deadline_waits_while_discord_is_out_of_reach_and_for_an_hour_after(stand_in, bot, clock):
    den, by_phone = (Fight.create(name, f"{DEN}\ndeadline 2 hours\nstart") for name in ("den", "road"))
    seat(stand_in, "den", "Ada")

    def up_after(seconds):
        clock.now += seconds
        make_rounds(0, bot.outages.latest)
        return den.view().up

    stand_in.down = True
    stand_in.hang_up()
    until(lambda: setting_up.connection().trouble)
    assert (up_after(5 * 3600), by_phone.view().up) == (["Ada"], ["Grik"])
    stand_in.down = False
    until(lambda: setting_up.connection().state == "connected")
    assert (up_after(3599), up_after(1)) == (["Ada"], ["Grik"])


def test_a_moment_without_discord_is_no_outage(clock):
    outages = Outages()
    outages.begin()
    clock.now += 59
    outages.end()
    clock.now += 3600
    assert outages.latest == 0


def test_it_starts_once_discord_can_be_reached(stand_in):
    stand_in.down = True
    setting_up.keep_token(TOKEN)
    (running := Bot()).start()
    assert "can't be reached" in until(lambda: setting_up.connection().trouble)
    stand_in.down = False
    until(lambda: stand_in.connected)
    running.stop()
    assert setting_up.connection().state == "off"


def test_the_token_is_in_no_backup_export_or_refusal(home):
    with pytest.raises(Refused, match="not the Application ID") as refused:
        setting_up.keep_token("1234567890-secret")
    assert "1234567890" not in str(refused.value)
    setting_up.keep_token(f' "Bot {TOKEN}"\n')
    assert setting_up.token() == TOKEN
    with Fight.create("den", DEN) as fight:
        code = pairing.new_code(fight).replace("-", "")
        assert TOKEN not in fight.export() and code not in fight.export()
    safekeeping.back_up(None)
    [only] = [path for path in home.rglob("*") if path.is_file() and TOKEN.encode() in path.read_bytes()]
    assert os.name == "nt" or only.stat().st_mode & 0o077 == 0


@pytest.mark.skipif(os.name == "nt", reason="it is stopped by a signal")
def test_from_the_terminal(stand_in):
    Fight.create("den", DEN).close()
    wrong = fracas("discord", typed=f"{TOKEN}x\n")
    assert (wrong.returncode, "refuses the bot's token" in wrong.stderr) == (1, True)
    assert fracas("discord", "token", typed=TOKEN).returncode == 0
    with subprocess.Popen(
        [sys.executable, "-m", "fracas", "discord"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as alone:
        try:
            until(lambda: stand_in.connected)
            assert "Another Fracas" in fracas("discord").stderr
            Person(stand_in, 0, "Gwen").slash("pair", code=fracas("discord", "pair", "den").stdout.split()[-1])
            status = fracas("discord", "status").stdout
        finally:
            alone.send_signal(signal.SIGINT)
        printed = alone.stdout.read()
    assert "connected" in status and "#table, run by Gwen" in status and "Ada: not claimed" in status
    assert f"client_id={BOT}&scope=bot+applications.commands&permissions=274877910016" in printed
    assert TOKEN not in printed + status + wrong.stderr + wrong.stdout and "Traceback" not in printed
    assert "no longer" in fracas("discord", "unpair", "den").stdout


def test_without_the_extra_the_command_says_how_to_get_it():
    hidden = (
        "import sys; sys.modules['discord'] = None; sys.argv[1:] = ['discord']; import fracas.cli; fracas.cli.main()"
    )
    done = subprocess.run([sys.executable, "-c", hidden], capture_output=True, text=True)
    assert (done.returncode, ".[fast,discord]" in done.stderr) == (1, True)
