/** Tells the player that it is their turn: in the page, in the tab's title, and by Web Push. */

import { effect, signal, untracked } from "@preact/signals";
import type { Room } from "../protocol.ts";
import { sound } from "../sound/speaker.ts";
import { bytesOf } from "../storage/files.ts";
import { notification } from "../words/notification.ts";
import { words } from "../words/words.ts";
import { type Hall, isOwnMove } from "./hall.ts";

export class Herald {
  /** The last game to have come round to the player, until that has been seen to. */
  readonly news = signal<Room | null>(null);

  readonly #hall: Hall;
  readonly #told = new Map<string, number>();

  /** `inPlay` is the id of the room whose game is on the screen. */
  constructor(hall: Hall, inPlay: () => string | undefined) {
    this.#hall = hall;
    effect(() => {
      const [due, shown] = [[...hall.rooms.value.values()].filter(isOwnMove), inPlay()];
      document.title = due.length > 0 ? words.online.tab(words.title) : words.title;
      untracked(() => {
        for (const room of due) if (this.#told.get(room.id) !== room.turn) this.#tell(room);
        const news = this.news.value;
        if (news?.id === shown || !due.some(({ id }) => id === news?.id)) this.news.value = null;
      });
    });
  }

  /** Asks the browser and the server for notifications, or gives them up. */
  async subscribe(wanted: boolean): Promise<void> {
    const hall = this.#hall;
    if (!wanted) {
      await hall.amend("DELETE", "me/push");
      return;
    }
    const subscription = await subscriptionFor(hall.profile.value?.push_key ?? "");
    if (typeof subscription === "string") hall.trouble.value = subscription;
    else await hall.amend("PUT", "me/push", subscription);
  }

  #tell(room: Room): void {
    this.#told.set(room.id, room.turn);
    this.news.value = room;
    if (!document.hidden) return;
    sound("turn");
    // The server sends nothing to a player who is connected.
    if (!this.#hall.profile.value?.notified) return;
    const shown = notification({ game: room.id, name: room.name, turn: room.turn, over: false });
    navigator.serviceWorker?.ready
      .then((worker) => worker.showNotification(...shown))
      .catch(() => {});
  }
}

export const canPush = () => "serviceWorker" in navigator && "PushManager" in window;

/** A subscription, or the reason that there can be none. */
async function subscriptionFor(key: string): Promise<object | string> {
  if ((await Notification.requestPermission()) !== "granted") return words.account.blocked;
  try {
    const { pushManager } = await navigator.serviceWorker.ready;
    // One that was made with another key would stand in the way.
    await (await pushManager.getSubscription())?.unsubscribe();
    const applicationServerKey = bytesOf(key.replaceAll("-", "+").replaceAll("_", "/"));
    const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
    const { endpoint, keys } = made.toJSON();
    return { endpoint, keys };
  } catch {
    return words.account.unsubscribed;
  }
}
