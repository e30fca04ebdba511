import { refusalText } from "../../game/phrases.ts";
import type { City, CityReport } from "../../protocol.ts";
import { signed, times } from "../../words/numbers.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Button } from "../kit/Button.tsx";
import { Meter } from "../kit/badges.tsx";
import { Row, Term } from "../kit/explain.tsx";
import { Traits } from "./Place.tsx";

const { city: say } = words;

type Props = { city: City; report: CityReport };

/** How a city is held, and where that is heading. */
export function CityGoverning({ city, report }: Props) {
  const { campaign, chancery } = usePlay();
  const { rules, forces } = campaign.view.value;
  const idled = city.industry - report.working_industry;
  const showTheatre = () => {
    chancery.chosen.value = report.theatre;
    chancery.open("theatres");
  };
  return (
    <>
      <Traits names={city.traits} />
      <Trends city={city} report={report} />
      <div>
        <Row name={<Term name="garrison" />}>
          {say.needs(report.garrison, report.garrison_needed)}
        </Row>
        <Row name={<Term name="supply" />}>{rules.supply.states[report.supply].name}</Row>
        <Row name={<Term name="reach" figure={report.reach} />}>{report.reach.total}</Row>
        <Row name={<Term name="population" figure={report.population_cap} />}>
          {say.of(city.population, report.population_cap.total)}
        </Row>
        <Row name={<Term name="industry" />}>
          {idled > 0 && <small>{say.idled(idled)} · </small>}
          {say.of(city.industry, report.most_industry)}
        </Row>
        <Row name={<Term name="walls" figure={report.walls} />}>{times(report.walls.total)}</Row>
        <Row name={<Term name="damage" />}>{city.damage}</Row>
        <Row name={<Term name="loyalty" />}>{forces.loyalty[city.tile] ?? 0}</Row>
        <Row name={say.theatre}>
          <button type="button" class="link" onClick={showTheatre}>
            {forces.theatres[report.theatre]?.name}
          </button>
        </Row>
      </div>
      {rules.economy.uses_manpower && <EmergencyLevy city={city} report={report} />}
    </>
  );
}

function Trends({ city, report }: Props) {
  const { occupation, economy } = usePlay().campaign.view.value.rules;
  const { settled, integrated, first_levy, revolt } = report.forecast;
  const [gain, rise] = [report.integration_rate.total, report.unrest_rate.total];
  const raw = city.integration < 100;
  const moving = raw || gain < 0;
  const ahead = [
    first_levy && say.levyIn(first_levy),
    settled && say.settledIn(settled),
    integrated ? say.integratedIn(integrated) : raw && !revolt && say.stalled,
  ].filter(Boolean);
  return (
    <>
      <div class="gauge">
        <span>
          <Term
            name="integration"
            figure={moving ? report.integration_rate : undefined}
            sum={words.ledger.eachTurn}
          />{" "}
          <small>{moving && say.perTurn(signed(gain))}</small>
        </span>
        <b>{city.integration}</b>
        <Meter share={city.integration / 100} mark={economy.settled_at / 100} />
      </div>
      <div class="gauge">
        <span>
          <Term name="unrest" figure={report.unrest_rate} sum={words.ledger.eachTurn} />{" "}
          <small>{(city.unrest > 0 || rise > 0) && say.perTurn(signed(rise))}</small>
        </span>
        <b>{city.unrest}</b>
        <Meter share={city.unrest / 100} mark={occupation.revolt_at / 100} tone="warn" />
      </div>
      {ahead.length > 0 && (
        <p>
          {ahead.join(" ")} <small>{say.assumes}</small>
        </p>
      )}
    </>
  );
}

function EmergencyLevy({ city, report: { levy_refusal: refusal } }: Props) {
  const { campaign } = usePlay();
  const view = campaign.view.value;
  return (
    <div class="form tight">
      <Button
        label={say.emergency}
        icon="manpower"
        disabled={refusal !== null}
        onClick={() => campaign.give([{ kind: "emergency_levy", city: city.tile }])}
      />
      <p class="note">
        {refusal && <b>{refusalText(view, refusal)} </b>}
        {say.emergencyAbout(view.rules.economy.emergency_levy)}
      </p>
    </div>
  );
}
