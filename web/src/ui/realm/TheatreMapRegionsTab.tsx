import type { Theatre } from "../../protocol.ts";
import { freeNumber, REALM_THEATRE } from "../../realm/realm_panel_state.ts";
import { locationText, typeName } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { showEconomy } from "../dialog_state.ts";
import { useGame } from "../game/game_context.ts";
import { Button } from "../widgets/Button.tsx";
import { Checkbox, NameField, RadioGroup } from "../widgets/form_fields.tsx";
import type { IconName } from "../widgets/Icon.tsx";

const { theatres: say } = words;
const RADIUS_STEP = 2;
const MAX_RADIUS = 200;

export function TheatreMapRegionsTab() {
  const { session, realmPanel } = useGame();
  const { theatres } = session.view.value.forces;
  const chosen =
    realmPanel.chosenTheatre.value in theatres ? realmPanel.chosenTheatre.value : REALM_THEATRE;
  const [theatre, fresh] = [theatres[chosen], freeNumber(theatres)];
  const reports = Object.values(session.advice.value?.cities ?? {});
  return (
    <>
      <div class="places">
        {Object.entries(theatres).map(([key, { name }]) => (
          <button
            key={key}
            type="button"
            aria-pressed={Number(key) === chosen}
            onClick={() => {
              realmPanel.chosenTheatre.value = Number(key);
            }}
          >
            <span>{name}</span>
            <small>
              {say.cities(reports.filter((each) => each.theatre === Number(key)).length)}
            </small>
          </button>
        ))}
      </div>
      {fresh !== undefined && (
        <div class="jobs">
          <ToolButton label={say.draw} icon="draw" sets="draw" number={null} />
          <ToolButton label={say.around} icon="centre" sets="centre" number={null} />
        </div>
      )}
      {theatre && <TheatreSettings key={chosen} number={chosen} theatre={theatre} />}
      <p class="note">{say.about}</p>
    </>
  );
}

interface ToolButtonProps {
  label: string;
  icon: IconName;
  sets: keyof typeof say.prompts;
  number: number | null;
}

/** Turns a Theatre's map tool on or off. */
function ToolButton({ label, icon, sets, number }: ToolButtonProps) {
  const { tool } = useGame().realmPanel;
  const held = tool.value?.sets === sets && tool.value.number === number;
  const toggle = () => {
    tool.value = held ? null : { sets, number };
  };
  return <Button label={label} icon={icon} pressed={held} onClick={toggle} />;
}

function TheatreSettings({ number, theatre }: { number: number; theatre: Theatre }) {
  const { session, realmPanel } = useGame();
  const view = session.view.value;
  const change = (changes: Partial<Theatre>) => realmPanel.changeTheatre(number, () => changes);
  const doctrines = Object.entries(view.forces.doctrines).map(([key, { name }]) => ({
    value: Number(key),
    name,
  }));
  const followed = view.forces.doctrines[theatre.doctrine ?? -1];
  const ratio = Object.entries(followed?.ratio ?? {})
    .sort((a, b) => b[1] - a[1])
    .map(([type, share]) => `${typeName(view, type)} ${share}`)
    .join(" : ");
  return (
    <div class="form terms">
      <NameField label={say.name} value={theatre.name} onChange={(name) => change({ name })} />
      <div>
        <RadioGroup<number | null>
          label={say.doctrine}
          options={[{ value: null, name: say.none }, ...doctrines]}
          value={theatre.doctrine}
          onChange={(doctrine) => change({ doctrine })}
        />
        <p class="note">
          {(followed && words.doctrines.withIndustry(ratio, followed.industry)) ||
            (theatre.staffed ? words.staff.decides : say.ownQueues)}{" "}
          <button type="button" class="link" onClick={() => showEconomy("doctrines")}>
            {words.doctrines.edit}
          </button>
        </p>
      </div>
      <div class="buttons">
        <ToolButton label={say.setRally} icon="flag" sets="rally" number={number} />
        {theatre.rally !== null && (
          <Button
            label={say.clearRally}
            icon="close"
            look="bare"
            onClick={() => change({ rally: null })}
          />
        )}
        <p class="note">
          {theatre.rally === null
            ? theatre.staffed
              ? words.staff.decides
              : say.stay
            : say.rallies(locationText(view, theatre.rally))}
        </p>
      </div>
      {view.rules.economy.uses_manpower && (
        <RadioGroup
          label={say.priority}
          options={say.priorities.map((name, index) => ({ value: index + 1, name }))}
          value={theatre.priority}
          onChange={(priority) => change({ priority })}
        />
      )}
      <Checkbox
        label={say.militia}
        value={theatre.militia}
        onChange={(militia) => change({ militia })}
      />
      <div>
        <Checkbox
          label={words.staff.handOver}
          value={theatre.staffed}
          onChange={(staffed) => realmPanel.setStaffed(number, staffed)}
        />
        {theatre.staffed && <p class="note">{words.staff.handedAbout}</p>}
      </div>
      {number !== REALM_THEATRE && <TheatreArea number={number} theatre={theatre} />}
    </div>
  );
}

function TheatreArea({
  number,
  theatre: { centre, radius },
}: {
  number: number;
  theatre: Theatre;
}) {
  const { session, realmPanel } = useGame();
  const widen = (by: number) => () =>
    realmPanel.changeTheatre(number, (latest) => ({
      radius: Math.max(0, Math.min(MAX_RADIUS, latest.radius + by)),
    }));
  const remove = () => session.give([{ kind: "set_theatre", number, theatre: null }]);
  return (
    <div class="buttons spread">
      {centre !== null && (
        <span class="stepper">
          <Button label={say.narrower} icon="minus" look="bare" onClick={widen(-RADIUS_STEP)} />
          {say.radius(radius)}
          <Button label={say.wider} icon="plus" look="bare" onClick={widen(RADIUS_STEP)} />
        </span>
      )}
      <ToolButton label={say.more} icon="draw" sets="draw" number={number} />
      <Button label={say.remove} icon="remove" look="quiet" onClick={remove} />
    </div>
  );
}
