/** What the top bar's counters say when they are opened. */

import type { ComponentChildren } from "preact";
import { cityName } from "../../game/phrases.ts";
import type { CityReport } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { ReadOn, Row, Term, type TermName } from "../kit/explain.tsx";
import { showEconomy } from "../overlay.ts";
import { TERM_RULES } from "../rules/passages.ts";
import { usePlay } from "./play.ts";

const { ledger: say, terms } = words;

/** A tip lists this many cities by name, the greatest givers first. */
const MOST_LISTED = 8;

type Answers = Record<keyof typeof say.answers, ComponentChildren>;

/** The five things that a resource's tip says, always in this order. */
function Resource({ name, answers, short }: { name: TermName; answers: Answers; short: boolean }) {
  return (
    <>
      <h3>{terms[name].name}</h3>
      <dl class="answers">
        {(Object.keys(say.answers) as (keyof Answers)[]).map((key) => (
          <div key={key} class={key === "short" && short ? "warn" : undefined}>
            <dt>{say.answers[key]}</dt>
            <dd>{answers[key] || say.nothingShort}</dd>
          </div>
        ))}
      </dl>
      <div class="buttons spread">
        <button type="button" class="link" onClick={() => showEconomy("guide")}>
          {words.city.guide}
        </button>
        <ReadOn place={TERM_RULES[name]} />
      </div>
    </>
  );
}

export function WorksTip() {
  const advice = usePlay().campaign.advice.value;
  if (!advice) return null;
  const idle = advice.board.filter((entry) => entry.matter === "idle").length;
  const answers = {
    from: <Cities of="works" name={say.eachTurn} />,
    spent: say.worksSpent,
    stored: say.worksStored(advice.ledger.in_yards),
    now: say.worksNow(Object.keys(advice.cities).length - idle),
    short: idle > 0 && say.idleWorks(idle),
  };
  return <Resource name="works" answers={answers} short={idle > 0} />;
}

export function ManpowerTip() {
  const { campaign } = usePlay();
  const [ledger, { rules }] = [campaign.advice.value?.ledger, campaign.view.value];
  if (!ledger) return null;
  const usual = rules.units[rules.economy.default_build];
  const lacking =
    usual && usual.manpower > ledger.pool && say.shortFor(usual.manpower - ledger.pool, usual.name);
  const answers = {
    from: <Cities of="levy" name={<Term name="levy" />} />,
    spent: say.spent,
    stored: `${say.manpowerStored(ledger.pool, ledger.cap)} ${ledger.pool >= ledger.cap ? say.full : ""}`,
    now: say.manpowerNow(ledger.in_the_field, ledger.promised),
    short: ledger.owed > ledger.pool ? say.short(ledger.owed - ledger.pool) : lacking,
  };
  return <Resource name="manpower" answers={answers} short={Boolean(answers.short)} />;
}

export function CadreTip() {
  const advice = usePlay().campaign.advice.value;
  const price = advice?.ledger.cadre_price;
  if (!advice || !price) return null;
  const unserved = advice.brakes.raw_cities - advice.ledger.cadre;
  const answers = {
    from: say.cadreFrom(price.works, price.manpower),
    spent: say.cadreSpent,
    stored: say.cadreStored,
    now: say.cadreNow(advice.brakes.governed, advice.ledger.cadre),
    short: unserved > 0 && say.cadreShort(unserved),
  };
  return <Resource name="cadre" answers={answers} short={unserved > 0} />;
}

/** What each city gives. Its name leads to it. */
function Cities({ of, name }: { of: "works" | "levy"; name: ComponentChildren }) {
  const { campaign, hand } = usePlay();
  const view = campaign.view.value;
  const reports = Object.values(campaign.advice.value?.cities ?? {});
  reports.sort((a, b) => b[of].total - a[of].total);
  const sum = (some: readonly CityReport[]) => some.reduce((all, each) => all + each[of].total, 0);
  const rest = reports.length > MOST_LISTED + 1 ? reports.slice(MOST_LISTED) : [];
  const link = (tile: number) => (
    <button type="button" class="link" onClick={() => hand.show(tile)}>
      {cityName(view, tile)}
    </button>
  );
  return (
    <>
      {reports.slice(0, reports.length - rest.length).map((report) => (
        <Row key={report.tile} name={link(report.tile)}>
          {report[of].total}
        </Row>
      ))}
      {rest.length > 0 && <Row name={say.moreCities(rest.length)}>{sum(rest)}</Row>}
      <Row name={name} total>
        {sum(reports)}
      </Row>
    </>
  );
}
