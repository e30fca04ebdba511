import type { City, CityReport } from "../../../protocol.ts";
import { cityName, typeName } from "../../../view/names_and_descriptions.ts";
import { isMission, isTooLate } from "../../../view/objectives.ts";
import { words } from "../../../words/all_ui_text.ts";
import { useGame } from "../../game/game_context.ts";
import { BuildOption, useBuildOffers } from "./BuildOption.tsx";

const { city: say } = words;

/** What a city is building, and one row of what it could build instead, for the short sheet. */
export function QuickBuildRow({ city, report }: { city: City; report: CityReport }) {
  const { session } = useGame();
  const view = session.view.value;
  const { choices } = useBuildOffers(city);
  const [item] = city.queue;
  const board = session.advice.value?.order_board ?? [];
  const wantsCadre = board.some(
    ({ problem, tile }) => problem === "no_cadre" && tile === city.tile,
  );
  const isAdvised = (type: string) =>
    wantsCadre && view.rules.units[type]?.abilities.includes("govern");
  const purpose = item && (view.rules.units[item]?.purpose ?? say.industryAbout);
  const slow =
    city.integration < view.rules.economy.settled_at &&
    say.weakUntilGoverned(report.works.total, !isMission(view));
  const drafts = [...new Set(city.drafts)].map((tile) => cityName(view, tile));
  const drafting = drafts.length > 0 && say.militiaFirst(drafts);
  const late = isTooLate(view, report.forecast.schedule[0]) && say.tooLate;
  const note = late || drafting || (wantsCadre ? say.cadreAdvised : slow || purpose);
  return (
    <div class="quick-build">
      <p class={item ? undefined : "warn"}>
        {item ? say.buildingNow(typeName(view, item), report.forecast.schedule[0]) : say.nothing}{" "}
        <small>{note}</small>
      </p>
      <ul class="choices" aria-label={say.choose}>
        {choices
          .filter((choice) => choice.now_refusal === null)
          .map((choice) => (
            <BuildOption
              key={choice.type}
              city={city}
              choice={choice}
              advised={isAdvised(choice.type) ?? false}
            />
          ))}
      </ul>
    </div>
  );
}
