import { effect, signal, untracked, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Campaign } from "../../game/campaign.ts";
import { Chancery } from "../../game/chancery.ts";
import { Hand } from "../../game/hand.ts";
import { sceneOfWorld } from "../../game/pieces.ts";
import type { Shell } from "../../game/shell.ts";
import { preferences } from "../../storage/preferences.ts";
import { useAnswer } from "../answers.ts";
import { EconomyPages } from "../economy/EconomyPages.tsx";
import { EndScreen } from "../end/EndScreen.tsx";
import { overlay } from "../overlay.ts";
import { Selection } from "../panel/Selection.tsx";
import { RealmPanel } from "../realm/RealmPanel.tsx";
import { ReplayScreen } from "../replay/ReplayScreen.tsx";
import { Race } from "../victory/Race.tsx";
import { VictoryPage } from "../victory/VictoryPage.tsx";
import { Coach } from "./Coach.tsx";
import { Dispatch } from "./Dispatch.tsx";
import { watchKeys } from "./keys.ts";
import { MapCanvas, Minimap } from "./MapCanvas.tsx";
import { Prompt } from "./Prompt.tsx";
import { type Play, PlayContext } from "./play.ts";
import { TopBar } from "./TopBar.tsx";
import { TurnBar } from "./TurnBar.tsx";

export function GameScreen({ shell, campaign }: { shell: Shell; campaign: Campaign }) {
  const play = useMemo<Play>(() => {
    const hand = new Hand(campaign);
    return { shell, campaign, hand, chancery: new Chancery(campaign, hand), map: signal(null) };
  }, [campaign]);
  useLayoutEffect(() => {
    const stops = [
      watchKeys(play),
      beginEachTurn(play),
      () => play.hand.dispose(),
      () => play.chancery.dispose(),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [play]);

  const ended = campaign.over.value && !campaign.playback.value;
  const ask = () => campaign.workers.game("debrief", {});
  const debrief = useAnswer(ended ? ask : null, [ended], campaign.fail);
  const laidOpen = useMemo(() => debrief && sceneOfWorld(debrief.world, debrief.cities), [debrief]);
  const browsing = useSignal(false);
  const browse = (value: boolean) => () => {
    browsing.value = value;
  };
  if (overlay.value === "replay") {
    return <ReplayScreen shell={shell} campaign={campaign} truth={laidOpen?.ground ?? null} />;
  }
  return (
    <PlayContext.Provider value={play}>
      <main class="game" data-save={campaign.autosave.status}>
        <MapCanvas laidOpen={laidOpen} />
        <TopBar />
        <Race />
        <Dispatch />
        <Minimap />
        <Coach />
        <Prompt />
        <Selection />
        <RealmPanel />
        <TurnBar showResult={browse(false)} />
      </main>
      {overlay.value === "economy" && <EconomyPages />}
      {overlay.value === "victory" && <VictoryPage />}
      {debrief && laidOpen && !browsing.value && (
        <EndScreen debrief={debrief} scene={laidOpen} onClose={browse(true)} />
      )}
    </PlayContext.Provider>
  );
}

/** Selects the first unit that needs orders, once a turn's playback is over and its advice is in. */
function beginEachTurn({ campaign, hand, chancery }: Play): () => void {
  let begun = 0;
  return effect(() => {
    const { turn } = campaign.view.value;
    if (turn === begun || !campaign.takesOrders.value || campaign.advised.value !== turn) return;
    begun = turn;
    untracked(() => {
      const busy = hand.focus.value !== null || chancery.page.value !== null;
      if (preferences.value.cycle && !busy) hand.next();
    });
  });
}
