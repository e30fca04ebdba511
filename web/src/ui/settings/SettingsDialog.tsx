import { preferences, SPEEDS, setPreferences, TEXT_SIZES } from "../../storage/preferences.ts";
import { words } from "../../words/all_ui_text.ts";
import { percent } from "../../words/number_format.ts";
import { closeDialog, showDialog } from "../dialog_state.ts";
import { compact } from "../responsive_layout.ts";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { Checkbox, RadioGroup } from "../widgets/form_fields.tsx";
import { VolumeSliders } from "./VolumeSliders.tsx";

const THEMES = ["system", "light", "dark"] as const;
const HANDS = ["left", "right"] as const;
const MOTIONS = ["system", "reduced", "full"] as const;

export function SettingsDialog() {
  const { settings } = words;
  const now = preferences.value;
  return (
    <Dialog title={words.menu.settings} onClose={closeDialog}>
      <div class="form">
        <RadioGroup
          label={settings.theme}
          options={THEMES.map((value) => ({ value, name: settings.themes[value] }))}
          value={now.theme}
          onChange={(theme) => setPreferences({ theme })}
        />
        <RadioGroup
          label={settings.speed}
          options={SPEEDS.map((value) => ({ value, name: `${value}×` }))}
          value={now.speed}
          onChange={(speed) => setPreferences({ speed })}
        />
        <RadioGroup
          label={settings.text}
          options={TEXT_SIZES.map((value) => ({ value, name: percent(1000 * value) }))}
          value={now.text}
          onChange={(text) => setPreferences({ text })}
        />
        <RadioGroup
          label={settings.motion}
          options={MOTIONS.map((value) => ({ value, name: settings.motions[value] }))}
          value={now.motion}
          onChange={(motion) => setPreferences({ motion })}
        />
        <Checkbox
          label={settings.sound}
          value={now.sound}
          onChange={(sound) => setPreferences({ sound })}
        />
        <VolumeSliders />
        {compact.value && (
          <RadioGroup
            label={settings.hand}
            options={HANDS.map((value) => ({ value, name: settings.hands[value] }))}
            value={now.hand}
            onChange={(hand) => setPreferences({ hand })}
          />
        )}
        <Checkbox
          label={settings.allControls}
          value={now.allControls}
          onChange={(allControls) => setPreferences({ allControls })}
        />
        <Checkbox
          label={settings.cycle}
          value={now.cycle}
          onChange={(cycle) => setPreferences({ cycle })}
        />
        <Checkbox
          label={settings.hints}
          value={now.hints}
          onChange={(hints) => setPreferences({ hints })}
        />
        <Checkbox
          label={settings.coach}
          value={now.coach}
          onChange={(coach) => setPreferences({ coach, coached: [] })}
        />
        <Button label={words.menu.keys} icon="keys" onClick={() => showDialog("controls")} />
      </div>
    </Dialog>
  );
}
