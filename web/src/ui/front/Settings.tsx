import { prefer, preferences, SPEEDS, TEXT_SIZES } from "../../storage/preferences.ts";
import { percent } from "../../words/numbers.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { Choice, Toggle } from "../kit/fields.tsx";
import { closeOverlay, show } from "../overlay.ts";

const THEMES = ["system", "light", "dark"] as const;
const MOTIONS = ["system", "reduced", "full"] as const;

export function Settings() {
  const { settings } = words;
  const now = preferences.value;
  return (
    <Dialog title={words.menu.settings} onClose={closeOverlay}>
      <div class="form">
        <Choice
          label={settings.theme}
          options={THEMES.map((value) => ({ value, name: settings.themes[value] }))}
          value={now.theme}
          onChange={(theme) => prefer({ theme })}
        />
        <Choice
          label={settings.speed}
          options={SPEEDS.map((value) => ({ value, name: `${value}×` }))}
          value={now.speed}
          onChange={(speed) => prefer({ speed })}
        />
        <Choice
          label={settings.text}
          options={TEXT_SIZES.map((value) => ({ value, name: percent(1000 * value) }))}
          value={now.text}
          onChange={(text) => prefer({ text })}
        />
        <Choice
          label={settings.motion}
          options={MOTIONS.map((value) => ({ value, name: settings.motions[value] }))}
          value={now.motion}
          onChange={(motion) => prefer({ motion })}
        />
        <Toggle label={settings.sound} value={now.sound} onChange={(sound) => prefer({ sound })} />
        <Toggle label={settings.cycle} value={now.cycle} onChange={(cycle) => prefer({ cycle })} />
        <Toggle label={settings.hints} value={now.hints} onChange={(hints) => prefer({ hints })} />
        <Toggle
          label={settings.coach}
          value={now.coach}
          onChange={(coach) => prefer({ coach, coached: [] })}
        />
        <Button label={words.menu.keys} icon="keys" onClick={() => show("controls")} />
      </div>
    </Dialog>
  );
}
