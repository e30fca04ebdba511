/** What a game on a server has besides its Setup. */

import { type Signal, useSignal } from "@preact/signals";
import type { Hall } from "../../online/hall.ts";
import type { Setup } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { Field, Toggle } from "../kit/fields.tsx";
import { show } from "../overlay.ts";
import { PaceChoice, USUAL_PACE } from "./parts.tsx";

const { room: say } = words;

interface Placard {
  name: string;
  pace: number;
  listed: boolean;
}

const usualName = (hall: Hall) => say.named(hall.profile.peek()?.name ?? words.seatNames[0]);

export const usePlacard = (hall: Hall) =>
  useSignal<Placard>({ name: usualName(hall), pace: USUAL_PACE, listed: false });

export async function openLobby(hall: Hall, placard: Placard, setup: Setup): Promise<void> {
  const name = placard.name.trim() || usualName(hall);
  const room = await hall.act("POST", "games", { ...placard, name, setup });
  if (!room) return;
  hall.visited.value = room.id;
  show("online");
}

export function PlacardFields({ placard }: { placard: Signal<Placard> }) {
  const { name, pace, listed } = placard.value;
  const change = (changes: Partial<Placard>) => {
    placard.value = { ...placard.value, ...changes };
  };
  return (
    <>
      <Field label={say.name} value={name} maxLength={80} onInput={(name) => change({ name })} />
      <PaceChoice value={pace} onChange={(pace) => change({ pace })} />
      <Toggle label={say.listed} value={listed} onChange={(listed) => change({ listed })} />
    </>
  );
}
