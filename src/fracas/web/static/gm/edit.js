import { form, input, menu, submit } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { quote } from "../shared/server.js";
import { sure } from "../shared/sure.js";
import { attackBox, statBoxes, typedStats } from "./game.js";
import { field, line } from "./layout.js";
import { closeIf, combatant, fight, openDialog, runAndClose, state } from "./state.js";

/**
 * Hit points under a new maximum, with the damage taken so far. It drops nobody, and raises nobody.
 * @param {Server.CombatantView} who
 * @param {string} most
 */
function withMaximum(who, most) {
  if (who.hp === 0) return `0/${most}`;
  return `${Math.max(1, Number(most) - (who.damage ?? 0))}/${most}`;
}

export function openEdit() {
  const { zones } = fight().view,
    { stats, hit_points } = fight().details,
    who = state.selected.length === 1 ? combatant(state.selected[0]) : null;
  /** @param {Values} values */
  const save = ({ name, zone, more, note, alias, attack, most, hp, ac, dex, status, ...rest }) => {
    const given = {
      hp,
      ac,
      dex,
      status,
      ...Object.fromEntries(typedStats(rest).map(([key, value]) => [key, quote(value)])),
      note: note && quote(note),
      alias: alias && quote(alias),
      attack: attack && quote(attack),
    };
    const changes = [
      ...Object.entries(given)
        .filter(([, value]) => value)
        .map(([key, value]) => `${key}=${value}`),
      more,
    ]
      .join(" ")
      .trim();
    const lines = state.selected
      .map(quote)
      .flatMap((each, index) => [
        most && `set ${each} hp=${withMaximum(sure(combatant(state.selected[index])), most)}`,
        changes && `set ${each} ${changes}`,
        zone && `place ${each} ${quote(zone)}`,
        name && `rename ${each} ${quote(name)}`,
      ])
      .filter(Boolean);
    if (lines.length) runAndClose(lines.join("\n"));
    else closeIf(true);
  };
  /**
   * @param {string} text
   * @param {string} name
   * @param {string | number | null | undefined} now
   */
  const box = (text, name, now) => field(text, input(name, { placeholder: now }));
  /** @type {Choice} */
  const same = ["", "unchanged"];
  openDialog(`Edit ${state.selected.join(", ")}`, () =>
    form(
      { class: "gm-stack" },
      save,
      h("p", { class: "quiet" }, "What you leave empty stays as it is."),
      line(
        who && box("Name", "name", who.name),
        box(hit_points, "hp", who?.hp),
        field("Maximum", input("most", { type: "number", min: 1, placeholder: who?.max_hp })),
        !stats.length && [box("Armour class", "ac", who?.ac), box("Dexterity", "dex", who?.stats?.dex)],
      ),
      stats.length > 0 &&
        line(
          statBoxes(who),
          stats
            .filter((stat) => stat.yes_or_no)
            .map(({ name, label }) => field(label, menu({ name: `stat:${name}` }, [same, "yes", "no"]))),
        ),
      line(
        field("Status", menu({ name: "status" }, [same, "up", "down", "stable", "dead", "fled"])),
        zones.length > 0 && field("Zone", menu({ name: "zone" }, [same, ...zones.map((zone) => zone.name)])),
        attackBox(),
      ),
      line(
        box("Note", "note", who?.note),
        box("Players know them as", "alias", who?.alias),
        box("Other stats and flags", "more", "morale=8 surprised"),
      ),
      line(submit("Save")),
    ),
  );
}
