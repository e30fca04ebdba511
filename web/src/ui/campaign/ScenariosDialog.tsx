import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import { PUZZLE_RANK } from "../../app/scenario_games.ts";
import { words } from "../../words/all_ui_text.ts";
import { useCloseOnBack } from "../back_button.ts";
import { closeDialog } from "../dialog_state.ts";
import { MedalRow } from "../objectives/Medal.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { Icon, type IconName } from "../widgets/Icon.tsx";
import { CatalogueStatus, medalLooks, OpeningPicture } from "./Briefing.tsx";
import {
  type OfferedScenario,
  playableSeats,
  setupOfOffered,
  useOfferedScenarios,
} from "./offered_scenarios.ts";
import { ScenarioBriefing } from "./ScenarioBriefing.tsx";
import { useOpening } from "./use_opening.ts";

const { scenarios: say } = words;

const KIND_ICONS: Record<keyof typeof say.kinds, IconName> = {
  battle: "clash",
  puzzle: "hint",
  two_people: "manpower",
};

/** The Scenarios page: a card for each, or the briefing of the one that is chosen. */
export function ScenariosDialog({ app }: { app: AppState }) {
  const all = useOfferedScenarios(app);
  const picked = useSignal<string | null>(null);
  const chosen = all.find(({ key }) => key === picked.value);
  const back = () => {
    picked.value = null;
  };
  useCloseOnBack(chosen !== undefined, back);
  // The pressed button leaves the page, so the focus goes to the briefing and then back to its card.
  const [root, last] = [useRef<HTMLDivElement>(null), useRef<string | null>(null)];
  useLayoutEffect(() => {
    const selector = chosen ? "button" : `[data-scenario="${CSS.escape(last.current ?? "")}"]`;
    root.current?.querySelector<HTMLElement>(selector)?.focus();
    last.current = picked.value;
  }, [picked.value]);
  return (
    <Dialog title={words.menu.scenarios} size="wide" onClose={closeDialog}>
      <div ref={root}>
        {chosen ? (
          <ScenarioBriefing app={app} offered={chosen} back={back} />
        ) : (
          <>
            <CatalogueStatus app={app} />
            <ul class="scenario-cards">
              {all.map((offered) => (
                <li key={offered.key}>
                  <ScenarioCard
                    app={app}
                    offered={offered}
                    choose={() => {
                      picked.value = offered.key;
                    }}
                  />
                </li>
              ))}
            </ul>
          </>
        )}
      </div>
    </Dialog>
  );
}

function ScenarioCard(props: { app: AppState; offered: OfferedScenario; choose(): void }) {
  const { app, offered, choose } = props;
  const { key, scenario, own } = offered;
  const seats = playableSeats(scenario);
  const [seat = 0] = seats;
  const setup = useMemo(() => setupOfOffered(offered, seat, PUZZLE_RANK), [offered]);
  const progress = app.career.progressIn(key, null);
  const facts = [
    own ? say.own : say.kinds[scenario.kind],
    scenario.minutes && say.shortMinutes(scenario.minutes),
    progress.latestWin && say.won,
  ];
  return (
    <button type="button" data-scenario={key} onClick={choose}>
      <OpeningPicture opening={useOpening(app, setup, seat)} />
      <b>{scenario.name}</b>
      <span class="sr-only">{words.comma}</span>
      <span class="facts">
        <Icon name={own ? "workshop" : KIND_ICONS[scenario.kind]} />
        <span>{facts.filter(Boolean).join(" · ")}</span>
        <MedalRow looks={seats.flatMap((each) => medalLooks(scenario, progress, each))} />
      </span>
      <small>{scenario.about}</small>
    </button>
  );
}
