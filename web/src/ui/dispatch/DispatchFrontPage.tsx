import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { battleName } from "../../view/battle_text.ts";
import type { JudgedBattle } from "../../view/dispatch/battle_verdict.ts";
import {
  type FrontPage,
  foldedNewsText,
  frontPageOf,
  shownCounts,
} from "../../view/dispatch/front_page.ts";
import { words } from "../../words/all_ui_text.ts";
import { useGame } from "../game/game_context.ts";
import { compact } from "../responsive_layout.ts";
import { Button } from "../widgets/Button.tsx";
import { Icon } from "../widgets/Icon.tsx";
import { BattleCard } from "./BattleCard.tsx";
import { BattleDetails } from "./BattleDetails.tsx";
import { DecisionRow } from "./DecisionRow.tsx";
import { NewsList } from "./NewsList.tsx";
import { useRowsThatFit } from "./use_rows_that_fit.ts";
import { useTurnAdvice } from "./use_turn_advice.ts";
import { useVisit, type Visit } from "./use_visit.ts";

const { dispatch: say } = words;

/** A page that opens in place of the front page. A number is the index of a battle. */
type InnerPage = keyof typeof say.pages | number;

interface PageProps {
  page: FrontPage;
  visit: Visit;
  open(inner: InnerPage): void;
}

/** The contents of the Dispatch. It calls `visited` when a press has shown a place on the map. */
export function DispatchFrontPage({ visited }: { visited(): void }) {
  const [view, advice] = [useGame().session.view.value, useTurnAdvice()];
  const page = useMemo(() => advice && frontPageOf(view, advice), [view, advice]);
  const visit = useVisit(visited);
  return page && <Pages key={`${view.seat} ${view.turn}`} page={page} visit={visit} />;
}

/** Shows the front page or the inner page that was opened last, and keeps the focus within them. */
function Pages({ page, visit }: Omit<PageProps, "open">) {
  const { selection } = useGame();
  const opened = useSignal<readonly InnerPage[]>([]);
  const root = useRef<HTMLDivElement>(null);
  const toFocus = useRef<string | null>(null);
  useLayoutEffect(() => {
    const find = (selector: string) => root.current?.querySelector<HTMLElement>(selector);
    if (toFocus.current) (find(toFocus.current) ?? find("button"))?.focus();
    toFocus.current = null;
  });
  const inner = opened.value.at(-1);
  const open = (next: InnerPage) => {
    const battle = typeof next === "number" && page.battles[next]?.battle;
    // On a small screen the Dispatch covers the map, and moving the map would close it.
    if (battle && !compact.value) selection.scrollTarget.value = { tile: battle.tile };
    toFocus.current = "button";
    opened.value = [...opened.value, next];
  };
  const back = () => {
    toFocus.current = `[data-opens="${inner}"]`;
    opened.value = opened.value.slice(0, -1);
  };
  const props = { page, visit, open };
  return (
    <div class="front-page" ref={root}>
      {inner === undefined ? <Front {...props} /> : <Inner {...props} inner={inner} back={back} />}
    </div>
  );
}

function Front({ page, visit, open }: PageProps) {
  const { headline, decisions, battles, otherNews } = page;
  const root = useRef<HTMLDivElement>(null);
  const shown = shownCounts(page, useRowsThatFit(root));
  const moreDecisions = page.allDecisions.length - shown.decisions;
  const moreBattles = battles.length - shown.battles;
  const title = (
    <>
      <strong class={headline.tone}>{headline.text}</strong>
      {headline.detail && <small>{headline.detail}</small>}
    </>
  );
  const follow = () => (headline.tile === undefined ? open("news") : visit(headline));
  return (
    <div ref={root}>
      {headline.tile === undefined && otherNews.length === 0 ? (
        <p class="top-story">{title}</p>
      ) : (
        <button type="button" class="top-story" onClick={follow}>
          {title}
        </button>
      )}
      {decisions.length > 0 && (
        <ul class="decisions" aria-label={say.pages.decisions}>
          {decisions.slice(0, shown.decisions).map((decision, index) => (
            <li key={index}>
              <DecisionRow decision={decision} visit={visit} />
              {moreDecisions > 0 && index === shown.decisions - 1 && (
                <Opener inner="decisions" open={open} label={say.moreDecisions(moreDecisions)}>
                  <span class="count">{say.plus(moreDecisions)}</span>
                </Opener>
              )}
            </li>
          ))}
        </ul>
      )}
      <BattleCards reports={battles.slice(0, shown.battles)} open={open} />
      {(moreBattles > 0 || otherNews.length > 0) && (
        <div class="folded-news">
          {moreBattles > 0 && (
            <Opener inner="battles" open={open}>
              <Icon name="clash" />
              <span>{say.moreBattles(moreBattles)}</span>
            </Opener>
          )}
          {otherNews.length > 0 && (
            <Opener inner="news" open={open}>
              <span>{foldedNewsText(otherNews, { shared: moreBattles > 0 })}</span>
              <Icon name="forward" />
            </Opener>
          )}
        </div>
      )}
    </div>
  );
}

interface OpenerProps extends Pick<PageProps, "open"> {
  inner: InnerPage;
  label?: string;
  children: ComponentChildren;
}

function Opener({ inner, open, label, children }: OpenerProps) {
  return (
    <button type="button" data-opens={inner} aria-label={label} onClick={() => open(inner)}>
      {children}
    </button>
  );
}

function BattleCards({
  reports,
  open,
}: { reports: readonly JudgedBattle[] } & Pick<PageProps, "open">) {
  if (reports.length === 0) return null;
  return (
    <ul class="battle-cards" aria-label={say.pages.battles}>
      {reports.map((report, index) => (
        <li key={index}>
          <Opener inner={index} open={open}>
            <BattleCard report={report} />
          </Opener>
        </li>
      ))}
    </ul>
  );
}

function Inner({ page, visit, open, inner, back }: PageProps & { inner: InnerPage; back(): void }) {
  const report = typeof inner === "number" ? page.battles[inner] : undefined;
  const title = typeof inner === "number" ? report && battleName(report.battle) : say.pages[inner];
  const show = () =>
    visit({ tile: report?.battle.tile, units: report?.own_units.map(({ id }) => id) });
  return (
    <>
      <div class="inner-title">
        <Button label={say.back} icon="back" look="bare" onClick={back} />
        <h3>{title}</h3>
        {report && <Button label={words.battles.show} icon="centre" look="bare" onClick={show} />}
      </div>
      {report && <BattleDetails report={report} visit={visit} />}
      {inner === "battles" && <BattleCards reports={page.battles} open={open} />}
      {inner === "news" && <NewsList sections={page.news} visit={visit} />}
      {inner === "decisions" && (
        <ul class="decisions in-full">
          {page.allDecisions.map((decision, index) => (
            <li key={index}>
              <DecisionRow decision={decision} visit={visit} withRemedy />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
