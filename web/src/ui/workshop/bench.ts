/** What the workshop has open in place of its shelves. */

import { signal } from "@preact/signals";
import type { Shell } from "../../game/shell.ts";
import { addIcons } from "../../map/silhouettes.ts";
import type { Item } from "../../storage/crates.ts";
import { Studio } from "../../workshop/studio.ts";
import { closeOverlay, show } from "../overlay.ts";

/** A page about one item, or the one that begins a map. */
type Bench = { page: "text" | "pack" | "program" | "share" | "consent"; id: string } | "new map";

export const bench = signal<Bench | null>(null);
/** The map that is being edited. Its editor takes the place of the title. */
export const studio = signal<Studio | null>(null);

/** The game whose replay is being watched, if it was a trial, and the item that was tried. */
export const tried = signal<{ game: string; id: string } | null>(null);

export function showBench(next: Bench | null): void {
  bench.value = next;
  show("workshop");
}

export const leaveBench = () => showBench(null);

/** Goes back from a trial's replay to its program. The game is not kept. */
export async function leaveTrial(shell: Shell): Promise<void> {
  const id = tried.value?.id ?? "";
  await shell.discard();
  showBench({ page: "program", id });
}

/** Opens an item's editor. A map that cannot be read, or is not drawn, is edited as text. */
export async function edit(shell: Shell, { id, work }: Item): Promise<void> {
  const { kind, scenario } = work;
  if (kind === "pack") return showBench({ page: "pack", id });
  if (kind === "bot" || kind === "player") return showBench({ page: "program", id });
  if (!scenario?.drawing) return showBench({ page: "text", id });
  const ask: Shell["workers"]["value"]["game"] = (...call) => shell.workers.value.game(...call);
  const { rules } = await ask("ruleset", { packs: shell.library.packs.value });
  const easel = await ask("easel", scenario);
  addIcons(rules.icons);
  studio.value = new Studio({ id, easel, rules }, shell.library, ask, shell.fail);
  bench.value = null;
  closeOverlay();
}
