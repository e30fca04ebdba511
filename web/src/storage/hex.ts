/** Bytes as hexadecimal text, which is how the core writes them. */

export const bytesOfHex = (hex: string) =>
  Uint8Array.from(hex.match(/../g) ?? [], (n) => Number.parseInt(n, 16));

export const hexOf = (bytes: Uint8Array | ArrayBuffer) =>
  Array.from(new Uint8Array(bytes), (n) => n.toString(16).padStart(2, "0")).join("");
