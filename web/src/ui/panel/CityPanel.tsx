import { signal } from "@preact/signals";
import { arrivalText } from "../../game/phrases.ts";
import type { City, CityReport } from "../../protocol.ts";
import { signed } from "../../words/numbers.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Stat, Term } from "../kit/explain.tsx";
import { Choice } from "../kit/fields.tsx";
import { CityBuilding } from "./CityBuilding.tsx";
import { CityGoverning } from "./CityGoverning.tsx";

const { city: say } = words;
/** A revolt further off than this rests on an enemy standing still for too long to matter. */
const FAR_OFF = 20;
const TABS = ["build", "govern"] as const;

/** It stays as it was left, so that cities can be compared one after another. */
const tab = signal<(typeof TABS)[number]>("build");

/** One of the player's cities. */
export function CityPanel({ city }: { city: City }) {
  const { campaign } = usePlay();
  const report = campaign.advice.value?.cities[city.tile];
  if (!report) return null;
  const Page = tab.value === "build" ? CityBuilding : CityGoverning;
  return (
    <>
      <dl class="figures">
        <Stat name={<Term name="works" figure={report.works} />}>{report.works.total}</Stat>
        {campaign.view.value.rules.economy.uses_manpower && (
          <Stat name={<Term name="levy" figure={report.levy} />}>{signed(report.levy.total)}</Stat>
        )}
        <Stat
          name={
            <Term name="integration" figure={report.integration_rate} sum={words.ledger.eachTurn} />
          }
        >
          {city.integration}
        </Stat>
        <Stat name={<Term name="unrest" figure={report.unrest_rate} sum={words.ledger.eachTurn} />}>
          {city.unrest}
        </Stat>
      </dl>
      <Troubles report={report} />
      <div class="tabs">
        <Choice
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

function Troubles({ report }: { report: CityReport }) {
  const { view, advice } = usePlay().campaign;
  const arrivals = advice.value?.arrivals[report.tile] ?? [];
  const { partisan } = report.forecast;
  const revolt = (report.forecast.revolt ?? 0) <= FAR_OFF && report.forecast.revolt;
  const short = report.garrison_needed - report.garrison;
  const lines = [
    short > 0 && say.short(short),
    revolt && say.revoltIn(revolt),
    partisan && say.partisanIn(partisan),
  ].filter(Boolean);
  if (lines.length + arrivals.length === 0) return null;
  return (
    <div class={lines.length > 0 ? "troubles outlook" : "note outlook"}>
      {lines.length > 0 && <p>{lines.join(" ")}</p>}
      {arrivals.map((arrival, index) => (
        <p key={index}>{arrivalText(view.value, report.tile, arrival)}</p>
      ))}
    </div>
  );
}
