/** The keys with which a seat signs its turns in a game by link. */

import type { KeyPair } from "../protocol.ts";
import { bytesOfHex, hexOf } from "./hex.ts";

const CURVE = { name: "ECDSA", namedCurve: "P-256" };
const SIGNATURE = { name: CURVE.name, hash: "SHA-256" };

/** A page that came over plain HTTP from another machine has no WebCrypto. */
export const canSign = () => crypto.subtle !== undefined;

/** Returns a random id for a new game by link. */
export const newGameId = () => hexOf(crypto.getRandomValues(new Uint8Array(8)));

/** Saved games hold these keys, so their format cannot change. */
export async function newKeys(): Promise<KeyPair> {
  const { publicKey, privateKey } = await crypto.subtle.generateKey(CURVE, true, ["sign"]);
  const point = new Uint8Array(await crypto.subtle.exportKey("raw", publicKey));
  const { d, x, y } = await crypto.subtle.exportKey("jwk", privateKey);
  // A compressed point is x, after a byte that says whether y is odd.
  const compressed = Uint8Array.of(2 + ((point[64] ?? 0) & 1), ...point.subarray(1, 33));
  return { public: hexOf(compressed), private: [d, x, y].join(".") };
}

/** Returns the signature of a message, both in hex. Rejects if the private key is damaged. */
export async function sign(privateKey: string, message: string): Promise<string> {
  const [d, x, y] = privateKey.split(".");
  const jwk = { kty: "EC", crv: CURVE.namedCurve, d, x, y };
  const key = await crypto.subtle.importKey("jwk", jwk, CURVE, false, ["sign"]);
  return hexOf(await crypto.subtle.sign(SIGNATURE, key, bytesOfHex(message)));
}

/** Returns whether a signature is right for an uncompressed public `point`. All are in hex. */
export async function isSigned(point: string, message: string, signature: string) {
  const key = await crypto.subtle.importKey("raw", bytesOfHex(point), CURVE, false, ["verify"]);
  return crypto.subtle.verify(SIGNATURE, key, bytesOfHex(signature), bytesOfHex(message));
}
