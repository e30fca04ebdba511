/** The cards that a scenario shows as a turn begins: what is said, new orders and new warnings. */

import type { ScriptMessage, ScriptWarning, SeatObjective, View } from "../protocol.ts";
import { isOpen, objectivesOf } from "./objectives.ts";

/** `key` tells a card from every other of its game. */
export type ScriptCard = { key: string } & (
  | { kind: "message"; message: ScriptMessage }
  | { kind: "orders"; objectives: readonly SeatObjective[] }
  | { kind: "warning"; warning: ScriptWarning }
);

export const warningCard = ({ seat }: View, warning: ScriptWarning): ScriptCard => ({
  key: `script ${seat} warning ${warning.turn} ${warning.text}`,
  kind: "warning",
  warning,
});

/** Returns this turn's cards in order. The first turn's begin with the briefing. */
export function cardsOf(view: View): ScriptCard[] {
  const { script, seat, turn } = view;
  if (!script) return [];
  const said = [...script.briefing, ...script.messages].filter((each) => each.turn === turn);
  const objectives = objectivesOf(view).filter((each) => isOpen(each) && each.since === turn);
  return [
    ...said.map((message, number) => {
      return { key: `script ${seat} ${turn} ${number}`, kind: "message", message } as const;
    }),
    ...script.warnings.map((warning) => warningCard(view, warning)),
    ...(objectives.length > 0
      ? [{ key: `script ${seat} ${turn} orders`, kind: "orders", objectives } as const]
      : []),
  ];
}
