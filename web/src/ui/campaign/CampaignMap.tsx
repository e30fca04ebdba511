import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import { isRoadTaken, type MissionProgress } from "../../career/campaign_progress.ts";
import { between, boundsOf, centreOf, type Point } from "../../map/geometry.ts";
import type { Drawing } from "../../protocol.ts";
import { campaignScene } from "../../scene/scenario_pictures.ts";
import { words } from "../../words/all_ui_text.ts";
import { MedalRow } from "../objectives/Medal.tsx";
import { useWorkerQuery } from "../use_worker_query.ts";
import { StaticMapPicture } from "../widgets/StaticMapPicture.tsx";
import { medalLooks } from "./Briefing.tsx";

const { campaign: say } = words;

/** A road bows out by this share of its length. */
const BOW = 0.14;

interface MissionsProps {
  missions: readonly MissionProgress[];
  chosen: MissionProgress;
  choose(mission: MissionProgress): void;
}

/** The campaign's map, with a pin for each mission and the roads between them. */
export function CampaignMap(props: MissionsProps & { app: AppState; drawing: Drawing }) {
  const { app, drawing, missions, chosen } = props;
  const workers = app.workers.value;
  const world = useWorkerQuery(() => workers.game("campaign_map", drawing), [workers], app.fail);
  const scene = useMemo(() => world && campaignScene(drawing, world), [world]);
  // The pins do not wait for Python.
  const size = {
    width: drawing.terrain[0]?.replace(/\s/g, "").length ?? 1,
    height: drawing.terrain.length,
  };
  const box = useMemo(() => boundsOf(size), [drawing]);
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const pointOf = ({ mission: { at } }: MissionProgress) =>
    centreOf(size, (at?.[1] ?? 0) * size.width + (at?.[0] ?? 0));
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // It waits a frame, because the dialog has no size until it is shown.
    const request = requestAnimationFrame(() => {
      const [outer, { x, y }] = [frame.current, pointOf(chosen)];
      outer?.scrollTo({
        left: ((x - box.left) / width) * outer.scrollWidth - outer.clientWidth / 2,
        top: ((y - box.top) / height) * outer.scrollHeight - outer.clientHeight / 2,
      });
    });
    return () => cancelAnimationFrame(request);
  }, [chosen.mission]);
  const roads = missions.flatMap((to) =>
    missions
      .filter(({ mission }) => to.mission.after.includes(mission.key))
      .map((from) => ({
        path: roadPath(pointOf(from), pointOf(to)),
        taken: isRoadTaken(missions, from.mission.key, to),
      })),
  );
  return (
    <div class="campaign-map" ref={frame}>
      <div class="ground" style={{ aspectRatio: `${width} / ${height}` }}>
        {scene && <StaticMapPicture scene={scene} fit={box} />}
        <svg viewBox={`${box.left} ${box.top} ${width} ${height}`} aria-hidden="true">
          {roads.map(({ path, taken }) => (
            <g key={path} class={taken ? "road taken" : "road"}>
              <path class="verge" d={path} />
              <path d={path} />
            </g>
          ))}
        </svg>
        <ol aria-label={say.missions}>
          {missions.map((each) => {
            const { x, y } = pointOf(each);
            const [left, top] = [(x - box.left) / width, (y - box.top) / height];
            return (
              <li key={each.mission.key} style={{ left: `${100 * left}%`, top: `${100 * top}%` }}>
                <MissionPin {...props} progress={each} />
              </li>
            );
          })}
        </ol>
      </div>
    </div>
  );
}

/** The missions of a campaign that has no map. */
export function MissionList(props: MissionsProps) {
  return (
    <ol class="mission-list" aria-label={say.missions}>
      {props.missions.map((each) => (
        <li key={each.mission.key}>
          <MissionPin {...props} progress={each} named />
        </li>
      ))}
    </ol>
  );
}

function roadPath(from: Point, to: Point): string {
  const { x, y } = between(from, to);
  return `M${from.x} ${from.y}Q${x + BOW * (to.y - from.y)} ${y - BOW * (to.x - from.x)} ${to.x} ${to.y}`;
}

function MissionPin(props: MissionsProps & { progress: MissionProgress; named?: boolean }) {
  const { progress, chosen, choose, named } = props;
  const { number, state, mission } = progress;
  const { name } = mission.scenario;
  return (
    <button
      type="button"
      class={`mission-pin ${state}`}
      aria-pressed={mission === chosen.mission}
      data-about={named ? undefined : name}
      onClick={() => choose(progress)}
    >
      <span class="number">{number}</span> <span class={named ? "name" : "sr-only"}>{name}</span>
      <span class="sr-only">
        {words.comma} {say.states[state]}
        {state === "won" && words.comma}
      </span>
      {state === "won" && <MedalRow looks={medalLooks(mission.scenario, progress)} />}
    </button>
  );
}
