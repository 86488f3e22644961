// Talking to the server: requests, commands that are safe to send twice, and the live view.

const [, , TOKEN] = location.pathname.split("/");
const SILENCE = 5000; // the server beats every 2 s
const GONE = 4401;
const BUSY = [429, 503],
  LOST_BY_A_PROXY = [502, 504];
const PUBLIC = ["view", "commands"];
const PATIENCE = 8000; // ms
const PATIENCE_WITH_A_FILE = 120000;

/** @typedef {{text: string, key: string, heldBack: boolean}} Doubt A command that got no answer. */

export const FIGHT = new URLSearchParams(location.search).get("name") ?? "";
export const HOME = `/gm/${TOKEN}`;

/** A refusal from the server. `stale` means that the turn or question had already gone by. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} [status]
   * @param {boolean} [forcible]
   * @param {Values} [fields] What is wrong in each field of a form.
   */
  constructor(message, status = 0, forcible = false, fields = {}) {
    super(message);
    this.status = status;
    this.stale = status === 409;
    this.forcible = forcible;
    this.fields = fields;
  }
}

/**
 * Anything else that was thrown is a fault in the page, which is shown in the same way.
 * @param {unknown} error
 */
export function asRefusal(error) {
  return error instanceof Refusal ? error : new Refusal(String(error));
}

/** No answer came, so the server may or may not have heard. */
export class Unreachable extends Refusal {
  /** @param {string} message */
  constructor(message = "The server can't be reached. Is Fracas still running?") {
    super(message);
  }
}

/**
 * @template {keyof Server.Gets} Path
 * @param {Path} path
 * @param {Query} [query]
 * @returns {Promise<Server.Gets[Path]>}
 */
export const fetchFrom = (path, query = {}) => request(path, query, { method: "GET" }, PATIENCE);

/**
 * A file is sent as it is.
 * @template {keyof Server.Posts} Path
 * @param {Path} path
 * @param {Server.Posts[Path]["body"]} body
 * @param {Query} [query]
 * @returns {Promise<Server.Posts[Path]["reply"]>}
 */
export function sendTo(path, body, query = {}) {
  if (body instanceof Blob) return request(path, query, { method: "POST", body }, PATIENCE_WITH_A_FILE);
  const headers = { "Content-Type": "application/json" };
  return request(path, query, { method: "POST", headers, body: JSON.stringify(body) }, PATIENCE);
}

/**
 * Gives the JSON, or else a Blob.
 * @param {string} path
 * @param {Query} query
 * @param {RequestInit} options
 * @param {number} patience
 */
async function request(path, query, options, patience) {
  const search = new URLSearchParams(FIGHT ? { fight: FIGHT } : {});
  for (const [key, value] of Object.entries(query)) search.set(key, String(value));
  const url = `${PUBLIC.includes(path) ? "/api" : "/api/private"}/${path}?${search}`;
  const headers = { ...options.headers, Authorization: `Bearer ${TOKEN}` };
  const { ok, status, json, content } = await exchange(url, { ...options, headers }, patience);
  if (ok) return content;
  /** @type {Server.Refusal} */
  const refusal = json ? content : { error: "The server is busy." };
  throw new Refusal(refusal.error, status, refusal.forcible, refusal.fields);
}

/**
 * A whole reply, or else Unreachable.
 * @param {string} url
 * @param {RequestInit} options
 * @param {number} patience
 */
async function exchange(url, options, patience) {
  // Safari 15 has no AbortSignal.timeout.
  const aborter = new AbortController(),
    timer = setTimeout(() => aborter.abort(), patience);
  try {
    const reply = await fetch(url, { ...options, signal: aborter.signal });
    if (LOST_BY_A_PROXY.includes(reply.status)) throw new Unreachable();
    const json = reply.headers.get("Content-Type")?.includes("json");
    return { ok: reply.ok, status: reply.status, json, content: await (json ? reply.json() : reply.blob()) };
  } catch {
    throw new Unreachable();
  } finally {
    clearTimeout(timer);
  }
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** Resolves once the server answers again. */
export async function reachable() {
  do await pause(1000);
  while (!(await exchange("/", { cache: "no-store" }, PATIENCE).catch(() => null)));
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Doubt | null} */
let inDoubt = null;
/** @type {(verdict: Verdict) => void} */
let tellVerdict = () => {};

/**
 * Hear what became of a command that got no answer, once the server is back.
 * @param {typeof tellVerdict} listener
 */
export function onVerdict(listener) {
  tellVerdict = listener;
}

/**
 * Send commands, in the order of the calls, and give what happened. Throws Refusal.
 * Pass the snapshot's `turn` with one that ends a turn, and a question's id as `ask` with an answer.
 * @param {string} text
 * @param {Guard} [guard]
 */
export function send(text, { turn, ask, by } = {}) {
  // crypto.randomUUID is missing on plain http.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const sent = queue.then(() => deliver({ text, key, turn, ask, by }));
  queue = sent.catch(() => {});
  return sent;
}

/** @param {Server.Commands & {key: string}} body */
async function deliver(body) {
  // It may well be the same command, from someone who saw nothing happen.
  if (inDoubt) {
    inDoubt.heldBack = true;
    throw new Refusal(`That was not sent. ${stillInDoubt(inDoubt)}`);
  }
  for (let tries = 1; tries <= 4; tries++) {
    if (tries > 1) await pause(400 * (tries - 1));
    try {
      return await sendTo("commands", body);
    } catch (error) {
      // Being turned away says nothing of an earlier try.
      if (!(error instanceof Unreachable || (tries > 1 && BUSY.includes(asRefusal(error).status)))) throw error;
    }
  }
  inDoubt = { text: body.text, key: body.key, heldBack: false };
  settle(inDoubt);
  throw new Refusal(stillInDoubt(inDoubt));
}

/**
 * The page's own command for reading, less what it adds for the parser's sake.
 * @param {string} text
 */
function named(text) {
  const plain = text.replace(/ (?:source="[^"]*"|wave=\d+)|"/g, "");
  return `“${plain.replaceAll("\n", "; ")}”`;
}

/** @param {Doubt} doubt */
const stillInDoubt = ({ text }) =>
  `The server can't be reached. Once it is back, this will say whether ${named(text)} counted.`;

/**
 * Ask until the server says. It answers a key that it has done, and finds any other stale, so nothing is done late.
 * @param {Doubt} doubt
 */
async function hasCounted({ text, key }) {
  while (true) {
    await pause(1000);
    try {
      await sendTo("commands", { text, key, turn: "none" });
      return true;
    } catch (error) {
      if (asRefusal(error).stale) return false;
    }
  }
}

/** @param {Doubt} doubt */
async function settle(doubt) {
  const counted = await hasCounted(doubt);
  const { text, heldBack } = doubt;
  inDoubt = null;
  const outcome = counted ? "counted." : "did not count, so do it again if you still want it.";
  tellVerdict({
    text,
    counted,
    words: `The server is back. ${named(text)} ${outcome}${heldBack ? " Nothing after it was sent." : ""}`,
  });
}

/**
 * A name as a command takes it.
 * @param {string} name
 */
export function quote(name) {
  return name.includes('"') ? `'${name}'` : `"${name}"`;
}

/**
 * Keep a page live. `onSnapshot` gets each snapshot, or null for a PC who has left the fight.
 * `onStatus` gets "live", "stale" while it reconnects, or "gone" for a link that no longer works.
 * @param {(snapshot: Server.Snapshot | null) => void} onSnapshot
 * @param {(status: LinkStatus) => void} onStatus
 */
export function watch(onSnapshot, onStatus) {
  /** @type {WebSocket | undefined} */
  let socket;
  let timer = 0;
  let heard = 0;
  let gone = false;

  function connect() {
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    const query = FIGHT ? `?${new URLSearchParams({ fight: FIGHT })}` : "";
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/live${query}`);
    socket.onopen = () => socket?.send(TOKEN);
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      heard = Date.now();
      retryIn(SILENCE);
      if (message.type !== "view") return;
      onStatus("live");
      onSnapshot(message.snapshot);
    };
    socket.onclose = (event) => {
      gone = event.code === GONE;
      onStatus(gone ? "gone" : "stale");
      retryIn(500 + Math.random() * 500);
    };
    retryIn(SILENCE);
  }

  /** @param {number} delay */
  function retryIn(delay) {
    clearTimeout(timer);
    if (!gone) timer = setTimeout(retry, delay);
  }

  function retry() {
    onStatus("stale");
    connect();
  }

  // A phone that slept has a socket that looks open and is dead.
  const wake = () => !gone && !document.hidden && Date.now() - heard > 2500 && retry();
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  connect();
}
