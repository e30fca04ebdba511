import { useLayoutEffect } from "preact/hooks";
import { seatColour } from "../../map/drawing/seat_colours.ts";
import type { Tile } from "../../map/scene_types.ts";
import type { View } from "../../protocol.ts";
import { hexesOf, isKept, warningTurnText } from "../../view/objectives.ts";
import type { ScriptCard } from "../../view/script_cards.ts";
import { isWorthMovingTo } from "../../view/worth_moving_to.ts";
import { words } from "../../words/all_ui_text.ts";
import { useGame } from "../game/game_context.ts";
import { HexRing } from "../learn/LessonCard.tsx";
import { compact } from "../responsive_layout.ts";
import { Button } from "../widgets/Button.tsx";
import { Icon } from "../widgets/Icon.tsx";
import { ObjectiveLine } from "./ObjectiveLine.tsx";
import { SpokenLine } from "./SpokenLine.tsx";
import { useShowPlaces } from "./show_places.ts";

const { card: say } = words.objectives;

function hexPointedAt(view: View, card: ScriptCard): Tile | undefined {
  if (card.kind === "message") return card.message.tile ?? undefined;
  if (card.kind === "warning") return card.warning.places[0];
  const main = card.objectives.filter(({ role }) => role === "main");
  const [first = main[0]] = main.filter((each) => !isKept(each));
  return first && hexesOf(view, first)[0];
}

/** The top one of the turn's unread cards. The map moves if it hides something that the card points at. */
export function ScriptCardPanel() {
  const { session, selection, cards } = useGame();
  const [view, unread] = [session.view.value, cards.unread.value];
  const [card, next] = unread;
  const tile = card && hexPointedAt(view, card);
  const leadsThere = tile !== undefined && isWorthMovingTo(view, tile);
  const showPlaces = useShowPlaces();
  useLayoutEffect(() => {
    if (tile === undefined) return;
    selection.clear();
    if (leadsThere) selection.scrollTarget.value = { tile, centred: compact.peek() };
  }, [card?.key]);
  // The live region stays in the page, so that a screen reader reads the first card too.
  const spoken = (
    <div class="sr-only" role="log" aria-label={say.label} aria-atomic="true">
      {card && spokenText(view, card)}
    </div>
  );
  if (!card) return <>{spoken}</>;
  const seat = card.kind === "message" ? (card.message.speaker?.seat ?? null) : null;
  const last = card.kind === "orders" && view.turn === 1 ? say.begin : say.close;
  return (
    <>
      {spoken}
      {tile !== undefined && <HexRing tile={tile} />}
      <section
        class="script-card sheet"
        data-kind={card.kind}
        aria-label={say.label}
        style={seat === null ? undefined : { "--seat": seatColour(seat) }}
      >
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it. */}
        <div key={card.key} class="content zoomed-text" tabIndex={0}>
          <CardContent view={view} card={card} />
        </div>
        <div class="buttons">
          {tile !== undefined && !leadsThere && (
            <Button
              label={words.hints.show}
              icon="sighted"
              look="bare"
              onClick={() => showPlaces([tile])}
            />
          )}
          {next && (
            <Button label={say.skip} look="quiet" onClick={() => cards.dismiss(unread.length)} />
          )}
          <Button label={next ? say.next : last} look="primary" onClick={() => cards.dismiss()} />
        </div>
      </section>
    </>
  );
}

const ordersTitle = ({ turn }: View) => (turn === 1 ? say.orders : say.newOrders);

function spokenText(view: View, card: ScriptCard): string {
  if (card.kind === "warning")
    return say.spoken(warningTurnText(view, card.warning), card.warning.text);
  if (card.kind === "orders") {
    const names = card.objectives.map(({ name, role }) =>
      role === "medal" ? say.spoken(say.medal, name) : name,
    );
    return say.spoken(ordersTitle(view), words.screenReader.sentences(names));
  }
  const { speaker, text } = card.message;
  return speaker ? say.spoken(speaker.name, text) : text;
}

function CardContent({ view, card }: { view: View; card: ScriptCard }) {
  if (card.kind === "message") return <SpokenLine message={card.message} />;
  if (card.kind === "warning") {
    return (
      <p class="coming">
        <Icon name="turn" />
        <b>{warningTurnText(view, card.warning)}</b> <span>{card.warning.text}</span>
      </p>
    );
  }
  const listed = (["main", "optional", "medal"] as const).flatMap((role) =>
    card.objectives.filter((each) => each.role === role),
  );
  return (
    <>
      <h2>{ordersTitle(view)}</h2>
      {listed.map((each, index) => (
        <ObjectiveLine key={each.key} view={view} objective={each} above={listed[index - 1]} />
      ))}
    </>
  );
}
