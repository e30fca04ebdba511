import { hexText } from "../../game/narration.ts";
import { capitalised, selectionName, statusText, whereabouts } from "../../game/phrases.ts";
import { linesOf } from "../../game/reports.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "./play.ts";

const { spoken: say } = words;

/** A turn is announced with this many of the Dispatch's lines. */
const HEADLINES = 3;

/** Tells a screen reader what a player who can see takes in from the map. */
export function Announcer() {
  return (
    <div class="unseen">
      <p id="map-help">{words.map.help}</p>
      <div role="log" aria-label={say.news} aria-atomic="true">
        <News />
      </div>
      <div aria-live="polite" aria-atomic="true">
        <Selected />
      </div>
      <div role="log" aria-label={say.cursor} aria-atomic="true">
        <Cursor />
      </div>
    </div>
  );
}

function News() {
  const { campaign } = usePlay();
  const [view, advice] = [campaign.view.value, campaign.advice.value];
  if (!advice || campaign.advised.value !== view.turn || campaign.over.value) return null;
  const lines = advice.dispatch.flatMap(({ events }) => linesOf(view, events));
  const told = lines.slice(0, HEADLINES).map(({ text }) => capitalised(text));
  const rest = lines.length > HEADLINES ? [say.more(lines.length - HEADLINES)] : [];
  return <>{say.sentences([say.turn(view.turn), ...told, ...rest])}</>;
}

function Selected() {
  const { campaign, hand } = usePlay();
  const [view, units] = [campaign.view.value, hand.selected.value];
  const [first, second] = units;
  if (!first) return null;
  const name = selectionName(view, units, hand.formation.value);
  const idle = hand.idle.value;
  const parts = [
    say.selected(name, whereabouts(view, first.tile)),
    !second && statusText(view, first, idle.includes(first)),
    say.idle(idle.length),
  ];
  return <>{say.sentences(parts.flatMap((part) => part || []))}</>;
}

function Cursor() {
  const { campaign, hand, steering } = usePlay();
  if (!hand.aiming.steered.value) return null;
  return <>{hexText(campaign.view.value, steering.at, steering.origin)}</>;
}
