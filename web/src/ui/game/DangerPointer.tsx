/** A named arrow at the edge of the map, which leads to a danger that is out of view. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { pointerBox } from "../../map/edge_pointer.ts";
import { bearing, boxContains, grown, middleOf, overlap } from "../../map/geometry.ts";
import type { MapView } from "../../map/map_view.ts";
import type { Tile } from "../../map/scene_types.ts";
import { dangerSubjectTile } from "../../view/danger_text.ts";
import { cityName, unitListText } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { compact } from "../responsive_layout.ts";
import { useGame } from "./game_context.ts";
import { panelBoxes } from "./keep_selection_in_view.ts";

/** The gap between the arrow and the panels, in pixels. */
const GAP = 6;
/** On a large screen, messages come and go in this many pixels at the foot of the map. */
const MESSAGE_ROOM = 100;
/** The arrow is hidden if it comes within this many pixels of the selected hex's centre. */
const SELECTION_ROOM = 24;

/** Returns whether a hex is off the screen or under a panel. */
function isOutOfView(map: MapView, tile: Tile): boolean {
  const at = map.screenPoint(tile);
  if (boxContains(map.clearArea, at)) return false;
  // A short panel leaves some of its side of the map showing.
  const over = document
    .elementsFromPoint(at.x, at.y)
    .find((each) => !each.closest(".danger-pointer"));
  return !(over instanceof HTMLCanvasElement && over.matches(".map"));
}

export function DangerPointer() {
  const { session, selection, map: mapSignal, camera } = useGame();
  const button = useRef<HTMLButtonElement>(null);
  const [view, map, focus] = [session.view.value, mapSignal.value, selection.focus.value];
  const current = session.takesOrders.value && session.adviceTracker.turn.value === view.turn;
  const dangers =
    (current && selection.pinned.value === null && session.advice.value?.dangers) || [];
  const falling = dangers.filter(({ unit, grade }) => unit === null && grade === "lost");
  const danger = [...falling, ...dangers.slice(0, 1)].find(
    (each) => map && camera.value && isOutOfView(map, dangerSubjectTile(view, each)),
  );
  const messageRoom = compact.value ? 0 : MESSAGE_ROOM;
  useLayoutEffect(() => {
    if (!button.current || !map || !danger) return;
    const { style, parentElement, offsetWidth: width, offsetHeight: height } = button.current;
    const [area, target] = [
      grown(map.clearArea, -GAP),
      map.screenPoint(dangerSubjectTile(view, danger)),
    ];
    const box = pointerBox(
      { ...area, bottom: area.bottom - messageRoom },
      { width, height },
      target,
    );
    // A tall sheet leaves the arrow no room.
    const covers =
      (focus !== null && boxContains(grown(box, SELECTION_ROOM), map.screenPoint(focus))) ||
      panelBoxes(parentElement ?? document.body).some((panel) => overlap(panel, box));
    style.translate = `${Math.round(box.left)}px ${Math.round(box.top)}px`;
    style.visibility = covers ? "hidden" : "";
    style.setProperty("--bearing", `${bearing(middleOf(box), target)}rad`);
  });
  if (!danger) return null;
  const { pointer: say } = words.danger;
  const unit = view.forces.units[danger.unit ?? -1];
  const show = () => selection.show(dangerSubjectTile(view, danger), ...(unit ? [unit] : []));
  return (
    <button ref={button} type="button" class="danger-pointer" onClick={show}>
      <span>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M12 1l9 11h-6v10H9V12H3z" />
        </svg>
        {unit
          ? say.unit(unitListText(view, [unit]))
          : say.city[danger.grade](cityName(view, danger.tile))}
      </span>
    </button>
  );
}
