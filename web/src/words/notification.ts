/** The system's notification of a turn. The service worker shows it too, without the catalogue. */

interface News {
  game: string;
  name: string;
  turn: number;
  over: boolean;
}

export function notification({ game, name, turn, over }: News): [string, NotificationOptions] {
  return [name, { body: over ? "The game is over." : `Turn ${turn}: your move.`, tag: game }];
}
