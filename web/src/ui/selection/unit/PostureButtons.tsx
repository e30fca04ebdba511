import { useSignal } from "@preact/signals";
import { MAX_SUGGESTED, suggestJobs } from "../../../input/suggested_jobs.ts";
import { setPosture } from "../../../input/unit_order_builders.ts";
import type { Aim, Unit } from "../../../protocol.ts";
import { typeName } from "../../../view/names_and_descriptions.ts";
import type { ButtonName } from "../../../view/posture_definition_type.ts";
import { buttonLabel, POSTURE_BUTTONS } from "../../../view/posture_definitions.ts";
import { berthsOf, cargoOf, isMobile } from "../../../view/unit_queries.ts";
import { words } from "../../../words/all_ui_text.ts";
import { reworded } from "../../../words/apply_pack_word_replacements.ts";
import { useGame } from "../../game/game_context.ts";
import { SHORTCUT_ACTIONS } from "../../keyboard_shortcuts.ts";
import { Button } from "../../widgets/Button.tsx";
import type { UnitsProps } from "./tab_props.ts";

const { actions, actionAbout } = words;

/**
 * The buttons that give the selected units a job. The likely jobs are shown, and the rest are
 * behind More.
 */
export function PostureButtons({ units }: UnitsProps) {
  const { session, selection } = useGame();
  const unfolded = useSignal(false);
  const view = session.view.value;
  const able = units.filter((unit) => !unit.routed && isMobile(view.rules, unit));
  if (able.length === 0) return null;
  const restless = (session.advice.value?.brakes.points_needed ?? 0) > 0;
  // Until the core has answered, the buttons are invisible but keep their space.
  const options = selection.options.answer.value;
  const tasks = view.forces.formations[selection.formation.value ?? -1]?.tasks ?? [];
  const busy = tasks.length > 0 || able.some((unit) => unit.posture || unit.response);
  const idle = able.some((unit) => selection.idle.value.includes(unit));
  // Wait and Stop together take the room of one job, so that the buttons stay in one row.
  const room = MAX_SUGGESTED - Number(idle && busy);
  const { likely, others } = suggestJobs(view, able, options?.aims ?? [], restless, room);

  const mayWantToBoard = (unit: Unit) =>
    selection.idle.value.includes(unit) ||
    (unit.aboard === null && !["embark", "invade"].includes(unit.posture?.kind ?? ""));
  const start = (name: ButtonName) => {
    unfolded.value = false;
    const { aiming } = POSTURE_BUTTONS[name];
    if (aiming.by === "preset") {
      // A plain click on the map also gives such a Posture, and can add it to the order stack.
      if (selection.mode.value === "stacking") selection.toggleAim("go");
      else selection.jobs.setPosture(aiming.posture);
    } else if (aiming.by === "nothing") selection.orderAnywhere(name as Aim);
    // These two post each unit on its own hex, and ask for a hex only where that cannot be done.
    else if (name === "defend" || name === "garrison") selection.jobs[name]();
    else selection.toggleAim(name as Aim);
  };
  const fold = () => {
    unfolded.value = !unfolded.value;
  };
  const shortcutOf = (name: string) => SHORTCUT_ACTIONS.find((action) => action === name);
  const tile = (name: "wait" | "halt" | "more", act: () => void, pressed?: boolean) => (
    <Button
      key={name}
      label={actions[name]}
      about={actionAbout[name]}
      shortcut={shortcutOf(name)}
      icon={name}
      look="tile"
      pressed={pressed}
      onClick={act}
    />
  );
  const job = (name: ButtonName) => (
    <Button
      key={name}
      label={buttonLabel(name)}
      about={reworded(POSTURE_BUTTONS[name].about)}
      shortcut={shortcutOf(name)}
      icon={name}
      look="tile"
      pressed={selection.aim.value === name || undefined}
      onClick={() => start(name)}
    />
  );
  return (
    <div class="form tight" style={{ visibility: options ? undefined : "hidden" }}>
      <div class="jobs">
        {job("go")}
        {likely.map(job)}
        {idle && tile("wait", () => selection.wait())}
        {busy && tile("halt", () => selection.jobs.stop())}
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
              selection.toggleMode("gathering");
            }}
          />
        </div>
      )}
      <BoardShipButtons units={able.filter((unit) => unfolded.value || mayWantToBoard(unit))} />
    </div>
  );
}

/** A button for each nearby ship that has room for the selected units. */
function BoardShipButtons({ units }: UnitsProps) {
  const { session, selection } = useGame();
  const view = session.view.value;
  const shipsFor = (unit: Unit) => session.advice.value?.units[unit.id]?.can_board ?? [];
  const ships = [...new Set(units.flatMap(shipsFor))].flatMap((id) => view.forces.units[id] ?? []);
  if (ships.length === 0) return null;
  const partyFor = (ship: Unit) => units.filter((unit) => shipsFor(unit).includes(ship.id));
  const board = (ship: Unit) =>
    selection.give([setPosture(partyFor(ship), { kind: "embark", ship: ship.id })], true);
  const loadOf = (ship: Unit) => {
    const coming = Object.values(view.forces.units).filter(
      (u) => u.posture?.kind === "embark" && u.posture.ship === ship.id && !units.includes(u),
    );
    const taken = new Set([...cargoOf(view, ship), ...coming]).size;
    const berths = berthsOf(view.rules.units[ship.type]);
    // Units that are too far from the ship count too, since the order leaves them out.
    const room = Math.min(Math.max(0, berths - taken), partyFor(ship).length);
    const wanting = units.filter((unit) => view.rules.units[unit.type]?.gait !== "ship").length;
    return room < wanting ? (
      <small class="bad">{words.orderRisks.onlyBoard(room, wanting)}</small>
    ) : (
      <small>{words.unit.load(taken, berths)}</small>
    );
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
          {loadOf(ship)}
        </Button>
      ))}
    </div>
  );
}
