/**
 * Makes the browser's Back button close what was opened last, instead of leaving the site.
 *
 * The history has at least one entry for each thing that is open. Entries are never removed, because
 * that is asynchronous and would race with the next one. Back skips the spare ones instead.
 */

import { useLayoutEffect, useRef } from "preact/hooks";

/** For each thing that is open, oldest first, the function that closes it. */
const closers: (() => void)[] = [];

const depthOfEntry = (): number => history.state?.depth ?? 0;
let depth = depthOfEntry();

function addEntries(): void {
  // An entry that kept a link in its address would open that link again on Back.
  if (location.hash.length > 1) return;
  depth = depthOfEntry();
  while (depth < closers.length) history.pushState({ depth: ++depth }, "");
}

export function watchBackButton(): void {
  addEventListener("popstate", () => {
    const wentBack = depthOfEntry() < depth && location.hash.length <= 1;
    depth = depthOfEntry();
    if (!wentBack) return;
    const close = closers.at(-1);
    if (close) close();
    else history.go(-depth - 1);
  });
  // Something may have refused to close, or have opened while the address had a link.
  addEventListener("click", addEntries);
}

/**
 * While `open` is true, Back calls `close`, unless something else has been opened since. A whole
 * screen is closed only after everything that is open on it.
 */
export function useCloseOnBack(
  open: boolean,
  close: (() => unknown) | undefined,
  isScreen = false,
): void {
  const latest = useRef(close);
  latest.current = close;
  useLayoutEffect(() => {
    if (!open) return;
    const closer = () => void latest.current?.();
    if (isScreen) closers.unshift(closer);
    else closers.push(closer);
    addEntries();
    return () => void closers.splice(closers.indexOf(closer), 1);
  }, [open]);
}
