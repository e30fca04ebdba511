import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { LONGEST_NAME } from "../../game/draft.ts";
import type { Shell } from "../../game/shell.ts";
import type { Hall } from "../../online/hall.ts";
import { canPush } from "../../online/herald.ts";
import type { Pairing, Profile } from "../../protocol.ts";
import { offer } from "../../storage/files.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { Field } from "../kit/fields.tsx";
import { show } from "../overlay.ts";
import { Form, Grave, into, Switch, Trouble } from "./parts.tsx";
import { SHORTEST_PASSPHRASE } from "./Welcome.tsx";

const { account: say } = words;
/** While a code is shown, the page looks this often for the device that it admits. */
const PAIRING_MS = 2000;

export function Account({ shell, profile }: { shell: Shell; profile: Profile }) {
  const { hall, mirror } = shell;
  const exportData = () =>
    hall.attempt(async () => {
      const data = JSON.stringify(await hall.call("GET", "me/export"), null, 1);
      offer(new File([data], say.file, { type: "application/json" }));
    });
  return (
    <Dialog title={say.title} onClose={() => show("online")}>
      <div class="form online">
        <Trouble hall={hall} />
        <p class="lead">{say.guest(profile.name)}</p>
        <p class={mirror.active.value ? "note" : "warn"} role="status">
          {mirror.active.value ? `${say.devices(profile.devices)} ${say.mirrored}` : say.fragile}
        </p>
        <Notifying shell={shell} />
        <Passphrase hall={hall} profile={profile} />
        <Devices hall={hall} profile={profile} />
        <section class="form tight" aria-label={say.data}>
          <h3>{say.data}</h3>
          <div class="buttons">
            <Button label={say.export} icon="export" onClick={exportData} />
            {mirror.active.value && (
              <Button label={say.signOut} onClick={() => hall.signOut("me/device")} />
            )}
          </div>
          <p class="note">{say.eraseAbout}</p>
          <Grave
            label={say.erase}
            confirm={say.confirm}
            keep={say.keep}
            onClick={() => hall.signOut("me")}
          />
        </section>
      </div>
    </Dialog>
  );
}

export function Notifying({ shell: { hall, herald } }: { shell: Shell }) {
  if (!canPush()) return <p class="note">{say.noPush}</p>;
  const notified = hall.profile.value?.notified ?? false;
  return (
    <Switch
      hall={hall}
      label={say.notify}
      value={notified}
      onChange={(on) => herald.subscribe(on)}
    />
  );
}

function Passphrase({ hall, profile }: { hall: Hall; profile: Profile }) {
  const [name, passphrase] = [useSignal(profile.name), useSignal("")];
  const protect = async () => {
    const wanted = { name: name.value, passphrase: passphrase.value };
    if (await hall.amend("PUT", "me/passphrase", wanted)) passphrase.value = "";
  };
  const short = passphrase.value.length < SHORTEST_PASSPHRASE;
  return (
    <section class="form tight" aria-label={say.signingIn}>
      <h3>{say.signingIn}</h3>
      <p class="note">{say.passphraseAbout(SHORTEST_PASSPHRASE)}</p>
      {profile.passphrase && <p class="good">{say.protected}</p>}
      <Form
        action={say.protect}
        disabled={short || !name.value.trim() || hall.busy.value}
        onSubmit={protect}
      >
        <Field
          label={say.name}
          value={name.value}
          maxLength={LONGEST_NAME}
          autocomplete="username"
          onInput={into(name)}
        />
        <Field
          label={say.passphrase}
          secret
          autocomplete="new-password"
          maxLength={200}
          value={passphrase.value}
          onInput={into(passphrase)}
        />
      </Form>
    </section>
  );
}

function Devices({ hall, profile }: { hall: Hall; profile: Profile }) {
  const pairing = useSignal<Pairing | undefined>(undefined);
  useEffect(() => into(pairing)(undefined), [profile.devices]);
  useEffect(() => {
    const timer = pairing.value && setInterval(() => hall.refresh(), PAIRING_MS);
    return () => clearInterval(timer);
  }, [pairing.value]);
  const pair = () => hall.attempt(() => hall.call<Pairing>("POST", "me/code")).then(into(pairing));
  return (
    <section class="form tight" aria-label={say.device}>
      <h3>{say.device}</h3>
      {pairing.value && (
        <>
          <output class="pairing">{pairing.value.code}</output>
          <p class="note">{say.pairAbout(pairing.value.seconds / 60)}</p>
        </>
      )}
      <div class="buttons">
        <Button label={say.pair} icon="code" onClick={pair} />
        {profile.devices > 1 && (
          <Button label={say.others} onClick={() => hall.amend("DELETE", "me/other-devices")} />
        )}
      </div>
    </section>
  );
}
