// Giving a picture to a combatant, to its whole kind or to the map, and taking it away.

import { icon } from "../components/icons.js";
import { token } from "../components/token.js";
import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { quote, sendTo } from "../shared/server.js";
import { numbered } from "../shared/words.js";
import { attempt, combatant, fight, openDialog, redraw, runAndClose } from "./state.js";

/** @param {string | null} name Null is the map. */
function openPicture(name) {
  const { kind, number } = numbered(name ?? "");
  let wholeKind = Boolean(number);
  let sending = false;

  /** @param {string} key */
  const give = (key) => {
    const every = wholeKind ? "every " : "";
    const bearer = name === null ? "map" : `${every}${quote(name)}`;
    return runAndClose(`picture ${bearer} ${key}`);
  };

  /** @param {File | undefined} file */
  async function upload(file) {
    if (!file || sending) return;
    let key = "";
    sending = true;
    redraw();
    await attempt(async () => ({ key } = await sendTo("pictures", file, { use: name === null ? "map" : "token" })));
    sending = false;
    if (key) await give(key);
    redraw();
  }

  /** @param {On<HTMLInputElement>} event */
  function chosen({ currentTarget }) {
    upload(currentTarget.files?.[0]);
    currentTarget.value = ""; // or choosing the same file again would do nothing
  }

  /** @param {DragEvent} event */
  function dropped(event) {
    event.preventDefault();
    upload(event.dataTransfer?.files[0]);
  }

  openDialog(`Picture of ${name ?? "the map"}`, () => {
    const who = combatant(name);
    const picture = name === null ? fight().view.picture : who?.picture;
    return [
      h(
        "label",
        { class: "picture-drop", key: "drop", ondragover: (event) => event.preventDefault(), ondrop: dropped },
        who ? token(who, "huge") : picture && h("img", { src: picture, alt: "The map's picture" }),
        h("b", { role: "status" }, sending ? "Sending…" : "Choose a picture, or drop one here"),
        h("input", { type: "file", accept: "image/*", "aria-label": "Picture", onchange: chosen }),
      ),
      Boolean(number) &&
        h(
          "label",
          { key: "kind" },
          h("input", {
            type: "checkbox",
            checked: wholeKind,
            onchange: (event) => (wholeKind = event.currentTarget.checked),
          }),
          ` For every ${kind}`,
        ),
      h(
        "p",
        { class: "quiet", key: "secrets" },
        name === null
          ? "Players see all of it, so use one that shows no secret room."
          : "Players don't get the picture of one who is hidden or has an alias.",
      ),
      picture && button("Remove the picture", () => give("none"), { class: "danger picture-remove", key: "remove" }),
    ];
  });
}

/**
 * @param {{name: string} | "map"} target
 * @param {Props<HTMLButtonElement>} [props]
 */
export const pictureButton = (target, props = {}) =>
  button([icon("picture"), " Picture"], () => openPicture(target === "map" ? null : target.name), {
    key: "picture",
    "aria-label": `Picture of ${target === "map" ? "the map" : target.name}`,
    ...props,
  });
