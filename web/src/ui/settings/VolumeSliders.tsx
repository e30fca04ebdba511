import { useId } from "preact/hooks";
import { playSound } from "../../sound/play_sound.ts";
import { preferences, setPreferences } from "../../storage/preferences.ts";
import { words } from "../../words/all_ui_text.ts";
import { percent } from "../../words/number_format.ts";

const STEP = 5;

export function VolumeSliders() {
  const { volumes: say } = words;
  const { sound, musicVolume, soundVolume } = preferences.value;
  return (
    <div class="volumes">
      <VolumeSlider
        label={say.music}
        value={musicVolume}
        onInput={(value) => setPreferences({ musicVolume: value })}
      />
      <VolumeSlider
        label={say.sounds}
        value={soundVolume}
        onInput={(value) => {
          setPreferences({ soundVolume: value });
          playSound("order");
        }}
      />
      {!sound && <p class="note">{say.muted}</p>}
    </div>
  );
}

function VolumeSlider(props: { label: string; value: number; onInput(value: number): void }) {
  const { label, value, onInput } = props;
  const id = useId();
  const text = value > 0 ? percent(10 * value) : words.volumes.off;
  return (
    <>
      <label for={id}>{label}</label>
      <input
        id={id}
        type="range"
        class="slider"
        min={0}
        max={100}
        step={STEP}
        value={value}
        aria-valuetext={text}
        style={{ "--filled": `${value}%` }}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      />
      <span aria-hidden="true">{text}</span>
    </>
  );
}
