// Answers what the core asks of the page. See `protocol/platform_requests.py`.

import type { PlatformReply, PlatformRequest } from "../protocol.ts";
import { bytesOfHex, hexOf } from "../storage/hex.ts";
import { isSigned, sign } from "../storage/signing_keys.ts";
import { callArchive } from "./archive_worker_client.ts";
import type { Manifest } from "./worker_messages.ts";

declare const MANIFEST: Manifest;

/** Resolves to the reply. It never rejects: a failure is a reply with an `error`. */
export async function servePlatformRequest(request: PlatformRequest): Promise<PlatformReply> {
  try {
    return { value: await valueFor(request), error: null };
  } catch (error) {
    return { value: "", error: (error as Error).message || String(error) };
  }
}

async function valueFor(request: PlatformRequest): Promise<string> {
  switch (request.kind) {
    case "sign":
      return sign(request.private, request.message);
    case "verify":
      return String(await isSigned(request.point, request.message, request.signature));
    case "sha256":
      return hexOf(await crypto.subtle.digest("SHA-256", bytesOfHex(request.message)));
    case "hmac": {
      const key = await secretKey(request.key, { name: "HMAC", hash: "SHA-256" }, "sign");
      return hexOf(await crypto.subtle.sign("HMAC", key, bytesOfHex(request.message)));
    }
    case "aes_ctr": {
      const how = { name: "AES-CTR", counter: new Uint8Array(16), length: 64 };
      const key = await secretKey(request.key, how.name, "encrypt");
      return hexOf(await crypto.subtle.encrypt(how, key, bytesOfHex(request.message)));
    }
    case "code_fingerprint":
      return MANIFEST.codeFingerprint;
    case "archive_call":
      return callArchive(request);
  }
}

const secretKey = (hex: string, algorithm: string | HmacImportParams, use: KeyUsage) =>
  crypto.subtle.importKey("raw", bytesOfHex(hex), algorithm, false, [use]);
