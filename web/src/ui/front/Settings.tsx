import { prefer, preferences, SPEEDS } from "../../storage/preferences.ts";
import { words } from "../../words/words.ts";
import { Dialog } from "../kit/Dialog.tsx";
import { Choice, Toggle } from "../kit/fields.tsx";
import { closeOverlay } from "../overlay.ts";

const THEMES = ["system", "light", "dark"] as const;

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
        <Toggle label={settings.cycle} value={now.cycle} onChange={(cycle) => prefer({ cycle })} />
        <Toggle label={settings.hints} value={now.hints} onChange={(hints) => prefer({ hints })} />
        <Toggle
          label={settings.coach}
          value={now.coach}
          onChange={(coach) => prefer({ coach, coached: [] })}
        />
      </div>
    </Dialog>
  );
}
