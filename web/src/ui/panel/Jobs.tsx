import { useSignal } from "@preact/signals";
import { setPosture } from "../../game/orders.ts";
import { typeName } from "../../game/phrases.ts";
import { type Job, repertoire } from "../../game/repertoire.ts";
import { berthsOf, cargoOf, isMobile } from "../../game/troops.ts";
import type { Unit } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Button } from "../kit/Button.tsx";
import { ACTIONS } from "../shortcuts.ts";

const { actions, actionAbout } = words;

type Units = { units: readonly Unit[] };

/** What the selection can be told to do: the few likely jobs, and the others behind More. */
export function Jobs({ units }: Units) {
  const { campaign, hand } = usePlay();
  const unfolded = useSignal(false);
  const view = campaign.view.value;
  const able = units.filter((unit) => !unit.routed && isMobile(view.rules, unit));
  if (able.length === 0) return null;
  const restless = (campaign.advice.value?.brakes.points_needed ?? 0) > 0;
  // Until the core has answered, the buttons keep their room but are not shown.
  const options = hand.options.answer.value;
  const { likely, others } = repertoire(view, able, options?.aims ?? [], restless);
  const tasks = view.forces.formations[hand.formation.value ?? -1]?.tasks ?? [];
  const busy = tasks.length > 0 || able.some((unit) => unit.posture || unit.response);
  const idle = able.some((unit) => hand.idle.value.includes(unit));

  const start = (job: Job | "go") => {
    unfolded.value = false;
    if (job === "explore" || job === "refit") hand.orderAnywhere(job);
    else if (job === "defend" || job === "garrison") hand[job]();
    else if (job !== "govern" && job !== "extend") hand.takeAim(job);
    // A plain click gives these two as well, and can put them on the stack.
    else if (hand.mode.value === "stacking") hand.takeAim("go");
    else if (job === "govern") hand.setPosture({ kind: "govern", city: null });
    else hand.setPosture({ kind: "extend_supply", toward: null });
  };
  const fold = () => {
    unfolded.value = !unfolded.value;
  };
  const tile = (
    name: Job | "go" | "wait" | "halt" | "more",
    act: () => void,
    pressed?: boolean,
  ) => (
    <Button
      key={name}
      label={actions[name]}
      about={actionAbout[name]}
      shortcut={ACTIONS.find((action) => action === name)}
      icon={name}
      look="tile"
      pressed={pressed}
      onClick={act}
    />
  );
  const job = (name: Job | "go") =>
    tile(name, () => start(name), hand.aim.value === name || undefined);
  return (
    <div class="form tight" style={{ visibility: options ? undefined : "hidden" }}>
      <div class="jobs">
        {job("go")}
        {likely.map(job)}
        {idle && tile("wait", () => hand.wait())}
        {busy && tile("halt", () => hand.stop())}
        {tile("more", fold, unfolded.value)}
      </div>
      {unfolded.value && (
        <div class="jobs others">
          {others.map(job)}
          <Button
            label={words.formations.gather}
            about={words.formations.gatherAbout}
            icon="draw"
            look="tile"
            onClick={() => {
              fold();
              hand.toggleMode("gathering");
            }}
          />
        </div>
      )}
      {(idle || unfolded.value) && <Boarding units={able} />}
    </div>
  );
}

/** A button for each ship alongside that has a berth. */
function Boarding({ units }: Units) {
  const { campaign, hand } = usePlay();
  const view = campaign.view.value;
  const shipsFor = (unit: Unit) => campaign.advice.value?.units[unit.id]?.can_board ?? [];
  const ships = [...new Set(units.flatMap(shipsFor))].flatMap((id) => view.forces.units[id] ?? []);
  if (ships.length === 0) return null;
  const board = (ship: Unit) => {
    const party = units.filter((unit) => shipsFor(unit).includes(ship.id));
    hand.give([setPosture(party, { kind: "embark", ship: ship.id })], true);
  };
  return (
    <div class="buttons">
      {ships.map((ship) => (
        <Button
          key={ship.id}
          label={actions.board(typeName(view, ship.type))}
          icon="ferry"
          onClick={() => board(ship)}
        >
          <small>
            {words.unit.load(cargoOf(view, ship).length, berthsOf(view.rules.units[ship.type]))}
          </small>
        </Button>
      ))}
    </div>
  );
}
