/**
 * The text of push notifications. It is separate from the catalogue, which the service worker does
 * not load.
 */

type PushMessage =
  | { game: string; name: string; turn: number; over: boolean; rematch?: true }
  | { subscribed: true };
type Options = NotificationOptions & { renotify?: boolean };

export function notificationFor(message: PushMessage): [string, Options] {
  if ("subscribed" in message) return ["Every Last City", { body: "Notifications are on." }];
  const { game, name, turn, over, rematch } = message;
  const ended = rematch ? "You are offered a rematch." : "The game is over.";
  const body = over ? ended : `Turn ${turn}: your move.`;
  // The tag replaces this game's previous notification. Without `renotify`, the replacement would
  // be silent.
  return [name, { body, tag: game, renotify: true }];
}
