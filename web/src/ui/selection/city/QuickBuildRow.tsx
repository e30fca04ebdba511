import type { City, CityReport } from "../../../protocol.ts";
import { typeName } from "../../../view/names_and_descriptions.ts";
import { words } from "../../../words/all_ui_text.ts";
import { useGame } from "../../game/game_context.ts";
import { BuildOption, useBuildOffers } from "./BuildOption.tsx";

const { city: say } = words;

/** What a city is building, and one row of what it could build instead, for the short sheet. */
export function QuickBuildRow({ city, report }: { city: City; report: CityReport }) {
  const view = useGame().session.view.value;
  const { choices } = useBuildOffers(city);
  const [item] = city.queue;
  return (
    <div class="quick-build">
      <p class={item ? undefined : "warn"}>
        {item ? say.buildingNow(typeName(view, item), report.forecast.schedule[0]) : say.nothing}
      </p>
      <ul class="choices" aria-label={say.choose}>
        {choices
          .filter((choice) => choice.now_refusal === null)
          .map((choice) => (
            <BuildOption key={choice.type} city={city} choice={choice} />
          ))}
      </ul>
    </div>
  );
}
