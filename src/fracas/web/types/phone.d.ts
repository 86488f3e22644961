// What the parts of a phone's page pass to one another.

declare namespace Phone {
  interface State {
    /** Which of the player's characters the buttons are for. */
    actor: { name: string; turn: string; able: string } | null;
    /** Whether a reaction is set for every turn. */
    always: boolean;
    tab: string;
    /** What is open above the dock: one of its menus, or "attack" or "ability" for a card. */
    menu: string | null;
    /** The name on that card. */
    held: string | null;
    /** What has been picked for an ability. */
    draft: import("../static/phone/ability-form.js").Draft | null;
    /** An offer touched on the map, which waits for a yes. */
    proposed: string | null;
    refusal: string;
    told: string;
    /** What stays until the next tap, such as whether a command that got no answer counted. */
    verdict: string;
  }

  /** Gives whether it was done. */
  type Run = (text: string, guard?: Guard) => Promise<boolean>;

  interface Page extends State {
    show(change: Partial<State>): void;
    redraw(): void;
    isSending(): boolean;
    run: Run;
  }

  /** A button's words, and the command that it makes of what was typed. */
  type Sender = [label: string, command: (typed: string) => string];
}
