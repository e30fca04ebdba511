// The parts of version 1 of the plug-in ABI that every plug-in has, in AssemblyScript.

export function elc_abi(): i32 {
  return 1;
}

export function elc_alloc(size: i32): usize {
  return heap.alloc(size);
}

/** The JSON that the host has written. */
export function request(start: usize, size: i32): string {
  return String.UTF8.decodeUnsafe(start, size);
}

/** Lays out some JSON for the host to read: its length in four bytes, and then its UTF-8. */
export function reply(json: string): usize {
  const size = String.UTF8.byteLength(json);
  const start = heap.alloc(4 + size);
  store<u32>(start, size);
  String.UTF8.encodeUnsafe(changetype<usize>(json), json.length, start + 4);
  return start;
}
