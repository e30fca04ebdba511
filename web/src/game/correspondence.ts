/** A game by correspondence, on this device: the links to send, and those that come in. */

import { computed, signal } from "@preact/signals";
import type { Outgoing, Receipt, Seating, View } from "../protocol.ts";
import { sign } from "../storage/keys.ts";
import { words } from "../words/words.ts";
import type { Campaign } from "./campaign.ts";
import { seatName } from "./phrases.ts";

/** What became of a link, with its text, in case it is to be tried again. */
export interface Delivered {
  receipt: Receipt;
  text: string;
}

export class Correspondence {
  /** Null unless the game is played by link. */
  readonly mail = computed(() => this.#campaign.seating.value.mail);
  /** Whether the player is to see the post, once any playback is over. */
  readonly shown = signal(false);
  readonly delivered = signal<readonly Delivered[]>([]);

  /** What the player is told of a link that was no turn. */
  readonly remark = signal<string | null>(null);

  readonly #campaign: Campaign;

  constructor(campaign: Campaign) {
    this.#campaign = campaign;
  }

  show(): void {
    this.shown.value = this.mail.value !== null;
  }

  hide(): void {
    this.shown.value = false;
    this.delivered.value = [];
    this.remark.value = null;
  }

  tell(remark: string): void {
    this.delivered.value = [];
    this.remark.value = remark;
    this.show();
  }

  /** Takes each turn link in some text. `goBack` follows a sender who has gone back a turn. */
  async receive(message: string, goBack = false): Promise<void> {
    const campaign = this.#campaign;
    const { turn } = campaign.view.value;
    const delivered: Delivered[] = [];
    for (const text of turnsIn(message)) {
      const update = await campaign.upset((ask) => ask("receive", { text, go_back: goBack }));
      if (update?.receipt) delivered.push({ receipt: update.receipt, text });
    }
    const plain = delivered.every(({ receipt }) => receipt.verdict === "taken");
    const played = plain && campaign.view.value.turn > turn;
    this.remark.value = null;
    this.delivered.value = played ? [] : delivered;
    this.shown.value = !played || unsent(campaign.seating.value).length > 0;
  }

  async goBack(): Promise<void> {
    const update = await this.#campaign.upset((ask) => ask("go_back", {}));
    this.delivered.value = update?.receipt ? [{ receipt: update.receipt, text: "" }] : [];
  }

  /** Votes to hand a seat to the computer. */
  relieve(seat: number): void {
    this.delivered.value = [];
    this.#campaign.upset((ask) => ask("relieve", { seat }));
  }

  /** The end of the link for a bundle, or null if this browser cannot sign it. */
  async seal({ to_sign }: Outgoing): Promise<string | null> {
    const pair = this.mail.value?.pair;
    const signature = pair && (await sign(pair, to_sign).catch(() => null));
    if (!signature) return null;
    return (await this.#campaign.workers.game("seal", { to_sign, signature })).text;
  }

  markSent({ to_sign, sent }: Outgoing): void {
    if (!sent) this.#campaign.note((ask) => ask("posted", { to_sign }));
  }
}

/** A message cut before each turn link but the first. One link is never taken for several. */
export function turnsIn(message: string): string[] {
  const [before = "", first = "", ...others] = message.split(/(?=#turn=)/);
  return before.startsWith("#turn=")
    ? [before, first, ...others].filter(Boolean)
    : [before + first, ...others];
}

export const unsent = ({ mail }: Seating) => mail?.outgoing.filter(({ sent }) => !sent) ?? [];

/** The other people who are still in the game. */
export const rivalsIn = ({ seats, seat }: View) =>
  seats.flatMap(({ player, out }, n) => (player === "human" && !out && n !== seat ? n : []));

/** The one thing that the player has to do next, or is waiting for. */
export function nextInPost(view: View, seating: Seating): string {
  const { status: say } = words.post;
  const names = (seats: readonly number[]) => seats.map((seat) => seatName(view, seat));
  const [due] = unsent(seating);
  if (seating.mail?.dispute) return say.stopped;
  if (due) return due.absent.length > 0 ? say.sendMotion : say.send(due.turn);
  if (seating.awaited.includes(view.seat)) {
    const ready = rivalsIn(view).filter((seat) => !seating.awaited.includes(seat));
    return ready.length > 0 ? say.answer(names(ready)) : say.yours;
  }
  return view.committed ? say.waiting(names(seating.awaited)) : say.done;
}
