/** Stores the step that each game of a lesson has reached, now and at the start of each turn. */

import type { View } from "../protocol.ts";
import { readStored, writeStored } from "../storage/preferences.ts";

type StepsByTurn = Record<number, number>;

const stepKey = (game: string) => `lesson ${game}`;
const turnsKey = (game: string) => `lesson turns ${game}`;
const stepsByTurn = (game: string) => readStored<StepsByTurn>("localStorage", turnsKey(game)) ?? {};

export const storedStep = (game: string) => readStored<number>("localStorage", stepKey(game)) ?? 0;

/** A step that this turn's orders have earned counts from the next turn, as a fork drops them. */
export function storeStep(game: string, step: number, { turn, staged }: View): void {
  writeStored("localStorage", stepKey(game), step);
  const steps = stepsByTurn(game);
  if (turn in steps && staged.length > 0) return;
  writeStored("localStorage", turnsKey(game), { ...steps, [turn]: step });
}

/** Gives a `fork` the step that its `game` had at the start of a turn, if that was a lesson. */
export function copyLessonProgress(game: string, fork: string, turn: number): void {
  const earlier = Object.entries(stepsByTurn(game)).filter(([each]) => Number(each) <= turn);
  const step = earlier.at(-1)?.[1];
  if (step === undefined) return;
  writeStored("localStorage", stepKey(fork), step);
  writeStored("localStorage", turnsKey(fork), Object.fromEntries(earlier));
}
