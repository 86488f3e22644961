// Talking to the server: requests, commands that are safe to send twice, and the live view.

const [, , TOKEN] = location.pathname.split("/");
const SILENCE = 5000; // the server beats every 2 s
const GONE = 4401;
const PUBLIC = ["view", "commands"];

export const FIGHT = new URLSearchParams(location.search).get("name") ?? "";
export const HOME = `/gm/${TOKEN}`;

/** A refusal from the server. `stale` means that the turn or question had already gone by. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
    this.stale = status === 409;
  }
}

/** GET, or with a body POST. A Blob or a string is sent as it is. Gives the JSON, or a Blob for a picture. */
export async function request(path, { query = {}, body } = {}) {
  const raw = body instanceof Blob || typeof body === "string";
  const reply = await fetch(`/api/${PUBLIC.includes(path) ? "" : "private/"}${path}?${new URLSearchParams({ ...(FIGHT && { fight: FIGHT }), ...query })}`, {
    method: body === undefined ? "GET" : "POST",
    headers: { Authorization: `Bearer ${TOKEN}`, ...(body && !raw && { "Content-Type": "application/json" }) },
    body: raw || body === undefined ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(raw ? 120000 : 8000),
  });
  const json = reply.headers.get("Content-Type")?.includes("json");
  if (!reply.ok) throw new Refusal(json ? (await reply.json()).error : "The server is busy.", reply.status);
  return json ? reply.json() : reply.blob();
}

let queue = Promise.resolve();

/**
 * Send commands, in the order of the calls, and give the lines that say what happened. Throws Refusal.
 * Pass the snapshot's `turn` with one that ends a turn, and one of its `ask_ids` as `ask` with an answer.
 */
export function send(text, { turn, ask, by } = {}) {
  // crypto.randomUUID is missing on plain http.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const sent = queue.then(async () => {
    for (let tries = 1; ; tries++) {
      try {
        return (await request("commands", { body: { text, key, turn, ask, by } })).told;
      } catch (error) {
        if (error instanceof Refusal) throw error;
        if (tries === 4) throw new Refusal("The server can't be reached. Check the log before you send that again.", 0);
        await new Promise((resume) => setTimeout(resume, 400 * tries));
      }
    }
  });
  queue = sent.catch(() => {});
  return sent;
}

/** A name as a command takes it. */
export function quote(name) {
  return name.includes('"') ? `'${name}'` : `"${name}"`;
}

/**
 * Keep a page live. `onSnapshot` gets each snapshot, or null for a PC who has left the fight.
 * `onStatus` gets "live", "stale" while it reconnects, or "gone" for a link that no longer works.
 */
export function watch(onSnapshot, onStatus) {
  let socket, timer, heard = 0, gone = false;

  function connect() {
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    const query = FIGHT ? `?${new URLSearchParams({ fight: FIGHT })}` : "";
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/live${query}`);
    socket.onopen = (event) => event.target.send(TOKEN);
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
