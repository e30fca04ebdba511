import { signal } from "@preact/signals";
import type { City, CityReport } from "../../../protocol.ts";
import { footUnitsFor } from "../../../view/dispatch/decisions.ts";
import { arrivalText } from "../../../view/names_and_descriptions.ts";
import { words } from "../../../words/all_ui_text.ts";
import { signed } from "../../../words/number_format.ts";
import { useGame } from "../../game/game_context.ts";
import { RadioGroup } from "../../widgets/form_fields.tsx";
import { GameTerm, Stat } from "../../widgets/term_tooltips.tsx";
import { IntegrationAndUnrestTab } from "./IntegrationAndUnrestTab.tsx";
import { ProductionTab } from "./ProductionTab.tsx";
import { QuickBuildRow } from "./QuickBuildRow.tsx";

const { city: say } = words;
/**
 * No warning is given of a later revolt, because its forecast assumes that an enemy stays put for
 * too long.
 */
const MAX_REVOLT_WARNING_TURNS = 20;
const TABS = ["build", "govern"] as const;

/** The open tab is kept between cities, so that the player can compare them. */
const tab = signal<(typeof TABS)[number]>("build");

/** The panel for one of the player's cities. If `brief`, it has only warnings and what to build. */
export function CityPanel({ city, brief }: { city: City; brief: boolean }) {
  const { session } = useGame();
  const report = session.advice.value?.cities[city.tile];
  if (!report) return null;
  if (brief) {
    return (
      <>
        <CityWarnings report={report} />
        <QuickBuildRow city={city} report={report} />
      </>
    );
  }
  const Page = tab.value === "build" ? ProductionTab : IntegrationAndUnrestTab;
  return (
    <>
      <dl class="figures">
        <Stat name={<GameTerm name="works" figure={report.works} />}>{report.works.total}</Stat>
        {session.view.value.rules.economy.uses_manpower && (
          <Stat name={<GameTerm name="levy" figure={report.levy} />}>
            {signed(report.levy.total)}
          </Stat>
        )}
        <Stat
          name={
            <GameTerm
              name="integration"
              figure={report.integration_rate}
              sum={words.resources.eachTurn}
            />
          }
        >
          {city.integration}
        </Stat>
        <Stat
          name={
            <GameTerm name="unrest" figure={report.unrest_rate} sum={words.resources.eachTurn} />
          }
        >
          {city.unrest}
        </Stat>
      </dl>
      <CityWarnings report={report} />
      <div class="tabs">
        <RadioGroup
          label={say.tabs.label}
          options={TABS.map((value) => ({ value, name: say.tabs[value] }))}
          value={tab.value}
          onChange={(value) => {
            tab.value = value;
          }}
        />
      </div>
      <Page city={city} report={report} />
    </>
  );
}

function CityWarnings({ report }: { report: CityReport }) {
  const { view, advice } = useGame().session;
  const incoming = advice.value?.militia_arrivals[report.tile] ?? [];
  const { partisan } = report.forecast;
  const revolt =
    (report.forecast.revolt ?? 0) <= MAX_REVOLT_WARNING_TURNS && report.forecast.revolt;
  const short = report.garrison_needed - report.garrison;
  const lines = [
    short > 0 && say.short(footUnitsFor(view.value, short)),
    revolt && say.revoltIn(revolt),
    partisan && say.partisanIn(partisan),
  ].filter(Boolean);
  if (lines.length + incoming.length === 0) return null;
  return (
    <div class={lines.length > 0 ? "warning-box outlook" : "note outlook"}>
      {lines.length > 0 && <p>{lines.join(" ")}</p>}
      {incoming.map((arrival, index) => (
        <p key={index}>{arrivalText(view.value, report.tile, arrival)}</p>
      ))}
    </div>
  );
}
