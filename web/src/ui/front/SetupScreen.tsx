import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import * as drafts from "../../game/draft.ts";
import { capitalised } from "../../game/phrases.ts";
import { stakesOf, trackName } from "../../game/race.ts";
import type { Shell } from "../../game/shell.ts";
import type { Setup, Strength, Tier } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { useAnswer } from "../answers.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { Choice, Field, Toggle } from "../kit/fields.tsx";
import { closeOverlay } from "../overlay.ts";
import { handicapsText } from "../victory/Review.tsx";
import { FriendChoice } from "./Friends.tsx";
import { MapPreview } from "./MapPreview.tsx";
import { RivalChoice } from "./Rivals.tsx";
import { HandicapChoice, TrackChoice } from "./Stakes.tsx";

const { setup: say } = words;
const PRESETS = Object.keys(drafts.PRESETS) as (keyof typeof drafts.PRESETS)[];
const GENERATORS = Object.keys(say.generators) as Setup["generator"][];

export function SetupScreen({ shell }: { shell: Shell }) {
  const draft = useSignal(drafts.freshDraft());
  const hidden = useSignal(false);
  const workers = shell.workers.value;
  const rules = useAnswer(() => workers.game("ruleset", {}), [workers], shell.fail);
  const ranks = useAnswer(() => workers.game("ranks", {}), [workers], shell.fail);
  const setup = drafts.setupOf(draft.value);
  const change = (changes: Partial<drafts.Draft>) => {
    draft.value = drafts.changed(draft.value, changes, rules?.maps.tiers ?? {});
  };
  const terms = JSON.stringify(setup && { ...setup, seats: setup.seats.map((s) => s.handicap) });
  const survey = async (wanted: Setup) => ({
    ...(await workers.staff("prospectus", wanted)),
    terms,
    shape: shapeOf(wanted),
  });
  // The last answer stands while the draft is unfit to ask about.
  const kept = useRef<Awaited<ReturnType<typeof survey>> | null>(null);
  kept.current =
    useAnswer(setup && (() => survey(setup)), [terms, workers], shell.fail) ?? kept.current;
  const prospectus = kept.current;
  const chosen = draft.value.tracks ?? rules?.victory.usual ?? [];
  const goals = (prospectus?.tracks ?? []).map(({ goal }) => goal);
  const stakes = rules
    ? stakesOf({ rules, goals: goals.filter((g) => chosen.includes(g.track)) }, [])
    : [];
  const impossible = prospectus?.terms === terms && prospectus.error;
  const refusal =
    draft.value.tracks?.length === 0
      ? words.choosing.none
      : impossible && `${capitalised(impossible)}. ${words.choosing.remedy}`;
  const start = () => {
    if (!setup) return;
    closeOverlay();
    shell.start(setup, { byLink: draft.value.mode === "post" });
  };
  return (
    <Dialog title={words.menu.create} size="wide" onClose={closeOverlay}>
      <div class="setup">
        <div class="form">
          <Terms
            draft={draft.value}
            tiers={rules?.maps.tiers ?? {}}
            strengths={ranks?.strengths ?? []}
            change={change}
          />
          {rules && (
            <TrackChoice
              draft={draft.value}
              change={change}
              rules={rules}
              candidates={prospectus?.tracks ?? []}
            />
          )}
          <HandicapChoice draft={draft.value} change={change} />
        </div>
        <div class="form outlook">
          <MapPreview
            world={prospectus?.world ?? null}
            stakes={stakes}
            stale={setup !== null && prospectus?.shape !== shapeOf(setup)}
            made={workers.making.staff}
            hidden={hidden.value}
          />
          <div class="buttons spread">
            <Toggle
              label={say.hide}
              value={hidden.value}
              onChange={(value) => {
                hidden.value = value;
              }}
            />
            <Button
              label={say.reroll}
              icon="dice"
              onClick={() => change({ seed: drafts.randomSeed() })}
            />
          </div>
          <div class="form tight launch">
            <p class="note">
              {rules &&
                chosen.length > 0 &&
                words.review.tracks(chosen.map((key) => trackName(rules, key)))}{" "}
              {handicapsText(drafts.seatsOf(draft.value))}
            </p>
            {refusal && (
              <p class="bad" role="alert">
                {refusal}
              </p>
            )}
            <Button
              label={say.start}
              look="primary"
              disabled={!setup || Boolean(refusal) || drafts.isFriendless(draft.value)}
              onClick={start}
            />
          </div>
        </div>
      </div>
    </Dialog>
  );
}

/** The terms that decide the map. */
const shapeOf = ({ tier, generator, seed, seats, mirrored }: Setup) =>
  [tier, generator, seed, seats.length, mirrored].join();

interface TermsProps {
  draft: drafts.Draft;
  /** Empty until Python has loaded. */
  tiers: Readonly<Record<string, Tier>>;
  strengths: readonly Strength[];
  change(changes: Partial<drafts.Draft>): void;
}

function Terms({ draft, tiers, strengths, change }: TermsProps) {
  const preset = PRESETS.find((name) =>
    Object.entries(drafts.PRESETS[name]).every(
      ([k, v]) => JSON.stringify(draft[k as keyof typeof draft]) === JSON.stringify(v),
    ),
  );
  const tier = tiers[draft.tier];
  // The row is kept short enough for a phone, unless the map in hand needs more.
  const mostRivals = Math.max(draft.rivals, drafts.rivalsOn(tier), drafts.rivalsOn(tiers.large));
  const fault = (field: keyof typeof drafts.RANGES) => {
    const [least, most] = drafts.RANGES[field];
    return drafts.typed(draft, field) === null ? say.faults[field](least, most) : null;
  };
  return (
    <div class="form">
      <Choice
        label={say.presets}
        options={PRESETS.map((value) => ({ value, name: say.preset[value] }))}
        value={preset ?? null}
        note={preset && say.presetAbout[preset]}
        onChange={(name) => change(drafts.PRESETS[name])}
      />
      <FriendChoice draft={draft} change={change} />
      {drafts.seatsOf(draft).some(({ player }) => player !== "human") && (
        <RivalChoice draft={draft} strengths={strengths} change={change} />
      )}
      <Choice
        label={say.tier}
        options={drafts.TIERS.map((value) => ({ value, name: say.tiers[value] }))}
        value={draft.tier}
        note={tier && say.tierAbout(tier.width, tier.height, tier.cities)}
        disabled={!tier}
        onChange={(value) => change({ tier: value })}
      />
      <Choice
        label={say.generator}
        options={GENERATORS.map((value) => ({ value, name: say.generators[value] }))}
        value={draft.generator}
        note={say.generatorAbout[draft.generator]}
        onChange={(generator) => change({ generator })}
      />
      <Choice
        label={say.rivals}
        options={Array.from({ length: mostRivals }, (_, n) => ({
          value: n + 1,
          name: `${n + 1}`,
          disabled: n >= drafts.rivalsOn(tier),
        }))}
        value={draft.rivals}
        note={drafts.rivalsOn(tier) < mostRivals ? say.moreRoom : undefined}
        onChange={(rivals) => change({ rivals })}
      />
      <Toggle
        label={say.mirrored}
        value={draft.mirrored && draft.rivals === 1}
        disabled={draft.rivals !== 1}
        onChange={(mirrored) => change({ mirrored })}
      />
      <Toggle
        label={say.simplified}
        value={draft.simplified}
        onChange={(simplified) => change({ simplified })}
      />
      <div class="fields">
        <Field
          label={say.name}
          value={draft.name}
          placeholder={words.seatNames[0]}
          maxLength={drafts.LONGEST_NAME}
          onInput={(name) => change({ name })}
        />
        <Field
          label={say.seed}
          value={draft.seed}
          inputMode="numeric"
          error={fault("seed")}
          onInput={(seed) => change({ seed })}
        />
        <Field
          label={say.lastTurn}
          value={draft.lastTurn}
          placeholder={tier && String(tier.last_turn)}
          inputMode="numeric"
          error={draft.lastTurn.trim() ? fault("lastTurn") : null}
          onInput={(lastTurn) => change({ lastTurn })}
        />
      </div>
    </div>
  );
}
