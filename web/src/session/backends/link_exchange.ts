/** The links of a game by link: the one that this device must send, and those that it receives. */

import { computed, signal } from "@preact/signals";
import type { LinkItem, OpenedLinkResult, View } from "../../protocol.ts";
import type { BackendHost, UpdateCall } from "./backend_interface.ts";

/** These verdicts need no message when the turn is then played. */
const UNREMARKABLE_VERDICTS: readonly OpenedLinkResult["verdict"][] = [
  "taken",
  "early",
  "restored",
];

export class LinkExchange {
  /** Null unless the game is played by link. */
  readonly status = computed(() => this.#session.seating.value.by_link);
  /** Whether the link dialog is to be shown, after any playback has ended. */
  readonly shown = signal(false);
  /** What happened to each of the links that were last opened. */
  readonly receipts = signal<readonly OpenedLinkResult[]>([]);
  /** A message for the player about something other than a turn link. */
  readonly message = signal<string | null>(null);

  readonly #session: BackendHost;

  constructor(session: BackendHost) {
    this.#session = session;
  }

  /** Whether the next step is one that the player takes in the link dialog. */
  get needsDialog(): boolean {
    const step = this.status.value?.next.do ?? "done";
    return step !== "give_orders" && step !== "done";
  }

  show(): void {
    this.shown.value = true;
  }

  hide(): void {
    this.shown.value = false;
    this.#report([]);
  }

  showMessage(message: string): void {
    this.#report([], message);
    this.show();
  }

  /** Uses each turn link in a message. */
  receive(message: string): Promise<void> {
    return this.#update(
      ...splitTurnLinks(message).map<UpdateCall>(
        (text) => (ask) => ask("receive_turn_link", { text }),
      ),
    );
  }

  /** Follows a friend who has gone back a turn, or else goes back to end a dispute. */
  goBack(): Promise<void> {
    return this.#update((ask) => ask("roll_back", {}));
  }

  /** Tries again whatever an obstacle has stopped. */
  retry(): Promise<void> {
    return this.#update((ask) => ask("retry_turn", {}));
  }

  /** Votes to give a seat to the computer. */
  voteToReplace(seat: number): Promise<void> {
    return this.#update((ask) => ask("vote_absent", { seat }));
  }

  /** Agrees that all players may see the whole game. */
  waiveFog(): void {
    this.#report([]);
    this.#session.updateSeating((ask) => ask("waive_fog", {}));
  }

  /** Notes that the player has sent a link or an invitation with these things in it. */
  markSent(items: readonly LinkItem[]): void {
    this.#session.updateSeating((ask) => ask("mark_sent", { items }));
  }

  /** Stops asking the player to invite these seats. Returns whether any had been invited. */
  withdrawInvitations(seats: readonly number[]): boolean {
    const invited = this.status.value?.unjoined.filter((seat) => seats.includes(seat)) ?? [];
    if (invited.length === 0) return false;
    this.markSent(invited.map((seat) => ({ what: "invitation", turn: 0, seat })));
    return true;
  }

  /** Makes calls that may play a turn. The dialog closes if they do, and there is no more to say. */
  async #update(...calls: UpdateCall[]): Promise<void> {
    const session = this.#session;
    const { turn } = session.view.value;
    const receipts: OpenedLinkResult[] = [];
    for (const call of calls) {
      const update = await session.applyUpdate(call);
      if (update?.receipt) receipts.push(update.receipt);
    }
    const plain = receipts.every(({ verdict }) => UNREMARKABLE_VERDICTS.includes(verdict));
    const played = plain && session.view.value.turn > turn;
    this.#report(played ? [] : receipts);
    this.shown.value = !played || this.needsDialog;
  }

  #report(receipts: readonly OpenedLinkResult[], message: string | null = null): void {
    this.receipts.value = receipts;
    this.message.value = message;
  }
}

/** Splits a message before each turn link except the first. A single link is never split. */
export function splitTurnLinks(message: string): string[] {
  const [before = "", first = "", ...others] = message.split(/(?=#turn=)/);
  return before.startsWith("#turn=")
    ? [before, first, ...others].filter(Boolean)
    : [before + first, ...others];
}

/** Returns the seats of the other people who are still in the game. */
export const otherPeopleIn = ({ seats, seat }: View) =>
  seats.flatMap(({ player, out }, n) => (player === "human" && !out && n !== seat ? n : []));
