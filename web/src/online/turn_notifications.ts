/** Tells the player that it is their turn: in the page, in the tab's title, and by Web Push. */

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Room } from "../protocol.ts";
import { playSound } from "../sound/play_sound.ts";
import { bytesOf } from "../storage/file_import_export.ts";
import { readStored, writeStored } from "../storage/preferences.ts";
import { words } from "../words/all_ui_text.ts";
import { isOwnMove, type ServerAccount } from "./server_account.ts";

export class Notifications {
  /**
   * The last game in which it became the player's turn. Cleared when the player opens that game or
   * ends the turn.
   */
  readonly newTurnRoom = signal<Room | null>(null);
  /** True while notifications are being turned on or off. */
  readonly changing = signal(false);

  readonly #account: ServerAccount;
  readonly #notifiedTurns = new Map<string, number>();

  /** `inPlay` returns the id of the room whose game is on the screen. */
  constructor(account: ServerAccount, inPlay: () => string | undefined) {
    this.#account = account;
    effect(() => {
      const [due, shown] = [[...account.rooms.value.values()].filter(isOwnMove), inPlay()];
      document.title = due.length > 0 ? words.online.tab(words.title) : words.title;
      untracked(() => {
        for (const room of due)
          if (this.#notifiedTurns.get(room.id) !== room.turn) this.#notify(room);
        const news = this.newTurnRoom.value;
        if (news?.id === shown || !due.some(({ id }) => id === news?.id))
          this.newTurnRoom.value = null;
      });
    });
    const state = computed(() => `${account.profile.value?.id} ${account.profile.value?.notified}`);
    state.subscribe(() => this.#checkSubscription().catch(() => {}));
  }

  /** Turns push notifications on or off, in the browser and on the server. */
  async subscribe(wanted: boolean): Promise<void> {
    const account = this.#account;
    this.changing.value = true;
    writeStored("localStorage", this.#key, null);
    const subscription = wanted && (await subscriptionFor(account.profile.value?.push_key ?? ""));
    if (!subscription) await account.updateAccount("DELETE", "me/push");
    else if (typeof subscription === "string") account.error.value = subscription;
    else await account.updateAccount("PUT", "me/push?confirm=true", subscription);
    this.#noteState();
    this.changing.value = false;
  }

  /**
   * The local storage key that holds the id of the account for which notifications were last seen
   * to be on.
   */
  get #key(): string {
    return `notified ${this.#account.folder}`;
  }

  #noteState(): void {
    const profile = this.#account.profile.peek();
    writeStored("localStorage", this.#key, profile?.notified ? profile.id : null);
  }

  /**
   * Checks whether the push service or the browser has ended the subscription, and if so alerts the
   * player.
   */
  async #checkSubscription(): Promise<void> {
    const [account, profile] = [this.#account, this.#account.profile.peek()];
    if (!profile || this.changing.peek()) return;
    const wasOn = readStored("localStorage", this.#key) === profile.id;
    this.#noteState();
    if (!profile.notified) {
      if (wasOn) account.alerts.add(words.account.lapsed);
      return;
    }
    const registration = await navigator.serviceWorker?.getRegistration();
    const subscription = await registration?.pushManager?.getSubscription();
    // A browser can change a subscription's address, so send the current one to the server.
    if (subscription) await account.call("PUT", "me/push", subscriptionBody(subscription));
    else await account.call("DELETE", "me/push").then(() => account.refresh());
  }

  #notify(room: Room): void {
    this.#notifiedTurns.set(room.id, room.turn);
    this.newTurnRoom.value = room;
    if (document.hidden) playSound("turn");
  }
}

export const canPush = () => "serviceWorker" in navigator && "PushManager" in window;

function subscriptionBody(subscription: PushSubscription): object {
  const { endpoint, keys } = subscription.toJSON();
  return { endpoint, keys };
}

/** Returns a new push subscription, or a message that says why it failed. */
async function subscriptionFor(key: string): Promise<object | string> {
  if ((await Notification.requestPermission()) !== "granted") return words.account.blocked;
  try {
    const { pushManager } = await navigator.serviceWorker.ready;
    // An existing subscription with another key would make `subscribe` fail.
    await (await pushManager.getSubscription())?.unsubscribe();
    const applicationServerKey = bytesOf(key.replaceAll("-", "+").replaceAll("_", "/"));
    return subscriptionBody(
      await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }),
    );
  } catch {
    return words.account.unsubscribed;
  }
}
