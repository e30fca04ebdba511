/** Edits to a file, as plain data, so that they can be stored and applied after a reload. */

import type { EditableMap, UnitChange } from "../protocol.ts";
import type { AskWorker } from "../worker_client/game_and_ai_workers.ts";

/**
 * Each edit sets a value outright, so applying it twice does no harm. Edits are stored in
 * `localStorage`, so their keys must not change.
 */
export type FileEdit =
  | { kind: "text"; text: string }
  | { kind: "map"; easel: EditableMap; mission?: string }
  | { kind: "unit"; change: Omit<UnitChange, "text"> }
  | { kind: "pack name" | "bot name"; name: string };

/** Returns a file's text after an edit. */
export async function applyEdit(edit: FileEdit, text: string, ask: AskWorker): Promise<string> {
  switch (edit.kind) {
    case "text":
      return edit.text;
    case "map":
      return (
        await ask("change_map", { text, editable: edit.easel, mission: edit.mission ?? null })
      ).text;
    case "unit":
      return (await ask("change_unit", { text, ...edit.change })).text;
    case "pack name":
      return (await ask("rename_pack", { text, name: edit.name })).text;
    case "bot name":
      return text;
  }
}

export function fileNameAfter(name: string, edit: FileEdit): string {
  if (edit.kind === "map") return edit.mission ? name : `${edit.easel.scenario.name}.toml`;
  if (edit.kind === "pack name") return `${edit.name}.toml`;
  return edit.kind === "bot name" ? `${edit.name}.py` : name;
}

/** Appends an edit. It replaces the last one if both set the same thing. */
export function withEdit(edits: readonly FileEdit[], edit: FileEdit): readonly FileEdit[] {
  const target = (each?: FileEdit) =>
    each?.kind === "unit" ? `unit ${each.change.key}` : each?.kind;
  return [...(target(edits.at(-1)) === target(edit) ? edits.slice(0, -1) : edits), edit];
}
