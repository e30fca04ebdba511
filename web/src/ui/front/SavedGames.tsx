import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Shell } from "../../game/shell.ts";
import { nameOf, type Summary } from "../../storage/shelf.ts";
import { when } from "../../words/numbers.ts";
import { words } from "../../words/words.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { NameField } from "../kit/fields.tsx";
import { Elsewhere } from "../online/Elsewhere.tsx";
import { closeOverlay } from "../overlay.ts";

export function SavedGames({ shell }: { shell: Shell }) {
  const games = shell.games.value;
  return (
    <Dialog title={words.menu.saves} onClose={closeOverlay}>
      <p class="note">{games.length > 0 ? words.saves.about : words.saves.none}</p>
      <ul class="saves">
        {games.map((game) => (
          <SavedGame key={game.id} shell={shell} game={game} />
        ))}
      </ul>
      <Elsewhere shell={shell} />
    </Dialog>
  );
}

function SavedGame({ shell, game }: { shell: Shell; game: Summary }) {
  const { saves } = words;
  const doomed = useSignal(false);
  const doom = (value: boolean) => () => {
    doomed.value = value;
  };
  const open = () => {
    closeOverlay();
    shell.resume(game.id);
  };
  return (
    <li>
      <Thumbnail image={game.thumbnail} />
      <div>
        <NameField
          label={saves.rename}
          value={nameOf(game)}
          onChange={(name) => shell.rename(game.id, name)}
        />
        <p class="note">
          {saves.state(game)} · {when(game.savedAt)}
        </p>
      </div>
      {doomed.value ? (
        <>
          <Button label={saves.confirm} look="danger" onClick={() => shell.remove(game.id)} />
          <Button label={saves.keep} onClick={doom(false)} />
        </>
      ) : (
        <>
          <Button label={saves.play} onClick={open} />
          <Button
            label={saves.export}
            icon="export"
            look="bare"
            onClick={() => shell.exportGame(game.id)}
          />
          <Button label={saves.remove} icon="remove" look="bare" onClick={doom(true)} />
        </>
      )}
    </li>
  );
}

function Thumbnail({ image }: { image: ImageData | undefined }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () => image && canvas.current?.getContext("2d")?.putImageData(image, 0, 0),
    [image],
  );
  return <canvas ref={canvas} class="thumbnail" width={image?.width} height={image?.height} />;
}
