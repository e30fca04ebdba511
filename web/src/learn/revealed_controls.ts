/** Tracks which parts of the game screen are shown. A part that has been shown stays. */

import { computed, type ReadonlySignal } from "@preact/signals";
import type { GameSession } from "../session/game_session.ts";
import { preferences } from "../storage/preferences.ts";
import { mattersNow, SCREEN_PARTS, type ScreenPart } from "../view/controls_that_matter.ts";
import type { LessonRunner } from "./lesson_runner.ts";

export function revealedControls(
  { view, advice }: GameSession,
  lessonRunner: LessonRunner | null,
): ReadonlySignal<readonly ScreenPart[]> {
  let shown: readonly ScreenPart[] = [];
  return computed(() => {
    const isDue = (part: ScreenPart) =>
      lessonRunner?.shows(part) ??
      (preferences.value.allControls || mattersNow(part, view.value, advice.value));
    const due = SCREEN_PARTS.filter(isDue);
    if (preferences.value.allControls) return due;
    const added = due.filter((part) => !shown.includes(part));
    if (added.length > 0) shown = [...shown, ...added];
    return shown;
  });
}
