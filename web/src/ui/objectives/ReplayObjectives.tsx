import type { View } from "../../protocol.ts";
import { hexesOf, mainObjectives } from "../../view/objectives.ts";
import { words } from "../../words/all_ui_text.ts";
import { compact } from "../responsive_layout.ts";
import { DefeatLines } from "./DefeatLines.tsx";
import { ObjectiveLine } from "./ObjectiveLine.tsx";
import { SpokenLine } from "./SpokenLine.tsx";

/** The main objectives after the turn that a replay shows, and what was said then. */
export function ReplayObjectives({ view, visit }: { view: View; visit(tile: number): void }) {
  const { briefing = [], messages = [], ending = [] } = view.script ?? {};
  const said = [...briefing, ...messages, ...ending].filter(({ turn }) => turn === view.turn);
  const objectives = mainObjectives(view).slice(0, compact.value ? 1 : undefined);
  return (
    <>
      {objectives.length > 0 && (
        <div class="objective-bar sheet">
          <div class="current">
            {objectives.map((objective) => {
              const [tile] = hexesOf(view, objective);
              const show = tile === undefined ? undefined : () => visit(tile);
              return (
                <ObjectiveLine
                  key={objective.key}
                  view={view}
                  objective={objective}
                  onClick={show}
                />
              );
            })}
            <DefeatLines view={view} />
          </div>
        </div>
      )}
      {said.length > 0 && (
        <details class="replay-messages sheet" open={!compact.peek() && view.turn > 1}>
          <summary>{words.objectives.log}</summary>
          {said.map((message, index) => (
            <SpokenLine key={index} message={message} />
          ))}
        </details>
      )}
    </>
  );
}
