// Talking to the server. A seat's token comes in the page's address; the GM has a cookie instead.

export const token = new URLSearchParams(location.search).get("token");

/** The server said no, and `kind` says in what way. With the kind "offline", it could not be reached. */
export class Refusal extends Error {
  constructor(message, kind) {
    super(message);
    this.kind = kind;
  }
}

const PATIENCE_MS = 60_000;

/** The answer as data if it is JSON, and otherwise as text. */
async function call(url, options = {}) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  let response, body;
  try {
    response = await fetch(url, { ...options, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    body = await (response.headers.get("content-type")?.includes("json") ? response.json() : response.text());
  } catch {
    throw new Refusal("The table cannot be reached. Is Hard Turn still running?", "offline");
  }
  if (!response.ok) throw new Refusal(body.error ?? body, body.kind);
  return body;
}

export function get(url, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  return call(`${url}?${new URLSearchParams(given)}`);
}

export function post(url, body = {}) {
  return call(url, { method: "POST", body: JSON.stringify(body) });
}

/** A chosen file as base64, which is how JSON carries bytes. */
export function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Refusal(`${file.name} cannot be read.`, "bad file"));
    reader.readAsDataURL(file);
  });
}
