import type { View } from "../../protocol.ts";
import { conditionText } from "../../view/defeat_text.ts";
import { defeatsOf } from "../../view/objectives.ts";
import { words } from "../../words/all_ui_text.ts";
import { Icon } from "../widgets/Icon.tsx";

/** What would lose the mission besides its objectives, each with its count. */
export function DefeatLines({ view }: { view: View }) {
  return (
    <>
      {defeatsOf(view).map((condition, index) => {
        const { have, need } = condition;
        return (
          <div key={index} class={`objective defeat${have > 0 && have + 1 >= need ? " due" : ""}`}>
            <Icon name="warning" />
            <span class="name">{conditionText(view, condition)}</span>{" "}
            {need > 1 && <span class="progress">{words.objectives.defeat.soFar(have)}</span>}
          </div>
        );
      })}
    </>
  );
}
