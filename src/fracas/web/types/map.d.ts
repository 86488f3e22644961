// What the parts of the zone map pass to one another.

declare namespace ZoneMap {
  /** A zone, a fixture or a token, as `data-kind` has it. */
  type Kind = string;
  type Seat = [x: number, y: number];
  /** In hundredths of the map. */
  type Box = number[];
  type Border = Server.ExitView & { a: number; b: number };

  interface Options {
    selected: string[];
    offers: Server.Offer[];
    actor: string | null;
    gm: boolean;
    compact: boolean;
    /** Draws the zones where the GM put them. A phone has no room for that, and so does not load it. */
    plan?: (scene: Scene) => Child;
    onSelect?: (name: string, event: MouseEvent) => unknown;
    /** It may promise false, for a command that was refused. */
    onCommand?: (text: string) => unknown;
    /** The button for the picture under the map. */
    picture?: () => Child;
  }

  /** The offers that are aimed at a thing. */
  type Lit = (kind: Kind, name: string) => Server.Offer[];

  interface Hands {
    lit(): Lit;
    press(event: On<HTMLElement, MouseEvent>): void;
    grip(name: string): Props;
    chooser(): Child;
  }

  interface Editor {
    toolbar(): Child;
    caught(): string[];
    aiming(): boolean;
    point(name: string): void;
    /** Only while its tool is open. */
    arranger(): Arranger | undefined;
  }

  interface Arranger {
    /** Where a zone has been put, until the server has it. */
    held(name: string): Box | undefined;
    handles(name: string): Child;
  }

  /** The one map on a page that takes commands. */
  interface Live {
    view: Server.View;
    options: Options;
    hands?: Hands;
    editor?: Editor;
    redraw(): void;
  }

  interface Scene {
    view: Server.View;
    options: Options;
    hands: Hands | undefined;
    arranger: Arranger | undefined;
    person(name: string): Server.CombatantView;
    lit: Lit | undefined;
    caught: string[];
  }
}
