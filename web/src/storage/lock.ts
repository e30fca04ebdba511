/** Keeps one game from being played in two tabs, where each would overwrite the other's save. */

/** Claims a game for this tab. Gives the function that lets it go, or null if another tab has it. */
export function claim(id: string): Promise<(() => void) | null> {
  return new Promise((resolve) => {
    const hold = (lock: Lock | null) =>
      lock ? new Promise<void>((release) => resolve(release)) : resolve(null);
    // A page served over plain HTTP has no locks, nor has one whose storage is blocked.
    const unguarded = () => resolve(() => {});
    if (!navigator.locks) unguarded();
    else navigator.locks.request(`game ${id}`, { ifAvailable: true }, hold).catch(unguarded);
  });
}
