/** HTTP calls to the server that served this page. `docs/server.md` lists them. */

import { type ErrorBody, RULES_VERSION } from "../protocol.ts";
import { words } from "../words/all_ui_text.ts";

/**
 * A call fails if it has no answer in this time. The longer limit allows for generating a large
 * map.
 */
const TIMEOUT_MS = { orders: 10_000, other: 150_000 };
/** The timeout is extended by the time that it takes to upload the body at this rate. */
const SLOWEST_BYTES_PER_MS = 20;
const TOO_LARGE = 413;

export type HttpMethod = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** A failed call. Its message is a sentence for the player. */
export class ServerError extends Error {
  /**
   * The server's `error` code. If the server itself did not answer, it is "unreachable",
   * "intercepted" or "proxy_limit".
   */
  readonly kind: string;
  /** Whether the same call may succeed later. */
  readonly temporary: boolean;

  constructor({ error, detail }: ErrorBody, passing: boolean) {
    super(detail);
    this.kind = error;
    this.temporary = passing;
  }
}

/**
 * Calls the server. Returns the parsed answer if it is JSON, or else a Blob. Rejects only with a
 * `ServerError`. `rulesVersion` is that of the page which wrote the `body`.
 */
export async function callServer<T>(
  token: string | null,
  method: HttpMethod,
  path: string,
  body?: object,
  rulesVersion: number = RULES_VERSION,
): Promise<T> {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  headers.set("Rules-Version", String(rulesVersion));
  const json = body && !(body instanceof Blob) ? JSON.stringify(body) : undefined;
  if (json) headers.set("Content-Type", "application/json");
  const file = body instanceof Blob ? body : undefined;
  const sendingMs = Math.ceil((json?.length ?? file?.size ?? 0) / SLOWEST_BYTES_PER_MS);
  const timeoutMs = TIMEOUT_MS[body && "revision" in body ? "orders" : "other"];
  const answer = await fetch(`v1/${path}`, {
    method,
    headers,
    body: json ?? file,
    signal: AbortSignal.timeout(timeoutMs + sendingMs),
  })
    .then(async (response) => ({ response, content: await contentOf(response) }))
    .catch(() => null);
  if (!answer) throw unreachable();
  const { response, content } = answer;
  // The server never answers with HTML, but a network's sign-in page or a static host may.
  if (response.ok && !response.headers.get("Content-Type")?.includes("html")) return content;
  if (typeof content?.error === "string" && typeof content.detail === "string") {
    throw new ServerError(content, isTemporary(response.status));
  }
  throw fromProxy(response.status);
}

const isTemporary = (status: number) => status >= 500 || [408, 425, 429].includes(status);

const unreachable = () =>
  new ServerError({ error: "unreachable", detail: words.online.unreachable }, true);

/**
 * Returns the error for an answer that came from a proxy. The server has not seen the request, so
 * it has not refused it.
 */
function fromProxy(status: number): ServerError {
  if (isTemporary(status)) return unreachable();
  return status === TOO_LARGE
    ? new ServerError({ error: "proxy_limit", detail: words.online.proxyLimit }, false)
    : new ServerError({ error: "intercepted", detail: words.online.intercepted(status) }, true);
}

function contentOf(response: Response) {
  const isJson = response.headers.get("Content-Type")?.includes("json") && response.status !== 204;
  return isJson ? response.json() : response.blob();
}

export const queryString = (terms: Record<string, string | number | boolean>) =>
  new URLSearchParams(Object.entries(terms).map(([name, value]) => [name, String(value)]));
