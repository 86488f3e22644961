// The types that several of the pages' scripts share. They are here so that no phone has to load them.

/** What an element can hold. false, null and undefined are left out. */
type Child = Node | string | number | false | null | undefined | Child[];

type Tags = HTMLElementTagNameMap & Pick<SVGElementTagNameMap, "svg" | "line" | "path" | "text">;

/** An event, as a handler on that element gets it. */
type On<Target, Kind = Event> = Kind & { currentTarget: Target };
type OnForm = On<HTMLFormElement>;
type OnButton = On<HTMLButtonElement, MouseEvent>;

type Handlers<Target> = {
  [Type in keyof HTMLElementEventMap as `on${Type}`]?: (event: On<Target, HTMLElementEventMap[Type]>) => unknown;
};
type Style = Record<string, string | number>;
type Props<Target = HTMLElement> = Handlers<Target> & { style?: Style; [attribute: string]: unknown };

/** An item of a menu: a word, or a value and its label. */
type Choice = string | [value: string | number, label: string];

/** What a form holds, by the names of its fields. */
type Values = Record<string, string>;

/** The turn or the question that a command is meant for, and whose words it is. */
type Guard = Pick<Server.Commands, "turn" | "ask" | "by">;
type Query = Record<string, string | boolean>;
type LinkStatus = "live" | "stale" | "gone";

/** What became of a command that got no answer. */
interface Verdict {
  text: string;
  counted: boolean;
  words: string;
}

/** The parts of a snapshot that everyone in one audience shares. */
type Shown = Pick<Server.Snapshot, "view" | "details">;
