/** Calls to the server that this page came from. `docs/server.md` lists them. */

import type { Complaint } from "../protocol.ts";
import { words } from "../words/words.ts";

/** A call that has had no answer for this long is given up. Making a large map takes a while. */
const PATIENCE_MS = { orders: 10_000, other: 150_000 };

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** Its message is a sentence for the player. */
export class ServerError extends Error {
  readonly kind: string;

  constructor({ error, detail }: Complaint) {
    super(detail);
    this.kind = error;
  }

  /** Whether the same call may succeed later. */
  get passing(): boolean {
    return ["unreachable", "unavailable", "too_often"].includes(this.kind);
  }
}

/** The answer: parsed if it is JSON, or else a Blob. Rejects only with a `ServerError`. */
export async function call<T>(
  token: string | null,
  method: Method,
  path: string,
  body?: object,
): Promise<T> {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const json = body && !(body instanceof Blob);
  if (json) headers.set("Content-Type", "application/json");
  const answer = await fetch(`v1/${path}`, {
    method,
    headers,
    body: json ? JSON.stringify(body) : (body as Blob | undefined),
    signal: AbortSignal.timeout(PATIENCE_MS[body && "revision" in body ? "orders" : "other"]),
  })
    .then(async (response) => ({ response, content: await contentOf(response) }))
    .catch(() => null);
  if (answer?.response.ok) return answer.content;
  if (typeof answer?.content?.detail === "string") throw new ServerError(answer.content);
  // This is from a proxy or a static host, or from nothing at all.
  const absent = answer && answer.response.status < 500;
  const error = absent ? "absent" : "unreachable";
  throw new ServerError({ error, detail: words.online[error] });
}

function contentOf(response: Response) {
  const isJson = response.headers.get("Content-Type")?.includes("json") && response.status !== 204;
  return isJson ? response.json() : response.blob();
}

export const query = (terms: Record<string, string | number | boolean>) =>
  new URLSearchParams(Object.entries(terms).map(([name, value]) => [name, String(value)]));
