// Build elements, and bring a page up to date without disturbing what someone is typing.
// Text only ever becomes a text node, so a name can't become markup.

const SVG = new Set(["svg", "line", "path", "text"]);

/** @type {WeakMap<Node, Record<string, unknown>>} What each element was last given. */
const given = new WeakMap();

/**
 * h("button", {class: "primary", key: "next", onclick: go}, "Next")
 * `key` keeps an element across patches. `style` is an object. false and null leave an attribute or child out.
 * `value` and `checked` are set only when they differ from the last patch, so that typed text stays.
 * @template {keyof Tags} Tag
 * @param {Tag} tag
 * @param {Props<Tags[Tag]>} [props]
 * @param {...Child} children
 */
export function h(tag, props = {}, ...children) {
  const node = SVG.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  node.append(...nodes(children));
  give(node, props);
  return /** @type {Tags[Tag]} */ (node);
}

/**
 * @param {Child} child
 * @returns {Node[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === null || child === undefined || child === false) return [];
  return [child instanceof Node ? child : document.createTextNode(String(child))];
}

/**
 * @param {HTMLElement | SVGElement} node
 * @param {Record<string, unknown>} props
 */
function give(node, props) {
  const old = given.get(node) ?? {};
  given.set(node, props);
  for (const name of new Set([...Object.keys(old), ...Object.keys(props)])) {
    const value = props[name];
    if (name === "key" || value === old[name]) continue;
    if (name.startsWith("on")) Reflect.set(node, name, typeof value === "function" ? handler(value) : null);
    else if (name === "value") Reflect.set(node, name, value ?? "");
    else if (name === "checked") Reflect.set(node, name, Boolean(value));
    else if (name === "style") restyle(node, old.style ?? {}, value ?? {});
    else setAttribute(node, name, value);
  }
}

/**
 * A handler's result is dropped, since false would cancel the key or the click.
 * @param {Function} handle
 * @returns {(event: Event) => void}
 */
const handler = (handle) => (event) => void handle(event);

/**
 * ARIA spells out true and false, where HTML has an attribute or leaves it out.
 * @param {Element} node
 * @param {string} name
 * @param {unknown} value
 */
function setAttribute(node, name, value) {
  if (value === null || value === undefined) node.removeAttribute(name);
  else if (typeof value === "boolean" && !name.startsWith("aria-")) node.toggleAttribute(name, value);
  else node.setAttribute(name, String(value));
}

/**
 * @param {HTMLElement | SVGElement} node
 * @param {object} old
 * @param {object} style
 */
function restyle(node, old, style) {
  for (const name of Object.keys(old)) if (!(name in style)) node.style.removeProperty(name);
  for (const [name, value] of Object.entries(style)) node.style.setProperty(name, String(value));
}

/**
 * Make `parent` hold these children, reusing the elements that it has. Handlers should use `event.currentTarget`.
 * @param {Node} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const old of parent.childNodes) {
    const alike = spare.get(identity(old));
    if (alike) alike.push(old);
    else spare.set(identity(old), [old]);
  }
  const wanted = nodes(children).map((fresh) => {
    const old = spare.get(identity(fresh))?.shift();
    if (!old) return fresh;
    if (old instanceof HTMLElement || old instanceof SVGElement) {
      patch(old, ...fresh.childNodes);
      give(old, given.get(fresh) ?? {});
    } else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return old;
  });
  for (const old of [...spare.values()].flat()) old.remove();
  const focused = document.activeElement;
  wanted.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
  if (focused instanceof HTMLElement && focused !== document.activeElement && parent.contains(focused)) {
    focused.focus({ preventScroll: true });
  }
}

/** @param {Node} node */
function identity(node) {
  return `${node.nodeName} ${given.get(node)?.key ?? ""}`;
}

/**
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {HTMLElement | null}
 */
export const find = (selector, root = document) => root.querySelector(selector);

/**
 * @param {string} selector
 * @param {ParentNode} [root]
 */
export const findAll = (selector, root = document) => [
  .../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector)),
];

/**
 * Whether it happened inside something that fits the selector.
 * @param {Event} event
 * @param {string} selector
 */
export const isWithin = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

export function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/**
 * The engine puts the names of commands in backticks.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("i", {}, part) : part));
}

/**
 * @param {string} name
 * @param {...BlobPart} contents
 */
export function download(name, ...contents) {
  h("a", { href: URL.createObjectURL(new Blob(contents)), download: name }).click();
}
