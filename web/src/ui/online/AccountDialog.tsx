import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import type { ServerAccount } from "../../online/server_account.ts";
import { canPush } from "../../online/turn_notifications.ts";
import type { PairingCode, Profile } from "../../protocol.ts";
import { downloadFile } from "../../storage/file_import_export.ts";
import { words } from "../../words/all_ui_text.ts";
import { showDialog } from "../dialog_state.ts";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { TextField } from "../widgets/form_fields.tsx";
import {
  ConfirmButton,
  Form,
  PlayerNameField,
  ServerCheckbox,
  ServerErrorMessage,
  setterOf,
} from "./room_status_and_controls.tsx";
import { MIN_PASSPHRASE_LENGTH, SignInForm } from "./SignInForm.tsx";

const { account: say } = words;
/**
 * While a pairing code is shown, the page checks this often whether the other device has signed in.
 */
const PAIRING_POLL_MS = 2000;

export function AccountDialog({ app, profile }: { app: AppState; profile: Profile }) {
  const { account, saveSync } = app;
  const signingIn = useSignal(false);
  const syncError = saveSync.error.value;
  const copying = `${say.devices(profile.devices)} ${syncError ?? say.savesSynced}`;
  const exportData = () =>
    account.attempt(async () => {
      const data = JSON.stringify(await account.call("GET", "me/export"), null, 1);
      downloadFile(new File([data], say.file, { type: "application/json" }));
    });
  const signOut = async (path: "me" | "me/device") => {
    await account.signOut(path);
    if (!account.token.value) showDialog("online");
  };
  if (signingIn.value) {
    return (
      <Dialog key="sign in" title={words.online.signIn} onClose={() => setterOf(signingIn)(false)}>
        <div class="form online">
          <ServerErrorMessage account={account} />
          <p>{say.otherAbout}</p>
          <SignInForm account={account} path="me/merge" />
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog title={say.title} onClose={() => showDialog("online")}>
      <div class="form online">
        <ServerErrorMessage account={account} />
        <p class="lead">{say.guest(profile.name)}</p>
        <p class={saveSync.active.value && !syncError ? "note" : "warn"} role="status">
          {saveSync.active.value ? copying : say.onlyThisBrowser}
        </p>
        {!saveSync.active.value && (
          <div class="buttons spread">
            <span>{say.other}</span>
            <Button label={words.online.signIn} onClick={() => setterOf(signingIn)(true)} />
          </div>
        )}
        <NotificationsSetting app={app} />
        <PassphraseForm account={account} profile={profile} />
        <DevicePairing account={account} profile={profile} />
        <section class="form tight" aria-label={say.data}>
          <h3>{say.data}</h3>
          <div class="buttons">
            <Button label={say.export} creates icon="export" onClick={exportData} />
            {saveSync.active.value && (
              <Button label={say.signOut} onClick={() => signOut("me/device")} />
            )}
          </div>
          <p class="note">{say.eraseAbout}</p>
          <ConfirmButton
            label={say.erase}
            confirm={say.confirm}
            keep={say.keep}
            onClick={() => signOut("me")}
          />
        </section>
      </div>
    </Dialog>
  );
}

export function NotificationsSetting({ app: { account, notifications } }: { app: AppState }) {
  // The server turns notifications off if the push service refuses one.
  useEffect(() => void account.refresh(), []);
  if (!canPush()) return <p class="note">{say.noPush}</p>;
  return (
    <ServerCheckbox
      account={account}
      label={say.notify}
      value={account.profile.value?.notified ?? false}
      disabled={notifications.changing.value}
      onChange={(on) => notifications.subscribe(on)}
    />
  );
}

/** Reminds a guest to set a passphrase, if only this browser can reach their account. */
export function PassphraseReminder({ app: { account, saveSync } }: { app: AppState }) {
  if (!account.profile.value || saveSync.active.value) return null;
  const open = () => {
    account.openRoomId.value = null;
    showDialog("account");
  };
  return (
    <div class="form tight">
      <p class="note">{say.reminder}</p>
      <div class="buttons">
        <Button label={say.remind} onClick={open} />
      </div>
    </div>
  );
}

function PassphraseForm({ account, profile }: { account: ServerAccount; profile: Profile }) {
  const [name, passphrase] = [useSignal(profile.name), useSignal("")];
  const protect = async () => {
    const wanted = { name: name.value, passphrase: passphrase.value };
    if (await account.updateAccount("PUT", "me/passphrase", wanted)) passphrase.value = "";
  };
  const short = passphrase.value.length < MIN_PASSPHRASE_LENGTH;
  return (
    <section class="form tight" aria-label={say.signingIn}>
      <h3>{say.signingIn}</h3>
      <p class="note">{say.passphraseAbout(MIN_PASSPHRASE_LENGTH)}</p>
      {profile.passphrase && <p class="good">{say.protected}</p>}
      <Form
        action={say.protect}
        disabled={short || !name.value.trim() || account.busy.value}
        onSubmit={protect}
      >
        <PlayerNameField label={say.name} name={name} />
        <TextField
          label={say.passphrase}
          secret
          autocomplete="new-password"
          maxLength={200}
          value={passphrase.value}
          onInput={setterOf(passphrase)}
        />
      </Form>
    </section>
  );
}

function DevicePairing({ account, profile }: { account: ServerAccount; profile: Profile }) {
  const pairing = useSignal<PairingCode | undefined>(undefined);
  useEffect(() => setterOf(pairing)(undefined), [profile.devices]);
  useEffect(() => {
    const timer = pairing.value && setInterval(() => account.refresh(), PAIRING_POLL_MS);
    return () => clearInterval(timer);
  }, [pairing.value]);
  const pair = () =>
    account.attempt(() => account.call<PairingCode>("POST", "me/code")).then(setterOf(pairing));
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
        <Button label={say.pair} creates icon="code" onClick={pair} />
        {profile.devices > 1 && (
          <Button
            label={say.others}
            onClick={() => account.updateAccount("DELETE", "me/other-devices")}
          />
        )}
      </div>
    </section>
  );
}
