import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { LONGEST_NAME } from "../../game/draft.ts";
import type { Hall } from "../../online/hall.ts";
import type { Room } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { Field } from "../kit/fields.tsx";
import { Form, into, termsOf } from "./parts.tsx";

const { online: say } = words;
export const SHORTEST_PASSPHRASE = 10;

/** For a device that has no account here: a name, a passphrase or a code. */
export function Welcome({ hall }: { hall: Hall }) {
  const [name, passphrase, code] = [useSignal(""), useSignal(""), useSignal("")];
  const nameless = !name.value.trim() || hall.busy.value;
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => top.current?.querySelector("input")?.focus(), []);
  const [invitation, room] = [hall.invitation.value, useSignal<Room | undefined>(undefined)];
  useEffect(() => {
    if (!invitation) return;
    hall.attempt(() => hall.call<Room>("GET", `invitations/${invitation}`)).then(into(room));
  }, [invitation]);
  const named = (label: string) => (
    <Field
      label={label}
      value={name.value}
      maxLength={LONGEST_NAME}
      autocomplete="username"
      onInput={into(name)}
    />
  );
  return (
    <div ref={top} class="form">
      <p>{room.value ? say.invited(room.value) : say.welcome}</p>
      {room.value && <p class="note">{termsOf(room.value)}</p>}
      <Form
        action={say.enter}
        look="primary"
        disabled={nameless}
        onSubmit={() => hall.signIn("guests", { name: name.value })}
      >
        {named(say.name)}
      </Form>
      <p class="note">{say.privacy}</p>
      <details>
        <summary>{say.returning}</summary>
        <div class="form">
          <Form
            action={say.signIn}
            disabled={nameless || passphrase.value.length < SHORTEST_PASSPHRASE}
            onSubmit={() =>
              hall.signIn("devices", { name: name.value, passphrase: passphrase.value })
            }
          >
            {named(words.account.name)}
            <Field
              label={words.account.passphrase}
              secret
              autocomplete="current-password"
              value={passphrase.value}
              onInput={into(passphrase)}
            />
          </Form>
          <Form
            action={say.link}
            disabled={!code.value.trim() || hall.busy.value}
            onSubmit={() => hall.signIn("devices", { code: code.value })}
          >
            <Field label={say.code} value={code.value} maxLength={40} onInput={into(code)} />
          </Form>
        </div>
      </details>
    </div>
  );
}
