/** Warnings of what the enemy could do, and of likely mistakes. They never block End turn. */

import { useRef } from "preact/hooks";
import type { MapSelection } from "../../input/map_selection.ts";
import type { Tile } from "../../map/scene_types.ts";
import type { Advice, Unit, View } from "../../protocol.ts";
import { dangerSubjectTile, dangersAt, dangerText } from "../../view/danger_text.ts";
import { comingRevolts, starvingUnits } from "../../view/dispatch/decisions.ts";
import { cityName, locationText } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { Button } from "../widgets/Button.tsx";
import { Icon } from "../widgets/Icon.tsx";
import { useGame } from "./game_context.ts";

const { warnings: say } = words;

interface Warning {
  text: string;
  tile: Tile;
  units: readonly Unit[];
  /** True if the worst that could happen is some damage. */
  mild?: boolean;
}

function warningsOf(view: View, advice: Advice, located: boolean): Warning[] {
  const { alerts, dangers } = advice;
  const attacks = dangers.map((danger) => ({
    text: dangerText(view, danger, { located }),
    tile: dangerSubjectTile(view, danger),
    units: [view.forces.units[danger.unit ?? -1] ?? []].flat(),
    mild: danger.grade === "hurt",
  }));
  const mistakes = alerts.flatMap(({ about, tile }) => {
    if (about === "revolt" || about === "starving") return [];
    if (dangersAt(view, dangers, tile).length > 0) return [];
    const place = (about === "cadre_exposed" ? locationText : cityName)(view, tile);
    return { text: `${words.alerts[about](place)}.`, tile, units: [] };
  });
  const revolts = comingRevolts(view, { ...advice, order_board: [] });
  const neglected = [...starvingUnits(view, advice), ...revolts].map(
    ({ text, detail, tile, units = [] }) => ({
      text: `${text}. ${detail}.`,
      tile,
      units: units.flatMap((id) => view.forces.units[id] ?? []),
    }),
  );
  return [...attacks, ...mistakes, ...neglected];
}

/** Returns the warnings, worst first. There are none while orders cannot be given. */
function useWarnings(located = true): Warning[] {
  const { view, advice, takesOrders } = useGame().session;
  return advice.value && takesOrders.value ? warningsOf(view.value, advice.value, located) : [];
}

/** Returns the warnings that are counted, and their label. Mild ones wait until no others are left. */
function useCountedWarnings(): { warnings: Warning[]; mild: boolean; label: string } {
  const all = useWarnings();
  const mild = all.every((each) => each.mild);
  const warnings = mild ? all : all.filter((each) => !each.mild);
  return { warnings, mild, label: (mild ? say.mildCount : say.count)(warnings.length) };
}

/** Returns whether a warning is about the selected units, or else about the selected hex. */
function isAbout({ tile, units }: Warning, { focus, selected }: MapSelection): boolean {
  if (units.length > 0 && selected.value.length > 0)
    return units.some((unit) => selected.value.includes(unit));
  return tile === focus.value && (units.length === 0 || selected.value.length === 0);
}

/** Returns a function that selects the subject of the warning after the one that is selected. */
function useShowNext(warnings: readonly Warning[]): () => void {
  const { selection } = useGame();
  const shown = useRef(-1);
  return () => {
    const last = warnings[shown.current];
    shown.current = last && isAbout(last, selection) ? (shown.current + 1) % warnings.length : 0;
    const next = warnings[shown.current];
    if (next) selection.show(next.tile, ...next.units);
  };
}

/** The worst warning, and the number of all of them. Each press goes to the next. */
export function WorstWarning() {
  const { warnings, label } = useCountedWarnings();
  const showNext = useShowNext(warnings);
  if (!warnings[0]) return null;
  return (
    <button type="button" class="alert" data-about={say.about} onClick={showNext}>
      <Icon name="warning" />
      <span class="text">{warnings[0].text}</span>
      {warnings.length > 1 && <b>{label}</b>}
    </button>
  );
}

/** The number of warnings, for a small screen. Each press goes to the next. */
export function WarningCount() {
  const { warnings, mild, label } = useCountedWarnings();
  const showNext = useShowNext(warnings);
  if (warnings.length === 0) return null;
  return (
    <span class="warning-count" data-mild={mild}>
      <Button label={label} about={say.about} icon="warning" look="tile" onClick={showNext} />
    </span>
  );
}

/** The worst warning about the selection, for its panel. */
export function SelectionWarning() {
  const { selection } = useGame();
  const warning = useWarnings(false).find((each) => isAbout(each, selection));
  if (!warning) return null;
  return (
    <p class="alert">
      <Icon name="warning" />
      <span class="text">{warning.text}</span>
    </p>
  );
}
